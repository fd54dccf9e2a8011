package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/review"
)

var mrReviewSuggestionActions = []action.Action{
	{ID: "mr_review.suggestion_apply", Tool: "gitlab_mr_review_suggestion_apply", Route: "PUT /suggestions/{suggestion_id}/apply",
		Summary: "Apply (accept) a reviewer's suggested change, committing it to the merge request's branch", View: suggestionView,
		Next: list{"mr_review.discussion_list"}, Run: review.Apply, Effects: routine},
	{ID: "mr_review.suggestion_apply_batch", Tool: "gitlab_mr_review_suggestion_apply_batch", Route: "PUT /suggestions/batch_apply",
		Summary: "Apply several suggested changes of a merge request in one commit", View: suggestionView,
		Params: params{{Name: "suggestion_ids", Wire: "ids", Doc: "The suggestions.id values that mr_review.discussion_list shows"}},
		Next:   list{"mr_review.discussion_list"}, Run: review.Apply, Effects: routine},
}

var (
	suggestionView = &action.View{List: "id applied from_line to_line"}
)
