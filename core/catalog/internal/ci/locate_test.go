package ci_test

import (
	"fmt"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// withMergeRequest has the branch fix, at the commit "head", whose open merge
// request has the failed pipeline 10. The branch's own last pipeline passed long ago.
// lib/api/ci/pipelines.rb answers 403 for the latest one, app/finders/ci/pipelines_finder.rb
// matches the ref exactly, and of lib/api/entities/merge_request.rb and a list's
// entries only the first has head_pipeline.
func withMergeRequest(t *testing.T, kind, sha string) *coretest.GitLab {
	g := newGitLab(t)
	head := fmt.Sprintf(`{"id":10,"project_id":1,"status":"failed","ref":"refs/merge-requests/8/%s","sha":%q}`,
		kind, sha)
	pipeline(g, "1", 10, "failed", failed(7, "unit"), "")
	g.On("GET /projects/1/pipelines/10", 200, head).On("GET /projects/1/pipelines/latest", 403, forbidden)
	byQuery(g, "GET /projects/1/pipelines", "ref", map[string]string{
		"fix": `[{"id":3,"status":"success","ref":"fix","sha":"old"}]`, "": array(head),
	})
	byQuery(g, "GET /projects/1/merge_requests", "source_branch", map[string]string{"fix": `[
		{"iid":9,"source_project_id":5,"target_project_id":1},{"iid":8,"source_project_id":1,"target_project_id":1}]`})
	g.On("GET /projects/1/merge_requests/8", 200,
		`{"iid":8,"source_branch":"fix","sha":"head","head_pipeline":`+head+"}")
	g.On("GET /projects/1/repository/commits/merged", 200, `{"parent_ids":["target","head"]}`)
	g.On("GET /projects/1/repository/commits/merged-before", 200, `{"parent_ids":["target","old"]}`)
	return g
}

func TestABranchHasThePipelineOfItsMergeRequest(t *testing.T) {
	for kind, sha := range map[string]string{"head": "head", "merge": "merged", "train": "car"} {
		g := withMergeRequest(t, kind, sha)
		for _, id := range []string{"pipeline.latest", "pipeline.wait"} {
			coretest.Fields(t, g.Call(id, `{"ref":"fix"}`, "pipeline.diagnose"),
				"id", "10", "status", "failed", "merge_request_iid", "8", "fallback_note", "")
		}
		coretest.Fields(t, g.Call("pipeline.diagnose", `{"ref":"fix"}`), "pipeline.id", "10",
			"summary", "Failed jobs: 1.")

		// Both kinds of pipeline ran for the head commit.
		g.On("GET /projects/1/pipelines/latest", 200, `{"id":11,"status":"success","sha":"head"}`)
		coretest.Fields(t, g.Call("pipeline.latest", `{"ref":"fix"}`), "id", "10")
	}
}

func TestAMergeRequestsPipelineForAnEarlierCommitSaysSo(t *testing.T) {
	for kind, sha := range map[string]string{"head": "old", "merge": "merged-before"} {
		g := withMergeRequest(t, kind, sha)
		coretest.Fields(t, g.Call("pipeline.latest", `{"ref":"fix"}`, "earlier commit"), "id", "10", "head_sha", "head")
		g.Call("pipeline.diagnose", `{"merge_request_iid":8}`, "this is about an earlier commit")
	}
}

func TestLatestFallsBackToTheNewestPipeline(t *testing.T) {
	g := newGitLab(t)
	g.On("GET /projects/1/pipelines/latest", 200, `{"id":4,"sha":"new"}`)
	coretest.Fields(t, g.Call("pipeline.latest", `{}`), "id", "4", "fallback_note", "")

	g.On("GET /projects/1/pipelines/latest", 403, forbidden).On("GET /projects/1", 200, `{"default_branch":"trunk"}`)
	byQuery(g, "GET /projects/1/pipelines", "ref", map[string]string{"trunk": `[{"id":3,"sha":"old"}]`})
	coretest.Has(t, g.Call("pipeline.latest", `{}`), `"id":3`, "fallback_note", "!head_sha")
	g.On("GET /projects/1/repository/commits/trunk", 200, `{"id":"new"}`)
	coretest.Fields(t, g.Call("pipeline.latest", `{}`), "id", "3", "sha", "old", "head_sha", "new")
	g.Fail("pipeline.latest", `{"ref":"typo"}`, core.NotFound, `no branch or tag "typo"`)
	g.On("GET /projects/1/repository/commits/idle", 200, `{"id":"new"}`)
	g.Fail("pipeline.latest", `{"ref":"idle"}`, core.NotFound, `No pipeline has run for "idle"`)
}

func TestACallThatNamesNothingMeansTheCheckoutsBranch(t *testing.T) {
	g := withMergeRequest(t, "head", "head")
	g.Checkout = coretest.Checkout{Project: "1", PushProject: "1", Branch: "fix"}
	coretest.Fields(t, g.Call("pipeline.diagnose", `{}`, "checkout's branch"), "pipeline.id", "10")
	coretest.Fields(t, g.Call("pipeline.wait", `{}`, "checkout's branch"), "id", "10")

	g.On("GET /projects/2/pipelines/latest", 200, listed(20, "success", "abc", "push"))
	coretest.Fields(t, g.Call("pipeline.wait", `{"project_id":2}`, "!checkout"), "id", "20")

	// A fork's merge request is upstream, and its pipeline in the fork.
	g.Checkout.PushProject = "5"
	g.On("GET /projects/5", 200, `{"id":5}`).On("GET /projects/5/pipelines/latest", 403, forbidden)
	g.On("GET /projects/1/merge_requests/9", 200,
		`{"iid":9,"head_pipeline":{"id":50,"project_id":5,"status":"failed"}}`)
	pipeline(g, "5", 50, "failed", failed(51, "in the fork"), "")
	coretest.Fields(t, g.Call("pipeline.diagnose", `{}`), "failed_jobs.0.name", "in the fork")
}

// lib/api/ci/pipelines.rb has trigger_jobs from 19.2 on, and bridges on every version.
func TestTriggerJobsOnEveryVersion(t *testing.T) {
	for version, route := range map[string]string{"19.2.0": "trigger_jobs", "19.1.0": "bridges", "": "bridges"} {
		g := running(t, version)
		g.On("GET /projects/1/pipelines/10/"+route, 200, array(bridge("child", "failed", 1, 11)))
		g.Call("job.list_bridges", ofTen, "child")
	}
}

func TestAPushThatTheMergeRequestHasNotSeenYetCounts(t *testing.T) {
	g := withMergeRequest(t, "head", "head")
	g.On("GET /projects/1/merge_requests/8", 200, `{"iid":8,"state":"opened","source_project_id":1,
		"source_branch":"fix","sha":"head","head_pipeline":{"id":10,"status":"success","sha":"head"}}`)
	g.On("GET /projects/1/repository/commits/fix", 200, `{"id":"pushed"}`)
	coretest.Fields(t, g.Call("pipeline.latest", `{"ref":"fix"}`, "earlier commit"), "head_sha", "pushed")
	coretest.Fields(t, g.Call("pipeline.wait", `{"merge_request_iid":8,"timeout_seconds":5}`), "timed_out", "true")
}
