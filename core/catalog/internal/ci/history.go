package ci

import (
	"context"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// history places a failed pipeline among the last hundred of its ref.
type history struct {
	LastGreen *milestone `json:"last_green,omitempty"`
	// FirstRed is the first failure after LastGreen, or of a ref that never passed.
	// Commits between the two may have had no pipeline.
	FirstRed *milestone `json:"first_red,omitempty"`
	// RedInARow counts the failed pipelines up to this one, if there are several.
	RedInARow        int        `json:"red_in_a_row,omitempty"`
	SameCommitPassed *milestone `json:"same_commit_passed,omitempty"`
	PassedSince      *milestone `json:"passed_since,omitempty"`
}

type milestone struct {
	SHA      string      `json:"sha"`
	Pipeline action.JSON `json:"pipeline_id"`
	Created  string      `json:"created_at,omitempty"`
}

func milestoneOf(pipeline action.JSON) *milestone {
	return &milestone{SHA: pipeline.Str("sha"), Pipeline: pipeline.Get("id"), Created: pipeline.Str("created_at")}
}

// blamesCommits reports whether there are commits between green and red to look at.
func (h *history) blamesCommits() bool {
	return h != nil && h.LastGreen != nil && h.SameCommitPassed == nil && h.LastGreen.SHA != h.FirstRed.SHA
}

func (d *diagnosis) readHistory(ctx context.Context) {
	failed := d.found.pipeline
	if failed.Str("status") != "failed" || failed.Str("ref") == "" || failed.Str("source") == "parent_pipeline" {
		return
	}
	args := action.Args{"project_id": d.root.project, "ref": failed.Str("ref"), "per_page": 100}
	recent, err := d.env.Call(ctx, "pipeline.list", args)
	if err != nil {
		d.skip(unread("The earlier pipelines", err))
		return
	}
	if found := historyOf(failed, recent.Value.Items(""), recent.Page.Next() == nil); found != (history{}) {
		d.History = &found
	}
}

// historyOf reads a ref's pipelines, which have the newest first.
func historyOf(failed action.JSON, pipelines []action.JSON, complete bool) history {
	var h history
	firstRed, reds := failed, 1
	for _, other := range pipelines {
		if !runsTheSameJobs(failed, other) {
			continue
		}
		passed, earlier := other.Str("status") == "success", other.Int("id") < failed.Int("id")
		if passed && other.Str("sha") == failed.Str("sha") {
			h.SameCommitPassed = milestoneOf(other)
		} else if passed && !earlier {
			h.PassedSince = milestoneOf(other)
		}
		switch {
		case !earlier || h.LastGreen != nil:
		case passed:
			h.LastGreen, h.FirstRed = milestoneOf(other), milestoneOf(firstRed)
		case other.Str("status") == "failed":
			firstRed, reds = other, reds+1
		}
	}
	if reds > 1 {
		h.RedInARow = reds
	}
	if reds > 1 && complete {
		h.FirstRed = milestoneOf(firstRed)
	}
	return h
}

// runsTheSameJobs keeps a green nightly schedule, say, from vouching for a push.
func runsTheSameJobs(a, b action.JSON) bool {
	ordinary := func(pipeline action.JSON) bool {
		return slices.Contains([]string{"push", "web", "api"}, pipeline.Str("source"))
	}
	return a.Str("ref") == b.Str("ref") && (a.Str("source") == b.Str("source") || ordinary(a) && ordinary(b))
}

// readRetries finds the jobs that failed and then passed in the same pipeline.
func (d *diagnosis) readRetries(ctx context.Context) {
	d.PassedOnRetry = slices.Concat(workflow.Map(d.runs, pipelinesAtOnce, func(p *run) []*listedJob {
		retried := map[string]action.JSON{}
		for _, attempt := range p.attempts {
			retried[attempt.Str("name")] = attempt
		}
		for _, job := range p.jobs {
			delete(retried, job.Str("name"))
		}
		if len(retried) == 0 {
			return nil
		}
		var recovered []*listedJob
		passed, _, err := p.list(ctx, d.env, "job.list", action.Args{"scope": "success"})
		if err != nil {
			d.skip(unread("The retried jobs", err))
		}
		for _, job := range passed {
			if attempt, ok := retried[job.Str("name")]; ok {
				recovered = append(recovered, p.job(attempt))
			}
		}
		return recovered
	})...)
}
