package merge

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/heads"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// CreateParams make both branches optional.
var CreateParams = []action.Param{
	{Name: "source_branch", Infer: checkoutBranch, Doc: "The branch with the changes. By default the checkout's"},
	{Name: "target_branch", Optional: true, Doc: "The branch to merge into. By default the project's default branch"},
}

func checkoutBranch(ctx context.Context, env action.Env, args action.Args) (action.Inference, error) {
	if strings.TrimSpace(args.Str("source_branch")) != "" {
		return action.Inference{}, nil
	}
	here, ok := env.Checkout(ctx)
	if !ok || here.Branch == "" || !isCheckedOut(args, here) {
		return action.Inference{}, core.Errorf(core.Invalid,
			"missing required parameter source_branch. No checkout of %s gives one.", args.Str("project_id"))
	}
	return action.Inference{Value: here.Branch, Notice: fmt.Sprintf("From the checkout's branch %q.", here.Branch)}, nil
}

func isCheckedOut(args action.Args, here action.Location) bool {
	project := args.Str("project_id")
	return strings.EqualFold(project, here.Project) || strings.EqualFold(project, here.PushProject)
}

// Create opens a merge request. GitLab takes one from a fork at the fork, so
// that is where the checkout's branch is sent if it is pushed to one.
func Create(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	here, _ := env.Checkout(ctx)
	fromFork := here.Branch == args.Str("source_branch") && !args.Has("target_project_id") &&
		strings.EqualFold(args.Str("project_id"), here.Project) && !strings.EqualFold(pushProject(here), here.Project)
	var notices []string
	if fromFork || !args.Has("target_branch") {
		name := cmp.Or(args.Str("target_project_id"), args.Str("project_id"))
		target, err := env.Call(ctx, workflow.ProjectRoute, action.Args{"project_id": name})
		if err != nil {
			return action.Output{}, err
		}
		if fromFork {
			args["project_id"], args["target_project_id"] = here.PushProject, target.Value.Get("id")
			notices = append(notices, "From the fork "+here.PushProject+", where the checkout pushes that branch.")
		}
		if !args.Has("target_branch") {
			if !target.Value.Has("default_branch") {
				return action.Output{}, core.Errorf(core.Invalid,
					"%s shows no default branch. Give target_branch.", name)
			}
			args["target_branch"] = target.Value.Str("default_branch")
			notices = append(notices, fmt.Sprintf("Into the default branch %q.", args.Str("target_branch")))
		}
	}
	if args.Int("approvals_before_merge") == 0 { // A filler, which GitLab would take for a lower requirement.
		delete(args, "approvals_before_merge")
	}
	out, err := issuable.Create(ctx, env, args)
	out.Notices = append(out.Notices, notices...)
	heads.Show(env, out.Value)
	if err == nil {
		out.Next = []string{"merge_request.readiness", "pipeline.wait"}
	}
	return out, err
}
