package organization_test

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// listIf answers with one item called "wanted" to a request that has the
// parameter's value, and with none to others.
func listIf(name, value string) func(*core.Request) (*core.Response, error) {
	return func(r *core.Request) (*core.Response, error) {
		if r.Query.Get(name) != value {
			return coretest.Respond(200, `[]`), nil
		}
		return coretest.Respond(200, `[{"id":1,"name":"wanted","title":"wanted","group_id":3}]`), nil
	}
}

// GitLab's defaults are those of lib/api/groups.rb, lib/api/projects.rb,
// lib/api/milestone_responses.rb and doc/api/packages.md.
func TestListsLeaveNothingOutByDefault(t *testing.T) {
	for _, c := range []struct{ id, args, path, name, value, off string }{
		{"group.projects", `"group_id":3`, "/groups/3/projects", "include_subgroups", "true", "false"},
		{"group.subgroups", `"group_id":3`, "/groups/3/descendant_groups", "all_available", "true", "false"},
		{"group.subgroups_direct", `"group_id":3`, "/groups/3/subgroups", "all_available", "true", "false"},
		{"project.milestone_list", `"project_id":7`, "/projects/7/milestones", "include_ancestors", "true", "false"},
		{"package.list", `"project_id":7`, "/projects/7/packages", "sort", "desc", "asc"},
		{"package.group_list", `"group_id":3`, "/groups/3/packages", "sort", "desc", "asc"},
		{"project.list", `"updated_after":"2026-01-01"`, "/projects", "order_by", "updated_at", "id"},
	} {
		g := coretest.NewGitLab(t)
		g.Handle("GET "+c.path, listIf(c.name, c.value))
		g.Call(c.id, `{`+c.args+`}`, "wanted")
		g.Call(c.id, `{`+c.args+`,"`+c.name+`":"`+c.off+`"}`, "!wanted")
	}
}

func TestFiltersThatGitLabWouldMisread(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.Fail("group.subgroups", `{"group_id":3,"top_level_only":true}`, core.Invalid, "top_level_only")
	g.Fail("project.milestone_list", `{"project_id":7,"iids":[1],"include_ancestors":true}`, core.Invalid, "iids")
	g.Handle("GET /projects/7/milestones", listIf("include_ancestors", ""))
	g.Call("project.milestone_list", `{"project_id":7,"iids":[1]}`, "wanted")
}

func TestListsOnAnOlderGitLab(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.On("GET /version", 200, `{"version":"16.4.0"}`).On("GET /metadata", 200, `{"version":"16.4.0"}`)
	g.Handle("GET /projects/7/milestones", listIf("include_parent_milestones", "true"))
	g.Call("project.milestone_list", `{"project_id":7}`, "wanted", "group.group_milestone")

	g.On("GET /groups/3/projects", 200, `[{"name":"shop"},{"name":"attic","archived":true},
		{"name":"trash","marked_for_deletion_on":"2026-01-01"}]`)
	g.Call("group.projects", `{"group_id":3,"active":true}`, "shop", "!attic", "!trash")
	g.Call("group.projects", `{"group_id":3,"active":false}`, "!shop", "attic", "trash")
	g.On("GET /groups", 200, `[{"name":"acme"}]`)
	g.Call("group.list", `{"archived":false}`, "acme")
	g.Call("group.list", `{"archived":true}`, "!acme")

	g.On("POST /projects/remote-import", 201, `{"id":9}`)
	g.Call("project.import_from_url", `{"url":"https://example.com/a.tgz","path":"a","namespace_path":"acme"}`)
	g.Wrote(`{"url":"https://example.com/a.tgz","path":"a","namespace":"acme"}`)
}

func TestNewProjectsArePrivateUnlessConfirmed(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.On("POST /projects", 201, `{"id":9}`)
	g.Fail("project.create", `{"name":"a","visibility":"Internal"}`, core.Unconfirmed, "not members")
	g.Call("project.create", `{"name":"a"}`)
	g.Wrote(`{"name":"a","visibility":"private"}`)
}

// In app/services/projects/fork_service.rb a fork takes the visibility of its source.
func TestAForkThatWouldBePublicNeedsConsent(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("7")
	g.On("GET /projects/7", 200, `{"visibility":"public"}`).On("POST /projects/7/fork", 201, `{"id":9}`)
	g.Fail("project.fork", `{}`, core.Unconfirmed, "will be public")
	g.Wrote()
	g.Call("project.fork", `{"visibility":"private"}`)
	g.On("GET /projects/7", 200, `{"visibility":"private"}`)
	g.Call("project.fork", `{}`)
}

// With enqueue_async_transfer, in lib/api/projects.rb and groups.rb, the answer shows the old place.
func TestAQueuedMoveIsNotReportedAsDone(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.Confirm = true
	g.On("PUT /projects/7/transfer", 200, `{"id":7,"namespace":{"id":3,"full_path":"acme"}}`)
	g.Call("project.transfer", `{"project_id":7,"namespace":"4"}`, "Not moved yet")
	g.Call("project.transfer", `{"project_id":7,"namespace":"acme"}`, "!Not moved yet")
	g.On("POST /groups/5/transfer", 201, `{"id":5,"parent_id":3}`)
	g.Call("group.transfer", `{"group_id":5,"parent_id":4}`, "Not moved yet", "!did not apply")
	g.Call("group.transfer", `{"group_id":5,"parent_id":3}`, "!Not moved yet")
}

// find_label, in lib/api/helpers/label_helpers.rb, tries a name as an ID first.
func TestALabelThatStartsWithADigitGoesByItsOwnID(t *testing.T) {
	for id, owner := range map[string]string{"project.label_delete": "project", "group.group_label_delete": "group"} {
		g, labels := coretest.NewGitLab(t), " /"+owner+"s/7/labels"
		g.Confirm = true
		g.On("GET"+labels, 200, `[{"id":8,"name":"3-review-again"},{"id":9,"name":"3-review"}]`)
		g.On("DELETE"+labels+"/9", 204, ``)
		g.Call(id, `{"`+owner+`_id":7,"label_id":"3-review"}`)
		g.Fail(id, `{"`+owner+`_id":7,"label_id":"3-done"}`, core.NotFound, "no label named")
	}
}

// The fields are those of lib/api/entities/todo.rb, and of the examples in doc/api.
func TestListsShowWhatPeopleAskThemFor(t *testing.T) {
	for _, c := range []struct{ id, args, path, item string }{
		{"user.todo_list", `{}`, "/todos", `"body":"wanted"`},
		{"user.ssh_keys", `{}`, "/user/keys", `"key":"ssh-ed25519 wanted"`},
		{"user.gpg_keys", `{}`, "/user/gpg_keys", `"key":"wanted"`},
		{"access.deploy_key_list_project", `{"project_id":7}`, "/projects/7/deploy_keys", `"key":"ssh-rsa wanted"`},
		{"group.ssh_cert_list", `{"group_id":3}`, "/groups/3/ssh_certificates", `"key":"ssh-rsa wanted"`},
		{"user.event_list_project", `{"project_id":7}`, "/projects/7/events", `"note":{"body":"wanted"}`},
		{"group.release_list", `{"group_id":3}`, "/groups/3/releases", `"_links":{"self":"/wanted"}`},
	} {
		g := coretest.NewGitLab(t)
		g.On("GET "+c.path, 200, `[{"id":1,"tag_name":"v1","action_name":"mentioned",`+c.item+`}]`)
		if got := g.Call(c.id, c.args); !strings.Contains(string(got), "wanted") {
			t.Errorf("%s shows %s", c.id, got)
		}
	}
}
