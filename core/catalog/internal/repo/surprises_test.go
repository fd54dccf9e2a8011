package repo_test

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// lib/api/repositories.rb sorts by commits, ascending.
func TestTheBusiestContributorsComeFirst(t *testing.T) {
	for params, want := range map[string]string{`{}`: "desc", `{"order_by":"name"}`: "", `{"sort":"asc"}`: "asc"} {
		g := coretest.NewGitLab(t).InProject("1")
		g.On(repository+"/contributors", 200, `[{"name":"Ana","commits":3,"additions":0,"deletions":0}]`)
		g.Call("repository.contributors", params, "!additions")
		if sent := g.Requests(); sent[len(sent)-1].Query.Get("sort") != want {
			t.Errorf("%s: sent %v", params, sent[len(sent)-1].Query)
		}
	}
}

// lib/api/commits.rb drops the place of a comment on a line that the commit did not change.
func TestACommentThatMissedItsLineSaysSo(t *testing.T) {
	const comment = `{"sha":"abc","note":"x","path":"f","line":3}`
	g := coretest.NewGitLab(t).InProject("1")
	g.On(commits+"/abc/comments", 201, `{"note":"x","path":null,"line":null}`)
	g.Call("repository.commit_comment_create", comment, "on the whole commit")
	g.On(commits+"/abc/comments", 201, `{"note":"x","path":"f","line":3}`)
	g.Call("repository.commit_comment_create", comment, "!on the whole commit")
}

// lib/api/commits.rb takes a commit without actions when allow_empty is set, and
// app/services/files/multi_service.rb guards previous_path whenever there is one.
func TestCommitSendsWhatGitLabExpects(t *testing.T) {
	g := withFile(t, "a")
	g.Call("repository.commit_create", `{`+onMain+`"allow_empty":true}`)
	g.Call("repository.commit_create",
		`{`+onMain+`"actions":[{"action":"update","file_path":"f","previous_path":"other","content":"b"}]}`)
	g.Wrote(`{`+onMain+`"allow_empty":true}`,
		`{`+onMain+`"actions":[{"action":"update","file_path":"f","content":"b","last_commit_id":"last-f"}]}`)
}

// lib/api/commit_statuses.rb looks for pipelines whose SHA is the very text that it was given.
func TestStatusesOfAShortSHAOrABranch(t *testing.T) {
	whole := strings.Repeat("ab", 20)
	for _, ref := range []string{"abababab", "main", whole} {
		g := coretest.NewGitLab(t).InProject("1")
		g.On(repository+"/commits/abababab", 200, `{"id":"`+whole+`"}`)
		g.On(repository+"/commits/main", 200, `{"id":"`+whole+`"}`)
		g.On(repository+"/commits/"+ref+"/statuses", 200, `[]`)
		g.On(repository+"/commits/"+whole+"/statuses", 200, `[{"name":"lint"}]`)
		g.Call("repository.commit_statuses", `{"sha":"`+ref+`"}`, "lint")
	}
}

// lib/api/branches.rb answers 202 and leaves the work to a job.
func TestMergedBranchesAreDeletedLater(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	g.Confirm = true
	g.On("DELETE /projects/1/repository/merged_branches", 202, `{"message":"202 Accepted"}`)
	g.Call("branch.delete_merged", `{}`, "in the background")
}

func TestListsShowWhatTheCallAskedFor(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	g.On(repository+"/commits", 200, `[{"id":"a","stats":{"additions":41},"trailers":{"Changelog":"fixed"}}]`)
	g.On(repository+"/tree", 200, `[{"path":"f","type":"blob","last_commit":{"title":"Fix tax"}}]`)
	g.On(repository+"/tags", 200, `[{"name":"v1","created_at":"2026-03-01T09:00:00Z"}]`)
	g.Call("repository.commit_list", `{"with_stats":true,"trailers":true}`, "41", "fixed")
	g.Call("repository.tree", `{"with_last_commit":true}`, "Fix tax")
	g.Call("tag.list", `{}`, "2026-03-01")
}

func TestWeakerProtectionNeedsConsent(t *testing.T) {
	for _, c := range []struct{ id, params, harm string }{
		{"branch.protect", `"allow_force_push":true`, "force pushes"},
		{"branch.protect", `"push_access_level":30`, "Developers"},
		{"branch.protect", `"allowed_to_push":[{"deploy_key_id":4}]`, "deploy key"},
		{"branch.protect", `"push_access_level":0,"merge_access_level":40,"allow_force_push":false`, ""},
		{"branch.update_protected", `"allow_force_push":true`, "force pushes"},
		{"branch.update_protected", `"code_owner_approval_required":false`, "code owner"},
		{"branch.update_protected", `"allowed_to_merge":[{"id":3,"_destroy":true}]`, "who may merge"},
		{"branch.update_protected", `"allow_force_push":false,"code_owner_approval_required":true`, ""},
		{"tag.protect", `"create_access_level":30`, "Developers"},
		{"tag.protect", `"create_access_level":40`, ""},
	} {
		g := coretest.NewGitLab(t).InProject("1")
		g.On("POST /projects/1/protected_branches", 201, `{}`).On("PATCH /projects/1/protected_branches/v", 200, `{}`)
		g.On("POST /projects/1/protected_tags", 201, `{}`)
		name := `{"branch_name":"v",`
		if c.id == "tag.protect" {
			name = `{"tag_name":"v",`
		}
		if c.harm == "" {
			g.Call(c.id, name+c.params+`}`)
		} else {
			g.Fail(c.id, name+c.params+`}`, core.Unconfirmed, c.harm)
		}
	}
}

// spec/requests/api/commits_spec.rb: "when ref_name does not exist" the list is empty.
func TestTheHistoryOfAMissingRefIsNotEmpty(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("7")
	g.On("GET /projects/7/repository/commits", 200, `[]`)
	g.On("GET /projects/7/repository/commits/main", 200, `{"id":"abc"}`)
	g.Fail("repository.commit_list", `{"ref_name":"master"}`, core.NotFound, `no branch, tag or commit "master"`)
	g.Call("repository.commit_list", `{"ref_name":"main","author":"nobody"}`)
	g.Call("repository.commit_list", `{"ref_name":"v1..v2"}`)
}

// app/finders/ci/pipelines_finder.rb compares the whole SHA.
func TestPipelinesOfAShortSHA(t *testing.T) {
	const sha = "0123456789abcdef0123456789abcdef01234567"
	g := coretest.NewGitLab(t).InProject("7")
	g.On("GET /projects/7/repository/commits/01234567", 200, `{"id":"`+sha+`"}`)
	g.Handle("GET /projects/7/pipelines", func(r *core.Request) (*core.Response, error) {
		if r.Query.Get("sha") != sha {
			return coretest.Respond(200, `[]`), nil
		}
		return coretest.Respond(200, `[{"id":9,"status":"failed"}]`), nil
	})
	g.Call("pipeline.list", `{"sha":"01234567"}`, "failed")
}

// By spec/requests/api/tags_spec.rb, a page_token outside keyset paging is followed by page 2 of all tags.
func TestAListThatBeginsAtAPageTokenGoesOnFromThere(t *testing.T) {
	for id, path := range map[string]string{"tag.list": "tags", "branch.list": "branches", "repository.tree": "tree"} {
		g := coretest.NewGitLab(t).InProject("7")
		g.Handle("GET /projects/7/repository/"+path, func(r *core.Request) (*core.Response, error) {
			if r.Query.Get("pagination") != "keyset" {
				return coretest.Respond(200, `[{"name":"v2"}]`, "X-Page", "1", "X-Next-Page", "2"), nil
			}
			next := "<" + coretest.URL + `/x?page=1&page_token=v2&pagination=keyset>; rel="next"`
			return coretest.Respond(200, `[{"name":"v2"}]`, "Link", next), nil
		})
		g.Call(id, `{"page_token":"v3","per_page":1}`, "page_token=v2", "!page=2")
		g.Call(id, `{"per_page":1}`, "page=2")
	}
}
