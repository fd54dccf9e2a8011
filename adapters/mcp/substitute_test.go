package mcp_test

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

func TestSubstitutionsRewriteListedProseAndNothingElse(t *testing.T) {
	substitutions, err := mcp.ParseSubstitutions("i=ii,Broken=Mended,Every=" + strings.Repeat("x", 256) +
		",xx=xxxxxxxx,Create=" + strings.Repeat("y", 256) + ",yy=yyyyyyyy")
	if err != nil {
		t.Fatal(err)
	}
	var log bytes.Buffer
	actions := samples()
	actions[0].Params = []action.Param{{Name: "description", Type: action.Array, Local: true, Doc: "it",
		Items: &action.Param{
			Type: action.Object, Fields: []action.Param{
				{Name: "title", Type: action.String, Doc: "it", Enum: []string{"it"}, Default: "it"},
			},
		}}}
	options := mcp.Options{
		Surface:       mcp.Individual,
		Substitutions: substitutions,
		Logger:        slog.New(slog.NewTextHandler(&log, nil)),
	}
	c := world{actions: actions, options: options}.start(t).dial(t, wire{})
	for range 2 {
		tools := byName(c.tools())
		expect(t, tools["gitlab_issue_list"], "title", `"Issue: liist"`, "description", `"Liist iissues"`,
			"inputSchema.required", `["project_id"]`,
			"inputSchema.properties.description",
			`{"type":"array","description":"iit","items":{"type":"object","properties":{"title":{"type":"string",`+
				`"description":"iit","enum":["it"],"default":"it"}}}}`)
		expect(t, tools["gitlab_issue_create"], "description", `"Create an issue: title first"`)
		expect(t, c.request("resources/list", "{}").Get(`result.resources.#(uri=="gitlab://tools")`),
			"title", `"Tool maniifest"`, "name", `"tool_manifest"`, "description", "~Every tool and action")
		expect(t, c.request("resources/templates/list", "{}").Get(`result.resourceTemplates.#(name=="tool_detail")`),
			"title", `"Tool detaiil"`, "uriTemplate", `"gitlab://tools/{id}"`)
	}
	expect(t, c.call("gitlab_issue_get", issueOne), text, "~Broken")
	if strings.Count(log.String(), "level=WARN") != 2 || strings.Count(log.String(), "too long") != 1 {
		t.Errorf("want one announcement and one warning:\n%s", &log)
	}
}
