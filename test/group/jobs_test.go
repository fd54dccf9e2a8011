package group_test

import (
	"context"
	"fmt"
	"maps"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/groupjobs"
)

func median(values []float64) float64 {
	slices.Sort(values)
	return rounded((values[(len(values)-1)/2] + values[len(values)/2]) / 2)
}

func rounded(value float64) float64 { return math.Round(value*100) / 100 }

func TestTheGroupIsListedAndHasItsSize(t *testing.T) {
	d := newDemo(t)
	d.same("groups", columns(d.call("group.list", `{}`).Items("items"), "full_path"), []string{"acme", "globex"})
	got := line(len(d.projects()), len(d.list("/groups/globex/projects", "include_subgroups=true")),
		len(d.list("/groups/globex/projects")), len(d.issues()), len(d.list("/groups/globex/merge_requests")))
	if want := "60 62 14 800 240"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	diagnosis := d.call("pipeline.list", `{"project_id":"globex/api","status":"failed","per_page":1}`)
	diagnosis = d.call("pipeline.diagnose", `{"project_id":"globex/api","pipeline_id":`+diagnosis.Get("items.0.id")+`}`)
	if !strings.Contains(string(diagnosis), "timed out") {
		t.Error(diagnosis)
	}
}

func TestQuestionsAboutIssuesAndMergeRequests(t *testing.T) {
	d := newDemo(t)
	bugs := map[string]int{}
	for _, issue := range d.issues() {
		if issue.State != "opened" || !slices.Contains(issue.Labels, "bug") {
			continue
		}
		for _, assignee := range issue.Assignees {
			bugs[assignee.Username]++
		}
		if len(issue.Assignees) == 0 {
			bugs["(none)"]++
		}
	}
	var want []string
	for name, count := range bugs {
		want = append(want, line(name, count))
	}
	d.same("bugs", columns(d.do(groupjobs.BugsByAssignee).Items("items"), `assignees\.username`, "count"), want)

	var hours []float64
	for _, request := range d.list("/groups/globex/merge_requests") {
		if request.State == "merged" {
			hours = append(hours, request.Merged.Sub(request.Created).Hours())
		}
	}
	coretest.Fields(t, d.do(groupjobs.TimeToMerge),
		"items.0.count", line(len(hours)), "items.0.median", line(median(hours)), "scan.unit", "hours")
}

func TestQuestionsAboutJobs(t *testing.T) {
	d := newDemo(t)
	seconds, failures := map[string][]float64{}, map[string]float64{}
	for _, project := range d.projects() {
		for _, job := range d.list(in(project, "/jobs")) {
			if seconds[job.Name] = append(seconds[job.Name], job.Duration); job.Status == "failed" {
				failures[job.Name]++
			}
		}
	}
	var medians, shares []string
	for name := range maps.Keys(seconds) {
		medians = append(medians, line(name, median(seconds[name])))
		shares = append(shares, line(name, failures[name], rounded(failures[name]/float64(len(seconds[name])))))
	}
	slowest, flakiest := d.do(groupjobs.SlowestJobs), d.do(groupjobs.FlakiestJobs)
	d.same("medians", columns(slowest.Items("items"), "name", "median"), medians)
	d.same("shares", columns(flakiest.Items("items"), "name", "matching", "share"), shares)
	coretest.Fields(t, slowest, "items.0.name", "browser", "scan.scanned", "4000")
	coretest.Fields(t, flakiest, "items.0.name", "integration")
}

func TestQuestionsAboutProjects(t *testing.T) {
	d := newDemo(t)
	var unprotected, expiring, old, newer, withoutImage []string
	for _, project := range d.projects() {
		if len(d.list(in(project, "/protected_branches"))) == 0 {
			unprotected = append(unprotected, project)
		}
		for _, token := range d.list(in(project, "/access_tokens")) {
			if token.Expires < today.AddDate(0, 0, 30).Format(time.DateOnly) {
				expiring = append(expiring, line(project, token.Name, token.Expires))
			}
		}
		switch file := d.get(in(project, "/repository/files/Dockerfile/raw?ref=main")); {
		case file.Code == http.StatusNotFound:
			withoutImage = append(withoutImage, project)
		case strings.HasPrefix(file.Body.String(), "FROM node:16\n"):
			old = append(old, project)
		default:
			newer = append(newer, project)
		}
	}
	d.same("unprotected", columns(d.do(groupjobs.Unprotected).Items("empty"), ""), unprotected)
	tokens := d.do(groupjobs.ExpiringTokens)
	d.same("expiring", columns(tokens.Items("items"), "target", "name", "expires_at"), expiring)
	coretest.Fields(t, tokens, "items.0.created_at", "") // The rows have the action's view.
	images := d.do(groupjobs.OldImage)
	d.same("old image", columns(images.Items("items"), "target"), old)
	d.same("newer image", columns(images.Items("no_match"), ""), newer)
	d.same("no image", columns(images.Items("not_found"), ""), withoutImage)
}

func TestChangesToIssuesTouchExactlyThoseThatWereMeant(t *testing.T) {
	d := newDemo(t)
	var want, got []string
	moved, closed := 0, 0
	for _, issue := range d.issues() {
		if issue.State == "opened" && issue.Updated.Before(today.AddDate(0, 0, -90).Truncate(24*time.Hour)) {
			issue.State, issue.Labels = "closed", append(issue.Labels, "stale")
			closed++
		}
		if issue.State == "opened" && issue.Milestone.Title == "Sprint 41" {
			issue.Milestone.Title = "Sprint 42"
			moved++
		}
		want = append(want, line(issue.References.Full, issue.State, issue.Labels, issue.Milestone.Title))
	}
	coretest.Fields(t, d.do(groupjobs.CloseStale), "each.done", line(closed))
	coretest.Fields(t, d.do(groupjobs.MoveMilestone), "each.done", line(moved))
	for _, issue := range d.issues() {
		got = append(got, line(issue.References.Full, issue.State, issue.Labels, issue.Milestone.Title))
	}
	if d.same("issues", got, want); closed < 40 || moved < 10 {
		t.Errorf("only %d were closed and %d moved", closed, moved)
	}
}

func TestRotatingAVariable(t *testing.T) {
	d := newDemo(t)
	variables := func() (lines []string) {
		for _, project := range append(d.projects(), "globex/legacy", "globex-partners/sdk") {
			for _, variable := range d.list(in(project, "/variables")) {
				lines = append(lines, line(project, variable.Key, variable.Value))
			}
		}
		return lines
	}
	want := variables()
	for i := range want {
		if !strings.HasPrefix(want[i], "globex/legacy") && !strings.HasPrefix(want[i], "globex-partners") {
			want[i] = strings.Replace(want[i], "sample-old-value", "sample-new-value", 1)
		}
	}
	job := groupjobs.RotateVariable
	if preview := string(d.call(job.Action, job.Params)); strings.Contains(preview, "sample-") ||
		!strings.Contains(preview, "Add value to next_call") {
		t.Errorf("the preview shows a secret, or does not ask for it: %s", preview)
	}
	if done := d.do(job); done.Int("each.done") < 10 {
		t.Error(done)
	}
	d.same("variables", variables(), want)
}

func TestCriticalVulnerabilities(t *testing.T) {
	gitlab := coretest.NewGitLab(t)
	gitlab.GraphQL.DoFunc = func(_ context.Context, operation *core.Operation) (*core.Response, error) {
		if operation.Variables.Str("groupPath") != "globex" {
			t.Errorf("asked for %s", operation.Variables)
		}
		return coretest.Respond(200, string(groupjobs.VulnerabilityPage(action.Marshal(operation.Variables)))), nil
	}
	gitlab.Options.Tier = new(action.Ultimate)
	d := &demo{T: t, session: gitlab.NewSession()}
	var want []string
	for _, v := range groupjobs.Vulnerabilities() {
		if v.Severity == "CRITICAL" && (v.State == "DETECTED" || v.State == "CONFIRMED") {
			want = append(want, line(fmt.Sprint("CVE-2099-", v.ID), v.Project))
		}
	}
	byGitLab := d.do(groupjobs.CriticalVulnerabilities)
	byScan := d.call("vulnerability.list",
		`{"group_path":"globex","scan":{"where":["severity = critical","state != resolved","state != dismissed"]}}`)
	for _, result := range []action.JSON{byGitLab, byScan} {
		d.same("critical", columns(result.Items("items"), "primaryIdentifier.name", "project.fullPath"), want)
	}
	coretest.Fields(t, byScan, "scan.scanned", "600")
}

func TestAShortFileOfEveryProjectComesWhole(t *testing.T) {
	d := newDemo(t)
	var want []string
	for _, project := range d.projects() {
		if file := d.get(in(project, "/repository/files/Dockerfile/raw?ref=main")); file.Code == http.StatusOK {
			want = append(want, project+" "+file.Body.String())
		}
	}
	files := d.call("repository.file_get", `{"file_path":"Dockerfile","each":{"projects_in":"globex"}}`)
	d.same("files", columns(files.Items("items"), "target", "content"), want)
}

func TestIssuesForEachProject(t *testing.T) {
	d := newDemo(t)
	counts := map[string]int{}
	for _, issue := range d.issues() {
		project, _, _ := strings.Cut(issue.References.Full, "#")
		counts[project]++
	}
	var want []string
	for project, count := range counts {
		want = append(want, line(project, count))
	}
	result := d.call("issue.list_group", `{"group_id":"globex","group_by":"project"}`)
	d.same("counts", columns(result.Items("items"), "project", "count"), want)
}
