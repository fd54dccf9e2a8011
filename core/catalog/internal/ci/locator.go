package ci

import (
	"cmp"
	"context"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// locator finds a subject's pipeline in two steps, so that a diagnosis can read
// the likely pipeline's jobs during the second.
type locator struct {
	subject
	env action.Env
	// ownRoute is set in the action whose own route is latestRoute.
	ownRoute bool

	latest action.JSON
	// request is the merge request: whole if it was named, else as a list shows it.
	request action.JSON
}

// locate takes both steps, and checks the pipeline against the head.
func (l *locator) locate(ctx context.Context) (*located, error) {
	if err := l.begin(ctx); err != nil {
		return nil, err
	}
	found, err := l.finish(ctx)
	if err == nil {
		found.checkHead(ctx, l.env)
	}
	return found, err
}

func (l *locator) begin(ctx context.Context) (err error) {
	if l.mergeRequest != 0 {
		l.request, err = l.readMergeRequest(ctx, l.mergeRequest)
		return err
	}
	latest := &workflow.Read{Target: latestRoute, Args: action.Args{"project_id": l.project}}
	if l.ownRoute {
		latest.Target = ""
	}
	open := &workflow.Read{Target: mergeRequestsRoute, Args: action.Args{
		"project_id": l.home(), "source_branch": l.ref, "state": "opened", "order_by": "updated_at", "per_page": 100,
	}}
	fork := &workflow.Read{Target: workflow.ProjectRoute, Args: action.Args{"project_id": l.project}}
	reads := []*workflow.Read{latest}
	if l.ref != "" {
		latest.Args["ref"], reads = l.ref, append(reads, open)
	}
	if l.upstream != "" {
		reads = append(reads, fork)
	}
	workflow.Together(ctx, l.env, reads...)
	for _, read := range reads {
		// GitLab answers 403 when the head commit has no pipeline, or merge requests are off.
		if read.Err != nil && !absent(read.Err) {
			return read.Err
		}
	}
	l.latest, l.request = latest.Value, ""
	for _, request := range open.Value.Items("") {
		// Other people's forks have branches of the same name.
		if request.Str("source_project_id") == cmp.Or(fork.Value.Str("id"), request.Str("target_project_id")) {
			l.request = request
			break
		}
	}
	return nil
}

// home is the project of the subject's merge requests.
func (l *locator) home() string { return cmp.Or(l.upstream, l.project) }

func (l *locator) readMergeRequest(ctx context.Context, iid int) (action.JSON, error) {
	out, err := l.env.Call(ctx, mergeRequestRoute, action.Args{"project_id": l.home(), "merge_request_iid": iid})
	return out.Value, err
}

func (l *locator) finish(ctx context.Context) (*located, error) {
	if l.mergeRequest != 0 {
		if l.request.Get("head_pipeline") == "" { // Without one it is null.
			return nil, core.Errorf(core.Forbidden,
				"Your role may not see this project's pipelines, or its CI/CD is turned off.")
		}
		return l.headPipeline(l.request), nil
	}
	if l.request != "" {
		request, err := l.readMergeRequest(ctx, l.request.Int("iid"))
		if err != nil {
			return nil, err
		}
		found := l.headPipeline(request)
		kind := mergeRefKind(found.pipeline)
		runsOnTheBranch := kind == "" || kind == "head"
		lags := runsOnTheBranch && l.latest != "" && found.pipeline.Str("sha") != l.latest.Str("sha")
		if found.pipeline != "" && !lags {
			return found, nil
		}
	}
	if l.latest != "" {
		return &located{pipeline: l.latest, project: l.project, ref: l.ref}, nil
	}
	return l.newestOfRef(ctx)
}

func (l *locator) headPipeline(request action.JSON) *located {
	found := &located{
		project: l.home(), ref: request.Str("source_branch"),
		mergeRequest: request.Int("iid"), head: request.Str("sha"),
	}
	if request.Str("state") == "opened" {
		found.source = request.Str("source_project_id")
	}
	if request.Has("head_pipeline.id") {
		found.pipeline = request.Get("head_pipeline")
		found.project = projectOf(l.env, found.pipeline, found.project) // a fork's pipeline runs in the fork
	}
	return found
}

// newestOfRef is for a ref whose head commit has no pipeline.
func (l *locator) newestOfRef(ctx context.Context) (*located, error) {
	found, project := &located{project: l.project, ref: l.ref}, action.Args{"project_id": l.project}
	if found.ref == "" {
		out, err := l.env.Call(ctx, workflow.ProjectRoute, project)
		if err != nil {
			return nil, err
		}
		found.ref = out.Value.Str("default_branch")
		if found.ref == "" && out.Value.Get("empty_repo") == "false" {
			return nil, core.Errorf(core.Forbidden, "Your role may not see which branch is the default. Give ref.")
		}
		if found.ref == "" {
			return nil, core.Errorf(core.NotFound, "The project has no branch yet, and so no pipeline.")
		}
	}
	newest := &workflow.Read{Target: pipelinesRoute, Args: project.With(action.Args{"ref": found.ref, "per_page": 1})}
	head := &workflow.Read{Target: commitRoute, Args: project.With(action.Args{"sha": found.ref})}
	workflow.Together(ctx, l.env, newest, head)
	switch {
	case newest.Err != nil:
		return nil, newest.Err
	case !newest.Value.Has("0.id") && core.ErrorCode(head.Err) == core.NotFound:
		return nil, core.Errorf(core.NotFound, "%s has no branch or tag %q. Has it been pushed?", l.project, found.ref)
	case !newest.Value.Has("0.id"):
		return found, nil
	}
	found.pipeline, found.head, found.outdated = newest.Value.Get("0"), head.Value.Str("id"), head.Err != nil
	whole, err := l.env.Call(ctx, pipelineRoute, project.With(action.Args{"pipeline_id": found.pipeline.Get("id")}))
	if err == nil {
		found.pipeline = whole.Value
	}
	return found, nil
}

func absent(err error) bool {
	code := core.ErrorCode(err)
	return code == core.Forbidden || code == core.NotFound
}

// projectOf names the project of a pipeline, by its path where that is known.
func projectOf(env action.Env, pipeline action.JSON, fallback string) string {
	if rest, ok := strings.CutPrefix(pipeline.Str("web_url"), env.BaseURL()+"/"); ok {
		if path, _, ok := strings.Cut(rest, "/-/pipelines/"); ok {
			return path
		}
	}
	return cmp.Or(pipeline.Str("project_id"), fallback)
}
