package merge_test

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const (
	mr  = "/projects/7/merge_requests/8"
	key = `{"project_id":7,"merge_request_iid":8`
)

func confirmed(t *testing.T) *coretest.GitLab {
	g := coretest.NewGitLab(t)
	g.Confirm, g.Options.Tier = true, new(action.Premium)
	return g
}

func TestMergedOrScheduled(t *testing.T) {
	g := confirmed(t)
	g.On("PUT "+mr+"/merge", 200, `{"state":"opened","merge_when_pipeline_succeeds":true}`)
	g.Call("merge_request.merge", key+`,"auto_merge":true}`, "Scheduled")
	g.Wrote(`{"auto_merge":true,"merge_when_pipeline_succeeds":true}`)
	g.On("PUT "+mr+"/merge", 200, `{"state":"merged","merge_when_pipeline_succeeds":false,"squash":true}`)
	if got := g.Call("merge_request.merge", key+`,"auto_merge":true}`); got.Get("notices") != `["Merged."]` {
		t.Error(got)
	}
	g.Call("merge_request.merge", key+`,"squash":false}`, "Merged.", "did not apply squash=false")
}

func TestMergeRefusals(t *testing.T) {
	for _, c := range []struct {
		status int
		code   core.Code
		state  string
		want   string
	}{
		{400, core.Invalid, "opened", "The head is now abc."},
		{401, core.Forbidden, "opened", "may not merge"},
		{405, core.Conflict, "opened", "Run merge_request.rebase."},
		{405, core.Conflict, "merged", "already merged"},
		{409, core.Conflict, "opened", "The head is now abc."},
	} {
		g := confirmed(t)
		g.On("PUT "+mr+"/merge", c.status, `{}`).On("GET "+mr, 200, `{"sha":"abc","detailed_merge_status":"need_rebase","state":"`+c.state+`"}`)
		g.Fail("merge_request.merge", key+"}", c.code, c.want)
	}
}

func TestApprovalRefusals(t *testing.T) {
	g := confirmed(t)
	g.On("POST "+mr+"/approve", 401, `{}`)
	g.Fail("merge_request.unapprove", key+"}", core.NotFound)
	g.On("GET "+mr+"/approvals", 200, `{"user_has_approved":true}`)
	g.Call("merge_request.approve", key+"}", "already approved")
	g.On("GET "+mr+"/approvals", 200, `{"user_has_approved":false}`)
	g.Fail("merge_request.approve", key+"}", core.Forbidden, "you wrote it")
	g.Call("merge_request.unapprove", key+"}", "had not approved")
}

func TestAcceptedIsNotDone(t *testing.T) {
	g := confirmed(t)
	g.On("PUT "+mr+"/rebase", 202, `{"rebase_in_progress":true}`)
	g.Call("merge_request.rebase", key+"}", "queued, not done")
	g.On("POST "+mr+"/cancel_merge_when_pipeline_succeeds", 201, `{"status":"error","message":"Not set"}`)
	g.Fail("merge_request.cancel_auto_merge", key+"}", core.Conflict, "Not set")
}

func TestRemoveDependencyByEitherID(t *testing.T) {
	g := confirmed(t)
	g.On("GET "+mr+"/blocks", 200, `[{"id":3,"blocking_merge_request":{"id":900}}]`).On("DELETE "+mr+"/blocks/3", 204, "")
	g.Call("merge_request.dependency_delete", key+`,"blocking_merge_request_id":900}`)
	g.Call("merge_request.dependency_delete", key+`,"block_id":3}`)
}

func checks(report action.JSON, list string) string {
	var names []string
	for _, finding := range report.Items(list) {
		names = append(names, finding.Str("check"))
	}
	return strings.Join(names, " ")
}

func TestReadinessListsEveryBlocker(t *testing.T) {
	g := confirmed(t)
	g.On("GET "+mr, 200, `{"state":"opened","detailed_merge_status":"title_regex","draft":true,"has_conflicts":true,"diverged_commits_count":2,
		"blocking_discussions_resolved":false,"head_pipeline":{"id":5,"status":"failed"}}`)
	g.On("GET /projects/7", 200, `{"merge_method":"ff","only_allow_merge_if_pipeline_succeeds":true}`)
	g.On("GET "+mr+"/approvals", 200, `{"approvals_left":1,"approval_rules_left":[{"name":"Security"}]}`)
	g.On("GET "+mr+"/reviewers", 200, `[{"user":{"username":"cy"},"state":"requested_changes"}]`)
	g.On("GET "+mr+"/discussions", 200, `[{"notes":[{"resolvable":true}]},{"notes":[{}]}]`)
	g.On("GET "+mr+"/blocks", 200, `[{"blocking_merge_request":{"state":"opened","references":{"full":"a/b!2"}}},{"blocking_merge_request":{"state":"merged"}}]`)
	got := g.Call("merge_request.readiness", key+"}", "Unresolved threads: 1.", "(Security)", "@cy", "a/b!2")
	const want = "title_regex draft_status conflict need_rebase ci_must_pass discussions_not_resolved not_approved requested_changes merge_request_blocked"
	if got.Get("ready") != "false" || checks(got, "blockers") != want {
		t.Error(got)
	}
}

func TestReadinessFollowsGitLabsVerdict(t *testing.T) {
	for body, want := range map[string]string{
		`"state":"opened","detailed_merge_status":"mergeable","head_pipeline":{"status":"failed"}`:         "true//ci_must_pass",
		`"state":"opened","detailed_merge_status":"mergeable","user":{"can_merge":false}`:                  "true//permission",
		`"state":"opened","detailed_merge_status":"ci_still_running","head_pipeline":{"status":"running"}`: "false/ci_still_running/",
		`"state":"opened","merge_status":"checking"`:                                                       "false/unchecked/",
		`"state":"merged"`: "false/not_open/",
	} {
		g := confirmed(t)
		g.On("GET "+mr, 200, "{"+body+"}")
		got := g.Call("merge_request.readiness", key+"}")
		if got.Str("ready")+"/"+checks(got, "blockers")+"/"+checks(got, "warnings") != want {
			t.Errorf("want %s, got %s", want, got)
		}
		if unread := strings.Contains(string(got), "could not be read"); unread != strings.Contains(body, "opened") {
			t.Errorf("failed reads are named: %v, in %s", unread, got)
		}
	}
}
