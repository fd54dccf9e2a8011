package merge_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// By lib/api/merge_request_approvals.rb, the Enterprise Edition calls a merge
// request approved when no rule applies to it.
func TestApprovedByNobodySaysSo(t *testing.T) {
	const route, args = "GET /projects/7/merge_requests/8/approvals", `{"merge_request_iid":8}`
	g := coretest.NewGitLab(t).InProject("7")
	g.On(route, 200, `{"approved":true,"approvals_required":0,"approved_by":[]}`)
	g.Call("merge_request.approval_config", args, "Nobody has approved")
	g.On(route, 200, `{"approved":true,"approved_by":[{"user":{"username":"ben"}}]}`)
	g.Call("merge_request.approval_config", args, "!Nobody has approved")
}
