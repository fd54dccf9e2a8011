package repo_test

import (
	"cmp"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// protectOnFree follows app/services/protected_refs/access_level_params.rb,
// which reads only the plain level and defaults to Maintainer.
func protectOnFree(right string) func(*core.Request) (*core.Response, error) {
	return func(r *core.Request) (*core.Response, error) {
		level := cmp.Or(r.Body.Str(right+"_access_level"), "40")
		return coretest.Respond(201, `{"`+right+`_access_levels":[{"id":1,"access_level":`+level+`}]}`), nil
	}
}

func TestWhoIsAllowedIsAppliedOrReported(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("7")
	g.Confirm = true
	g.Handle("POST /projects/7/protected_branches", protectOnFree("push"))
	g.Handle("POST /projects/7/protected_tags", protectOnFree("create"))

	got := g.Call("branch.protect", `{"branch_name":"main","allowed_to_push":[{"access_level":0}]}`, "!did not apply")
	coretest.Fields(t, got, "push_access_levels.0.access_level", "0")
	got = g.Call("tag.protect", `{"tag_name":"v*","allowed_to_create":[{"access_level":30}]}`, "!did not apply")
	coretest.Fields(t, got, "create_access_levels.0.access_level", "30")

	const oneUser = `{"branch_name":"main","allowed_to_push":[{"user_id":5}]}`
	g.Fail("branch.protect", oneUser, core.Forbidden, "did not apply allowed_to_push", "Premium", "[40]")
	g.Options.Tier = new(action.Free)
	g.Fail("branch.protect", oneUser, core.Withheld, "Nothing was sent")
}

// In lib/api/protected_branches.rb an update adds to the items that a rule has.
func TestAnUpdatedRuleKeepsItsOtherItems(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("7")
	g.Confirm = true
	g.On("PATCH /projects/7/protected_branches/main", 200,
		`{"push_access_levels":[{"id":1,"access_level":40},{"id":2,"access_level":0}]}`)
	update := func(item string, texts ...string) {
		g.Call("branch.update_protected", `{"branch_name":"main","allowed_to_push":[`+item+`]}`, texts...)
	}
	update(`{"access_level":0}`, "Others may still push")
	g.Fail("branch.update_protected", `{"branch_name":"main","allowed_to_push":[{"id":1,"_destroy":true}]}`,
		core.Forbidden, "did not apply")
	update(`{"id":3,"_destroy":true}`, "!did not apply")
	update(`{"id":1,"access_level":40}`, "!did not apply", "!Others")
}

// ee/lib/ee/api/helpers/protected_branches_helpers.rb takes a custom role from 19.2 on.
func TestACustomRoleInARule(t *testing.T) {
	const args = `{"branch_name":"main","allowed_to_merge":[{"member_role_id":4}]}`
	g := coretest.NewGitLab(t).InProject("7")
	g.On("GET /metadata", 200, `{"version":"19.2.0-ee","enterprise":true}`)
	g.On("POST /projects/7/protected_branches", 201, `{"merge_access_levels":[{"member_role_id":4}]}`)
	g.Fail("branch.protect", args, core.Unconfirmed, "custom role")
	g.Confirm = true
	g.Call("branch.protect", args, "!did not apply")
	g.Wrote(`{"name":"main","allowed_to_merge":[{"member_role_id":4}]}`)
}

// lib/api/protected_branches.rb and protected_tags.rb find a rule by its own name.
func TestAMissingRuleIsNotAnUnprotectedRef(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("7")
	g.On("GET /projects/7/protected_branches/stable-1", 404, `{"message":"404 Not found"}`)
	g.On("GET /projects/7/protected_tags/v1", 404, `{"message":"404 Not found"}`)
	g.Fail("branch.get_protected", `{"branch_name":"stable-1"}`, core.NotFound, "wildcard", "branch.list_protected")
	g.Fail("tag.get_protected", `{"tag_name":"v1"}`, core.NotFound, "wildcard", "tag.list_protected")
}
