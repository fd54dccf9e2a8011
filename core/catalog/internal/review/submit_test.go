package review_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// lib/api/draft_notes.rb answers 204 whatever came of the reviewer's state.
func TestRequestChanges(t *testing.T) {
	const request = `{` + key + `,"request_changes":true}`
	g := changed(t)
	g.On("GET /metadata", 200, `{"version":"19.2.0"}`)
	g.On("GET "+mr+"/reviewers", 200, `[{"user":{"id":1},"state":"requested_changes"}]`)
	coretest.Fields(t, g.Call("mr_review.submit", request, "!merge_request.readiness"), "changes_requested", "true")
	g.Wrote(`{"reviewer_state":"requested_changes"}`)
	g.On("GET "+mr+"/reviewers", 200, `[{"user":{"id":2},"state":"requested_changes"}]`)
	coretest.Fields(t, g.Call("mr_review.submit", request, "does not show you"), "changes_requested", "false")

	g = changed(t)
	g.On("GET /metadata", 200, `{"version":"18.9.0"}`)
	g.Fail("mr_review.submit", `{`+key+`,"summary":"No.","request_changes":true}`, core.Invalid, "needs GitLab 19.2")
	g.Wrote()
}

// app/services/draft_notes/publish_service.rb keeps a draft whose note is refused, and still succeeds.
func TestDraftThatStaysBehindIsReported(t *testing.T) {
	g := changed(t)
	g.On("GET "+mr+"/draft_notes", 200, `[{"id":4,"note":"Fine."}]`)
	got := g.Call("mr_review.submit", `{`+key+`,"summary":"Fine."}`, "did not publish: 1")
	coretest.Fields(t, got, "published", "0")
}

func TestReplyAndResolve(t *testing.T) {
	const reply = `{` + key + `,"discussion_id":"d1","body":"Done.","resolve":true}`
	g := changed(t)
	g.On("POST "+mr+"/discussions/d1/notes", 201, `{"id":2,"resolved":false}`)
	g.On("PUT "+mr+"/discussions/d1", 200, `{"id":"d1"}`)
	coretest.Fields(t, g.Call("mr_review.discussion_reply", reply), "resolved", "true")
	g.Call("mr_review.discussion_resolve", `{`+key+`,"discussion_id":"d1"}`)
	g.Call("mr_review.discussion_resolve", `{`+key+`,"discussion_id":"d1","resolved":false}`)
	g.Wrote(`{"body":"Done."}`, `{"resolved":true}`, `{"resolved":true}`, `{"resolved":false}`)
	g.On("PUT "+mr+"/discussions/d1", 403, `{}`)
	g.Fail("mr_review.discussion_reply", reply, core.Forbidden, "The reply is posted")
}

// The text of the approval's note is that of approve_mr in GitLab's system note service.
func TestWhatCountsAsMyLastReview(t *testing.T) {
	note := func(user, day int, more string) string {
		return fmt.Sprintf(`{"author":{"id":%d},"created_at":"2026-03-%02dT12:00:00.000Z"%s}`, user, day, more)
	}
	thread := func(notes ...string) string { return `{"notes":[` + strings.Join(notes, ",") + `]}` }
	approval, onLine := `,"system":true,"body":"approved this merge request"`, `,"position":{"new_line":1}`
	for _, c := range [][]string{
		{"You have not reviewed", thread(note(2, 2, onLine), note(1, 3, onLine)), thread(note(1, 3, `,"system":true`))},
		{"your comment of 2026-03-02T12:00:00Z, at first", thread(note(1, 2, ""))},
		{"your review of 2026-03-02T12:00:00Z, at first", thread(note(1, 2, onLine)), thread(note(1, 6, ""))},
		{"your review of 2026-03-06T12:00:00Z, at head1", thread(note(1, 2, onLine)), thread(note(1, 6, approval))},
	} {
		g := changed(t)
		g.On("GET "+mr+"/discussions", 200, "["+strings.Join(c[1:], ",")+"]")
		g.On("GET /projects/7/repository/compare", 200, `{"diffs":[]}`).On("GET "+mr+"/versions", 200, `[
			{"id":61,"head_commit_sha":"head1","base_commit_sha":"base","created_at":"2026-03-05T12:00:00.000Z"},
			{"id":60,"head_commit_sha":"first","base_commit_sha":"base","created_at":"2026-03-01T12:00:00.000Z"}]`)
		g.Call("mr_review.changes_get", `{`+key+`,"since":"my_last_review","files_only":true}`, c[0])
		g.Call("mr_review.changes_get", `{`+key+`,"since":"61"}`, "Nothing has changed")
		g.Fail("mr_review.changes_get", `{`+key+`,"since":"yesterday"}`, core.Invalid, "number from 1 to 2")
	}
}

// app/services/draft_notes/publish_service.rb runs a draft's quick actions.
func TestOtherDraftsRunNoQuickActionsUnseen(t *testing.T) {
	g := changed(t)
	g.On("GET "+mr+"/draft_notes", 200, `[{"id":4,"note":"Fine."},{"id":5,"note":"Done.\n/merge"}]`)
	g.Fail("mr_review.submit", `{`+key+`,"include_drafts":true}`, core.Conflict, "(note_id 5) hold quick actions")
	g.Wrote()
}
