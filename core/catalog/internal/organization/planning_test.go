package organization_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// lib/api/helpers/label_helpers.rb changes and deletes whatever app/finders/labels_finder.rb
// finds for the project, and that includes the labels of its group.
func TestAProjectsRouteLeavesItsGroupsLabelAlone(t *testing.T) {
	const shared = `{"id":3,"name":"bug","is_project_label":false}`
	g := coretest.NewGitLab(t).InProject("7")
	g.Confirm = true
	g.On("GET /projects/7/labels", 200, `[`+shared+`]`).On("GET /projects/7/labels/3", 200, shared)
	g.Fail("project.label_delete", `{"label_id":"bug"}`, core.Invalid, "group.group_label_delete")
	g.Fail("project.label_delete", `{"label_id":3}`, core.Invalid, "a group's label")
	g.Fail("project.label_update", `{"label_id":"bug","new_name":"defect","priority":1}`, core.Invalid, "group's")
	g.Wrote()

	g.On("PUT /projects/7/labels/3", 200, shared)
	g.Call("project.label_update", `{"label_id":"bug","priority":1}`)
	g.On("GET /projects/7/labels", 200, `[`+shared+`,{"id":4,"name":"bug","is_project_label":true}]`)
	g.On("DELETE /projects/7/labels/4", 204, ``)
	g.Call("project.label_delete", `{"label_id":"bug"}`)
}

// lib/api/milestone_responses.rb looks in the group's own projects, and
// lib/api/issues.rb and merge_requests.rb in its subgroups too.
func TestAGroupMilestoneHasTheItemsOfSubgroups(t *testing.T) {
	for _, list := range []string{"issues", "merge_requests"} {
		g, id := coretest.NewGitLab(t), "group.group_milestone_"+list
		g.On("GET /groups/3/milestones", 200, `[{"id":9,"iid":2,"title":"Q1"}]`)
		g.On("GET /groups/3/milestones/9/"+list, 200, `[{"title":"direct"}]`)
		g.Handle("GET /groups/3/"+list, listIf("milestone", "Q1"))
		g.Call(id, `{"group_id":3,"milestone_iid":2}`, "wanted")
		g.Call(id, `{"group_id":3,"milestone_iid":2,"include_subgroups":false}`, "direct", "!wanted")
	}
}
