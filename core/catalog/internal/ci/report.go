package ci

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/joblog"
)

const (
	// reportRoom keeps both forms of a diagnosis under 8 kB.
	reportRoom = 7000
	// logsRoom is the most that the excerpts take together.
	logsRoom = 5200
	// mostListed bounds each list of jobs, and few is what the lesser ones are cut to first.
	mostListed, few = 20, 5
)

// report is the result of Diagnose.
type report struct {
	Summary  string      `json:"summary"`
	Pipeline action.JSON `json:"pipeline,omitempty"`
	// ConfigSource says where the configuration is, if not in .gitlab-ci.yml.
	ConfigSource string       `json:"config_source,omitempty"`
	ConfigErrors []string     `json:"config_errors,omitempty"`
	Failed       []*listedJob `json:"failed_jobs,omitempty"`
	History      *history     `json:"history,omitempty"`
	Pending      []*listedJob `json:"pending_jobs,omitempty"`
	// Allowed failures did not make the pipeline fail.
	Allowed []*listedJob `json:"allowed_failures,omitempty"`
	// PassedOnRetry holds the failed attempts of jobs that then passed.
	PassedOnRetry []*listedJob `json:"passed_on_retry,omitempty"`
	// Omitted counts the jobs for which there was no room.
	Omitted int      `json:"jobs_not_shown,omitempty"`
	NotRead []string `json:"not_read,omitempty"`

	notReadLock sync.Mutex
}

type listedJob struct {
	Name     string      `json:"name"`
	ID       action.JSON `json:"job_id,omitempty"`
	Project  string      `json:"project_id"`
	Pipeline action.JSON `json:"pipeline_id,omitempty"`
	// Via is the chain of trigger jobs that leads to the job's pipeline.
	Via    string `json:"via,omitempty"`
	Stage  string `json:"stage,omitempty"`
	Reason string `json:"failure_reason,omitempty"`
	// Attempts counts how often the job failed in its pipeline, if more than once.
	Attempts int `json:"failed_attempts,omitempty"`

	Tags    []string `json:"tags,omitempty"`
	Waited  int      `json:"waited_seconds,omitempty"`
	Runners []runner `json:"runners,omitempty"`

	Note      string       `json:"note,omitempty"`
	Tests     []failedTest `json:"failed_tests,omitempty"`
	MoreTests int          `json:"more_failed_tests,omitempty"`
	Log       string       `json:"log,omitempty"`

	// whole is the job as GitLab gave it.
	whole   action.JSON
	run     *run
	trigger bool
	digest  *joblog.Digest
}

type failedTest struct {
	Name   string `json:"name"`
	Output string `json:"output,omitempty"`
}

// skip notes something that the report lacks. It is safe for concurrent use.
func (r *report) skip(what string) {
	r.notReadLock.Lock()
	defer r.notReadLock.Unlock()
	r.NotRead = append(r.NotRead, what)
}

// fit drops the least useful parts, and gives the logs what is left of room.
func (r *report) fit(room int) {
	slices.Sort(r.NotRead)
	if more := len(r.NotRead) - few; more > 0 {
		r.NotRead = append(r.NotRead[:few], fmt.Sprintf("And %d more.", more))
	}
	forLists := room
	if len(r.withLogs()) > 0 {
		forLists = room / 2
	}
	drop := func(jobs *[]*listedJob, keep int) {
		for len(*jobs) > keep && (len(*jobs) > mostListed || len(action.Marshal(r)) > forLists) {
			*jobs = (*jobs)[:len(*jobs)-1]
			r.Omitted++
		}
	}
	lesser := []*[]*listedJob{&r.PassedOnRetry, &r.Allowed, &r.Pending}
	for _, jobs := range lesser {
		drop(jobs, few)
	}
	drop(&r.Failed, maxExplained)
	for _, jobs := range lesser {
		drop(jobs, 1)
	}
	drop(&r.Failed, 1)

	jobs := r.withLogs()
	left := min(logsRoom, room-len(action.Marshal(r))-len(jobs)*len(`,"log":""`))
	for i, job := range jobs {
		job.Log = job.digest.Excerpt(left / (len(jobs) - i))
		left -= len(action.Marshal(job.Log))
	}
}

func (r *report) withLogs() []*listedJob {
	return slices.DeleteFunc(slices.Clone(r.Failed), func(job *listedJob) bool { return job.digest == nil })
}

func unread(what string, err error) string {
	return what + ": " + shorten(strings.TrimPrefix(err.Error(), "pipeline.diagnose failed. "), 200)
}

func shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "[...]"
}

func pick(object action.JSON, names ...string) action.JSON {
	picked := action.JSON("{}")
	for _, name := range names {
		if object.Has(name) {
			picked = picked.With(name, object.Get(name))
		}
	}
	return picked
}
