package conflict

import (
	"context"
	"fmt"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/heads"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
)

type report struct {
	Reference    string `json:"reference,omitempty"`
	Title        string `json:"title"`
	SourceBranch string `json:"source_branch"`
	TargetBranch string `json:"target_branch"`
	// SourceProject is set for a fork, where the commit has to go.
	SourceProject int      `json:"source_project_id,omitempty"`
	SHA           string   `json:"sha"`
	HasConflicts  bool     `json:"has_conflicts"`
	WaysOut       []string `json:"ways_out,omitempty"`
	Findings
}

// Show reports the conflicts of a merge request, and how to be rid of them.
func Show(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	read, err := env.Call(ctx, issuable.MergeRequestRoute, issuable.Key(args))
	if err != nil {
		return action.Output{}, err
	}
	mr := read.Value
	if mr.Str("state") == "merged" {
		return action.Output{}, core.Errorf(core.Conflict, "It is already merged, so it has no conflicts.")
	}
	found, err := Find(ctx, env, args, mr)
	if err != nil {
		return action.Output{}, err
	}
	r := report{
		Reference: mr.Str("references.full"), Title: mr.Str("title"), SHA: mr.Str("sha"), Findings: found,
		SourceBranch: mr.Str("source_branch"), TargetBranch: mr.Str("target_branch"),
		HasConflicts: mr.Bool("has_conflicts") || len(found.Conflicts) > 0,
	}
	if mr.Str("source_project_id") != mr.Str("target_project_id") {
		r.SourceProject = mr.Int("source_project_id")
	}
	out := action.Output{Notices: append(found.notices, heads.Show(env, mr)...)}
	switch flagged := mr.Bool("has_conflicts"); {
	case flagged && len(found.Conflicts) == 0:
		out.Notices = append(out.Notices, "GitLab reports a conflict that the files' lines do not show. Its check may "+
			"be out of date, there may be nothing to merge, or Git may line the changes up differently.")
	case !flagged && len(found.Conflicts) > 0:
		out.Notices = append(out.Notices, "GitLab does not report these conflicts. Its check may be out of date, "+
			"or Git may line the changes up differently. merge_request.readiness has the last word.")
	}
	if r.HasConflicts {
		r.WaysOut = waysOut(mr)
	} else {
		out.Next = []string{"merge_request.readiness"}
	}
	out.Value = action.Marshal(r)
	return out, nil
}

// waysOut lists what works. The API cannot make a commit with two parents, so the
// merge base stays where it is, and any third text in a hunk would clash again.
func waysOut(mr action.JSON) []string {
	target := mr.Str("target_branch")
	return []string{
		"To take the target's side: with repository.file_edit on the source branch, replace each hunk's source by " +
			"exactly its target. Any other text still conflicts, and so does merge_request.rebase.",
		fmt.Sprintf("To combine both sides: make the whole change again on a new branch, with repository.file_edit or "+
			"repository.commit_create and start_branch=%q, and open a merge request from that. With force=true, "+
			"commit_create puts it on the source branch instead, and discards that branch's commits.", target),
		fmt.Sprintf("To keep the commits: merge %q into the source branch with git, or in a browser at %s/conflicts",
			target, mr.Str("web_url")),
	}
}
