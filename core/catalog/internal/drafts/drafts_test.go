package drafts_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// In app/services/draft_notes/publish_service.rb a draft becomes a note, whose quick actions run.
func TestPublishingJudgesDraftsThatWereWrittenElsewhere(t *testing.T) {
	const drafts = "/projects/7/merge_requests/8/draft_notes"
	for id, args := range map[string]string{
		"mr_review.draft_note_publish_all": `{"project_id":7,"merge_request_iid":8}`,
		"mr_review.draft_note_publish":     `{"project_id":7,"merge_request_iid":8,"note_id":2}`,
	} {
		g := coretest.NewGitLab(t)
		g.On("POST "+drafts+"/bulk_publish", 204, "").On("PUT "+drafts+"/2/publish", 204, "")
		pending := func(text string) {
			draft := `{"id":2,"note":"` + text + `"}`
			g.On("GET "+drafts, 200, `[{"id":1,"note":"Fine"},`+draft+`]`).On("GET "+drafts+"/2", 200, draft)
		}
		pending(`Good\n/merge`)
		g.Fail(id, args, core.Unconfirmed, "quick actions", "/merge")
		g.Confirm, g.Options.NoDestructive = true, true
		g.Fail(id, args, core.Withheld, "/merge")
		g.Wrote()

		pending("Good")
		if g.Call(id, args); len(g.Writes()) != 1 || g.Writes()[0].Body != "" {
			t.Errorf("%s wrote %+v", id, g.Writes())
		}
	}
}
