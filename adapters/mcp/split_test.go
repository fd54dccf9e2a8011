package mcp_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

const (
	find = "gitlab_find_action"
	read = "gitlab_read_action"
)

func TestSplitKeepsReadsApartFromWrites(t *testing.T) {
	w := samplesOn(mcp.Split).start(t)
	c := w.dial(t, wire{})
	expect(t, action.Marshal(c.tools()),
		"#.name", `["gitlab_find_action","gitlab_read_action","gitlab_execute_action"]`,
		"#.annotations.readOnlyHint", "[true,true,false]")
	for id, tool := range map[string]string{"issue.get": read, "issue.create": execute} {
		expect(t, c.call(find, `{"query":`+action.Marshal(id)+`}`),
			"structuredContent.results.0.tool", "~"+tool, text, "~"+tool)
		expect(t, c.read("gitlab://tools/"+id), "call.tool", "~"+tool)
	}
	for _, tool := range []string{read, execute} {
		expect(t, c.call(tool, `{"action":"issue.get","params":`+issueOne+`}`), "structuredContent.iid", "1")
	}
	expect(t, c.call(read, `{"action":"issue.delete","confirm":true,"params":`+issueOne+`}`),
		"isError", "true", text, "~Call the tool "+execute)
	if got := w.gitlab.writes(); got != nil {
		t.Errorf("sent %v", got)
	}
}

// withDownload has an action that can save a file, and returns the disk that it saves to.
func withDownload(surface mcp.Surface, policy core.Options) (world, *coretest.Files) {
	download := action.Action{
		ID: "job.fetch", Tool: "gitlab_job_fetch", Summary: "Download artifacts", Download: true,
		Route: "GET /projects/{project_id}/jobs/{job_id}/artifacts",
	}
	files := &coretest.Files{}
	return world{
		actions:    []action.Action{download},
		policy:     policy,
		options:    mcp.Options{Surface: surface},
		connection: &core.Connection{URL: "https://gitlab.example.com", REST: &gitlab{}, Files: files},
	}, files
}

const saving action.JSON = `{"project_id":1,"job_id":1,"output_path":"a.zip"}`

func TestOnlyAToolThatIsNotMarkedReadOnlySavesAFile(t *testing.T) {
	for _, surface := range surfaces {
		for _, policy := range []core.Options{{}, {ReadOnly: true}} {
			w, _ := withDownload(surface, policy)
			c := w.start(t).dial(t, wire{})
			tool, arguments := address(surface, "job.fetch", saving)
			readOnly := byName(c.tools())[tool].Bool("annotations.readOnlyHint")
			result := c.call(tool, arguments)
			if readOnly != policy.ReadOnly || result.Bool("isError") != readOnly {
				t.Errorf("%s, marked read-only: %t, gave %s", surface, readOnly, result)
			}
		}
		w, _ := withDownload(surface, core.Options{})
		w.connection.Files = nil // as over HTTP
		expect(t, action.Marshal(w.start(t).dial(t, wire{}).tools()), "#(annotations.readOnlyHint==false)", "")
	}

	w, files := withDownload(mcp.Split, core.Options{})
	c := w.start(t).dial(t, wire{})
	expect(t, c.call(read, `{"action":"job.fetch","params":`+saving+`}`), "isError", "true", text, "~"+execute)
	if _, _, err := files.Open("a.zip"); err == nil {
		t.Error("the read tool saved a file")
	}
}

func TestTheReadToolRefusesEveryWriteOfTheCatalog(t *testing.T) {
	port := &walk.GitLab{}
	w := world{connection: new(port.Connection()), options: mcp.Options{Surface: mcp.Split}}.start(t)
	c := w.dial(t, wire{capabilities: `{"elicitation":{}}`, answer: fillIn})
	refused := 0
	for _, entry := range w.engine.Entries() {
		if entry.Kind != action.Read {
			_, arguments := address(mcp.Split, entry.ID, action.Marshal(walk.Required(entry)))
			expect(t, c.call(read, arguments.With("confirm", true)), text, "~Call the tool "+execute)
			refused++
		}
	}
	if sent := port.Sent(); refused < 500 || len(sent) > 0 {
		t.Errorf("%d calls sent %d requests", refused, len(sent))
	}
}
