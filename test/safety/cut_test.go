package safety

import (
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

// The property test in core/catalog/internal/rewrite tries many texts on the
// usual actions. This one finds every action that replaces a long text.
func TestNoUpdateTakesTheFirstPartOfALongText(t *testing.T) {
	t.Parallel()
	names, long := []string{"description", "body", "note", "content"}, numberedLines(6000)
	object := action.JSON(`{"id":5,"iid":5}`)
	for _, name := range names {
		object = object.With(name, long)
	}
	answer := func(sent walk.Sent) *core.Response {
		switch {
		case sent.Method != "GET" || strings.HasSuffix(sent.Path, "s") || walk.IsProbe(sent.Route()):
			return nil
		case strings.HasSuffix(sent.Path, "/raw"):
			return walk.Respond(200, action.JSON(long))
		}
		return walk.Respond(200, object)
	}
	replaces := func(sent walk.Sent) bool {
		isComment := sent.Method == "MUTATION" && strings.Contains(sent.Path, "Update") && sent.Body.Has("body")
		return (sent.Method == "PUT" || sent.Method == "PATCH" || isComment) && len(sent.Body) > len(long)/4
	}
	engine, tried := walk.Engine(t, core.Options{}), 0
	for _, entry := range engine.Entries() {
		for _, name := range names {
			if entry.Kind != action.Write || !takes(entry, name) {
				continue
			}
			goesThrough := func(confirmed bool) bool {
				gitlab := &walk.GitLab{Answer: answer}
				args := walk.Required(entry).With(action.Args{name: long[:len(long)/4], "edits": nil, "files": nil})
				call := core.Call{Action: entry.ID, Args: args, Confirm: confirmed}
				_, _ = engine.NewSession(gitlab.Connection()).Call(t.Context(), call)
				return slices.ContainsFunc(gitlab.Sent(), replaces)
			}
			if !goesThrough(true) {
				continue
			}
			if tried++; goesThrough(false) {
				t.Errorf("%s takes a part of its %s", entry.ID, name)
			}
		}
	}
	if tried < 45 {
		t.Errorf("only %d updates were tried", tried)
	}
}
