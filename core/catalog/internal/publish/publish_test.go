package publish_test

import (
	"io"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const (
	links   = "POST /projects/1/releases/v1/assets/links"
	upload  = "PUT /projects/1/packages/generic/app/1.0/"
	version = `"package_name":"app","package_version":"1.0"`
)

func TestLinksSaysHowFarItGot(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	g.Handle(links, func(r *core.Request) (*core.Response, error) {
		if r.Body.Str("name") == "down" {
			return coretest.Respond(500, ""), nil
		}
		return coretest.Respond(201, string(r.Body.With("id", 1))), nil
	})
	batch := func(second string) string {
		return `{"tag_name":"v1","links":[{"name":"a","url":"https://example.com/a"},` +
			second + `,{"name":"c","url":"https://example.com/c"}]}`
	}
	g.Fail("release.link_create_batch", batch(`{"name":"b"}`), core.Invalid, "url")
	g.Fail("release.link_create_batch", batch(`{"name":"down","url":"https://example.com/b"}`),
		core.OutcomeUnknown, `Stopped at "down". Done: ["a"]. Not tried: ["c"].`)
	if writes := len(g.Writes()); writes != 2 {
		t.Errorf("%d writes", writes)
	}
	created := g.Call("release.link_create_batch", batch(`{"name":"b","url":"https://example.com/b"}`))
	coretest.Fields(t, created, "items.#", "3", "items.2.name", "c")
}

func TestPublishAndLink(t *testing.T) {
	const args = `{` + version + `,"file_name":"my app.zip","content_base64":"aGk=","tag_name":"v1"}`
	const address = coretest.URL + "/api/v4/projects/1/packages/generic/app/1.0/my%20app.zip"
	g := coretest.NewGitLab(t).InProject("1")
	g.On(upload+"my%20app.zip", 200, `{"id":5,"file_name":"my app.zip"}`)
	if g.Fail("package.publish_and_link", args, core.NotFound, "Nothing was uploaded"); len(g.Writes()) > 0 {
		t.Error("it uploaded for a release that is not there")
	}
	g.On("GET /projects/1/releases/v1", 200, `{}`).On(links, 400, `{"message":"Name has already been taken"}`)
	g.Fail("package.publish_and_link", args, core.Invalid, "already been taken", "was uploaded", address)
	g.On(links, 201, `{"id":6}`)
	coretest.Fields(t, g.Call("package.publish_and_link", args), "id", "5", "link.id", "6")
	coretest.Fields(t, g.Writes()[3].Body, "url", address, "name", "my app.zip", "link_type", "package")
}

func TestPublishDirectory(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	g.Files.Content = map[string]string{"dist/a.zip": "A", "dist/b.zip": "B", "dist/c.txt": "C"}
	g.On(upload+"a.zip", 200, `{"id":1,"file_name":"a.zip"}`).On(upload+"b.zip", 403, `{"message":"403 Forbidden"}`)
	const args = `{` + version + `,"directory_path":"dist"`
	g.Fail("package.publish_directory", args+`}`, core.Forbidden, `Done: ["a.zip"]. Not tried: ["c.txt"].`)
	if sent, _ := io.ReadAll(g.Writes()[1].Upload.Content); string(sent) != "B" {
		t.Errorf("sent %q", sent)
	}
	matching := g.Call("package.publish_directory", args+`,"include_pattern":"a.*"}`)
	coretest.Fields(t, matching, "items.#", "1", "items.0.file_name", "a.zip")
	g.Fail("package.publish_directory", args+`,"include_pattern":"*.exe"}`, core.Invalid, "None of the 3 files")
	g.Fail("package.publish_directory", args+`,"include_pattern":"["}`, core.Invalid, "pattern")

	g.Options.SafeMode = true
	before := len(g.Writes())
	coretest.Fields(t, g.Call("package.publish_directory", args+`}`), "status", "blocked")
	if len(g.Writes()) != before {
		t.Error("safe mode uploaded")
	}
}
