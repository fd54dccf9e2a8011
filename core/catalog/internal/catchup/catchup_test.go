package catchup_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// The shapes are those of GitLab's pages on discussions and issue links.
func TestALongDiscussionStaysWithinTheBudget(t *testing.T) {
	const issue, upload = "GET /projects/7/issues/5", "/uploads/0123456789abcdef0123456789abcdef/shot.png"
	threads := []string{
		`{"id":"noise","notes":[{"system":true,"body":"changed the description"}]}`,
		`{"id":"open","notes":[{"resolvable":true,"resolved":false,"body":"Still open ![a](` + upload + `)"}]}`,
	}
	for i := range 90 {
		threads = append(threads, fmt.Sprintf(
			`{"id":"t%d","notes":[{"created_at":"2026-03-01T10:00:00.%03dZ","body":"%s"}]}`,
			i, i, strings.Repeat("<b> ", 50)))
	}
	g := coretest.NewGitLab(t)
	g.Options.MaxResultBytes = 8000
	g.On(issue, 200, `{"title":"Slow","description":"The text","author":{"username":"ben"},"milestone":null}`)
	g.On(issue+"/discussions", 200, "["+strings.Join(threads, ",")+"]")
	g.On(issue+"/links", 200, `[{"references":{"full":"a/b#2"},"title":"First","link_type":"is_blocked_by"}]`)
	g.On(issue+"/related_merge_requests", 500, `{}`)
	got := g.Call("issue.context", `{"project_id":7,"issue_iid":5}`,
		"left out for lack of room", "issue.mrs_related could not be read",
		"!changed the description", "!continue_from")
	coretest.Fields(t, got, "author", "ben", "description", "The text", "attachments.0", upload,
		"linked.0.relation", "is_blocked_by", "discussion.0.discussion_id", "open",
		"discussion.@reverse.0.discussion_id", "t89")
	if text := string(got); strings.Index(text, `"description"`) > strings.Index(text, `"linked"`) {
		t.Errorf("a list could push the description out of the result: %.300s", text)
	}
}
