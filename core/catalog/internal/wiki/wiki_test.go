package wiki_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

func TestUpdateKeepsFolderAndFormat(t *testing.T) {
	for change, want := range map[string]string{
		`"content":"x"`:                               `"title":"ops/my-servers","content":"x"`,
		`"content":"x","title":"my servers"`:          `"title":"ops/my-servers","content":"x"`,
		`"title":"hosts"`:                             `"title":"ops/hosts"`,
		`"title":"dev/hosts"`:                         `"title":"dev/hosts"`,
		`"edits":[{"old_text":"two","new_text":"2"}]`: `"title":"ops/my-servers","content":"one 2"`,
	} {
		g := coretest.NewGitLab(t)
		g.Options.Tier = new(action.Premium)
		for _, path := range []string{" /projects/7/wikis/ops%2Fmy-servers", " /groups/7/wikis/ops%2Fmy-servers"} {
			page := `{"slug":"ops/my-servers","title":"my servers","format":"asciidoc","content":"one two"}`
			g.On("GET"+path, 200, page).On("PUT"+path, 200, page)
		}
		g.Call("wiki.update", `{"project_id":7,"slug":"ops/my-servers",`+change+`}`)
		g.Call("group.wiki_edit", `{"group_id":7,"slug":"ops/my-servers",`+change+`}`)
		want = `{"format":"asciidoc",` + want + `}`
		g.Wrote(want, want)
	}
}

func TestTopLevelPageGetsATitleOnlyToRename(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.On("GET /projects/7/wikis/home", 200, `{"slug":"home","title":"home"}`)
	g.On("PUT /projects/7/wikis/home", 200, `{"slug":"start"}`)
	g.Call("wiki.update", `{"project_id":7,"slug":"home","title":"home","content":"x"}`)
	g.Call("wiki.update", `{"project_id":7,"slug":"home","title":"start"}`, "new slug")
	g.Wrote(`{"content":"x"}`, `{"title":"start"}`)
}

// app/models/wiki_page.rb writes the front matter that it is given, and then the content as it is.
func TestFrontMatterIsNeitherLostNorDoubled(t *testing.T) {
	const page = `{"slug":"a","title":"a","content":"---\ntitle: A\nowner: ana\n---\ntext",
		"front_matter":{"title":"A","owner":"ana"}}`
	const retitle = `{"project_id":7,"slug":"a","front_matter":{"title":"B"}`
	g := coretest.NewGitLab(t)
	g.On("GET /projects/7/wikis/a", 200, page).On("PUT /projects/7/wikis/a", 200, page)
	g.Fail("wiki.update", retitle+`,"edits":[{"old_text":"text","new_text":"more"}]}`, core.Invalid, "of its own")
	g.Call("wiki.update", retitle+`}`)
	g.Wrote(`{"front_matter":{"title":"B","owner":"ana"}}`)
}
