package heads_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const (
	byPath   = `{"project_id":"acme/shop","merge_request_iid":8`
	byNumber = `{"project_id":7,"merge_request_iid":8`
	mr       = "/projects/7/merge_requests/8"
)

func sha(letter string) string { return strings.Repeat(letter, 40) }

// instance has one merge request. As in lib/api/merge_requests.rb and
// merge_request_approvals.rb, it takes whatever the head is unless sha is given.
type instance struct {
	*coretest.GitLab
	head string
}

func newInstance(t *testing.T) *instance {
	g := &instance{GitLab: coretest.NewGitLab(t), head: sha("a")}
	show := func(request *core.Request) (*core.Response, error) {
		if request.Body.Has("sha") && request.Body.Str("sha") != g.head {
			return coretest.Respond(409, `{"message":"SHA does not match HEAD of source branch"}`), nil
		}
		return coretest.Respond(200, `{"project_id":7,"source_project_id":7,"iid":8,"state":"opened",
			"source_branch":"fix","sha":"`+g.head+`"}`), nil
	}
	g.Handle("GET /projects/acme%2Fshop/merge_requests/8", show).Handle("GET "+mr, show)
	g.Handle("PUT "+mr+"/merge", show)
	g.On("POST "+mr+"/approve", 201, `{"approved":true}`).On("GET "+mr+"/diffs", 200, `[]`)
	g.On("GET "+mr+"/versions", 200, `[]`).Handle("PUT "+mr, show)
	g.Confirm, g.Session = true, g.NewSession()
	return g
}

// commit pushes through the session, on top of whatever the head is.
func (g *instance) commit(id string) {
	g.On("POST /projects/7/repository/commits", 201,
		`{"id":"`+id+`","project_id":7,"parent_ids":["`+g.head+`"]}`)
	g.Call("repository.commit_create", `{"project_id":7,"branch":"fix","commit_message":"Fix",
		"actions":[{"action":"create","file_path":"a","content":"a"}]}`)
	g.head = id
}

func (g *instance) refuses() {
	before := len(g.Writes())
	for id, more := range map[string]string{
		"merge_request.merge": "", "merge_request.approve": "", "merge_train.add": "",
		"mr_review.submit": `,"approve":true`,
	} {
		g.Fail(id, byNumber+more+"}", core.Conflict, "not seen", "is now "+g.head)
	}
	if len(g.Writes()) != before {
		g.Wrote()
	}
}

func (g *instance) accepts() {
	g.Call("merge_request.approve", byNumber+"}", g.head)
	g.Call("merge_request.merge", byNumber+"}", g.head)
}

func TestAnUnseenPushIsNeitherMergedNorApproved(t *testing.T) {
	for _, read := range []string{"merge_request.get", "merge_request.readiness", "merge_request.context"} {
		g := newInstance(t)
		g.Call(read, byPath+"}")
		g.head = sha("b")
		g.refuses()
		g.Call("merge_request.update", byNumber+`,"add_labels":["a"]}`)
		g.refuses()
		g.Call("mr_review.changes_get", byNumber+"}", "The head has moved")
		g.accepts()
		if last := g.Writes()[len(g.Writes())-1]; last.Body.Str("sha") != g.head {
			t.Errorf("the merge is not pinned: %s", last.Body)
		}
	}
}

func TestAResourceShowsTheFirstHeadAndNoLaterOne(t *testing.T) {
	g := newInstance(t)
	key := action.Args{"project_id": 7, "merge_request_iid": 8}
	for _, next := range []string{sha("b"), sha("c")} {
		if _, err := g.Session.Read(t.Context(), "merge_request.get", key); err != nil {
			t.Fatal(err)
		}
		g.head = next
		g.refuses()
	}
	g.Fail("merge_request.merge", byNumber+"}", core.Conflict, "was "+sha("a"))
}

func TestTheCallersSHAWins(t *testing.T) {
	g := newInstance(t)
	g.Call("merge_request.get", byPath+"}")
	g.head = sha("b")
	g.Fail("merge_request.merge", byNumber+`,"sha":"aaaaaaa"}`, core.Conflict, g.head)
	g.Call("merge_request.merge", byNumber+`,"sha":"BBBBBBB"}`, g.head)
}

func TestAMergeRequestThatWasNeverShownPasses(t *testing.T) { newInstance(t).accepts() }

func TestOwnCommitsCountAsSeen(t *testing.T) {
	for _, read := range []bool{true, false} {
		g := newInstance(t)
		if read {
			g.Call("merge_request.get", byPath+"}")
		}
		g.commit(sha("b"))
		g.commit(sha("c"))
		g.accepts()
		g.head = sha("d")
		g.commit(sha("e"))
		g.refuses()
	}
}

// lib/api/files.rb answers with only the path and the branch.
func TestOwnWriteOfOneFileCountsAsSeen(t *testing.T) {
	g := newInstance(t)
	g.Call("merge_request.get", byPath+"}")
	g.head = sha("b")
	g.On("POST /projects/7/repository/files/a", 201, `{"file_path":"a","branch":"fix"}`)
	g.On("GET /projects/7/repository/branches/fix", 200,
		`{"commit":{"id":"`+g.head+`","message":"Fix","parent_ids":["`+sha("a")+`"]}}`)
	g.Call("repository.file_create",
		`{"project_id":7,"branch":"fix","file_path":"a","content":"a","commit_message":"Fix"}`)
	g.accepts()
}

func TestOwnEditCountsAsSeen(t *testing.T) {
	g := newInstance(t)
	g.Call("merge_request.get", byPath+"}")
	g.head = sha("b")
	g.On("GET /projects/7/repository/files/a/raw", 200, "old")
	g.On("POST /projects/7/repository/commits", 201,
		`{"id":"`+g.head+`","project_id":7,"parent_ids":["`+sha("a")+`"]}`)
	g.Call("repository.file_edit", `{"project_id":7,"branch":"fix","commit_message":"Fix",
		"edits":[{"file_path":"a","old_text":"old","new_text":"new"}]}`)
	g.accepts()
}

func TestOwnRebaseCountsAsSeen(t *testing.T) {
	g := newInstance(t)
	rebaseTo := func(head string) {
		g.Handle("PUT "+mr+"/rebase", func(*core.Request) (*core.Response, error) {
			g.head = head
			return coretest.Respond(202, `{"rebase_in_progress":true}`), nil
		})
		g.Call("merge_request.rebase", byNumber+"}")
	}
	g.Call("merge_request.get", byPath+"}")
	rebaseTo(sha("b"))
	g.accepts()

	rebaseTo(sha("b")) // It ends only after the call.
	g.head = sha("c")
	versions := `[{"head_commit_sha":"` + g.head + `","patch_id_sha":"%s"},
		{"head_commit_sha":"` + sha("b") + `","patch_id_sha":"same"}]`
	g.On("GET "+mr+"/versions", 200, fmt.Sprintf(versions, "other"))
	g.refuses()
	g.On("GET "+mr+"/versions", 200, fmt.Sprintf(versions, "same"))
	g.accepts()

	g.head = sha("d")
	rebaseTo(sha("e"))
	g.refuses()
}

// lib/api/suggestions.rb answers with the suggestion, and names no commit.
func TestOwnSuggestionCountsAsSeen(t *testing.T) {
	g := newInstance(t)
	g.Call("merge_request.get", byPath+"}")
	g.On("PUT /suggestions/5/apply", 200, `{"id":5,"from_content":"a\nb\n","to_content":"a\nc\n","applied":true}`)
	g.Call("mr_review.suggestion_apply", `{"suggestion_id":5}`)
	g.head = sha("b")
	commit := "GET /projects/7/repository/commits/" + g.head
	g.On(commit, 200, `{"parent_ids":["`+sha("a")+`"]}`)
	g.On(commit+"/diff", 200, `[{"diff":"@@ -1,2 +1,3 @@\n a\n-b\n+c\n+more\n"}]`)
	g.refuses()
	g.On(commit+"/diff", 200, `[{"diff":"@@ -1,2 +1,2 @@\n a\n-b\n+c\n"}]`)
	g.accepts()
}
