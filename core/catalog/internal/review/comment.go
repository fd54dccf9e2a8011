package review

import (
	"context"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// DraftRoute reads one pending comment.
const DraftRoute = issuable.MergeRequestRoute + "/draft_notes/{note_id}"

// maxThreadPages bounds one search for unresolved threads, at 100 a page.
const maxThreadPages = 10

// Comment posts a thread or a draft whose text is in the parameter field, at
// the place that PlaceParams give.
func Comment(field string) action.Func {
	return func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
		var mr action.JSON
		var err error
		if args.Str("file_path") != "" {
			if args.JSON("position").Has("head_sha") {
				return action.Output{}, core.Errorf(core.Invalid, "Give either file_path and line, or position, not both.")
			}
			if mr, err = mergeRequest(ctx, env, args); err != nil {
				return action.Output{}, err
			}
		}
		at, text, err := newLocator(env, args, mr).place(ctx, action.Marshal(args), args.Str(field))
		if err != nil {
			return action.Output{}, err
		}
		if at != nil {
			args[field], args["position"] = text, action.Marshal(at)
		}
		return issuable.Comment(ctx, env, args)
	}
}

// UpdateDraft edits a pending comment and keeps it on its line. GitLab erases
// the position when a request leaves it out.
func UpdateDraft(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if !args.Has("position") {
		draft, err := env.Call(ctx, DraftRoute, issuable.Key(args).With(args.Only("note_id")))
		if err != nil {
			return action.Output{}, err
		}
		if draft.Value.Has("position.head_sha") {
			args["position"] = draft.Value.Get("position")
		}
	}
	return env.Send(ctx, args)
}

// Threads lists threads. GitLab cannot filter them, so the unresolved ones
// are gathered from several pages.
func Threads(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if !args.Bool("unresolved") {
		return env.Send(ctx, args)
	}
	out, err := workflow.Pages(ctx, env, "", args.With(action.Args{"per_page": 100}), maxThreadPages)
	open := []action.JSON{}
	for _, thread := range out.Value.Items("") {
		if slices.ContainsFunc(thread.Items("notes"), func(note action.JSON) bool { return note.Bool("resolvable") && !note.Bool("resolved") }) {
			open = append(open, thread)
		}
	}
	out.Value = action.Marshal(open)
	return out, err
}
