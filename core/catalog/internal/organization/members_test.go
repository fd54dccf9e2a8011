package organization_test

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// addAsGitLab follows lib/api/members.rb, lib/api/helpers/members_helpers.rb and
// app/services/members/create_service.rb: several people at once get 201, come
// what may, and one gets a status that tells.
func addAsGitLab(r *core.Request) (*core.Response, error) {
	switch person := r.Body.Str("username") + r.Body.Str("user_id"); {
	case strings.Contains(person, ","):
		return coretest.Respond(201, `{"status":"success"}`), nil
	case person == "nobody":
		return coretest.Respond(404, `{"message":"404 User Not Found"}`), nil
	case person == "owner" || person == "50":
		return coretest.Respond(409, `{"message":"Member already exists"}`), nil
	case person == "paid":
		return coretest.Respond(201, `{"message":{"paid":"Request queued for administrator approval."}}`), nil
	default:
		return coretest.Respond(201, `{"id":5,"username":"`+person+`","access_level":30}`), nil
	}
}

func TestAddingSeveralMembersSaysWhoWasAdded(t *testing.T) {
	for id, owner := range map[string]string{"project.member_add": "project", "group.group_member_add": "group"} {
		g := coretest.NewGitLab(t)
		g.Handle("POST /"+owner+"s/7/members", addAsGitLab)
		args := func(people string) string { return `{"` + owner + `_id":7,"access_level":30,` + people + `}` }

		coretest.Fields(t, g.Call(id, args(`"username":"bo, cy"`)), "items.#.username|@tostr", `["bo","cy"]`)
		coretest.Fields(t, g.Call(id, args(`"user_id":5`)), "access_level", "30")
		g.Fail(id, args(`"username":"bo,nobody,owner"`), core.NotFound, "for nobody", "For owner", `Added: ["bo"]`)
		g.Fail(id, args(`"user_id":"5,50"`), core.Conflict, "already exists", `Added: ["5"]`)
		g.Call(id, args(`"username":"paid"`), "paid is not a member yet")
		g.Call(id, args(`"username":"bo,paid"`), "paid is not a member yet", "bo")

		g.On("POST /"+owner+"s/7/members", 201, `{"status":"error","message":"No seats are left"}`)
		g.Fail(id, args(`"username":"bo"`), core.Invalid, "No seats are left")
	}
}

func TestLoweringARoleNeedsConsent(t *testing.T) {
	for id, owner := range map[string]string{"project.member_edit": "project", "group.group_member_edit": "group"} {
		g, member := coretest.NewGitLab(t), " /"+owner+"s/7/members/5"
		g.On("GET"+member, 200, `{"username":"bo","access_level":20}`).On("PUT"+member, 200, `{"id":5}`)
		args := func(role string) string { return `{"` + owner + `_id":7,"user_id":5,"access_level":"` + role + `"}` }

		g.Fail(id, args("guest"), core.Unconfirmed, "from bo", "from 20 to 10")
		g.Fail(id, args("Owner"), core.Unconfirmed, "Maintainer or higher")
		g.Call(id, args("developer"))
		g.On("GET"+member, 403, `{}`)
		g.Fail(id, args("developer"), core.Unconfirmed, "could not be read")
		g.Wrote(`{"access_level":30}`)
	}
}

// The answers follow lib/api/invitations.rb, lib/api/projects.rb and lib/api/users.rb,
// and for upstreams doc/api/maven_virtual_registries.md.
func TestFailuresUnderACodeOfSuccess(t *testing.T) {
	const invite = `{"project_id":7,"access_level":30,"email":"ana@example.com,bo@example.com"}`
	for _, c := range []struct{ id, args, route, answer, want string }{
		{"access.invite_project", invite, "/projects/7/invitations",
			`{"status":"error","message":{"ana@example.com":"Already taken"}}`, `Invited: ["bo@example.com"]`},
		{"access.invite_project", invite, "/projects/7/invitations",
			`{"status":"error","message":{"ana":"Already a member"}}`, "Anyone else"},
		{"access.invite_project", invite, "/projects/7/invitations",
			`{"status":"error","message":"Too many users specified"}`, "Nobody was invited"},
		{"project.members_import", `{"project_id":7,"source_project_id":8}`, "/projects/7/import_project_members/8",
			`{"status":"error","message":{"bo":"Not allowed"},"total_members_count":3}`, "rest of the 3 members"},
		{"user.unblock", `{"user_id":5}`, "/users/5/unblock", `false`, "not unblocked"},
		{"package.virtual_maven_upstream_test", `{"upstream_id":2}`,
			"/virtual_registries/packages/maven/upstreams/2/test",
			`{"success":false,"result":"Error: 401 - Unauthorized"}`, "401 - Unauthorized"},
	} {
		g := coretest.NewGitLab(t)
		g.Confirm = true
		g.On("POST "+c.route, 201, c.answer)
		g.Fail(c.id, c.args, core.Invalid, c.want)
	}
}

func TestAddingTooManyMembersSendsNothing(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("7")
	ids := make([]int, 101)
	for i := range ids {
		ids[i] = i + 1
	}
	args := action.Marshal(action.Args{"access_level": 30, "user_id": ids})
	g.Fail("project.member_add", string(args), core.Invalid, "100")
	g.Wrote()
}
