package sandbox

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"
)

const (
	ciFile = ".gitlab-ci.yml"
	// A job takes one step. Past jobs took longer, so that history looks real.
	liveStep = 3 * time.Second
	pastStep = 47 * time.Second
)

// plan reads a CI file and returns its jobs in the order of their stages. It
// knows stage, script, tags, trigger:include, allow_failure and when:manual.
func plan(text string) (jobs []record, problem string) {
	var config record
	if err := yaml.Unmarshal([]byte(text), &config); err != nil {
		return nil, "Invalid configuration format: " + strings.TrimPrefix(err.Error(), "yaml: ")
	}
	stages := record{"stages": []string{"build", "test", "deploy"}}.with(config).texts("stages")
	keywords := strings.Fields(`stages default variables workflow include image services cache
		before_script after_script`)
	for _, name := range slices.Sorted(maps.Keys(config)) {
		job := record{"stage": "test"}.with(asRecord(config[name])).with(record{"name": name})
		switch {
		case slices.Contains(keywords, name) || strings.HasPrefix(name, "."):
			continue
		case !job.has("script") && !job.has("trigger") && !job.has("extends"):
			return nil, fmt.Sprintf("jobs:%s config should implement the script:, run:, or trigger: keyword", name)
		case !slices.Contains(stages, job.text("stage")):
			return nil, fmt.Sprintf("%s job: chosen stage %s does not exist; available stages are .pre, %s, .post",
				name, job.text("stage"), strings.Join(stages, ", "))
		}
		jobs = append(jobs, job.with(record{"rank": slices.Index(stages, job.text("stage"))}))
	}
	if len(jobs) == 0 {
		return nil, "jobs config should contain at least one visible job"
	}
	return sorted(jobs, "rank asc", nil), ""
}

func lint(n *node, p record) (any, error) {
	content := cmp.Or(p.text("content"), n.tree(cmp.Or(p.text("content_ref"), p.text("sha")))[ciFile])
	none := []string{}
	result := record{"valid": true, "errors": none, "warnings": none, "includes": none, "merged_yaml": content}
	_, problem := plan(content)
	switch {
	case content == "" && p.flag("dry_run"):
		problem = "Missing CI config file"
	case content == "":
		problem = "Please provide content of .gitlab-ci.yml"
	}
	if problem != "" {
		result = result.with(record{"valid": false, "errors": []string{problem}, "merged_yaml": nil})
	}
	return &reply{status: http.StatusOK, body: result}, nil
}

// run starts a pipeline in a project from one of a commit's files.
func (n *node) run(commit *node, ref, source, file string) *node {
	pipeline := n.add("pipelines", record{
		"sha": commit.data["id"], "ref": ref, "source": source, "tag": n.find("tags", ref) != nil,
	})
	jobs, problem := plan(commit.files[file])
	if problem != "" {
		pipeline.set(record{"status": "failed", "yaml_errors": problem, "finished_at": n.now()})
	}
	for _, job := range jobs {
		pipeline.addJob(job)
	}
	return pipeline
}

func (n *node) addJob(spec record) *node {
	job := n.add("jobs", spec.pick("name stage").with(n.data.pick("ref tag")).with(record{
		"allow_failure": spec.flag("allow_failure") || spec.text("when") == "manual",
		"tag_list":      append([]string{}, spec.texts("tags")...),
		"commit":        n.commit().data.pick("id short_id title author_name author_email"),
	}))
	job.private = spec.with(record{"retried": false})
	return job
}

func showJob(n *node) record {
	const brief = "id iid project_id sha ref status source created_at updated_at web_url"
	fields := record{"pipeline": n.parent.data.pick(brief)}
	if n.isBridge() {
		fields["downstream_pipeline"] = nil
		if child := n.downstream(); child != nil {
			fields["downstream_pipeline"] = child.data.pick(brief)
		}
	}
	return fields
}

func (n *node) commit() *node     { return n.project().find("commits", n.up("pipelines").text("sha")) }
func (n *node) isBridge() bool    { return n.private.has("trigger") }
func (n *node) downstream() *node { return n.project().find("pipelines", n.private.text("downstream")) }

// jobs returns a pipeline's jobs and bridges without those that were retried.
func (n *node) jobs() []*node {
	return keep(n.own("jobs"), func(job *node) bool { return !job.private.flag("retried") })
}

func unfinished(r record) bool {
	status := r["status"]
	return status == "created" || status == "pending" || status == "running"
}

// advance moves unfinished pipelines forward, step by step, until a time.
func (s *site) advance(until time.Time) {
	step := liveStep
	if s.seeding {
		step = pastStep
	}
	for {
		active := keep(s.root.all("pipelines"), func(n *node) bool { return unfinished(n.data) })
		if len(active) == 0 {
			s.tick = until
		}
		if until.Sub(s.tick) < step {
			break
		}
		s.tick = s.tick.Add(step)
		s.now = s.tick
		for _, pipeline := range slices.Backward(active) { // children before their parents
			pipeline.step()
		}
	}
	s.now = until
}

// step ends a pipeline's running jobs and starts those whose turn has come.
func (n *node) step() {
	jobs := n.jobs()
	for _, job := range where(jobs, "status", "running") {
		job.finishJob()
	}
	broken := func(job *node) bool { return job.text("status") == "failed" && !job.data.flag("allow_failure") }
	busy := func(job *node) bool { return unfinished(job.data) }
	for _, job := range where(jobs, "status", "created", "pending") {
		rank := job.private.number("rank")
		earlier := keep(jobs, func(other *node) bool { return other.private.number("rank") < rank })
		switch {
		case job.text("status") == "pending":
			job.startJob()
		case slices.ContainsFunc(earlier, busy):
		case slices.ContainsFunc(earlier, broken):
			job.data["status"] = "skipped"
		case job.private.text("when") == "manual":
			job.data["status"] = "manual"
		default:
			job.startJob()
		}
	}
	switch {
	case slices.ContainsFunc(jobs, busy):
		n.become("running")
	case slices.ContainsFunc(jobs, broken):
		n.become("failed")
	case len(where(jobs, "status", "canceled")) > 0:
		n.become("canceled")
	default:
		n.become("success")
		for _, request := range where(n.parent.openFrom(n.text("ref")), "merge_when_pipeline_succeeds", "true") {
			_, _ = merge(request, asRecord(request.private["merge"])) // a refusal leaves it open
		}
	}
}

// become sets the status of a pipeline or job, and its times.
func (n *node) become(status string) {
	if n.data["status"] == status {
		return
	}
	n.set(record{"status": status, "finished_at": nil, "started_at": cmp.Or(n.text("started_at"), n.now())})
	n.touch()
	if started, _ := time.Parse(time.RFC3339, n.text("started_at")); !unfinished(n.data) {
		n.set(record{"finished_at": n.now(), "duration": int(n.site.now.Sub(started).Seconds())})
	}
}

func (n *node) startJob() {
	if !n.hasRunner() {
		queued := n.data.number("queued_duration") + int(liveStep.Seconds())
		n.set(record{"status": "pending", "queued_duration": queued})
		return
	}
	n.become("running")
	if n.isBridge() && n.parent.text("source") != "parent_pipeline" {
		file := cmp.Or(n.private.text("trigger.include.local"), n.private.text("trigger.include"))
		n.private["downstream"] = n.project().run(n.commit(), n.text("ref"), "parent_pipeline", file).data["id"]
	}
}

func (n *node) finishJob() {
	switch child := n.downstream(); {
	case child != nil && unfinished(child.data):
	case child != nil:
		n.become(child.text("status"))
	case n.failure() != nil:
		n.become("failed")
		n.data["failure_reason"] = "script_failure"
	default:
		n.become("success")
	}
}
