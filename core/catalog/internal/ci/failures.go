package ci

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/joblog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

const (
	// maxExplained is the number of failed jobs whose log and tests are read.
	maxExplained = 4
	maxTests     = 5
)

// explained returns the first failed jobs, and whether there are more.
func (d *diagnosis) explained() (jobs []*listedJob, more bool) {
	jobs = slices.DeleteFunc(slices.Clone(d.Failed), func(job *listedJob) bool { return job.trigger })
	return jobs[:min(len(jobs), maxExplained)], len(jobs) > maxExplained
}

func (d *diagnosis) readLogs(ctx context.Context) {
	jobs, more := d.explained()
	if more {
		d.skip(fmt.Sprintf("The logs and tests of all but the first %d jobs. job.trace reads a log.", maxExplained))
	}
	workflow.Each(jobs, maxExplained, func(job *listedJob) {
		log, err := d.env.Open(ctx, "job.trace", action.Args{"project_id": job.Project, "job_id": job.ID})
		if err == nil {
			defer log.Close()
			job.digest, err = joblog.NewDigest(ctx, log, d.env.Mask)
		}
		switch {
		case err != nil:
			job.Note = unread("The log could not be read", err)
		case job.digest.Empty():
			job.Note = "The log is empty: no runner started the job, or the log was erased."
		case job.digest.Garbled():
			job.Note = "The log is not UTF-8. job.trace decodes it, given its charset."
		}
	})
}

// readTests adds their failed tests to the first failed jobs.
func (d *diagnosis) readTests(ctx context.Context) {
	jobs, _ := d.explained()
	var runs []*run
	for _, job := range jobs {
		if !slices.Contains(runs, job.run) {
			runs = append(runs, job.run)
		}
	}
	allPassed := workflow.Map(runs, maxExplained, func(p *run) bool {
		summary, err := d.env.Call(ctx, "pipeline.test_report_summary", p.args())
		return err == nil && summary.Value.Int("total.failed")+summary.Value.Int("total.error") == 0
	})
	// Test reports can be large, so they are read one at a time.
	for i, p := range runs {
		if allPassed[i] {
			continue
		}
		tests, err := d.env.Call(ctx, "pipeline.test_report", p.args())
		if err != nil {
			d.skip(unread(fmt.Sprintf("The test report of pipeline %s", p.id), err))
		}
		for _, suite := range tests.Value.Items("test_suites") {
			feeds := func(job *listedJob) bool {
				return job.run == p && inSuite(job.whole.Str("name"), suite.Str("name"))
			}
			if owner := slices.IndexFunc(jobs, feeds); owner >= 0 {
				d.addTests(jobs[owner], suite, len(jobs))
			}
		}
	}
}

// addTests gives a job, which is one of so many that share the room, a suite's failures.
func (d *diagnosis) addTests(job *listedJob, suite action.JSON, sharers int) {
	for _, test := range suite.Items("test_cases") {
		if len(job.Tests) >= max(2, maxTests/sharers) {
			job.MoreTests++
			continue
		}
		job.Tests = append(job.Tests, failedTest{
			Name:   d.quote(strings.TrimSpace(test.Str("classname")+" "+test.Str("name")), 120),
			Output: strings.Join(strings.Fields(d.quote(test.Str("system_output"), 200/sharers)), " "),
		})
	}
}

// inSuite reports whether a job feeds a test suite. A suite has the name of
// its jobs, without the "1/3" or ": [linux]" of parallel ones.
func inSuite(job, suite string) bool {
	rest, ok := strings.CutPrefix(job, suite)
	isShare := strings.Contains(rest, "/") && strings.Trim(rest, " :/0123456789") == ""
	return ok && (rest == "" || isShare || strings.HasPrefix(rest, ": ["))
}
