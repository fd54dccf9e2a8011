package ci

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

const (
	// maxQueues is the number of different sets of tags whose runners are read.
	maxQueues = 3
	// maxRunners is the number of runners that are looked at closely and shown for each.
	maxRunners = 5
)

type runner struct {
	ID          action.JSON `json:"id"`
	Description string      `json:"description,omitempty"`
	// State is "online", or what keeps the runner from taking the job.
	State string `json:"state"`
}

const (
	online        = "online"
	protectedOnly = "online, for protected refs only"
)

func (d *diagnosis) filePending(job *listedJob) {
	for _, tag := range job.whole.Items("tag_list") {
		job.Tags = append(job.Tags, tag.Str(""))
	}
	job.Waited = job.whole.Int("queued_duration")
	if job.whole.Str("status") == "waiting_for_resource" {
		job.Note = "It waits for its resource group. pipeline.resource_group_current_job shows what holds that."
	}
	d.Pending = append(d.Pending, job)
}

// readRunners says, on the first pending job of each set of tags, which runners could take it.
func (d *diagnosis) readRunners(ctx context.Context) {
	var heads []*listedJob
	for _, job := range d.Pending {
		sameQueue := func(head *listedJob) bool {
			return head.Project == job.Project && slices.Equal(head.Tags, job.Tags)
		}
		if job.whole.Str("status") == "pending" && len(heads) < maxQueues && !slices.ContainsFunc(heads, sameQueue) {
			heads = append(heads, job)
		}
	}
	workflow.Each(heads, maxQueues, func(job *listedJob) {
		args := action.Args{"project_id": job.Project, "tag_list": job.Tags, "per_page": 100}
		listed, err := d.env.Call(ctx, "runner.list_project", args)
		if err != nil {
			job.Note = unread("Listing the runners, which takes the Maintainer role, failed", err)
			return
		}
		runners := d.judgeRunners(ctx, listed.Value.Items(""), len(job.Tags) == 0)
		job.Runners, job.Note = runners[:min(len(runners), maxRunners)], describeRunners(runners)
		if listed.Page.Next() != nil {
			job.Note = "Of the first 100 runners: " + job.Note
		}
	})
}

// judgeRunners returns the runners with the likeliest first. Only a runner's
// details say which jobs it refuses, and not everyone may read them.
func (d *diagnosis) judgeRunners(ctx context.Context, listed []action.JSON, untagged bool) []runner {
	runners := make([]runner, len(listed))
	var promising []*runner
	for i, item := range listed {
		description := shorten(item.Str("description"), 60)
		runners[i] = runner{ID: item.Get("id"), Description: description, State: item.Str("status")}
		if item.Bool("paused") {
			runners[i].State = "paused"
		}
		if runners[i].State == online && len(promising) < maxRunners {
			promising = append(promising, &runners[i])
		}
	}
	workflow.Each(promising, maxRunners, func(r *runner) {
		switch details, _ := d.env.Call(ctx, "runner.get", action.Args{"runner_id": r.ID}); {
		case untagged && details.Value.Str("run_untagged") == "false":
			r.State = "takes no untagged jobs"
		case details.Value.Str("access_level") == "ref_protected":
			r.State = protectedOnly
		}
	})
	rank := func(r runner) int { return -slices.Index([]string{protectedOnly, online}, r.State) }
	slices.SortStableFunc(runners, func(a, b runner) int { return rank(a) - rank(b) })
	return runners
}

func describeRunners(runners []runner) string {
	available := 0
	for _, r := range runners {
		if strings.HasPrefix(r.State, online) {
			available++
		}
	}
	switch {
	case len(runners) == 0:
		return "The project has no runner with all of this job's tags."
	case available == 0:
		return fmt.Sprintf("No runner can take it now. Runners with its tags: %d.", len(runners))
	case runners[0].State == protectedOnly:
		return "The runners that are online take jobs only on protected branches and tags."
	}
	return fmt.Sprintf("Online runners with its tags: %d of %d. They may be busy.", available, len(runners))
}
