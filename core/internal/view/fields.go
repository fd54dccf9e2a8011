package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Project returns the output's value under its view or the caller's fields,
// masked and uncut. A list keeps all its items, in their order.
func Project(in Input) (value action.JSON, notices []string) {
	value = in.Output.Value
	p := projector{Masker: in.Masker}
	switch {
	case value == "{}" && in.Action.Kind == action.Read:
		return value, []string{"GitLab's answer is empty."}
	case !value.IsObject() && !value.IsArray() || value == "{}":
		receipt := action.JSON(`{"ok":true}`)
		if value.Has("") && value != "{}" {
			receipt = receipt.With("result", in.Masker.Apply(value))
		}
		return receipt, nil
	case value == "[]":
		return value, nil
	case len(in.Fields) > 0:
		s := new(selection).add(asSpelled(in.Fields, value), true)
		return p.project(value, s), missingFields(value, s)
	}
	if s := in.defaultView(); s != nil {
		// An answer of another shape than expected must not come out blank.
		if shown := p.project(value, s); !isBlank(shown) {
			return shown, nil
		}
	}
	if shown := p.project(value, general(value, false).add(in.Also, false)); !isBlank(shown) {
		return shown, nil
	}
	return p.project(value, everything), nil
}

func isBlank(value action.JSON) bool { return strings.Trim(string(value), "[{},]") == "" }

func (in *Input) defaultView() *selection {
	v := in.Action.View
	if v == nil {
		return nil
	}
	isList := in.Output.Value.IsArray()
	if !isList && in.Action.Kind != action.Read {
		return in.receiptView()
	}
	key := viewKey{list: v.List, detail: v.Detail}
	if isList {
		key.detail = ""
	}
	usual := key.parsed()
	if also := slices.Concat(in.Also, in.sortedBy(usual), typeFields[in.Args.Str("issue_type")]); len(also) > 0 {
		return key.parse().add(also, false)
	}
	return usual
}

// receiptView shows what was set, even if that is now empty, but no long text.
func (in *Input) receiptView() *selection {
	v := in.Action.View
	paths := strings.Fields(cmp.Or(v.Receipt, v.List) + " web_url " + in.Action.Reveals)
	s := new(selection).add(append(paths, in.Also...), false)
	for name, value := range in.Output.Value.Members() {
		setters := []string{name, "add_" + name, "remove_" + name, name + "_id", strings.TrimSuffix(name, "s") + "_ids"}
		switch {
		case s.whole || name == "project_id" || !slices.ContainsFunc(setters, in.Args.Has):
		case len(value) <= smallMember && !strings.Contains(string(value), "{"):
			s.add([]string{name}, true)
		case s.index(name) < 0 && value[0] != '"':
			s.add([]string{name + ".username", name + ".title", name + ".name"}, false)
		}
	}
	return s
}

// typeFields are the fields that say something only in a list of one type of issue.
var typeFields = map[string][]string{"incident": {"severity"}}

// sortFields are the fields behind the orders that are not named after one.
var sortFields = map[string]string{
	"popularity": "upvotes", "milestone_due": "milestone.due_date", "milestone": "milestone.due_date",
	"label_priority": "labels", "priority": "labels", "latest_activity": "last_activity_at",
	"repository_size": "statistics.repository_size", "storage_size": "statistics.storage_size",
	"packages_size": "statistics.packages_size", "wiki_size": "statistics.wiki_size",
}

// sortedBy returns the field that the call sorts by, if the view lacks it. An
// order is spelled like updated_at, updated_desc or UPDATED_ASC.
func (in *Input) sortedBy(usual *selection) []string {
	order := strings.ToLower(cmp.Or(in.Args.Str("order_by"), in.Args.Str("sort")))
	order = strings.TrimSuffix(strings.TrimSuffix(order, "_asc"), "_desc")
	if order == "" || usual.whole {
		return nil
	}
	if path, ok := sortFields[order]; ok {
		return []string{path}
	}
	for name, value := range in.Output.Value.Get("0").Members() {
		if (name == order || name == order+"_at") && !value.IsObject() && usual.index(name) < 0 {
			return []string{name}
		}
	}
	return nil
}

// viewKey is the paths of a view that are in use.
type viewKey struct{ list, detail string }

// parsedViews holds the *selection of each viewKey, which nobody may change.
var parsedViews sync.Map

func (k viewKey) parse() *selection {
	return new(selection).add(strings.Fields(k.list+" "+k.detail), false)
}

func (k viewKey) parsed() *selection {
	s, ok := parsedViews.Load(k)
	if !ok {
		s, _ = parsedViews.LoadOrStore(k, k.parse())
	}
	return s.(*selection)
}

// asSpelled drops the spaces around a caller's paths, and the capitals that the
// answer's own names do not have.
func asSpelled(paths []string, value action.JSON) (spelled []string) {
	var used map[string]bool
	for _, path := range paths {
		names := strings.Split(strings.TrimSpace(path), ".")
		for i, name := range names {
			lower := strings.ToLower(name)
			if name != lower && used == nil {
				used = map[string]bool{}
				collectNames(value, used)
			}
			if !used[name] {
				names[i] = lower
			}
		}
		spelled = append(spelled, strings.Join(names, "."))
	}
	return spelled
}

// collectNames adds the names of the members at any depth.
func collectNames(value action.JSON, names map[string]bool) {
	for name, member := range value.Members() {
		names[name] = true
		collectNames(member, names)
	}
	if value.IsArray() {
		for _, item := range value.Items("") {
			collectNames(item, names)
		}
	}
}

// missingFields names the fields that the caller asked for and GitLab lacks.
func missingFields(value action.JSON, s *selection) []string {
	var present, missing []string
	seen := map[string]bool{}
	for _, object := range append(value.Items(""), value) {
		for name := range object.Members() {
			if !seen[name] {
				seen[name] = true
				present = append(present, name)
			}
		}
	}
	for _, child := range s.children {
		if !seen[child.name] {
			missing = append(missing, child.name)
		}
	}
	if missing == nil {
		return nil
	}
	const notice = "No field %.200s. There are: %.900s."
	return []string{fmt.Sprintf(notice, strings.Join(missing, ", "), strings.Join(present, ", "))}
}
