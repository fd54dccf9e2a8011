package view

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
)

func TestIgnored(t *testing.T) {
	spec := &param.Spec{Params: []action.Param{
		{Name: "link_type", Enum: []string{"blocks", "is_blocked_by"}},
		{Name: "weight"}, {Name: "due_date"}, {Name: "squash"}, {Name: "merge_when_pipeline_succeeds"},
		{Name: "status", Enum: []string{"on_track", "at_risk"}}, {Name: "created_at"}, {Name: "environment_scope"},
		{Name: "remove_source_branch"}, {Name: "max_artifacts_size"}, {Name: "default_branch_protection"},
	}}
	for _, c := range []struct{ args, answer, want string }{
		{`{"weight":3}`, `{"weight":2}`, "weight=3 (it is 2)"},
		// app/services/work_items/callbacks/start_and_due_date.rb skips the dates of a role that may not set them.
		{`{"due_date":"2027-01-02"}`, `{"due_date":null}`, "due_date=2027-01-02 (it is not set)"},
		{`{"squash":false}`, `{"squash":true}`, "squash=false"},
		{`{"status":"at_risk"}`, `{"status":"onTrack"}`, "status=at_risk"},
		{`{"milestone_id":4}`, `{"milestone":null}`, "milestone_id=4"},
		{`{"assignee_ids":[1,2]}`, `{"assignees":[{"id":1}]}`, "assignee_ids=2."},
		{`{"remove_labels":["a"]}`, `{"labels":["A"]}`, "remove_labels=a"},
		// app/services/issues/create_service.rb and lib/api/notes.rb backdate only for an owner.
		{`{"created_at":"2020-01-02"}`, `{"created_at":"2027-01-02T10:00:00.000Z"}`, "created_at=2020-01-02"},
		// Without a licence, ee/lib/ee/api/helpers/variables_helpers.rb gives a group's variable to every environment.
		{`{"environment_scope":"production"}`, `{"environment_scope":"*"}`, "environment_scope=production (it is *)"},
		// app/services/concerns/merge_requests/assigns_merge_params.rb wants the right to push to the source.
		{`{"remove_source_branch":true}`, `{"force_remove_source_branch":null}`, "remove_source_branch=true"},
		{`{"remove_source_branch":false}`, `{"force_remove_source_branch":true}`, "remove_source_branch=false"},
		// spec/requests/api/projects_spec.rb and groups_spec.rb have these dropped for want of a role.
		{`{"max_artifacts_size":1}`, `{"max_artifacts_size":null}`, "max_artifacts_size=1 (it is not set)"},
		{`{"default_branch_protection":0}`, `{"default_branch_protection":2}`, "default_branch_protection=0"},

		{`{"remove_source_branch":true}`, `{"force_remove_source_branch":true}`, ""},
		{`{"remove_source_branch":false}`, `{"force_remove_source_branch":null}`, ""},
		{`{"weight":3}`, `{"weight":3.0}`, ""},
		{`{"due_date":""}`, `{"due_date":null}`, ""},
		// As in ee/app/services/ee/issuable_links/create_service.rb.
		{`{"link_type":"is_blocked_by"}`, `{"link_type":"blocks"}`, ""},
		{`{"created_at":"2020-01-02"}`, `{"created_at":"2020-01-01T23:00:00.000Z"}`, ""},
		{`{"environment_scope":"review/*"}`, `{"environment_scope":"review/*"}`, ""},
		{`{"due_date":"2027-01-02T10:00:00Z"}`, `{"due_date":"2027-01-02"}`, ""},
		{`{"merge_when_pipeline_succeeds":true}`, `{"state":"merged","merge_when_pipeline_succeeds":false}`, ""},
		{`{"status":"on_track"}`, `{"status":"onTrack"}`, ""},
		{`{"status":"on_track"}`, `{"status":"success"}`, ""},
		{`{"labels":["a","b"],"remove_labels":["b"]}`, `{"labels":[{"title":"a"}]}`, ""},
		{`{"assignee_ids":["gid://gitlab/User/1",0]}`, `{"assignees":[{"id":1}]}`, ""},
	} {
		args, _ := action.ParseArgs(c.args)
		got := strings.Join(Ignored(spec, args, action.JSON(c.answer)), "")
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s and %s: got %q, want %q", c.args, c.answer, got, c.want)
		}
	}
}
