// Package drafts publishes pending review comments. That is when GitLab runs
// their quick actions, wherever they were written.
package drafts

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// The routes that read what is about to be published.
const (
	All = "GET /projects/{project_id}/merge_requests/{merge_request_iid}/draft_notes"
	One = All + "/{draft_note_id}"
)

// texts is a name in which policy looks for quick actions.
const texts = "comment"

// Params carries the drafts' texts to policy, and not to GitLab.
var Params = []action.Param{{Name: texts, Hidden: true, Local: true}}

// Publish returns the code that reads the drafts from route, so that the write
// is judged by their texts. An action that calls it answers for them itself.
func Publish(route string) action.Func {
	return func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
		if env.Nested() {
			return env.Send(ctx, args)
		}
		key := args.Only("project_id", "merge_request_iid").With(action.Args{"draft_note_id": args["note_id"]})
		pending, err := env.Call(ctx, route, key)
		if err != nil {
			return action.Output{}, err
		}
		notes := []string{pending.Value.Str("note")}
		for _, draft := range pending.Value.Items("") {
			notes = append(notes, draft.Str("note"))
		}
		return env.Send(ctx, args.With(action.Args{texts: notes}))
	}
}
