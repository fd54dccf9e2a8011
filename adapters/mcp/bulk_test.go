package mcp_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

func TestScanAndEachAreOfferedAndWorkOnEverySurface(t *testing.T) {
	for _, surface := range surfaces {
		w := samplesOn(surface).start(t)
		c := w.dial(t, wire{})
		expect(t, c.greeting, "instructions", "~scan", "instructions", "~each")

		tool, list := address(surface, "issue.list", `{"project_id":1}`)
		if surface == mcp.Split {
			tool = read
		}
		expect(t, byName(c.tools())[tool],
			"inputSchema.properties.scan.type", `"object"`, "inputSchema.properties.each.type", `"object"`)
		expect(t, c.call(tool, list.With("scan", action.JSON(`{"group_by":["state"]}`))),
			"structuredContent.items", `[{"state":"opened","count":1}]`, "structuredContent.scan.complete", "true")

		tool, create := address(surface, "issue.create", `{"project_id":1}`)
		create = create.With("each", action.JSON(`{"title":["A","B"]}`))
		expect(t, c.call(tool, create), "isError", "true", text, "~confirm")
		expect(t, c.call(tool, create.With("confirm", true)), "isError", "")
		if got := w.gitlab.writes(); len(got) != 2 {
			t.Errorf("%s sent %v", surface, got)
		}
	}
	individual := byName(samplesOn(mcp.Individual).start(t).dial(t, wire{}).tools())
	expect(t, individual["gitlab_issue_get"], "inputSchema.properties.scan", "")
}

func TestAnUnusedScanOrEachDoesNotHideTheOneThatIsMeant(t *testing.T) {
	c := samplesOn(mcp.Dynamic).start(t).dial(t, wire{})
	const meant, other action.JSON = `{"group_by":["state"]}`, `{"group_by":["title"]}`
	scanning := func(beside, inside action.JSON) action.JSON {
		return c.call(execute, `{"action":"issue.list","scan":`+beside+`,"params":{"project_id":1,"scan":`+inside+`}}`)
	}
	for _, unused := range []action.JSON{`{}`, `{"where":[],"stats":"","top":0}`, meant} {
		expect(t, scanning(unused, meant), "structuredContent.items.0.count", "1")
		expect(t, scanning(meant, unused), "structuredContent.items.0.count", "1")
	}
	expect(t, scanning(meant, other), "isError", "true", text, "~given twice")
}
