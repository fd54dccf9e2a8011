package merge

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/heads"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

const (
	commitsRoute = issuable.MergeRequestRoute + "/commits"
	branchRoute  = heads.BranchRoute
	createBranch = "branch.create"
	cherryPick   = "repository.commit_cherry_pick"
	openRequest  = "merge_request.create"

	maxBackports       = 10
	maxBackportCommits = 100
)

// BackportSteps is what Backport may call besides reading the merge request.
var BackportSteps = []string{commitsRoute, branchRoute, ListRoute, createBranch, cherryPick, openRequest}

// BackportParams are the parameters of Backport, besides those that name the merge request.
var BackportParams = []action.Param{
	{Name: "target_branches", Type: action.Array, Items: &action.Param{Type: action.String}, Required: true,
		Doc: "The branches that get the change, at most 10"},
	{Name: "labels", Type: action.Array, Items: &action.Param{Type: action.String},
		Doc: "Labels for the new merge requests"},
	{Name: "draft", Type: action.Boolean, Doc: "Open them as drafts"},
}

// port is the backport to one branch.
type port struct {
	Target string `json:"target_branch"`
	// Status is opened, exists, already_there, conflict or failed.
	Status string `json:"status"`
	IID    int    `json:"iid,omitempty"`
	Branch string `json:"source_branch,omitempty"`
	Reason string `json:"reason,omitempty"`
	WebURL string `json:"web_url,omitempty"`

	name                   string
	target, own, requested *workflow.Read
}

// backport is what the ports of one call share.
type backport struct {
	env     action.Env
	args    action.Args
	mr      action.JSON
	commits []string
}

// Backport gives each target branch a branch with the merged change, and a
// merge request. One that fails does not stop the others, and repeating the call
// opens nothing twice.
func Backport(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	ports, err := planPorts(args)
	if err != nil {
		return action.Output{}, err
	}
	original := &workflow.Read{Target: issuable.MergeRequestRoute, Args: issuable.Key(args)}
	reads := []*workflow.Read{original}
	for _, p := range ports {
		reads = append(reads, p.target, p.own, p.requested)
	}
	workflow.Together(ctx, env, reads...)
	if original.Err != nil {
		return action.Output{}, original.Err
	}
	for _, p := range ports {
		switch {
		case core.ErrorCode(p.target.Err) == core.NotFound:
			return action.Output{}, core.Errorf(core.NotFound,
				"Nothing was backported: there is no branch %q. Several branches go in a list.", p.Target)
		case p.target.Err != nil:
			return action.Output{}, workflow.Explain(p.target.Err, "Nothing was backported.")
		}
	}
	b := backport{env: env, args: args, mr: original.Value}
	if b.commits, err = b.mergedCommits(ctx); err != nil {
		return action.Output{}, err
	}
	workflow.Each(ports, len(ports), func(p *port) { p.Status, p.Reason = b.carryOut(ctx, p) })
	return b.report(ports), nil
}

func planPorts(args action.Args) ([]*port, error) {
	var ports []*port
	project := args.Only("project_id")
	for _, item := range args.JSON("target_branches").Items("") {
		target := strings.TrimSpace(item.Str(""))
		if target == "" || slices.ContainsFunc(ports, func(p *port) bool { return p.Target == target }) {
			continue
		}
		name := fmt.Sprintf("backport-%s-to-%s", args.Str("merge_request_iid"), target)
		ports = append(ports, &port{
			Target: target, name: name,
			target:    &workflow.Read{Target: branchRoute, Args: project.With(action.Args{"branch": target})},
			own:       &workflow.Read{Target: branchRoute, Args: project.With(action.Args{"branch": name})},
			requested: fromBranch(args, name),
		})
		if len(ports) > maxBackports {
			break
		}
	}
	if len(ports) == 0 || len(ports) > maxBackports {
		return nil, core.Errorf(core.Invalid, "target_branches takes from 1 to %d branches.", maxBackports)
	}
	return ports, nil
}

// mergedCommits returns the commits that brought the change in, oldest first.
func (b *backport) mergedCommits(ctx context.Context) ([]string, error) {
	if b.mr.Str("state") != "merged" {
		return nil, core.Errorf(core.Conflict,
			"Only a merged merge request is backported, and this one is %s.", b.mr.Str("state"))
	}
	if whole := cmp.Or(b.mr.Str("merge_commit_sha"), b.mr.Str("squash_commit_sha")); whole != "" {
		return []string{whole}, nil
	}
	// It was fast-forwarded.
	out, err := b.env.Call(ctx, commitsRoute, issuable.Key(b.args).With(action.Args{"per_page": maxBackportCommits}))
	if err != nil {
		return nil, err
	}
	var commits []string
	for _, commit := range slices.Backward(out.Value.Items("")) {
		if !commit.Has("parent_ids.1") {
			commits = append(commits, commit.Str("id"))
		}
	}
	if len(commits) == 0 || out.Page.Next() != nil {
		return nil, core.Errorf(core.Invalid,
			"A merge request that was fast-forwarded is backported if it has from 1 to %d commits.", maxBackportCommits)
	}
	return commits, nil
}

func (b *backport) carryOut(ctx context.Context, p *port) (status, reason string) {
	for _, earlier := range p.requested.Value.Items("") {
		if earlier.Str("target_branch") == p.Target && earlier.Str("state") != "closed" && !isFromFork(earlier) {
			p.IID, p.WebURL = earlier.Int("iid"), earlier.Str("web_url")
			return "exists", "Its merge request is " + earlier.Str("state") + "."
		}
	}
	if p.own.Err == nil {
		p.Branch = p.name
		if p.own.Value.Str("commit.id") != p.target.Value.Str("commit.id") {
			return "failed", "That branch exists already and was left alone. " +
				"Open its merge request with merge_request.create, or delete it and repeat this call."
		}
	}
	// A trial leaves no branch behind, but GitLab allows it only to those who may push.
	if p.target.Value.Bool("can_push") && len(b.commits) == 1 {
		if _, err := b.pick(ctx, b.commits[0], action.Args{"branch": p.Target, "dry_run": true}); err != nil {
			return b.whyNotPicked(p, b.commits[0], err)
		}
	}
	if p.Branch == "" {
		branch := b.args.Only("project_id").With(action.Args{"branch_name": p.name, "ref": p.Target})
		if _, err := b.env.Call(ctx, createBranch, branch); err != nil {
			return "failed", workflow.Cause(err)
		}
		p.Branch = p.name
	}
	picked := 0
	for i, commit := range b.commits {
		_, err := b.pick(ctx, commit, action.Args{"branch": p.name})
		if err == nil {
			picked++
		} else if !isEmptyPick(err) || picked == 0 && i == len(b.commits)-1 {
			return b.whyNotPicked(p, commit, err)
		}
	}
	return b.open(ctx, p)
}

func (b *backport) pick(ctx context.Context, commit string, where action.Args) (action.Output, error) {
	return b.env.Call(ctx, cherryPick, where.With(action.Args{"project_id": b.args["project_id"], "sha": commit}))
}

func isEmptyPick(err error) bool { return workflow.Failure(err).Reason == "empty" }

func (b *backport) whyNotPicked(p *port, commit string, err error) (status, reason string) {
	left := "Nothing was created."
	if p.Branch != "" {
		left = "Its branch is left without a merge request."
	}
	switch workflow.Failure(err).Reason {
	case "empty":
		return "already_there", "The target branch has this change already. " + left
	case "conflict":
		return "conflict", fmt.Sprintf("Commit %.12s conflicts with the target branch. %s "+
			"Cherry-pick it with git, or make the change with repository.file_edit.", commit, left)
	}
	return "failed", workflow.Cause(err) + " " + left
}

func (b *backport) open(ctx context.Context, p *port) (status, reason string) {
	// The original's description would close issues and notify people once more.
	request := b.args.Only("project_id", "labels", "draft").With(action.Args{
		"source_branch": p.name, "target_branch": p.Target, "remove_source_branch": true,
		"title":       fmt.Sprintf("%.255s", "["+p.Target+"] "+b.mr.Str("title")),
		"description": fmt.Sprintf("Backport of !%s to `%s`.", b.mr.Str("iid"), p.Target),
	})
	out, err := b.env.Call(ctx, openRequest, request)
	if err != nil {
		return "failed", workflow.Cause(err) + " Its branch has the change, and needs only merge_request.create."
	}
	p.IID, p.WebURL = out.Value.Int("iid"), out.Value.Str("web_url")
	return "opened", ""
}

func (b *backport) report(ports []*port) action.Output {
	var unfinished []string
	for _, p := range ports {
		if p.Status == "conflict" || p.Status == "failed" {
			unfinished = append(unfinished, fmt.Sprintf("%q (%s)", p.Target, p.Status))
		}
	}
	out := action.Output{Value: action.Marshal(struct {
		Reference string  `json:"reference,omitempty"`
		Backports []*port `json:"backports"`
	}{b.mr.Str("references.full"), ports})}
	if unfinished != nil {
		out.Notices = []string{"Not backported to " + strings.Join(unfinished, ", ") + "."}
	}
	if len(unfinished) == len(ports) {
		out.Next = []string{"mr_review.changes_get", "repository.file_edit"}
	}
	return out
}
