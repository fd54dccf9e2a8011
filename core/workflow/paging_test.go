package workflow_test

import (
	"context"
	"fmt"
	"strconv"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// tagsByThrees has seven pages of one tag each, and an action that reads three
// pages at a time. Tags have no ID, by which one that is read twice would be known.
func tagsByThrees(t *testing.T, paging ...string) *coretest.GitLab {
	own := action.Action{
		ID: "tag.by_threes", Summary: "List tags", Uses: []string{"tag.list"},
		Params: []action.Param{{Name: "project_id", Type: action.String, Required: true}},
		Run: func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
			return workflow.Pages(ctx, env, "tag.list", args, 3)
		},
	}
	for _, name := range paging {
		own.Params = append(own.Params, action.Param{Name: name, Type: action.Integer})
	}
	gitlab := coretest.NewGitLab(t, own).InProject("7")
	gitlab.Handle("GET /projects/7/repository/tags", func(request *core.Request) (*core.Response, error) {
		page, _ := strconv.Atoi(request.Query.Get("page"))
		page = max(page, 1)
		next := ""
		if page < 7 {
			next = strconv.Itoa(page + 1)
		}
		return coretest.Respond(200, fmt.Sprintf(`[{"name":"v%d"}]`, page), "x-next-page", next), nil
	})
	return gitlab
}

func TestAScanCountsEachItemOnceThoughACallReadsSeveralPages(t *testing.T) {
	for _, paging := range [][]string{{"page"}, {"page", "per_page"}} {
		result := tagsByThrees(t, paging...).Call("tag.by_threes", `{"scan":{"where":["name ~ v"]}}`)
		coretest.Fields(t, result, "scan.scanned", "7", "scan.complete", "true")
	}
}

func TestTheEndOfAListIsNotGivenAsItsTotal(t *testing.T) {
	gitlab := tagsByThrees(t, "page")
	coretest.Fields(t, gitlab.Call("tag.by_threes", `{}`), "items.#", "3", "pagination.next_page", "4")
	coretest.Fields(t, gitlab.Call("tag.by_threes", `{"page":6}`, "!in all"),
		"items.#", "2", "pagination.total_items", "", "pagination.has_more", "false")
}
