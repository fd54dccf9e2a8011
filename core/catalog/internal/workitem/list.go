package workitem

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flatten"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/page"
)

// maxPages bounds the search of one epic's notes or children.
const maxPages = 50

// list is one of the lists that an epic's widgets hold.
type list struct {
	route, field string
	// lister is the action that shows it.
	lister string
	// ofNotes makes it the notes of the threads in field.
	ofNotes bool
}

var (
	epicChildren = list{route: Children, field: "children", lister: "group.epic_issue_list"}
	epicThreads  = list{route: Discussions, field: "discussions", lister: "group.epic_discussion_list"}
	epicNotes    = list{route: Discussions, field: "discussions", lister: "group.epic_note_list", ofNotes: true}
)

// The code of the actions that show a page of each list.
var (
	ListChildren    action.Func = epicChildren.show
	ListDiscussions action.Func = epicThreads.show
	ListNotes       action.Func = epicNotes.show
)

func (l list) show(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if err != nil {
		return out, err
	}
	item, err := itemIn(out.Value, epicAddress(args))
	shown := l.page(item)
	shown.Notices = append(out.Notices, shown.Notices...)
	return shown, err
}

// page returns the part of the list that an item holds.
func (l list) page(item action.JSON) action.Output {
	out := action.Output{Value: "[]"}
	for _, widget := range item.Items("widgets") {
		if widget.Has(l.field) {
			out.Value, out.Page = page.FromConnection(widget.Get(l.field))
		}
	}
	if out.Value = flatten.Value(out.Value); !l.ofNotes {
		return out
	}
	notes := []action.JSON{}
	for _, thread := range out.Value.Items("") {
		for _, note := range thread.Items("notes") {
			notes = append(notes, note.With("discussion", map[string]string{"id": thread.Str("id")}))
		}
		if thread.Bool("notesTruncated") {
			out.Notices = []string{"A thread has more replies than GitLab gives at once, and its last are left out."}
		}
	}
	out.Value = action.Marshal(notes)
	return out
}

// collect reads pages of a list until one has the entry with the given ID, or for "" until the end.
func collect(ctx context.Context, env action.Env, l list, at action.Args, id string) ([]action.JSON, error) {
	var all []action.JSON
	at = at.With(action.Args{"per_page": 100})
	for range maxPages {
		item, err := fetch(ctx, env, l.route, at)
		if err != nil {
			return nil, err
		}
		read := l.page(item)
		entries := read.Value.Items("")
		all = append(all, entries...)
		if read.Page.Next() == nil || indexOf(entries, id) >= 0 {
			return all, nil
		}
		at = at.With(read.Page.Next())
	}
	return nil, core.Errorf(core.Invalid, "The epic has more than %d pages of %s, which is more than is searched. "+
		"Use GitLab's web interface for this one.", maxPages, l.field)
}

// indexOf finds an entry by its global ID, or by the last part of that.
func indexOf(entries []action.JSON, id string) int {
	return slices.IndexFunc(entries, func(entry action.JSON) bool {
		return id != "" && path.Base(entry.Str("id")) == path.Base(strings.TrimSpace(id))
	})
}
