package conflict_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// lib/api/entities/compare.rb sets compare_timeout when it lists only some files.
func TestFilesThatTheTargetsComparisonLeavesOutAreRead(t *testing.T) {
	var changed []string
	for i := range 52 {
		changed = append(changed, fmt.Sprintf(`{"old_path":"f%[1]d","new_path":"f%[1]d"}`, i))
	}
	g := coretest.NewGitLab(t)
	g.On("GET /projects/7/merge_requests/8", 200, `{"sha":"head","target_branch":"main","has_conflicts":true}`)
	g.On("GET /projects/7/repository/merge_base", 200, `{"id":"base"}`)
	g.DoFunc = func(_ context.Context, request *core.Request) (*core.Response, error) {
		ref, text := request.Query.Get("ref"), "same\n"
		switch {
		case request.Query.Get("to") == "head":
			text = `{"diffs":[` + strings.Join(changed, ",") + `]}`
		case request.Query.Get("to") == "main":
			text = `{"diffs":[],"compare_timeout":true}`
		case strings.Contains(request.Path, "/f1/"):
			text = "\x00" + ref
		case strings.Contains(request.Path, "/f2/") && ref == "main":
			text = strings.Repeat("long\n", 1<<18)
		case strings.Contains(request.Path, "/f0/") || ref == "head":
			text = ref + "\n"
		}
		return coretest.Respond(200, text), nil
	}
	got := g.Call("merge_request.conflicts", `{"project_id":7,"merge_request_iid":8}`, "conflicts may be missing")
	coretest.Has(t, got.Get("[conflicts.#.kind,unchecked]"), `[["changed in both","binary"],["f50","f51","f2"]]`)
}
