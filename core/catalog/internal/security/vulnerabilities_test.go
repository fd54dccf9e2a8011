package security_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// The answers have the shape of the fields that ee/app/graphql/ee/types/group_type.rb gives the schema.

func TestAGroupsVulnerabilitiesAreScannedAcrossPages(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.GraphQL.DoFunc = func(_ context.Context, operation *core.Operation) (*core.Response, error) {
		coretest.Fields(t, operation.Variables, "groupPath", "acme", "severity.0", "CRITICAL")
		project, more := "acme/shop", true
		if operation.Variables.Str("after") == "abc" {
			project, more = "acme/web", false
		}
		return coretest.Respond(200, fmt.Sprintf(`{"data":{"group":{"vulnerabilities":{
			"nodes":[{"id":%[1]q,"project":{"fullPath":%[1]q}}],
			"pageInfo":{"hasNextPage":%[2]t,"endCursor":"abc"}}}}}`, project, more)), nil
	}
	const params = `"group_id":"acme","severity":"critical"`
	first := g.Call("vulnerability.list", "{"+params+"}", "acme/shop")
	coretest.Fields(t, first, "pagination.next_cursor", "abc")
	g.Call("vulnerability.list", "{"+params+`,"scan":{"group_by":["project.fullPath"]}}`, "acme/shop", "acme/web")
}

func TestCountsSayThatClosedOnesAreAmongThem(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.GraphQL.On("GroupVulnerabilityCounts", `{"data":{"group":{"vulnerabilitySeveritiesCount":{"critical":3}}}}`)
	got := g.Call("vulnerability.severity_count", `{"group_path":"acme"}`, "dismissed and resolved")
	coretest.Fields(t, got, "critical", "3")
	g.Call("vulnerability.severity_count", `{"group_path":"acme","state":"detected"}`, "!dismissed and resolved")
}

func TestAGroupThatCannotBeSeenIsNotAnEmptyReport(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.GraphQL.On("GroupVulnerabilities", `{"data":{"group":{"vulnerabilities":null}}}`)
	g.Fail("vulnerability.list", `{"group_path":"acme"}`, core.NotFound, "cannot see its vulnerabilities")
}

func TestAGroupOutsideTheAllowedNamespacesIsRefused(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.Options.AllowedNamespaces = []string{"acme"}
	g.Fail("vulnerability.list", `{"group_path":"other"}`, core.Withheld, "outside")
}
