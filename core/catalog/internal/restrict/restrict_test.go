package restrict_test

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

func agreeing(t *testing.T) *coretest.GitLab {
	g := coretest.NewGitLab(t)
	g.Confirm = true
	return g
}

// group follows lib/api/group_variables.rb, and ee/lib/ee/api/helpers/variables_helpers.rb,
// which drops the scope. The 403 for audit events is that of ee/lib/ee/api/groups.rb.
func group(t *testing.T, audits, scopes bool) *coretest.GitLab {
	g := coretest.NewGitLab(t)
	g.On("GET /groups/3/audit_events", 403, `{"message":"403 Forbidden"}`)
	if audits {
		g.On("GET /groups/3/audit_events", 200, `[]`)
	}
	save := func(r *core.Request) (*core.Response, error) {
		scope := "*"
		if scopes {
			scope = cmp.Or(r.Body.Str("environment_scope"), scope)
		}
		return coretest.Respond(201, fmt.Sprintf(`{"key":"DB","environment_scope":%q}`, scope)), nil
	}
	g.Handle("POST /groups/3/variables", save).Handle("PUT /groups/3/variables/DB", save)
	g.On("GET /groups/3/variables", 200, `[{"key":"DB","environment_scope":"*"},{"key":"X","environment_scope":"*"}]`)
	return g
}

const (
	create = `{"group_id":3,"key":"DB","value":"secret","environment_scope":"production"}`
	move   = `{"group_id":3,"key":"DB","value":"secret","new_environment_scope":"production"}`
)

func TestASecretIsNotSentWhereItsScopeWouldBeDropped(t *testing.T) {
	g := group(t, false, false)
	g.Confirm = true
	g.Fail("ci_variable.group_create", create, core.Forbidden, "Nothing was sent", "Premium")
	g.Fail("ci_variable.group_update", move, core.Forbidden, "Nothing was sent")
	g.On("GET /groups/3/audit_events", 403, `{"error":"insufficient_granular_scope"}`)
	g.Fail("ci_variable.group_create", create, core.Forbidden, "Nothing was sent", "!lacks Premium")
	g.Options.Tier = new(action.Free)
	g.Fail("ci_variable.group_create", create, core.Withheld, "Nothing was sent")
	g.Wrote()

	g.Call("ci_variable.group_create", `{"group_id":3,"key":"DB","value":"v","environment_scope":"*"}`)
}

func TestAPaidGroupGetsItsScopedVariableInOneWrite(t *testing.T) {
	g := group(t, true, true)
	coretest.Fields(t, g.Call("ci_variable.group_create", create), "environment_scope", "production")
	g.Wrote(`{"key":"DB","value":"secret","environment_scope":"production"}`)
}

// The former Starter licence has audit events and no scopes.
func TestASecretWhoseScopeWasDroppedIsWithdrawn(t *testing.T) {
	g := group(t, true, false)
	g.Fail("ci_variable.group_create", create, core.Forbidden, "replaced at once")
	g.Wrote(`{"key":"DB","value":"secret","environment_scope":"production"}`,
		`{"value":"value-withdrawn","filter":{"environment_scope":"*"}}`)

	g.On("PUT /groups/3/variables/DB", 400, `{"message":"no"}`)
	g.Fail("ci_variable.group_create", create, core.Invalid, "STILL there")
}

// Without a filter, lib/api/group_variables.rb updates whichever variable it finds first.
func TestAGroupVariableInSeveralScopesIsNotChangedAtRandom(t *testing.T) {
	const update = `{"group_id":3,"key":"DB","value":"secret"}`
	g := group(t, true, true)
	g.Call("ci_variable.group_update", update)
	g.On("GET /groups/3/variables", 200,
		`[{"key":"DB","environment_scope":"*"},{"key":"DB","environment_scope":"production"}]`)
	g.Fail("ci_variable.group_update", update, core.Conflict, `"production"`)
	g.Wrote(`{"value":"secret"}`)
}

// The answers follow ee/lib/ee/api/entities/group_detail.rb, project.rb and protected_branch.rb.
func TestARestrictionThatWasDroppedIsAFailure(t *testing.T) {
	for _, c := range []struct{ id, route, args, field, unpaid string }{
		{"group.update", "PUT /groups/3", `"group_id":3`, `"ip_restriction_ranges":"10.0.0.0/8"`, ``},
		{"group.update", "PUT /groups/3", `"group_id":3`, `"allowed_email_domains_list":"example.com"`, ``},
		{"group.update", "PUT /groups/3", `"group_id":3`, `"prevent_forking_outside_group":true`,
			`,"prevent_forking_outside_group":false`},
		{"group.create", "POST /groups", `"name":"a"`, `"membership_lock":true`, ``},
		{"project.update", "PUT /projects/7", `"project_id":7`, `"prevent_merge_without_jira_issue":true`, ``},
		{"project.create", "POST /projects", `"name":"a"`, `"approvals_before_merge":2`, ``},
		{"branch.protect", "POST /projects/7/protected_branches", `"project_id":7,"branch_name":"main"`,
			`"code_owner_approval_required":true`, ``},
		{"branch.update_protected", "PATCH /projects/7/protected_branches/main", `"project_id":7,"branch_name":"main"`,
			`"code_owner_approval_required":true`, `,"code_owner_approval_required":false`},
	} {
		g, args := agreeing(t), "{"+c.args+","+c.field+"}"
		g.On(c.route, 200, `{"id":9`+c.unpaid+`}`)
		g.Fail(c.id, args, core.Forbidden, "NOT in force", "id 9")
		g.On(c.route, 200, `{"id":9,`+c.field+`}`)
		g.Call(c.id, args)
	}
}

func TestARestrictionIsRefusedUnderATierThatIsCertain(t *testing.T) {
	g := agreeing(t)
	g.Options.Tier = new(action.Free)
	g.On("PUT /groups/3", 200, `{"id":3,"ip_restriction_ranges":"10.0.0.0/8"}`)
	g.Fail("group.update", `{"group_id":3,"allowed_email_domains_list":"example.com"}`, core.Withheld, "premium")
	g.Wrote()

	g.Call("group.update", `{"group_id":3,"prevent_forking_outside_group":false}`)
	// ee/app/models/gitlab_subscriptions/features.rb gives this one for usage data.
	g.Call("group.update", `{"group_id":3,"ip_restriction_ranges":"10.0.0.0/8"}`)
}

// app/services/notes/build_service.rb drops the flag unless the noteable's policy has
// mark_note_as_internal. Those of issues, merge requests, epics and wiki pages do, from Planner up.
func TestAnInternalNoteIsNeverPostedInPublic(t *testing.T) {
	for id, args := range map[string]string{
		"issue.note_create":                `"project_id":7,"issue_iid":5,"body":"x"`,
		"mr_review.note_create":            `"project_id":7,"merge_request_iid":5,"body":"x"`,
		"mr_review.draft_note_publish_all": `"project_id":7,"merge_request_iid":5,"note":"x"`,
		"wiki.note_create":                 `"project_id":7,"wiki_page_meta_id":5,"body":"x"`,
		"group.wiki_note_create":           `"group_id":3,"wiki_page_meta_id":5,"body":"x"`,
		"group.epic_note_create":           `"full_path":"acme","epic_iid":5,"body":"x"`,
		"group.epic_discussion_create":     `"full_path":"acme","epic_iid":5,"body":"x"`,
	} {
		g := agreeing(t)
		for _, home := range []string{"projects/7", "groups/3", "groups/acme"} {
			g.On("GET /"+home+"/members/all/1", 200, `{"access_level":10}`)
		}
		g.Fail(id, "{"+args+`,"internal":true}`, core.Forbidden, "every reader")
		g.Wrote()
	}
	g := agreeing(t).InProject("7")
	g.Fail("snippet.note_create", `{"snippet_id":5,"body":"x","internal":true}`, core.Invalid, "unknown parameter")
	g.Fail("vulnerability.note_create", `{"vulnerability_id":5,"body":"x","confidential":true}`, core.Invalid,
		"unknown parameter")
}

func TestWhoMayWriteAnInternalNote(t *testing.T) {
	const note, member = `{"issue_iid":5,"body":"x","internal":true}`, "GET /projects/7/members/all/1"
	g := coretest.NewGitLab(t).InProject("7")
	g.On("POST /projects/7/issues/5/notes", 201, `{"id":1,"internal":true}`)
	g.Fail("issue.note_create", note, core.Forbidden, "only a member")
	g.On(member, 403, `{"error":"insufficient_granular_scope"}`)
	g.Fail("issue.note_create", note, core.Forbidden, "Nothing was posted")
	g.Wrote()

	g.Call("issue.note_create", `{"issue_iid":5,"body":"x","internal":false}`)
	g.On(member, 200, `{"access_level":15}`)
	g.Call("issue.note_create", note)
	g.On(member, 404, `{}`).On("GET /user", 200, `{"id":1,"is_admin":true}`)
	g.Call("issue.note_create", note)
}

// app/services/issuable_base_service.rb drops confidential for want of set_confidentiality, and saves the rest.
func TestTextForAConfidentialIssueIsNotPutIntoAPublicOne(t *testing.T) {
	const route, update = "PUT /projects/7/issues/5", `{"issue_iid":5,"confidential":true,"description":"secret"}`
	guest := coretest.NewGitLab(t).InProject("7")
	guest.On(route, 200, `{"iid":5,"confidential":false}`)
	guest.Fail("issue.update", update, core.Forbidden, "NOT confidential")
	guest.Wrote(`{"confidential":true}`)

	reporter := coretest.NewGitLab(t).InProject("7")
	reporter.On(route, 200, `{"iid":5,"confidential":true}`)
	reporter.Call("issue.update", `{"issue_iid":5,"confidential":true}`)
	reporter.Call("issue.update", update)
	reporter.Wrote(`{"confidential":true}`, `{"confidential":true}`, `{"confidential":true,"description":"secret"}`)
}
