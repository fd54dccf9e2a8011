package workitem

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
)

// GitLab acts on a note or thread by its ID alone, wherever it is. So each is
// first found on the epic that the call names, which also keeps a call inside
// the allowed namespaces.

func findOnEpic(ctx context.Context, env action.Env, args action.Args, in list, idParam string) (action.JSON, error) {
	id := args.Str(idParam)
	entries, err := collect(ctx, env, in, epicAddress(args), id)
	if err != nil {
		return "", err
	}
	at := indexOf(entries, id)
	if at < 0 {
		return "", core.Errorf(core.NotFound, "Epic %s in %s has nothing with the %s %.100q. %s shows the IDs.",
			args.Str("epic_iid"), args.Str("full_path"), idParam, id, in.lister)
	}
	return entries[at], nil
}

// GetNote returns one note of an epic.
func GetNote(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	note, err := findOnEpic(ctx, env, args, epicNotes, "note_id")
	return action.Output{Value: note}, err
}

// GetDiscussion returns one thread of an epic.
func GetDiscussion(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	thread, err := findOnEpic(ctx, env, args, epicThreads, "discussion_id")
	return action.Output{Value: thread}, err
}

// CreateNote comments on an epic, or replies to the thread in discussion_id.
func CreateNote(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	epic, err := subject(ctx, env, args)
	if err != nil {
		return action.Output{}, err
	}
	args["noteable_id"] = epic.Str("id")
	if args.Has("discussion_id") {
		thread, err := GetDiscussion(ctx, env, args)
		if err != nil {
			return action.Output{}, err
		}
		args["thread_id"] = thread.Value.Str("id")
	}
	return noteReceipt(env.Send(ctx, args))
}

// UpdateNote changes the text of an epic's note.
func UpdateNote(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	note, err := GetNote(ctx, env, args)
	if err != nil {
		return action.Output{}, err
	}
	if err := content.GuardCut(env, note.Value, "body", args.Str("body"), false); err != nil {
		return action.Output{}, err
	}
	return noteReceipt(env.Send(ctx, args.With(action.Args{"comment_id": note.Value.Str("id")})))
}

// DeleteNote deletes an epic's note.
func DeleteNote(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	note, err := GetNote(ctx, env, args)
	if err != nil {
		return action.Output{}, err
	}
	id := note.Value.Str("id")
	out, err := env.Send(ctx, args.With(action.Args{"comment_id": id}))
	out.Value = action.Marshal(map[string]any{"id": id, "deleted": true})
	return out, err
}

// noteReceipt also fits a text of quick actions alone, which leaves no note.
func noteReceipt(out action.Output, err error) (action.Output, error) {
	out.Value = out.Value.Get("note").With("quickActionsStatus", out.Value.Get("quickActionsStatus"))
	return out, err
}
