package repo_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const repository = "GET /projects/1/repository"

// withComparison knows the refs v1, main and live, and answers for others as lib/api/repositories.rb does.
func withComparison(t *testing.T, comparison string) *coretest.GitLab {
	g := coretest.NewGitLab(t).InProject("1")
	known := map[string]bool{"v1": true, "main": true, "live": true}
	g.On(repository+"/commits/main", 200, `{"id":"m"}`)
	g.Handle(repository+"/compare", func(r *core.Request) (*core.Response, error) {
		if !known[r.Query.Get("from")] || !known[r.Query.Get("to")] {
			return coretest.Respond(404, `{"message":"404 Ref Not Found"}`), nil
		}
		return coretest.Respond(200, comparison), nil
	})
	return g
}

// Before 18.4, lib/api/entities/diff.rb has neither too_large nor collapsed.
func TestALargeNewFileIsNotShownAsEmpty(t *testing.T) {
	g := withComparison(t, `{"diffs":[{"new_path":"big","diff":"","new_file":true},
		{"new_path":"empty","diff":"","new_file":true},{"new_path":"gone","diff":"","deleted_file":true},
		{"new_path":"flagged","diff":"","new_file":true,"too_large":false,"collapsed":false}]}`)
	file(g, "1", "big", "main", "text")
	file(g, "1", "empty", "main", "")
	coretest.Fields(t, g.Call("repository.compare", `{"from":"v1","to":"main"}`, "(2)"),
		"diffs.0.withheld", "too large", "diffs.1.withheld", "",
		"diffs.2.withheld", "too large, unless the file is empty", "diffs.3.withheld", "")
}

func TestCompareNarrowsTheFiles(t *testing.T) {
	g := withComparison(t, `{"diffs":[
		{"old_path":"api/a.go","new_path":"api/a.go","diff":"@@ -1 +1,2 @@\n-a\n+b\n+++c\n"},
		{"old_path":"api/b.md","new_path":"docs/b.md","diff":"","renamed_file":true},
		{"old_path":"web/c.js","new_path":"web/c.js","diff":"@@ -1 +1 @@\n-a\n+b\n"}]}`)
	coretest.Fields(t,
		g.Call("repository.compare", `{"from":"v1","to":"main","paths":["api/"],"files_only":true}`, "!@@"),
		"diffs.#", "2", "diffs.0.additions", "2", "diffs.0.deletions", "1", "diffs.1.old_path", "api/b.md")
	g.Call("repository.compare", `{"from":"v1","to":"main","paths":["*.js"]}`, "1 of 3 files", "@@", "!a.go")
}

// lib/api/commits.rb hands ref_name and one path to git log.
func TestPathsNarrowCommitsAndMergeRequests(t *testing.T) {
	// !1 and !2 branched off together. !3 was squashed, and !4 and !5 fast-forwarded.
	g := withComparison(t, `{"diffs":[{"old_path":"api/v1/a.go","new_path":"api/v1/a.go","diff":"@@"}],"commits":[
		{"id":"a","parent_ids":["v1"]},{"id":"b","parent_ids":["v1"]},
		{"id":"m1","parent_ids":["v1","a"]},{"id":"m2","parent_ids":["m1","b"]},{"id":"s3","parent_ids":["m2"]},
		{"id":"c","parent_ids":["s3"]},{"id":"f4","parent_ids":["c"]},{"id":"f5","parent_ids":["f4"]}]}`)
	g.On("GET /projects/1/merge_requests", 200, `[
		{"iid":1,"state":"merged","merge_commit_sha":"m1"},{"iid":2,"state":"merged","merge_commit_sha":"m2"},
		{"iid":3,"state":"merged","squash_commit_sha":"s3"},
		{"iid":4,"state":"merged","sha":"f4"},{"iid":5,"state":"merged","sha":"f5"}]`)
	const call = `{"from":"v1","to":"main","paths":["api"],"merge_requests":true}`
	for commit, request := range map[string]string{"a": "1", "b": "2", "s3": "3", "c": "4", "f5": "5"} {
		g.Handle(repository+"/commits", func(r *core.Request) (*core.Response, error) {
			if r.Query.Get("ref_name") != "v1..main" || r.Query.Get("path") != "api" {
				t.Errorf("asked for %v", r.Query)
			}
			return coretest.Respond(200, `[{"id":"`+commit+`"}]`), nil
		})
		got := g.Call("repository.compare", call, "!whole range")
		coretest.Fields(t, got, "commits.#", "1", "commits.0.id", commit,
			"merge_requests.#", "1", "merge_requests.0.iid", request)
	}
	g.On(repository+"/commits", 403, `{}`)
	coretest.Fields(t, g.Call("repository.compare", call, "whole range"), "commits.#", "8", "merge_requests.#", "5")
}

// The order needs a finished status in app/finders/deployments_finder.rb.
func TestAnEnvironmentIsARef(t *testing.T) {
	g := withComparison(t, `{"commits":[{"id":"c1"}]}`)
	g.Handle("GET /projects/1/deployments", func(r *core.Request) (*core.Response, error) {
		if q := r.Query; q.Get("status") != "success" || q.Get("order_by") != "finished_at" || q.Get("sort") != "desc" {
			return coretest.Respond(400, `{"message":"400 Bad request"}`), nil
		}
		if name := r.Query.Get("environment"); name == "production" || name == "main" {
			return coretest.Respond(200, `[{"sha":"live"}]`), nil
		}
		return coretest.Respond(200, `[]`), nil
	})
	g.Call("repository.compare", `{"from":"production","to":"main"}`, "from is the environment", "!to is the")
	g.Call("repository.compare", `{"from":"env:main","to":"main"}`, "from is the environment", "!to is the")
	g.Fail("repository.compare", `{"from":"env:qa","to":"main"}`, core.NotFound, "successful deployment")
	g.Fail("repository.compare", `{"from":"typo","to":"main"}`, core.NotFound, `from is "typo", which is no branch`)
}

// The three SHAs are those of lib/api/entities/merge_request_basic.rb.
func TestMergeRequestsAreMatchedByCommit(t *testing.T) {
	g := withComparison(t, `{"commits":[{"id":"forward","committed_date":"2026-03-02T10:00:00.000+01:00"},
		{"id":"squash","committed_date":"2026-03-04T10:00:00Z"},{"id":"merge","committed_date":"2026-03-05T10:00:00Z"},
		{"id":"old","committed_date":"2026-03-06T10:00:00Z"}]}`)
	const recent = `[{"iid":1,"state":"merged","merge_commit_sha":"merge","sha":"x"},
		{"iid":2,"state":"merged","merge_commit_sha":null,"squash_commit_sha":"squash","sha":"y"},
		{"iid":3,"state":"merged","merge_commit_sha":null,"sha":"forward"},
		{"iid":4,"state":"merged","merge_commit_sha":"on another branch, the same day","sha":"z"}]`
	const call = `{"from":"v1","to":"main","merge_requests":true}`
	g.On("GET /projects/1/merge_requests", 200, recent)
	if got := g.Call("repository.compare", call).Get("merge_requests.#.iid"); got != "[3,2,1]" {
		t.Errorf("got %s", got)
	}
	requests := g.Requests()
	if got := requests[len(requests)-1].Query.Get("updated_after"); got != "2026-03-01T09:00:00Z" {
		t.Errorf("listed from %s", got)
	}

	g.On("GET /projects/1/merge_requests", 200, recent, "x-next-page", "2")
	g.On(repository+"/commits/old/merge_requests", 200,
		`[{"iid":5,"state":"merged","merge_commit_sha":"old"},{"iid":6,"state":"opened","sha":"old"}]`)
	if got := g.Call("repository.compare", call).Get("merge_requests.#.iid"); got != "[3,2,1,5]" {
		t.Errorf("past the end of the list, got %s", got)
	}
}

// lib/api/files.rb wants both ends of a range, and its commits have no title.
func TestBlameIsNumberedCode(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	g.Handle(repository+"/files/f/blame", func(r *core.Request) (*core.Response, error) {
		if r.Query.Get("range[start]") != "7" || r.Query.Get("range[end]") == "" {
			return coretest.Respond(400, `{"error":"range[end] is missing"}`), nil
		}
		return coretest.Respond(200, `[{"commit":{"id":"a","message":"Fix tax\n\nWhy"},"lines":["x",""]},
			{"commit":{"id":"b","message":"Add"},"lines":["y"]}]`), nil
	})
	for _, lines := range []string{`"start_line":7`, `"start_line":7,"end_line":9`, `"range":{"start":7,"end":9}`} {
		coretest.Fields(t, g.Call("repository.file_blame", `{"file_path":"f",`+lines+`}`, "!Why"),
			"items.0.commit.title", "Fix tax", "items.0.code", "7: x\n8: ", "items.1.code", "9: y")
	}
	g.Fail("repository.file_blame", `{"file_path":"f","start_line":7,"end_line":2}`, core.Invalid, "end_line")
}

// In lib/api/repositories.rb the batch leaves missing files out, and the routes are behind flags.
func TestFlaggedRoutes(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	for _, id := range []string{"changed_paths", "diff_stats", "diverging_commits"} {
		g.Fail("repository."+id, `{"from":"a","to":"b"}`, core.NotFound, "repository_"+id+"_api", "repository.compare")
	}
	g.On("POST /projects/1/repository/blobs/batch", 200, `[
		{"path":"a","ref":"main","size":27,"truncated":false,"encoding":"base64","content":"`+encode(token+"\n")+`"},
		{"path":"b","ref":"main","size":1,"truncated":false,"encoding":"base64","content":"`+encode("ß")+`"}]`)
	got := g.Call("repository.blobs_batch", `{"files":[{"path":"a"},{"path":"b","ref":"main"},{"path":"c"}]}`,
		`Not found: "c".`, "GitLab converted", "glpat-[masked")
	coretest.Fields(t, got, "items.0.converted", "", "items.1.converted", "true", "items.1.content", "ß")
}
