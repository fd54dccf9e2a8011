package catalog_test

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// The fields are those of lib/api/entities: issue.rb, merge_request_basic.rb and ci/pipeline_basic.rb.
func TestDefaultViewsShowWhatPeopleAskFor(t *testing.T) {
	const issue = `{"iid":5,"severity":"HIGH","start_date":"2027-01-02"}`
	g := coretest.NewGitLab(t).InProject("7")
	g.On("GET /projects/7/issues/5", 200, issue).On("GET /projects/7/issues", 200, `[`+issue+`]`)
	g.Call("issue.get", `{"issue_iid":5}`, "HIGH", "2027-01-02")
	g.Call("issue.list", `{}`, "2027-01-02")
	g.Call("issue.list", `{"issue_type":"incident"}`, "HIGH")

	g.On("GET /projects/7/merge_requests", 200, `[{"iid":8,"created_at":"2026-03-04T05:06:07Z"}]`)
	g.Call("merge_request.list", `{}`, "2026-03-04")
	g.On("GET /projects/7/merge_requests/8/pipelines", 200, `[{"id":1,"project_id":42}]`)
	coretest.Fields(t, g.Call("merge_request.pipelines", `{"merge_request_iid":8}`), "items.0.project_id", "42")
}

// The names are those of 19.7's lib/api/merge_requests.rb, repositories.rb,
// ci/pipelines.rb and draft_notes.rb, and of its doc/api/issues.md.
func TestTheNewestParametersReachGitLab(t *testing.T) {
	for _, c := range []struct{ id, args, route, sent string }{
		{"merge_request.list", `{"merged_after":"2026-03-01"}`, "GET /merge_requests", "merged_after=2026-03-01"},
		{"merge_request.list", `{"merged_before":"2026-03-01"}`, "GET /merge_requests", "merged_before=2026-03-01"},
		{"repository.tree", `{"with_last_commit":true}`, "GET /repository/tree", "with_last_commit=true"},
		{"pipeline.list", `{"iids":[3]}`, "GET /pipelines", "iids%5B%5D=3"},
		{"issue.create", `{"title":"t","severity":"High","start_date":"2027-01-02"}`,
			"POST /issues", `"severity":"high","start_date":"2027-01-02"`},
		{"mr_review.draft_note_publish_all", `{"merge_request_iid":8,"reviewer_state":"reviewed"}`,
			"POST /merge_requests/8/draft_notes/bulk_publish", `"reviewer_state":"reviewed"`},
	} {
		g := coretest.NewGitLab(t).InProject("7")
		g.On("GET /metadata", 200, `{"version":"19.7.0"}`)
		g.On("GET /projects/7/merge_requests/8/draft_notes", 200, `[]`)
		g.On(strings.Replace(c.route, " ", " /projects/7", 1), 200, `[]`)
		g.Call(c.id, c.args)
		last := g.Requests()[len(g.Requests())-1]
		coretest.Has(t, last.Query.Encode()+string(last.Body), c.sent)
	}
}

// GitLab's pages in doc/api have these values, and its OpenAPI document of 19.0 lacks them.
func TestNoValueThatGitLabTakesIsRefused(t *testing.T) {
	for _, c := range []struct{ id, args, path string }{
		{"user.event_list_contributions", `{"target_type":"epic"}`, "/events"},
		{"user.todo_list", `{"action":"transfer_failed"}`, "/todos"},
		{"environment.deployment_list", `{"project_id":7,"order_by":"ref"}`, "/projects/7/deployments"},
	} {
		g := coretest.NewGitLab(t)
		g.On("GET "+c.path, 200, `[{"id":41,"action_name":"41"}]`)
		g.Call(c.id, c.args, "41")
	}
}

// The fields are those of lib/api/entities: release.rb, member.rb and group_detail.rb.
func TestViewsShowWarningsAndTwoFactorAuthentication(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.On("PUT /projects/7/releases/v1", 200, `{"tag_name":"v1","warnings":["A milestone is closed"]}`)
	g.Call("release.update", `{"project_id":7,"tag_name":"v1","name":"One"}`, "A milestone is closed")
	g.On("GET /groups/3/members/9", 200, `{"id":9,"two_factor_enabled":false}`)
	g.Call("group.group_member_get", `{"group_id":3,"user_id":9}`, "two_factor_enabled")
	g.On("GET /groups/3", 200, `{"id":3,"require_two_factor_authentication_from_ancestor":true}`)
	g.Call("group.get", `{"group_id":3}`, "from_ancestor")
}

// lib/api/environments.rb declares slug only to refuse it.
func TestAnEnvironmentsSlugIsNotOffered(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("7")
	g.Fail("environment.create", `{"name":"review","slug":"review"}`, core.Invalid, "slug")
	if sent := g.Writes(); len(sent) > 0 {
		t.Errorf("%d writes reached GitLab", len(sent))
	}
}
