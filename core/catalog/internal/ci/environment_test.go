package ci_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// lib/api/environments.rb takes only IDs, and its list has a filter for the exact name.
func TestAnEnvironmentByName(t *testing.T) {
	g := newGitLab(t)
	g.Confirm = true
	byQuery(g, "GET /projects/1/environments", "name", map[string]string{
		"review/fix": `[{"id":6}]`, "2027": `[{"id":6}]`,
	})
	g.On("GET /projects/1/environments/6", 200, `{"id":6}`).On("POST /projects/1/environments/6/stop", 200, `{"id":6}`)
	for _, args := range []string{`{"environment_id":6}`, `{"environment_id":"review/fix"}`, `{"environment":"2027"}`} {
		coretest.Fields(t, g.Call("environment.get", args), "id", "6")
		coretest.Fields(t, g.Call("environment.stop", args), "id", "6")
	}
	g.Fail("environment.stop", `{"environment":"review"}`, core.NotFound, `named "review"`)
	g.Fail("environment.stop", `{"environment":"2027","environment_id":7}`, core.Invalid, "ID 6")
	g.Fail("environment.get", `{}`, core.Invalid)
}

// GitLab's defaults and refusals are those of app/finders/deployments_finder.rb,
// lib/api/ci/pipeline_schedules.rb and app/finders/ci/runner_jobs_finder.rb.
func TestHistoriesBeginWithTheNewest(t *testing.T) {
	const deployments = "environment.deployment_list"
	for _, c := range []struct {
		id, args string
		query    []string
	}{
		{deployments, `{}`, []string{"sort=desc", "!order_by"}},
		{deployments, `{"sort":"asc"}`, []string{"sort=asc"}},
		{deployments, `{"updated_after":"2026-01-01"}`, []string{"order_by=updated_at", "!status"}},
		{deployments, `{"finished_after":"2026-01-01"}`, []string{"order_by=finished_at", "status=success"}},
		{"pipeline.schedule_list_triggered_pipelines", `{"schedule_id":3}`, []string{"sort=desc"}},
		{"runner.jobs", `{"runner_id":3}`, []string{"order_by=id"}},
	} {
		g := newGitLab(t)
		if c.id == "runner.jobs" {
			g.InProject("")
		}
		var query string
		paths := []string{"projects/1/deployments", "projects/1/pipeline_schedules/3/pipelines", "runners/3/jobs"}
		for _, path := range paths {
			g.Handle("GET /"+path, func(r *core.Request) (*core.Response, error) {
				query = r.Query.Encode()
				return coretest.Respond(200, "[]"), nil
			})
		}
		g.Call(c.id, c.args)
		coretest.Has(t, query, c.query...)
	}
}
