package review_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/sandbox"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// distant makes each request take a second of a bubble's time, so that the
// seconds of a call count its requests in a row.
type distant struct{ core.REST }

func (d distant) Do(ctx context.Context, request *core.Request) (*core.Response, error) {
	time.Sleep(time.Second)
	return d.REST.Do(ctx, request)
}

func TestRequestsInARow(t *testing.T) {
	var comments []string
	for line := 1; line <= 10; line++ {
		comments = append(comments, fmt.Sprintf(`{"file_path":"cart/discount.go","line":%d,"body":"Why?"}`, line))
	}
	review := `"summary":"Nearly.","approve":true,"comments":[` + strings.Join(comments, ",") + "]"
	const edit = `"branch":"feat/discount-codes","commit_message":"Round",` +
		`"edits":[{"file_path":"cart/discount.go","old_text":"cents / 100","new_text":"(cents + 50) / 100"}]`
	synctest.Test(t, func(t *testing.T) {
		// A pinned tier and the first calls leave out what a session asks only once.
		engine, err := core.NewEngine(catalog.Actions(),
			core.Options{DefaultProject: "acme/shop", Tier: new(action.Premium)})
		if err != nil {
			t.Fatal(err)
		}
		clock := &coretest.Clock{Start: time.Date(2030, 6, 15, 12, 0, 0, 0, time.UTC)}
		session := engine.NewSession(core.Connection{URL: sandbox.URL, REST: distant{sandbox.New(clock)}, Clock: clock})
		call := func(id, params string) (action.JSON, int) {
			args, _ := action.ParseArgs("{" + params + "}")
			start := time.Now()
			result, err := session.Call(t.Context(), core.Call{Action: id, Args: args})
			if err != nil {
				t.Fatalf("%s: %v", id, err)
			}
			return result.Value, int(time.Since(start) / time.Second)
		}
		call("merge_request.list", `"draft":true`)
		call("issue.note_create", `"issue_iid":1,"body":"Hello"`)
		call("user.inbox", "")
		for _, job := range []struct {
			id, params string
			want       int
		}{
			{"user.inbox", "", 1},
			{"issue.context", `"issue_iid":5`, 1},
			{"merge_request.context", `"merge_request_iid":8`, 2}, // nine reads on a paid tier, eight at a time
			{"merge_request.readiness", `"merge_request_iid":8`, 1},
			{"merge_request.readiness", `"merge_request_iid":4`, 3},
			{"merge_request.conflicts", `"merge_request_iid":4`, 3},
			{"merge_request.backport", `"merge_request_iid":5,"target_branches":["stable/1.2","spike/wishlist"]`, 5},
			{"mr_review.submit", `"merge_request_iid":8,` + review, 6},
			{"repository.file_edit", edit, 2},
			{"mr_review.changes_get", `"merge_request_iid":8,"since":"my_last_review"`, 3},
		} {
			if _, got := call(job.id, job.params); got != job.want {
				t.Errorf("%s takes %d requests in a row, want %d", job.id, got, job.want)
			}
		}
		notes, _ := call("mr_review.discussion_list", `"merge_request_iid":8,"unresolved":true`)
		coretest.Fields(t, notes, "items.#", "12", "items.11.notes.0.body", "Nearly.")
	})
}
