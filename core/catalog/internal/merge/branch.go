package merge

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// ListRoute lists the merge requests of a project.
const ListRoute = "GET /projects/{project_id}/merge_requests"

// BranchReads is what BranchParams may read.
var BranchReads = []string{ListRoute, workflow.ProjectRoute}

// BranchParams let a call name a merge request by its branch, or by nothing.
var BranchParams = []action.Param{
	{Name: "merge_request_iid", Infer: findByBranch},
	{Name: "source_branch", Type: action.String, Local: true,
		Doc: "Instead of merge_request_iid. With neither, the checkout's branch"},
}

// mostNamed bounds the merge requests that a refusal lists.
const mostNamed = 5

func findByBranch(ctx context.Context, env action.Env, args action.Args) (action.Inference, error) {
	branch := args.Str("source_branch")
	switch numbered := args.Int("merge_request_iid") != 0; {
	case branch != "" && numbered:
		return action.Inference{}, checkBranch(ctx, env, args)
	case branch != "":
		return findNamed(ctx, env, args, branch)
	case numbered:
		return action.Inference{}, nil
	}
	if here, ok := env.Checkout(ctx); ok && here.Branch != "" {
		return findMine(ctx, env, args, here)
	}
	return action.Inference{}, core.Errorf(core.Invalid,
		"missing required parameter merge_request_iid. Give it, or the merge request's source_branch.")
}

func fromBranch(args action.Args, branch string) *workflow.Read {
	filter := action.Args{"project_id": args["project_id"], "source_branch": branch, "per_page": 100}
	return &workflow.Read{Target: ListRoute, Args: filter.With(action.Args{"order_by": "updated_at"})}
}

// checkBranch refuses a number and a branch that name different merge requests.
func checkBranch(ctx context.Context, env action.Env, args action.Args) error {
	list := fromBranch(args, args.Str("source_branch"))
	workflow.Together(ctx, env, list)
	if list.Err != nil || len(having(list.Value.Items(""), "iid", args.Str("merge_request_iid"))) > 0 {
		return list.Err
	}
	return core.Errorf(core.Invalid, "!%s does not come from the branch %q. Give only one of merge_request_iid and "+
		"source_branch. The source of a merge request cannot be changed.",
		args.Str("merge_request_iid"), args.Str("source_branch"))
}

// findNamed takes the branch's open merge request, or else the only one it had.
func findNamed(ctx context.Context, env action.Env, args action.Args, branch string) (action.Inference, error) {
	list := fromBranch(args, branch)
	workflow.Together(ctx, env, list)
	if list.Err != nil {
		return action.Inference{}, list.Err
	}
	found := list.Value.Items("")
	if open := having(found, "state", "opened"); len(open) > 0 {
		found = open
	}
	if len(found) == 0 {
		return action.Inference{}, core.Errorf(core.NotFound,
			"No merge request of %s comes from the branch %q.", args.Str("project_id"), branch)
	}
	inference, err := theOnly(found, fmt.Sprintf("the branch %q", branch))
	// Anyone can fork a project and give a branch that name.
	inference.Guess = found[0].Str("state") != "opened" || isFromFork(found[0]) || list.Page.Next() != nil
	return inference, err
}

// findMine takes the open merge request from where the checkout's branch is pushed.
func findMine(ctx context.Context, env action.Env, args action.Args, here action.Location) (action.Inference, error) {
	list := fromBranch(args, here.Branch)
	source := &workflow.Read{Target: workflow.ProjectRoute, Args: action.Args{"project_id": pushProject(here)}}
	inPlace := strings.EqualFold(args.Str("project_id"), pushProject(here))
	if inPlace {
		workflow.Together(ctx, env, list)
	} else {
		workflow.Together(ctx, env, list, source)
	}
	if err := cmp.Or(list.Err, source.Err); err != nil {
		return action.Inference{}, err
	}
	mine := slices.DeleteFunc(list.Value.Items(""), func(mr action.JSON) bool {
		return inPlace && isFromFork(mr) || !inPlace && mr.Str("source_project_id") != source.Value.Str("id")
	})
	origin := fmt.Sprintf("the checkout's branch %q", here.Branch)
	open := having(mine, "state", "opened")
	if len(open) == 0 {
		hint := "Give merge_request_iid, or open one with merge_request.create."
		if len(mine) > 0 {
			hint = "Its last was " + describe(mine[0]) + ". " + hint
		}
		return action.Inference{}, core.Errorf(core.NotFound,
			"No open merge request of %s comes from %s. %s", args.Str("project_id"), origin, hint)
	}
	inference, err := theOnly(open, origin)
	inference.Guess = true
	return inference, err
}

func pushProject(here action.Location) string { return cmp.Or(here.PushProject, here.Project) }

func theOnly(found []action.JSON, origin string) (action.Inference, error) {
	if len(found) == 1 {
		notice := fmt.Sprintf("The merge request from %s is %s.", origin, describe(found[0]))
		return action.Inference{Value: json.Number(found[0].Str("iid")), Notice: notice}, nil
	}
	var names []string
	for _, mr := range found[:min(len(found), mostNamed)] {
		names = append(names, describe(mr))
	}
	return action.Inference{}, core.Errorf(core.Invalid, "%d merge requests come from %s: %s. Give merge_request_iid.",
		len(found), origin, strings.Join(names, ", "))
}

func describe(mr action.JSON) string {
	fork := ""
	if isFromFork(mr) {
		fork = " from a fork"
	}
	return fmt.Sprintf("!%s (%s, by @%s%s, into %q)",
		mr.Str("iid"), mr.Str("state"), mr.Str("author.username"), fork, mr.Str("target_branch"))
}

func isFromFork(mr action.JSON) bool {
	return mr.Str("source_project_id") != mr.Str("target_project_id")
}

func having(items []action.JSON, field, value string) []action.JSON {
	return slices.DeleteFunc(slices.Clone(items), func(item action.JSON) bool { return item.Str(field) != value })
}
