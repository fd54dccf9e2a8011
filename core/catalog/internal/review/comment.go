package review

import (
	"context"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/heads"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// DraftRoute reads one pending comment.
const DraftRoute = issuable.MergeRequestRoute + "/draft_notes/{note_id}"

// maxThreadPages bounds one reading of all threads, at 100 a page.
const maxThreadPages = 10

// Comment posts a thread or a draft whose text is in the parameter field, at
// the place that PlaceParams give.
func Comment(field string) action.Func {
	return func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
		var mr action.JSON
		var err error
		if args.Str("file_path") != "" {
			if args.JSON("position").Has("head_sha") {
				return action.Output{}, core.Errorf(core.Invalid,
					"Give either file_path and line, or position, not both.")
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
	out, err := AllThreads(ctx, env, "", args)
	out.Value = action.Marshal(Unresolved(out.Value))
	if out.Value == "[]" && out.Page == nil {
		out.Next = []string{"merge_request.readiness"}
	}
	return out, err
}

// AllThreads reads up to 1,000 threads from a target that lists them.
func AllThreads(ctx context.Context, env action.Env, target string, args action.Args) (action.Output, error) {
	return workflow.Pages(ctx, env, target, args.With(action.Args{"per_page": 100}), maxThreadPages)
}

// Unresolved returns those of a list of threads that still need resolving.
func Unresolved(threads action.JSON) []action.JSON {
	open := []action.JSON{}
	for _, thread := range threads.Items("") {
		if IsUnresolved(thread) {
			open = append(open, thread)
		}
	}
	return open
}

// IsUnresolved reports whether a thread still needs resolving.
func IsUnresolved(thread action.JSON) bool {
	return slices.ContainsFunc(thread.Items("notes"), func(note action.JSON) bool {
		return note.Bool("resolvable") && !note.Bool("resolved")
	})
}

// ResolveAction is what Reply may call.
const ResolveAction = "mr_review.discussion_resolve"

// Reply answers in a thread, and then resolves it if asked to.
func Reply(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := issuable.Comment(ctx, env, args)
	if err != nil || !args.Bool("resolve") {
		return out, err
	}
	thread := issuable.Key(args).With(args.Only("discussion_id"))
	if _, err := env.Call(ctx, ResolveAction, thread); err != nil {
		return out, workflow.Explain(err, "The reply is posted, so do not send it again. Only resolving failed.")
	}
	out.Value = out.Value.With("resolved", true)
	out.Next = []string{"mr_review.discussion_list", "merge_request.readiness"}
	return out, nil
}

// Apply applies suggestions, and notes their commit as the session's own.
func Apply(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	heads.Applied(env, out.Value)
	return out, err
}
