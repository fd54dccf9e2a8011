package ci_test

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// withoutPipelines has the branch fix, whose configuration is not a file of the
// project. By lib/api/lint.rb and lib/gitlab/ci/lint.rb a static check then has no
// content, and a simulation looks where lib/gitlab/ci/project_config.rb says.
func withoutPipelines(g *coretest.GitLab, project, simulated string) *coretest.GitLab {
	g.On("GET /projects/1", 200, project).On("GET /projects/1/repository/commits/fix", 200, `{"id":"head"}`)
	g.On("GET /projects/1/pipelines/latest", 403, forbidden).On("GET /projects/1/pipelines", 200, "[]")
	g.On("GET /projects/1/merge_requests/8", 200, `{"source_branch":"fix","head_pipeline":null}`)
	g.Handle("GET /projects/1/ci/lint", func(r *core.Request) (*core.Response, error) {
		if r.Query.Get("dry_run") != "true" || cmp.Or(r.Query.Get("dry_run_ref"), r.Query.Get("ref")) != "fix" {
			return coretest.Respond(200, `{"valid":false,"errors":["Please provide content of .gitlab-ci.yml"]}`), nil
		}
		return coretest.Respond(200, simulated), nil
	})
	return g
}

func TestDiagnoseWithoutAPipeline(t *testing.T) {
	const noJobs = `{"valid":false,"errors":["No stages / jobs for this pipeline."]}`
	for _, version := range []string{"16.9.0", "19.7.0"} {
		g := withoutPipelines(running(t, version), `{"ci_config_path":"shop.yml@acme/ci"}`, noJobs)
		for _, args := range []string{`{"ref":"fix"}`, `{"merge_request_iid":8}`} {
			g.Call("pipeline.diagnose", args, "No pipeline has run", "No stages", "another project: shop.yml@acme/ci")
		}
	}
	g := withoutPipelines(newGitLab(t), `{"auto_devops_enabled":true}`, `{"valid":true,"errors":[]}`)
	g.Call("pipeline.diagnose", `{"ref":"fix"}`, "Auto DevOps", "pipeline.create", "!config_errors")
	g.Fail("pipeline.diagnose", `{"project_id":"9","ref":"fix"}`, core.NotFound)
	g.Fail("pipeline.diagnose", `{"merge_request_iid":8,"ref":"fix"}`, core.Invalid)
}

// lib/gitlab/ci/pipeline/chain/validate/abilities.rb refuses the user among the errors.
func TestARefusedSimulationIsNoFaultOfTheConfiguration(t *testing.T) {
	g := withoutPipelines(newGitLab(t), "{}", `{"errors":["Insufficient permissions to create a new pipeline"]}`)
	coretest.Has(t, g.Call("pipeline.diagnose", `{"ref":"fix"}`), "right to run one", "!config_errors")
}

func TestLintFindsAConfigurationThatIsElsewhere(t *testing.T) {
	g := withoutPipelines(newGitLab(t), "{}", `{"valid":true,"errors":[]}`)
	coretest.Fields(t, g.Call("template.lint_project", `{"content_ref":"fix"}`, "simulated"), "valid", "true")
}

// The includes are as lib/gitlab/ci/config/external/file/project.rb describes
// them, and lib/gitlab/ci/lint.rb has none where it could not load them all.
func TestLintShowsNothingFromOutsideTheAllowedNamespaces(t *testing.T) {
	from := func(project string) string {
		return fmt.Sprintf(`[{"type":"template"},{"type":"file","blob":"%s/%s/-/blob/abc/a.yml"}]`,
			coretest.URL, project)
	}
	for includes, want := range map[string]string{
		from("acme/ci"):  "hush",
		from("other/ci"): "!hush",
		`[{"type":"remote","location":"http://gitlab.example.com/other/ci/-/raw/main/a.yml"}]`: "!hush",
		"null": "!hush",
	} {
		g := newGitLab(t)
		g.Options.AllowedNamespaces = []string{"acme"}
		g.On("GET /projects/1", 200, `{"id":1,"path_with_namespace":"acme/shop"}`)
		g.On("GET /projects/acme%2Fci", 200, `{"id":2,"path_with_namespace":"acme/ci"}`)
		answer := `{"valid":false,"errors":["jobs:hush is wrong"],"merged_yaml":"hush: {}","jobs":[{"name":"hush"}],
			"includes":` + includes + "}"
		g.On("POST /projects/1/ci/lint", 200, answer).On("GET /projects/1/ci/lint", 200, answer)
		g.Call("template.lint", `{"content":"include: a.yml","fields":["*"]}`, want, "valid")
		g.Call("template.lint_project", `{"fields":["*"]}`, want, "valid")
	}
}

// lib/api/entities/project.rb shows auto_devops_enabled from Maintainer up.
func TestAutoDevOpsIsNotRuledOutForARoleThatCannotSeeIt(t *testing.T) {
	const valid = `{"valid":true,"errors":[]}`
	g := withoutPipelines(newGitLab(t), `{"id":1}`, valid)
	coretest.Has(t, g.Call("pipeline.diagnose", `{"ref":"fix"}`).Str("config_source"), "Auto DevOps if that is on")
	g = withoutPipelines(newGitLab(t), `{"id":1,"auto_devops_enabled":false}`, valid)
	coretest.Has(t, g.Call("pipeline.diagnose", `{"ref":"fix"}`).Str("config_source"), "!Auto DevOps")
}
