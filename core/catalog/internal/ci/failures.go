package ci

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/joblog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// The bounds of a diagnosis.
const (
	maxDepth     = 4 // levels below the pipeline that was asked for
	maxPipelines = 20
	maxPages     = 3
	maxExplained = 4 // jobs whose log and tests are read
	maxTests     = 5
	concurrency  = 3
	logsRoom     = 3600
	logRoom      = 1400
)

type failedJob struct {
	Name     string      `json:"name"`
	ID       action.JSON `json:"job_id,omitempty"`
	Project  string      `json:"project_id"`
	Pipeline action.JSON `json:"pipeline_id,omitempty"`
	// Via is the chain of trigger jobs that leads to the job's pipeline.
	Via       string       `json:"via,omitempty"`
	Stage     string       `json:"stage,omitempty"`
	Reason    string       `json:"failure_reason,omitempty"`
	Note      string       `json:"note,omitempty"`
	Tests     []failedTest `json:"failed_tests,omitempty"`
	MoreTests int          `json:"more_failed_tests,omitempty"`
	Log       string       `json:"log,omitempty"`

	run     *run
	trigger bool
}

type failedTest struct {
	Name   string `json:"name"`
	Output string `json:"output,omitempty"`
}

// run is one pipeline in the tree below the one that was asked for.
type run struct {
	project string
	id      action.JSON
	// trigger is the job that started it, and is nil at the root.
	trigger *failedJob
	// allowed is set when its failure does not reach the root.
	allowed bool

	jobs, bridges []action.JSON
	more          bool
	err           error
}

func (p *run) args() action.Args { return action.Args{"project_id": p.project, "pipeline_id": p.id} }

func (p *run) read(ctx context.Context, env action.Env) {
	page := p.args().With(action.Args{"per_page": 100})
	jobs, jobsErr := workflow.Pages(ctx, env, "job.list", page.With(action.Args{"scope": "failed"}), maxPages)
	bridges, bridgesErr := workflow.Pages(ctx, env, "job.list_bridges", page, maxPages)
	p.jobs, p.bridges = jobs.Value.Items(""), bridges.Value.Items("")
	p.more, p.err = jobs.Page != nil || bridges.Page != nil, cmp.Or(jobsErr, bridgesErr)
	// GitLab lists the newest job first, and the earliest failure is the likeliest cause.
	slices.SortStableFunc(p.jobs, func(a, b action.JSON) int { return a.Int("id") - b.Int("id") })
}

func (p *run) job(job action.JSON) *failedJob {
	found := &failedJob{
		Name: shorten(job.Str("name"), 120), ID: job.Get("id"), Project: p.project, Pipeline: p.id,
		Stage: shorten(job.Str("stage"), 60), Reason: job.Str("failure_reason"), run: p,
	}
	if p.trigger != nil {
		found.Via = strings.TrimPrefix(p.trigger.Via+" > "+p.trigger.Name, " > ")
	}
	return found
}

// walk collects the failed jobs of root and of the pipelines below, by level.
func (r *report) walk(ctx context.Context, env action.Env, root *run) error {
	level, visited := []*run{root}, 0
	for depth := 0; len(level) > 0; depth++ {
		follow := min(len(level), maxPipelines-visited)
		if depth > maxDepth {
			follow = 0
		}
		for _, p := range level[follow:] {
			r.blameTrigger(p, "was not followed. Diagnose it on its own")
		}
		level, visited = level[:follow], visited+follow
		workflow.Each(level, concurrency, func(p *run) { p.read(ctx, env) })
		if root.err != nil {
			return root.err
		}
		var below []*run
		for _, p := range level {
			below = append(below, r.collect(ctx, env, p)...)
		}
		level = below
	}
	return nil
}

// collect files the failures of one pipeline and returns the pipelines to follow.
func (r *report) collect(ctx context.Context, env action.Env, p *run) (below []*run) {
	blamed := false
	for _, job := range p.jobs {
		if job.Str("status") == "failed" {
			r.file(p.job(job), p.allowed || job.Bool("allow_failure"))
			blamed = blamed || !job.Bool("allow_failure")
		}
	}
	for _, bridge := range p.bridges {
		failed, downstream := bridge.Str("status") == "failed", bridge.Get("downstream_pipeline")
		// Without a strategy, a trigger job passes whatever becomes of its pipeline.
		counts := failed && !bridge.Bool("allow_failure")
		blamed = blamed || counts
		trigger := p.job(bridge)
		trigger.trigger = true
		switch {
		case downstream.Has("id") && (failed || downstream.Str("status") == "failed"):
			below = append(below, &run{project: projectOf(env, downstream, p.project), id: downstream.Get("id"), trigger: trigger, allowed: p.allowed || !counts})
		case failed:
			trigger.Note = "This trigger job created no pipeline, or one that you may not see."
			r.file(trigger, p.allowed || !counts)
		}
	}
	if p.more {
		r.NotRead = append(r.NotRead, fmt.Sprintf("Pipeline %s: the jobs after the first %d.", p.id, maxPages*100))
	}
	switch {
	case p.err != nil:
		r.blameTrigger(p, unread("could not be read", p.err))
	case !blamed && p.trigger != nil:
		out, _ := env.Call(ctx, "pipeline.get", p.args())
		if problem := out.Value.Str("yaml_errors"); problem != "" {
			r.blameTrigger(p, "has an invalid configuration: "+shorten(problem, 400))
		} else {
			r.blameTrigger(p, "has no failed job, and its status is "+cmp.Or(out.Value.Str("status"), "unknown"))
		}
	}
	return below
}

// blameTrigger files the trigger job of a pipeline that has no job to blame.
func (r *report) blameTrigger(p *run, why string) {
	p.trigger.Note = fmt.Sprintf("Its pipeline %s in %s %s", p.id, p.project, why)
	r.file(p.trigger, p.allowed)
}

func (r *report) file(job *failedJob, allowed bool) {
	if !allowed {
		r.Failed = append(r.Failed, job)
		return
	}
	job.Pipeline, job.Stage = "", ""
	r.Allowed = append(r.Allowed, job)
}

// explain adds log lines and failed tests to the first failed jobs.
func (r *report) explain(ctx context.Context, env action.Env) {
	jobs := slices.DeleteFunc(slices.Clone(r.Failed), func(job *failedJob) bool { return job.trigger })
	if len(jobs) > maxExplained {
		jobs = jobs[:maxExplained]
		r.NotRead = append(r.NotRead, fmt.Sprintf("The logs and tests of all but the first %d jobs. job.trace reads a log.", maxExplained))
	}
	workflow.Each(jobs, concurrency, func(job *failedJob) {
		log, err := env.Open(ctx, "job.trace", action.Args{"project_id": job.Project, "job_id": job.ID})
		if err == nil {
			defer log.Close()
			job.Log, err = joblog.Excerpt(log, min(logRoom, logsRoom/len(jobs)))
		}
		switch {
		case err != nil:
			job.Note = unread("The log could not be read", err)
		case job.Log == "":
			job.Note = "The log is empty: no runner started the job, or the log was erased."
		}
	})
	// Test reports can be large, so they are read one at a time.
	for len(jobs) > 0 {
		p := jobs[0].run
		siblings := len(jobs)
		if other := slices.IndexFunc(jobs, func(job *failedJob) bool { return job.run != p }); other > 0 {
			siblings = other
		}
		if err := addTests(ctx, env, p, jobs[:siblings]); err != nil {
			r.NotRead = append(r.NotRead, unread(fmt.Sprintf("The test report of pipeline %s", p.id), err))
		}
		jobs = jobs[siblings:]
	}
}

func addTests(ctx context.Context, env action.Env, p *run, jobs []*failedJob) error {
	summary, err := env.Call(ctx, "pipeline.test_report_summary", p.args())
	if err == nil && summary.Value.Int("total.failed")+summary.Value.Int("total.error") == 0 {
		return nil
	}
	tests, err := env.Call(ctx, "pipeline.test_report", p.args())
	for _, suite := range tests.Value.Items("test_suites") {
		owner := slices.IndexFunc(jobs, func(job *failedJob) bool { return inSuite(job.Name, suite.Str("name")) })
		if owner < 0 {
			continue
		}
		job := jobs[owner]
		for _, test := range suite.Items("test_cases") {
			if len(job.Tests) == maxTests {
				job.MoreTests++
			} else {
				name := shorten(strings.TrimSpace(test.Str("classname")+" "+test.Str("name")), 120)
				output := strings.Join(strings.Fields(shorten(test.Str("system_output"), 200/len(jobs))), " ")
				job.Tests = append(job.Tests, failedTest{name, output})
			}
		}
	}
	return err
}

// inSuite reports whether a job feeds a test suite. A suite has the name of
// its jobs, without the "1/3" or ": [linux]" of parallel ones.
func inSuite(job, suite string) bool {
	rest, ok := strings.CutPrefix(job, suite)
	return ok && (strings.HasPrefix(rest, ": [") || strings.Trim(rest, " :/0123456789") == "" && (rest == "" || strings.Contains(rest, "/")))
}
