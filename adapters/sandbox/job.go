package sandbox

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

// script says what jobs of one name print, and when they fail.
type script struct {
	Job, Output string
	Tests       []string
	Failure     *failure
}

// failure befalls a job while a file of its commit contains a text.
type failure struct {
	File, Contains, Output string
	// Once spares a job that is run again.
	Once  bool
	Tests map[string]string
}

func (n *node) script() script {
	if i := slices.IndexFunc(n.site.scripts, func(s script) bool { return s.Job == n.text("name") }); i >= 0 {
		return n.site.scripts[i]
	}
	return script{}
}

func (n *node) failure() *failure {
	f := n.script().Failure
	if f == nil || f.Once && n.private.flag("again") || !strings.Contains(n.commit().files[f.File], f.Contains) {
		return nil
	}
	return f
}

// output is what a job's commands print.
func (n *node) output() string {
	if n.text("status") == "failed" {
		return n.failure().Output
	}
	return n.script().Output
}

func (n *node) topPipelines() []*node {
	return keep(n.own("pipelines"), func(pipeline *node) bool { return pipeline.text("source") != "parent_pipeline" })
}

func listPipelines(n *node, p record) (any, error) {
	pipelines := n.topPipelines()
	if p.text("source") == "parent_pipeline" {
		pipelines = n.own("pipelines")
	}
	switch scope := p.text("scope"); scope {
	case "running", "pending":
		return where(pipelines, "status", scope), nil
	case "finished":
		return where(pipelines, "status", "success", "failed", "canceled"), nil
	case "branches", "tags":
		return where(pipelines, "tag", fmt.Sprint(scope == "tags")), nil
	}
	return pipelines, nil
}

// latestPipeline answers 403, as GitLab does, when the ref's head has no pipeline.
func latestPipeline(n *node, p record) (any, error) {
	ref := cmp.Or(p.text("ref"), n.text("default_branch"))
	if head, _ := n.resolve(ref); head != nil {
		if pipeline := last(where(where(n.topPipelines(), "ref", ref), "sha", head.text("id"))); pipeline != nil {
			return pipeline, nil
		}
	}
	return nil, refuse(http.StatusForbidden, "403 Forbidden")
}

func createPipeline(n *node, p record) (any, error) {
	if err := p.require("ref"); err != nil {
		return nil, err
	}
	return n.runRef(p.text("ref"))
}

func (n *node) runRef(ref string) (any, error) {
	commit, _ := n.resolve(ref)
	problem := "Reference not found"
	if commit != nil {
		problem = "Missing CI config file"
		if config, ok := commit.files[ciFile]; ok {
			_, problem = plan(config)
		}
	}
	if problem != "" {
		return nil, refuse(http.StatusBadRequest, record{"base": []string{problem}})
	}
	return n.run(commit, ref, "api", ciFile), nil
}

func listJobs(bridges bool) handler {
	return func(n *node, p record) (any, error) {
		return keep(n.all("jobs"), func(job *node) bool {
			withRetried := p.flag("include_retried") || n == n.project()
			return job.isBridge() == bridges && (withRetried || !job.private.flag("retried"))
		}), nil
	}
}

// reopen makes a pipeline run again, and with it the bridge that waits for it.
func (n *node) reopen() {
	n.become("running")
	for _, job := range where(n.jobs(), "status", "skipped") {
		job.data["status"] = "created"
	}
	for _, bridge := range n.project().all("jobs") {
		if bridge.private["downstream"] == n.data["id"] {
			bridge.become("running")
			bridge.parent.reopen()
		}
	}
}

func (n *node) retry() *node {
	spec := n.private.with(record{"when": nil, "downstream": nil, "allow_failure": n.data["allow_failure"]})
	again := n.parent.addJob(spec)
	n.private["retried"], again.private["again"] = true, true
	n.parent.reopen()
	return again
}

func retryJob(n *node, _ record) (any, error) {
	if n.private.flag("retried") || !slices.Contains([]string{"success", "failed", "canceled"}, n.text("status")) {
		return nil, refuse(http.StatusForbidden, "403 Forbidden - Job is not retryable")
	}
	again := n.retry()
	again.data["status"] = "pending"
	return again, nil
}

func retryPipeline(n *node, _ record) (any, error) {
	for _, job := range where(n.jobs(), "status", "failed", "canceled") {
		job.retry().private["when"] = job.private["when"]
	}
	return n, nil
}

func playJob(n *node, _ record) (any, error) {
	if n.text("status") != "manual" {
		return nil, refuse(http.StatusBadRequest, "400 Bad request - Unplayable Job")
	}
	n.data["status"] = "pending"
	n.parent.reopen()
	return &reply{status: http.StatusOK, body: n.show()}, nil
}

// cancel succeeds even when there is nothing left to stop.
func cancel(n *node, _ record) (any, error) {
	n.stop()
	return &reply{status: http.StatusOK, body: n.show()}, nil
}

func (n *node) stop() {
	if !unfinished(n.data) {
		return
	}
	n.become("canceled")
	for _, job := range n.jobs() {
		job.stop()
	}
	if child := n.downstream(); child != nil {
		child.stop()
	}
}

// trace writes a job's log as a runner would, from the template in data/jobs.yaml.
func trace(n *node, _ record) (any, error) {
	started, err := time.Parse(time.RFC3339, n.text("started_at"))
	if err != nil || n.isBridge() {
		return "", nil //nolint:nilerr // a job that never started has an empty log
	}
	log, verdict := n.site.log, "<green>Job succeeded<reset>"
	switch n.text("status") {
	case "failed":
		verdict = "<red>ERROR: Job failed: exit code 1<reset>"
	case "running", "canceled":
		log, _, _ = strings.Cut(log, "<output>")
	}
	echo := func(command string) string { return "<green>$ " + command + "<reset>\n" }
	commands := strings.Join(each(n.private.texts("script"), echo), "")
	log = strings.NewReplacer("<commands>", commands, "<output>", n.output(), "<verdict>", verdict).Replace(log)
	return strings.NewReplacer(
		"<green>", "\x1b[32;1m", "<red>", "\x1b[31;1m", "<cyan>", "\x1b[36;1m",
		"<reset>", "\x1b[0;m", "<clear>", "\r\x1b[0K",
		"<start>", fmt.Sprint(started.Unix()), "<end>", fmt.Sprint(started.Unix()+int64(n.data.number("duration"))),
		"<sha>", n.text("commit.short_id"), "<ref>", n.text("ref"),
		"<project>", n.project().text("path_with_namespace"),
	).Replace(log), nil
}

func testReport(n *node, _ record) (any, error) {
	suites := n.testSuites()
	return tally(record{"suites": suites}.records("suites.test_cases")).with(record{"test_suites": suites}), nil
}

func (n *node) testSuites() []record {
	suites := []record{}
	for _, job := range where(n.jobs(), "status", "success", "failed") {
		if cases := job.testCases(); len(cases) > 0 {
			suite := record{"name": job.data["name"], "build_ids": []any{job.data["id"]}, "test_cases": cases}
			suites = append(suites, tally(cases).with(suite))
		}
	}
	return suites
}

func (n *node) testCases() []record {
	return each(n.script().Tests, func(test string) record {
		class, name, _ := strings.Cut(test, " ")
		result := record{"status": "success", "name": name, "classname": class, "execution_time": 0.01}
		result["system_output"], result["stack_trace"] = nil, nil
		if f := n.failure(); f != nil && f.Tests[name] != "" {
			return result.with(record{"status": "failed", "system_output": f.Tests[name]})
		}
		return result
	})
}

func tally(cases []record) record {
	failed := len(keep(cases, func(c record) bool { return c["status"] == "failed" }))
	return record{
		"total_time": float64(len(cases)) / 100, "total_count": len(cases), "success_count": len(cases) - failed,
		"failed_count": failed, "skipped_count": 0, "error_count": 0,
	}
}

func testSummary(n *node, _ record) (any, error) {
	suites := n.testSuites()
	all := tally(record{"suites": suites}.records("suites.test_cases"))
	for _, suite := range suites {
		delete(suite, "test_cases")
	}
	return record{"test_suites": suites, "total": record{
		"time": all["total_time"], "count": all["total_count"], "success": all["success_count"],
		"failed": all["failed_count"], "skipped": 0, "error": 0,
	}}, nil
}
