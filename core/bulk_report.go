package core

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/each"
)

// notStarted is why a target was not tried.
type notStarted struct{ error }

func (n notStarted) Unwrap() error { return n.error }

// tally says what became of each target.
type tally struct {
	Unknown, Failed []failedTarget
	// The targets under Empty gave no items, and those under NoMatch none that the scan wants.
	NotStarted, NotFound, Empty, NoMatch, HasMore, Done []string

	count int
	// remaining are the targets that were not started, and stop is why.
	remaining  []target
	stop       error
	firstError error
}

type failedTarget struct {
	Target string `json:"target"`
	Error  string `json:"error"`
}

func newTally(targets []target) tally { return tally{count: len(targets)} }

func (t *tally) addRead(of target, err error, empty bool) {
	failure, _ := errors.AsType[*Error](err)
	switch {
	case failure != nil && failure.Status == 404:
		t.NotFound = append(t.NotFound, of.Name)
	case err != nil:
		t.addFailure(of, err, &t.Failed)
	case empty:
		t.Empty = append(t.Empty, of.Name)
	}
}

func (t *tally) addWrite(of target, err error, unknown bool) {
	switch {
	case unknown && err == nil:
		t.Unknown = append(t.Unknown, failedTarget{of.Name, "One of its writes may have happened."})
	case unknown:
		t.addFailure(of, err, &t.Unknown)
	case err != nil:
		t.addFailure(of, err, &t.Failed)
	default:
		t.Done = append(t.Done, of.Name)
	}
}

// addFailure gives the first few errors whole, and of the others the start, which says what GitLab said.
func (t *tally) addFailure(of target, err error, list *[]failedTarget) {
	if stopped, ok := errors.AsType[notStarted](err); ok {
		t.NotStarted, t.remaining = append(t.NotStarted, of.Name), append(t.remaining, of)
		if t.stop == nil {
			t.stop = stopped.error
		}
		return
	}
	if t.firstError == nil {
		t.firstError = err
	}
	const wholeErrors, shortError = 3, 200
	message := reason(err)
	if _, writes, hasWrites := strings.Cut(err.Error(), writesOfCall); hasWrites {
		message = fmt.Sprintf("%.*s... %s%s", shortError, err, writesOfCall, writes)
	} else if len(*list) >= wholeErrors {
		message = fmt.Sprintf("%.*s", shortError, message)
	}
	*list = append(*list, failedTarget{of.Name, message})
}

// commonFailure returns the error of a read that failed for every target, as bad arguments make it.
func (t *tally) commonFailure() error {
	if len(t.Failed) == t.count {
		return t.firstError
	}
	return nil
}

// addTo adds the counts, the lists and the rows, unless those are nil, to a
// result. One that is too long loses its end, so what went wrong comes first,
// and then the shorter lists: the exceptions are mostly what was asked for.
func (t *tally) addTo(value action.JSON, rows []action.JSON) action.JSON {
	others := len(t.Failed) + len(t.NotFound) + len(t.Unknown) + len(t.NotStarted)
	value = value.With("each", struct {
		Targets    int `json:"targets"`
		Done       int `json:"done"`
		Failed     int `json:"failed"`
		NotFound   int `json:"not_found,omitempty"`
		Unknown    int `json:"unknown,omitempty"`
		NotStarted int `json:"not_started,omitempty"`
	}{t.count, t.count - others, len(t.Failed), len(t.NotFound), len(t.Unknown), len(t.NotStarted)})

	done := t.Done
	if others == 0 {
		done = nil // It would repeat the caller's own list.
	}
	type list struct {
		name  string
		value action.JSON
	}
	lists := []list{
		{"unknown", action.Marshal(t.Unknown)},
		{"failed", action.Marshal(t.Failed)},
		{"not_started", action.Marshal(t.NotStarted)},
	}
	bySize := []list{
		{"not_found", action.Marshal(t.NotFound)},
		{"empty", action.Marshal(t.Empty)},
		{"no_match", action.Marshal(t.NoMatch)},
		{"has_more", action.Marshal(t.HasMore)},
		{"done", action.Marshal(done)},
		{"items", action.Marshal(rows)},
	}
	slices.SortStableFunc(bySize, func(a, b list) int { return len(a.value) - len(b.value) })
	for _, l := range append(lists, bySize...) {
		if l.value.IsArray() {
			value = value.With(l.name, l.value)
		}
	}
	return value
}

// goOn says why some of all targets were not started, and gives the call for them if it can.
func (t *tally) goOn(done *report, all []target, budget int) {
	if t.remaining == nil {
		return
	}
	notice := fmt.Sprintf("Not complete: %d of %d targets were not started. ", len(t.remaining), t.count)
	if canList(t.remaining, budget) {
		done.next, notice = action.Args{"each": listOf(t.remaining)}, notice+"next_call is for those alone. "
	} else { // The list under not_started may well be cut.
		notice += "Repeat the call for those alone: " + describeEnd(t.remaining, all) + ". "
	}
	done.notices = append([]string{notice + reason(t.stop)}, done.notices...)
}

// canList reports whether a next call for some targets fits the budget and holds no secret.
func canList(some []target, budget int) bool {
	holdsSecret := func(of target) bool { return len(secrets(of.Args)) > 0 }
	return len(fitting(some, budget/3)) == len(some) && !slices.ContainsFunc(some, holdsSecret)
}

// describeEnd names some of all targets, most of which are the end of the list.
func describeEnd(some, all []target) string {
	end := 0
	for end < len(some) && some[len(some)-1-end].Name == all[len(all)-1-end].Name {
		end++
	}
	if end == 0 || len(some)-end > readsAtOnce {
		return "they are under not_started"
	}
	var names []string
	for _, t := range some[:len(some)-end+1] {
		names = append(names, fmt.Sprintf("%.120s", t.Name))
	}
	return strings.Join(names, ", then ") + " and all after it"
}

// fitting returns the first targets whose list takes about room bytes, and at least one.
func fitting(targets []target, room int) []target {
	for i, t := range targets {
		size := len(action.Marshal(t.Args))
		if len(t.Args) == 1 { // The list gives the name once.
			size -= strings.Index(string(action.Marshal(t.Args)), ":")
		}
		if room -= size; room < 0 && i > 0 {
			return targets[:i]
		}
	}
	return targets
}

func listOf(targets []target) map[string]any {
	plain := make([]each.Target, len(targets))
	for i, t := range targets {
		plain[i] = t.Target
	}
	return each.List(plain)
}

// noticeSet gathers the notices of many runs, each once.
type noticeSet struct {
	order   []string
	targets map[string][]string
}

func (n *noticeSet) add(notices ...string) { n.addFor("", notices...) }

// addFor records which target a notice is about.
func (n *noticeSet) addFor(target string, notices ...string) {
	if n.targets == nil {
		n.targets = map[string][]string{}
	}
	for _, notice := range notices {
		names, known := n.targets[notice]
		if !known {
			n.order = append(n.order, notice)
		}
		if target != "" && !slices.Contains(names, target) {
			names = append(names, target)
		}
		n.targets[notice] = names
	}
}

func (n *noticeSet) all() []string {
	const mostNamed = 5
	var all []string
	for _, notice := range n.order {
		switch names := n.targets[notice]; {
		case len(names) > mostNamed:
			first := strings.Join(names[:mostNamed], ", ")
			notice = fmt.Sprintf("%s and %d more: %s", first, len(names)-mostNamed, notice)
		case len(names) > 0:
			notice = strings.Join(names, ", ") + ": " + notice
		}
		all = append(all, notice)
	}
	return all
}
