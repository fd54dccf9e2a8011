package catchup

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/review"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
)

type thread struct {
	ID   string `json:"discussion_id"`
	File string `json:"file_path,omitempty"`
	Line int    `json:"line,omitempty"`
	Side string `json:"side,omitempty"`
	// Resolved is nil for a thread that cannot be resolved.
	Resolved *bool `json:"resolved,omitempty"`
	// Omitted counts the replies that are left out after the first note.
	Omitted int    `json:"omitted_replies,omitempty"`
	Notes   []note `json:"notes"`
}

type note struct {
	Author   string `json:"author"`
	At       string `json:"created_at"`
	Internal bool   `json:"internal,omitempty"`
	Body     string `json:"body"`
}

// conversation returns what people wrote, without GitLab's own notes.
func conversation(discussions action.JSON) (threads []thread) {
	for _, discussion := range discussions.Items("") {
		t, first := thread{ID: discussion.Str("id")}, discussion.Get("notes.0")
		for _, n := range discussion.Items("notes") {
			if !n.Bool("system") {
				internal := n.Bool("internal") || n.Bool("confidential")
				t.Notes = append(t.Notes, note{n.Str("author.username"), n.Str("created_at"), internal, n.Str("body")})
			}
		}
		if t.Notes == nil {
			continue
		}
		t.File, t.Line = first.Str("position.new_path"), first.Int("position.new_line")
		if old := first.Int("position.old_line"); t.Line == 0 && old > 0 {
			t.Line, t.Side = old, "old"
		}
		if first.Bool("resolvable") {
			t.Resolved = new(!review.IsUnresolved(discussion))
		}
		threads = append(threads, t)
	}
	return threads
}

// rank is lower for a thread that matters more.
func (t thread) rank() int {
	switch {
	case t.Resolved == nil:
		return 1
	case *t.Resolved:
		return 2
	}
	return 0
}

func (t thread) lastWritten() string { return t.Notes[len(t.Notes)-1].At }

// fit keeps, in their order, the threads that matter most and fit in room bytes.
// Of one that is too long it tries the first and last notes. It counts the notes left out.
func fit(threads []thread, room int) (shown []thread, omitted int) {
	order := make([]int, len(threads))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		newer := strings.Compare(threads[b].lastWritten(), threads[a].lastWritten())
		return cmp.Or(threads[a].rank()-threads[b].rank(), newer, b-a)
	})
	kept := make([]thread, len(threads))
	for _, i := range order {
		t := threads[i]
		omitted += len(t.Notes)
		if last := len(t.Notes) - 1; size(t) > room && last > 1 {
			t.Omitted, t.Notes = last-1, []note{t.Notes[0], t.Notes[last]}
		}
		if needed := size(t) + 1; needed <= room {
			kept[i], room, omitted = t, room-needed, omitted-len(t.Notes)
		}
	}
	return slices.DeleteFunc(kept, func(t thread) bool { return t.Notes == nil }), omitted
}

// size counts bytes as they are sent, which is with HTML escaping.
func size(value any) int {
	text, _ := json.Marshal(value)
	return len(text)
}

var uploadLink = lazy.Regexp(`(/-/project/\d+)?/uploads/[0-9a-f]{32}/[^\s"'<>()\[\]]+`)

// attachments returns the links to uploaded files, as project.upload_download takes them.
func attachments(description string, threads []thread) (links []string) {
	texts := []string{description}
	for _, t := range threads {
		for _, n := range t.Notes {
			texts = append(texts, n.Body)
		}
	}
	for _, link := range uploadLink().FindAllString(strings.Join(texts, "\n"), -1) {
		if len(links) < mostListed && !slices.Contains(links, link) {
			links = append(links, link)
		}
	}
	return links
}
