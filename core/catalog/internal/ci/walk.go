package ci

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// The bounds of the walk through a pipeline and those below it.
const (
	maxDepth        = 4 // levels below the pipeline that was asked for
	maxPipelines    = 20
	maxPages        = 3
	pipelinesAtOnce = 4
)

// run is one pipeline in the tree below the one that was asked for.
type run struct {
	project string
	id      action.JSON
	// trigger is the job that started it, and is nil at the root.
	trigger *listedJob
	// allowed is set when its failure does not reach the root, and running
	// when it is followed only because it has not finished.
	allowed, running bool

	// jobs are those that failed or wait, and attempts the failed ones with
	// those that were retried. Both have the oldest first.
	jobs, attempts, bridges []action.JSON
	more                    bool
	err                     error
}

func (p *run) args() action.Args { return action.Args{"project_id": p.project, "pipeline_id": p.id} }

// list reads the pipeline's jobs or trigger jobs, oldest first: GitLab lists
// the newest first, and the earliest failure is the likeliest cause.
func (p *run) list(ctx context.Context, env action.Env, id string, filter action.Args) ([]action.JSON, bool, error) {
	out, err := workflow.Pages(ctx, env, id, p.args().With(filter).With(action.Args{"per_page": 100}), maxPages)
	jobs := out.Value.Items("")
	slices.SortStableFunc(jobs, func(a, b action.JSON) int { return a.Int("id") - b.Int("id") })
	return jobs, out.Page != nil, err
}

func (p *run) read(ctx context.Context, env action.Env) {
	var moreJobs, moreBridges bool
	var jobsErr, bridgesErr error
	stuck := action.Args{"scope": []string{"failed", "pending", "waiting_for_resource"}}
	together(
		func() { p.jobs, moreJobs, jobsErr = p.list(ctx, env, "job.list", stuck) },
		func() { p.bridges, moreBridges, bridgesErr = p.list(ctx, env, "job.list_bridges", nil) },
		func() {
			p.attempts, _, _ = p.list(ctx, env, "job.list", action.Args{"scope": "failed", "include_retried": true})
		},
	)
	p.more, p.err = moreJobs || moreBridges, cmp.Or(jobsErr, bridgesErr)
}

func (p *run) job(job action.JSON) *listedJob {
	listed := &listedJob{
		Name: shorten(job.Str("name"), 120), ID: job.Get("id"), Project: p.project, Pipeline: p.id,
		Stage: shorten(job.Str("stage"), 60), Reason: job.Str("failure_reason"), whole: job, run: p,
	}
	if p.trigger != nil {
		listed.Via = strings.TrimPrefix(p.trigger.Via+" > "+p.trigger.Name, " > ")
	}
	return listed
}

// walk collects the jobs of the root, which has been read, and of the pipelines below, by level.
func (d *diagnosis) walk(ctx context.Context) error {
	level := d.collect(ctx, d.root)
	for depth := 1; len(level) > 0 && ctx.Err() == nil; depth++ {
		follow := min(len(level), maxPipelines-len(d.runs))
		if depth > maxDepth {
			follow = 0
		}
		for _, p := range level[follow:] {
			d.blameTrigger(p, "was not followed. Diagnose it on its own")
		}
		workflow.Each(level[:follow], pipelinesAtOnce, func(p *run) { p.read(ctx, d.env) })
		var below []*run
		for _, p := range level[:follow] {
			below = append(below, d.collect(ctx, p)...)
		}
		level = below
	}
	return ctx.Err()
}

// collect files the jobs of one pipeline and returns the pipelines to follow.
func (d *diagnosis) collect(ctx context.Context, p *run) (below []*run) {
	d.runs = append(d.runs, p)
	jobBlamed := d.collectJobs(p)
	below, triggerBlamed := d.collectTriggers(p)
	if p.more {
		d.skip(fmt.Sprintf("Pipeline %s: the jobs after the first %d.", p.id, maxPages*100))
	}
	switch {
	case p.err != nil:
		d.blameTrigger(p, unread("could not be read", p.err))
	case !jobBlamed && !triggerBlamed && p.trigger != nil && !p.running:
		out, _ := d.env.Call(ctx, "pipeline.get", p.args())
		if problem := out.Value.Str("yaml_errors"); problem != "" {
			d.blameTrigger(p, "has an invalid configuration: "+d.quote(problem, 400))
		} else {
			d.blameTrigger(p, "has no failed job, and its status is "+cmp.Or(out.Value.Str("status"), "unknown"))
		}
	}
	return below
}

// collectJobs reports whether one of the pipeline's jobs made it fail.
func (d *diagnosis) collectJobs(p *run) (blamed bool) {
	failures := map[string]int{}
	for _, attempt := range p.attempts {
		failures[attempt.Str("name")]++
	}
	for _, job := range p.jobs {
		switch listed := p.job(job); job.Str("status") {
		case "failed":
			if attempts := failures[job.Str("name")]; attempts > 1 {
				listed.Attempts = attempts
			}
			d.file(listed, p.allowed || job.Bool("allow_failure"))
			blamed = blamed || !job.Bool("allow_failure")
		case "pending", "waiting_for_resource":
			d.filePending(listed)
		}
	}
	return blamed
}

// collectTriggers returns the pipelines to follow, and whether a trigger job made its own fail.
func (d *diagnosis) collectTriggers(p *run) (below []*run, blamed bool) {
	for _, bridge := range p.bridges {
		status, downstream := bridge.Str("status"), bridge.Get("downstream_pipeline")
		// Without a strategy, a trigger job passes whatever becomes of its pipeline.
		counts := (status == "failed" || !settled(status)) && !bridge.Bool("allow_failure")
		blamed = blamed || counts && status == "failed"
		trigger := p.job(bridge)
		trigger.trigger = true
		failed := status == "failed" || downstream.Str("status") == "failed"
		switch {
		case downstream.Has("id") && (failed || !settled(downstream.Str("status"))):
			below = append(below, &run{
				project: projectOf(d.env, downstream, p.project), id: downstream.Get("id"),
				trigger: trigger, allowed: p.allowed || !counts, running: !failed,
			})
		case failed:
			trigger.Note = "This trigger job created no pipeline, or one that you may not see."
			d.file(trigger, p.allowed || !counts)
		case status == "waiting_for_resource":
			d.filePending(trigger)
		}
	}
	return below, blamed
}

// blameTrigger files the trigger job of a pipeline that has no job to blame.
func (d *diagnosis) blameTrigger(p *run, why string) {
	if p.running {
		d.skip(fmt.Sprintf("The unfinished pipeline %s in %s %s", p.id, p.project, why))
		return
	}
	p.trigger.Note = fmt.Sprintf("Its pipeline %s in %s %s", p.id, p.project, why)
	d.file(p.trigger, p.allowed)
}

func (d *diagnosis) file(job *listedJob, allowed bool) {
	if !allowed {
		d.Failed = append(d.Failed, job)
		return
	}
	job.Pipeline, job.Stage = "", ""
	d.Allowed = append(d.Allowed, job)
}
