package search

import (
	_ "embed"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

//go:embed calls.txt
var callsFile string

// Wish is what a sentence says about counting, grouping or repeating a call.
type Wish struct {
	*vocabulary
	reading
	// per holds what a figure is divided by, and across says that it is for a group's projects.
	per    []term
	across bool
}

// Call is the plain example of an action.
type Call struct {
	Action string
	Params action.Args
	// Paged says that the action gives a list in pages.
	Paged bool
}

// Wish reads a sentence for Ready.
func (x *Index) Wish(sentence string) *Wish {
	w := &Wish{vocabulary: x.vocabulary, reading: x.readQuery(sentence)}
	for i := range w.tokens {
		w.per = append(w.per, w.divisorAfter(i)...)
	}
	if w.ranked != 0 {
		w.per = append(w.per, w.ranked)
	} else if w.says(w.term("who")) && w.says(w.term("most")) {
		w.per = append(w.per, w.term("people"))
	}
	w.across = w.isAcross()
	return w
}

// divisorAfter returns the words after "per" or "by". "Created by" and "sort by" divide nothing.
func (w *Wish) divisorAfter(i int) (by []term) {
	byDivides := w.at(i).term == w.term("by") && !w.says(w.term("sort")) && !w.isPassive(i)
	if !w.at(i).is(divides) && !byDivides {
		return nil
	}
	for _, t := range w.tokens[i+1:] {
		if t.is(filler|commands) || t.form&past != 0 {
			break
		}
		by = append(by, t.term)
	}
	return by
}

// isPassive tells "created by" from "creadas por mes", whose divisor is a span of time.
func (w *Wish) isPassive(by int) bool {
	spans := []term{w.term("day"), w.term("week"), w.term("month")}
	return w.at(by-1).form&past != 0 && !slices.Contains(spans, w.at(by+1).term)
}

func (w *Wish) isAcross() bool {
	isGroup := func(t token) bool { return t.term == w.term("group") && t.form == 0 }
	readsMany := w.wants != change && (w.plural() != 0 || w.has(tallies))
	inGroup := readsMany && slices.ContainsFunc(w.tokens[w.head+1:], isGroup)
	allProjects := w.wants == change && w.plural() == w.term("project") && w.at(w.head).spelled == w.term("all")
	return inGroup || allProjects || w.eachProject || slices.Contains(w.per, w.term("project")) ||
		w.says(w.term("global")) || w.says(w.term("across"))
}

// Ready returns the params with the scan or each that the sentence asks for, or nil if it asks for neither.
func (w *Wish) Ready(call Call) action.Args {
	params, applies := map[string]any{}, false
	for line := range strings.Lines(callsFile) {
		line = strings.TrimSpace(line)
		if section, ok := strings.CutPrefix(line, "["); ok {
			applies = call.isIn(strings.TrimSuffix(section, "]"))
			continue
		}
		cues, text, ok := strings.Cut(line, ": ")
		if !applies || !ok || line[0] == '#' || !slices.ContainsFunc(strings.Split(cues, ", "), w.holds) {
			continue
		}
		var part map[string]any
		if json.Unmarshal([]byte(text), &part) == nil { // A test runs every line.
			fill(params, part)
		}
	}
	if params["scan"] == nil && params["each"] == nil {
		return nil
	}
	fill(params, call.Params)
	dropNulls(params)
	return params
}

func (c Call) isIn(section string) bool {
	switch section {
	case "lists":
		return c.Paged
	case "in a project":
		for name := range c.Params {
			isID := strings.HasSuffix(name, "_id") || strings.HasSuffix(name, "_iid") || name == "sha"
			if isID && name != "project_id" && name != "user_id" {
				return false
			}
		}
		return c.Params.Has("project_id")
	default:
		return strings.Contains(" "+section+" ", " "+c.Action+" ")
	}
}

func (w *Wish) holds(cue string) bool {
	for spelling := range strings.FieldsSeq(cue) {
		if !w.hasCueWord(spelling) {
			return false
		}
	}
	return true
}

func (w *Wish) hasCueWord(spelling string) bool {
	if spelling == "across" {
		return w.across
	}
	spelling, isDivisor := strings.CutPrefix(spelling, "per-")
	isQuoted := spelling[0] == '"'
	want, known := w.inflected(strings.Trim(spelling, `"`))
	meant := w.meanings[want.term].is
	if !known || isDivisor {
		return known && slices.Contains(w.per, meant)
	}
	for i, t := range w.tokens {
		same := t.term == meant && (!isQuoted || t.spelled == want.term)
		if same && w.counts(i) && t.form&past == want.form&past && t.form&plural >= want.form&plural {
			return true
		}
	}
	return false
}

// counts is false for the last word of "not merged". In an order it is also false for a
// condition ("close those with a label"), and for targets that have numbers ("issues 3 and 4").
func (w *Wish) counts(i int) bool {
	if before := w.at(i - 1).term; before == w.term("not") || before == w.term("without") {
		return false
	}
	isCondition := w.at(i).is(mayCommand) && w.next(0, having) < i
	hasNumbers := w.at(i).form == plural && w.at(i+1).term == w.term("somevalue")
	return w.wants != change || !isCondition && !hasNumbers
}

// fill gives an object the members that it lacks, at every depth.
func fill(object, more map[string]any) {
	for name, value := range more {
		have, isSet := object[name]
		inner, _ := have.(map[string]any)
		if innerMore, ok := value.(map[string]any); ok && inner != nil {
			fill(inner, innerMore)
		} else if !isSet {
			object[name] = value
		}
	}
}

func dropNulls(object map[string]any) {
	maps.DeleteFunc(object, func(_ string, value any) bool {
		if inner, ok := value.(map[string]any); ok {
			dropNulls(inner)
		}
		return value == nil
	})
}
