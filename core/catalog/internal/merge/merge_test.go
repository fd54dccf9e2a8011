package merge_test

import (
	"context"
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
	g.Wrote(`{"merge_when_pipeline_succeeds":true}`)
	g.On("PUT "+mr+"/merge", 200, `{"state":"merged","merge_when_pipeline_succeeds":false,"squash":true}`)
	if got := g.Call("merge_request.merge", key+`,"auto_merge":true}`); got.Get("notices") != `["Merged."]` {
		t.Error(got)
	}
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
		g.On("PUT "+mr+"/merge", c.status, `{}`)
		g.On("GET "+mr, 200, `{"sha":"abc","detailed_merge_status":"need_rebase","state":"`+c.state+`"}`)
		g.Fail("merge_request.merge", key+"}", c.code, c.want)
	}
}

func TestApprovalRefusals(t *testing.T) {
	g := confirmed(t)
	g.On("GET "+mr, 200, `{"sha":"abc"}`).On("POST "+mr+"/approve", 401, `{}`)
	g.Fail("merge_request.unapprove", key+"}", core.NotFound)
	g.On("GET "+mr+"/approvals", 200, `{"user_has_approved":true}`)
	g.Call("merge_request.approve", key+"}", "already approved")
	g.On("GET "+mr+"/approvals", 200, `{"user_has_approved":false}`)
	g.Fail("merge_request.approve", key+"}", core.Forbidden, "you wrote it")
	g.Call("merge_request.unapprove", key+"}", "had not approved")
}

func TestAcceptedIsNotDone(t *testing.T) {
	g := confirmed(t)
	g.On("GET "+mr, 200, `{"sha":"abc","rebase_in_progress":true}`)
	g.On("PUT "+mr+"/rebase", 202, `{"rebase_in_progress":true}`)
	g.Call("merge_request.rebase", key+"}", "queued, not done")
	g.On("POST "+mr+"/cancel_merge_when_pipeline_succeeds", 201, `{"status":"error","message":"Not set"}`)
	g.Fail("merge_request.cancel_auto_merge", key+"}", core.Conflict, "Not set")
}

func TestRemoveDependencyByEitherID(t *testing.T) {
	g := confirmed(t)
	g.On("GET "+mr+"/blocks", 200, `[{"id":3,"blocking_merge_request":{"id":900}}]`)
	g.On("DELETE "+mr+"/blocks/3", 204, "")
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
	g.On("GET "+mr, 200, `{"state":"opened","detailed_merge_status":"title_regex","draft":true,
		"has_conflicts":true,"diverged_commits_count":2,
		"blocking_discussions_resolved":false,"head_pipeline":{"id":5,"status":"failed"}}`)
	g.On("GET /projects/7", 200, `{"merge_method":"ff","only_allow_merge_if_pipeline_succeeds":true}`)
	g.On("GET "+mr+"/approvals", 200, `{"approvals_left":1,"approval_rules_left":[{"name":"Security"}]}`)
	g.On("GET "+mr+"/reviewers", 200, `[{"user":{"username":"cy"},"state":"requested_changes"}]`)
	g.On("GET "+mr+"/discussions", 200, `[{"notes":[{"resolvable":true}]},{"notes":[{}]}]`)
	g.On("GET "+mr+"/blocks", 200, `[
		{"blocking_merge_request":{"state":"opened","references":{"full":"a/b!2"}}},
		{"blocking_merge_request":{"state":"merged"}}]`)
	got := g.Call("merge_request.readiness", key+"}", "Unresolved threads: 1.", "(Security)", "@cy", "a/b!2")
	const want = "title_regex draft_status conflict need_rebase ci_must_pass " +
		"discussions_not_resolved not_approved requested_changes merge_request_blocked"
	if got.Get("ready") != "false" || checks(got, "blockers") != want {
		t.Error(got)
	}
}

func TestReadinessFollowsGitLabsVerdict(t *testing.T) {
	const open = `"state":"opened","detailed_merge_status":`
	for want, body := range map[string]string{
		"true//ci_must_pass":      open + `"mergeable","head_pipeline":{"status":"failed"}`,
		"true//permission":        open + `"mergeable","head_pipeline":null,"user":{"can_merge":false}`,
		"false/ci_still_running/": open + `"ci_still_running","head_pipeline":{"status":"running"}`,
		"false/unchecked/":        `"state":"opened","merge_status":"checking","head_pipeline":null`,
		"false/not_open/":         `"state":"merged"`,
		// The flag is also set when there is nothing to merge: app/services/merge_requests/conflicts/list_service.rb.
		"false/commits_status/": open + `"commits_status","has_conflicts":true,"head_pipeline":null`,
		// lib/api/entities/merge_request.rb leaves head_pipeline out for a role that may not read pipelines.
		"true//hidden_pipeline": open + `"mergeable"`,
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

// lib/api/merge_requests.rb changes the setting only "if params[:squash]".
func TestSquashFalseChangesTheSettingFirst(t *testing.T) {
	for _, required := range []bool{false, true} {
		g, squash := confirmed(t), true
		show := func(state string) (*core.Response, error) {
			body := action.Args{"state": state, "sha": "abc", "squash": squash, "squash_on_merge": squash || required}
			return coretest.Respond(200, string(action.Marshal(body))), nil
		}
		g.Handle("GET "+mr, func(*core.Request) (*core.Response, error) { return show("opened") })
		g.Handle("PUT "+mr+"/merge", func(*core.Request) (*core.Response, error) { return show("merged") })
		g.Handle("PUT "+mr, func(request *core.Request) (*core.Response, error) {
			squash = request.Body.Bool("squash")
			return show("opened")
		})
		if required {
			g.Fail("merge_request.merge", key+`,"squash":false}`, core.Conflict, "requires squashing")
			g.Wrote(`{"squash":false}`)
		} else {
			got := g.Call("merge_request.merge", key+`,"squash":false}`, "Merged.", "!did not apply")
			coretest.Fields(t, got, "squash", "false")
		}
	}
}

// The Community Edition lacks ee/lib/api/merge_request_dependencies.rb.
func TestReadinessUnderAGuessedTier(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.On("GET "+mr, 200, `{"state":"opened","detailed_merge_status":"draft_status","draft":true}`)
	g.On("GET /projects/7", 200, `{}`).On("GET "+mr+"/approvals", 200, `{}`).On("GET "+mr+"/discussions", 200, `[]`)
	g.On("GET "+mr+"/reviewers", 200, `[]`)
	for _, status := range []int{403, 404} {
		g.On("GET "+mr+"/blocks", status, `{"error":"404 Not Found"}`)
		g.Call("merge_request.readiness", key+"}", "merge_request.update", "!may be missing", "!merge_request.merge")
	}
	g.On("GET "+mr+"/blocks", 200, `[{"blocking_merge_request":{"state":"opened","references":{"full":"a/b!2"}}}]`)
	g.Call("merge_request.readiness", key+"}", "a/b!2 has to merge first")
	g.On("GET "+mr+"/blocks", 500, `{}`)
	g.Call("merge_request.readiness", key+"}", "dependencies_list could not be read", "!readiness failed")
}

// all_mergeability_checks_results in app/models/merge_request.rb runs every check, where REST stops at the first.
func TestReadinessListsChecksBehindTheFirst(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.On("GET "+mr, 200, `{"state":"opened","detailed_merge_status":"draft_status","draft":true}`)
	g.On("GET /projects/7", 200, `{"id":7,"path_with_namespace":"acme/shop"}`)
	g.GraphQL.On("MergeChecks", `{"data":{"project":{"mergeRequest":{"mergeabilityChecks":[
		{"identifier":"DRAFT_STATUS","status":"FAILED"},{"identifier":"TITLE_REGEX","status":"INACTIVE"},
		{"identifier":"SECURITY_POLICY_VIOLATIONS","status":"FAILED"}]}}}}`)
	coretest.Fields(t, g.Call("merge_request.readiness", key+"}", "A security policy"),
		"blockers.#", "2", "blockers.1.check", "security_policy_violations")
}

// ee/lib/api/merge_trains.rb answers 202, with the other cars, for one that has not joined yet.
func TestMergeTrainSaysWhetherItJoined(t *testing.T) {
	const train = "POST /projects/7/merge_trains/merge_requests/8"
	g := confirmed(t)
	g.On("GET "+mr, 200, `{"sha":"abc"}`).On(train, 202, `[{"id":1,"merge_request":{"iid":3}}]`)
	g.Call("merge_train.add", key+`,"auto_merge":true}`, "Not on the merge train yet", "abc")
	g.Wrote(`{"sha":"abc","when_pipeline_succeeds":true}`)
	g.On(train, 201, `[{"id":2,"merge_request":{"iid":8}}]`)
	g.Call("merge_train.add", key+"}", "It is on the merge train")
}

// lib/api/merge_requests.rb has merged_after only in recent releases, and merge_user_username from 17.0.
func TestNewerFiltersOnAnOlderGitLab(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("7")
	g.On("GET /metadata", 200, `{"version":"16.11.0"}`).On("GET /projects/7/merge_requests", 200, `[
		{"iid":1,"merged_at":"2026-03-20T10:00:00.000Z","merge_user":{"username":"ana"}},
		{"iid":2,"merged_at":"2026-03-10T10:00:00.000Z","merge_user":{"username":"ben"}},
		{"iid":3,"merged_at":null}]`)
	for filter, want := range map[string]string{
		`"merged_after":"2026-03-15"`: "[1]", `"merged_before":"2026-03-15T00:00:00Z"`: "[2]",
		`"merge_user_username":"Ben"`: "[2]", `"draft":false`: "[1,2,3]",
	} {
		if got := g.Call("merge_request.list", "{"+filter+"}").Get("items.#.iid"); string(got) != want {
			t.Errorf("%s gives %s, want %s", filter, got, want)
		}
	}
	g.Call("merge_request.list", `{"draft":false,"merged_after":"2026-03-15"}`)
	query := g.Requests()[len(g.Requests())-1].Query.Encode()
	coretest.Has(t, query, "wip=no", "state=merged", "updated_after=2026-03-15", "!draft", "!merged_after")
}

func TestWhatNeedsConfirmation(t *testing.T) {
	const rule, settings = key + `,"approval_rule_id":1`, "merge_request.approval_settings_project_update"
	const check = key + `,"sha":"abc","external_status_check_id":1`
	for _, c := range []struct{ id, params, harm string }{
		{"merge_train.add", key, "into its target branch"},
		{"merge_request.spent_time_reset", key, "clears the time"},
		{"merge_request.update", key + `,"allow_collaboration":true`, "right to push"},
		{"merge_request.update", key + `,"approval_rules_attributes":[{"id":1,"approvals_required":0}]`,
			"must approve"},
		{"merge_request.update", key + `,"allow_collaboration":false,"add_labels":["a"]`, ""},
		{"merge_request.approval_rule_update", rule + `,"approvals_required":0`, "must approve"},
		{"merge_request.approval_rule_update", rule + `,"name":"Docs"`, ""},
		{settings, `{"project_id":7,"allow_author_approval":true`, "their own work"},
		{settings, `{"project_id":7,"require_password_to_approve":false`, "sign in again"},
		{settings, `{"project_id":7,"allow_author_approval":false,"require_password_to_approve":true`, ""},
		{"external_status_check.set_project_mr_status", check + `,"status":"passed"`, "a pass"},
		{"external_status_check.set_project_mr_status", check + `,"status":"failed"`, ""},
		{"mr_review.draft_note_publish_all", key + `,"note":"/merge"`, "quick actions"},
		{"merge_request.approve", key, ""},
		{"merge_request.rebase", key, ""},
		{"mr_review.discussion_reply", key + `,"discussion_id":"d","body":"Done","resolve":true`, ""},
	} {
		g := coretest.NewGitLab(t)
		g.DoFunc = func(context.Context, *core.Request) (*core.Response, error) {
			return coretest.Respond(200, `{"id":1}`), nil
		}
		if c.harm == "" {
			g.Call(c.id, c.params+"}")
		} else {
			g.Fail(c.id, c.params+"}", core.Unconfirmed, c.harm)
			g.Wrote()
		}
	}
}
