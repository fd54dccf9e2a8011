package merge

import (
	"context"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/heads"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
)

// GitLab only queues a rebase, so its end is looked for this often.
const (
	rebaseChecks   = 15
	rebaseInterval = time.Second
)

type rebaseReceipt struct {
	Reference  string `json:"reference,omitempty"`
	InProgress bool   `json:"rebase_in_progress"`
	SHA        string `json:"sha,omitempty"`
}

// Rebase rebases the source branch, and waits a little for the outcome.
func Rebase(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	status := issuable.Key(args).With(action.Args{
		"include_rebase_in_progress": true, "include_diverged_commits_count": true,
	})
	before, err := env.Call(ctx, issuable.MergeRequestRoute, status)
	if err != nil {
		return action.Output{}, err
	}
	if out, err := env.Send(ctx, args); err != nil || out.Planned {
		return out, err
	}
	heads.Rebasing(env, before.Value)
	old, reference := before.Value.Str("sha"), before.Value.Str("references.full")
	for range rebaseChecks {
		if env.Sleep(ctx, rebaseInterval) != nil {
			break
		}
		now, err := env.Call(ctx, issuable.MergeRequestRoute, status)
		if err != nil {
			break
		}
		mr := now.Value
		done := action.Output{
			Value: action.Marshal(rebaseReceipt{Reference: reference, SHA: mr.Str("sha")}),
			Next:  []string{"pipeline.wait", "merge_request.readiness"},
		}
		switch {
		case mr.Bool("rebase_in_progress"):
		case mr.Str("merge_error") != "":
			return action.Output{}, core.Errorf(core.Conflict,
				"GitLab could not rebase it: %q. merge_request.conflicts shows what clashes.",
				strings.TrimSuffix(mr.Str("merge_error"), "."))
		case mr.Str("sha") != old: // The head follows a moment after the rebase has ended.
			heads.Rebased(env, old, mr.Str("sha"))
			done.Notices = []string{"Rebased."}
			return done, nil
		case before.Value.Get("diverged_commits_count") == "0":
			done.Notices = []string{"It was not behind its target branch."}
			return done, nil
		}
	}
	return action.Output{ //nolint:nilerr // the rebase was accepted, whatever became of the look at it
		Value: action.Marshal(rebaseReceipt{Reference: reference, InProgress: true}),
		Notices: []string{"The rebase is queued, not done. Read merge_request.get with " +
			"include_rebase_in_progress=true: it has ended when rebase_in_progress is gone, " +
			"and failed if there is a merge_error."},
	}, nil
}
