package ci

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// The look-ups that find a pipeline.
const (
	latestRoute        = "GET /projects/{project_id}/pipelines/latest"
	pipelinesRoute     = "GET /projects/{project_id}/pipelines"
	pipelineRoute      = "GET /projects/{project_id}/pipelines/{pipeline_id}"
	commitRoute        = "GET /projects/{project_id}/repository/commits/{sha}"
	mergeRequestsRoute = "GET /projects/{project_id}/merge_requests"
	mergeRequestRoute  = "GET /projects/{project_id}/merge_requests/{merge_request_iid}"
)

// LocateMayUse lists what it can take to find the pipeline of a ref or a merge request.
var LocateMayUse = []string{
	latestRoute, pipelinesRoute, pipelineRoute, commitRoute, mergeRequestsRoute, mergeRequestRoute,
	workflow.ProjectRoute,
}

// subject is the ref or the merge request whose pipeline is wanted.
type subject struct {
	project string
	// ref is "" for the default branch, and mergeRequest 0 where a ref is meant.
	ref          string
	mergeRequest int
	// upstream is where a fork's merge requests are, and otherwise "".
	upstream string
	notices  []string
}

// subjectOf reads a call's arguments. One that names nothing means the
// checkout's branch, if it is about the checkout's project.
func subjectOf(ctx context.Context, env action.Env, args action.Args) (subject, error) {
	s := subject{project: args.Str("project_id"), ref: args.Str("ref"), mergeRequest: args.Int("merge_request_iid")}
	if s.ref != "" && s.mergeRequest != 0 {
		return s, core.Errorf(core.Invalid, "Give merge_request_iid or ref, not both.")
	}
	if s.ref != "" || s.mergeRequest != 0 {
		return s, nil
	}
	here, known := env.Checkout(ctx)
	pushed := cmp.Or(here.PushProject, here.Project)
	isHere := strings.EqualFold(s.project, here.Project) || strings.EqualFold(s.project, pushed)
	if !known || here.Branch == "" || !isHere {
		return s, nil
	}
	s.project, s.ref = pushed, here.Branch
	if pushed != here.Project {
		s.upstream = here.Project
	}
	s.notices = []string{fmt.Sprintf("For the checkout's branch %q. Give ref for another.", here.Branch)}
	return s, nil
}

// located is a pipeline, and how it stands to what was asked for.
type located struct {
	// pipeline is "" when none has run.
	pipeline     action.JSON
	project, ref string
	mergeRequest int
	// head is the commit at which the ref or merge request now is, if that needs checking.
	head string
	// source is the project of an open merge request's branch. The branch is
	// asked for its head, since the request learns of a push a moment later.
	source string
	// outdated is set when the pipeline ran for an earlier commit.
	outdated bool
}

const outdatedNote = "The head commit has no pipeline. This is the newest pipeline, for an earlier commit."

// mark adds to a state of the pipeline what the caller must know about it.
func (l *located) mark(pipeline action.JSON) action.JSON {
	if l.mergeRequest != 0 {
		pipeline = pipeline.With("merge_request_iid", l.mergeRequest)
	}
	if l.outdated && l.head != "" {
		pipeline = pipeline.With("head_sha", l.head)
	}
	if l.outdated {
		pipeline = pipeline.With("fallback_note", outdatedNote)
	}
	return pipeline
}

// checkHead sets outdated. A merged results pipeline runs on a merge commit,
// whose parent is the head. A train may squash or rebase, so it is not judged.
func (l *located) checkHead(ctx context.Context, env action.Env) {
	sha, kind := l.pipeline.Str("sha"), mergeRefKind(l.pipeline)
	if l.head == "" || sha == "" || kind == "train" {
		return
	}
	branch := &workflow.Read{Target: commitRoute, Args: action.Args{"project_id": l.source, "sha": l.ref}}
	merge := &workflow.Read{Target: commitRoute, Args: action.Args{"project_id": l.project, "sha": sha}}
	var reads []*workflow.Read
	if l.source != "" {
		reads = append(reads, branch)
	}
	if kind == "merge" {
		reads = append(reads, merge)
	}
	workflow.Together(ctx, env, reads...)
	l.head = cmp.Or(branch.Value.Str("id"), l.head)
	isHead := func(parent action.JSON) bool { return parent.Str("") == l.head }
	l.outdated = sha != l.head && merge.Err == nil && !slices.ContainsFunc(merge.Value.Items("parent_ids"), isHead)
}

// mergeRefKind returns "head", "merge" or "train" for a merge request pipeline.
func mergeRefKind(pipeline action.JSON) string {
	rest, isMergeRef := strings.CutPrefix(pipeline.Str("ref"), "refs/merge-requests/")
	if !isMergeRef {
		return ""
	}
	_, kind, _ := strings.Cut(rest, "/")
	return kind
}
