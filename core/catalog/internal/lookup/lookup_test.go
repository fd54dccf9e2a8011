package lookup_test

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

func remote(url string) string { return string(action.Marshal(action.Args{"remote_url": url})) }

func TestRemotes(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.URL = "https://git.example.com:8443/gitlab"
	g.On("GET /projects/acme%2Fweb%2Fshop", 200, `{"id":7,"path_with_namespace":"acme/web/shop"}`)
	g.On("GET /projects/gitlab%2Fshop", 200, `{"id":9}`)
	for url, want := range map[string]int{
		"git@git.example.com:acme/web/shop.git":                            7,
		"GIT.example.com:/acme/web/shop":                                   7,
		"ssh://git@git.example.com:2222/acme/web/shop.git/":                7,
		"git@ssh.git.example.com:acme/web/shop.wiki.git":                   7,
		"https://ana:secret@git.example.com:8443/gitlab/acme/web/shop.git": 7,
		"https://git.example.com/gitlab/acme/web/shop/-/tree/main?x=1":     7,
		"origin\tgit@git.example.com:acme/web/shop.git (fetch)\r\n":        7,
		`"acme/web/shop"`:                     7,
		"git@git.example.com:gitlab/shop.git": 9,
	} {
		if got := g.Call("discover_project.resolve", remote(url)); got.Int("id") != want {
			t.Errorf("%q: %s", url, got)
		}
	}
	for _, url := range []string{
		"https://ana:secret@other.example.com/acme/web/shop.git", "git@other.example.com:acme/web/shop.git",
		"https://ana:secret%@git.example.com/acme/shop", "https://git.example.com/gitlab/acme", "origin",
	} {
		_, err := g.Try("discover_project.resolve", remote(url))
		if core.ErrorCode(err) != core.Invalid || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: %v", url, err)
		}
	}
}

func TestStatusAnswersWithWhatItCanRead(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.Options.AllowedNamespaces = []string{"acme"}
	g.Call("server.status", "", "ana", "partial", "version could not be read", g.URL, "free")
	g.On("GET /metadata", 200, `{"version":"18.9.0"}`)
	g.Call("server.health_check", "", "18.9.0", "ok")
	g.On("GET /user", 403, `{}`)
	g.Call("server.status", "", "18.9.0", "user could not be read")
	g.On("GET /user", 401, `{}`).On("GET /metadata", 401, `{}`)
	g.Fail("server.status", "", core.Unauthenticated, "gitlab.example.com")
}

func TestInbox(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.Handle("GET /merge_requests", func(r *core.Request) (*core.Response, error) {
		person := r.Query.Get("reviewer_id") + r.Query.Get("not[author_id]")
		title := r.Query.Get("state") + " " + r.Query.Get("scope") + " " + person
		return coretest.Respond(200, `[{"title":"`+title+`","description":"long"}]`), nil
	})
	g.On("GET /issues", 200, `[{"title":"Bug"}]`, "x-total", "31", "x-page", "1", "x-next-page", "2")
	got := g.Call("user.inbox", "", "todos could not be read", "call issue.list_all")
	for path, want := range map[string]string{
		"review_requests.0.title":         "opened all 1",
		"authored_merge_requests.0.title": "opened created_by_me ",
		"assigned_merge_requests.0.title": "opened assigned_to_me 1",
		"totals.assigned_issues":          "31",
		"totals.review_requests":          "1",
		"totals.todos":                    "",
		"review_requests.0.description":   "",
	} {
		if got.Str(path) != want {
			t.Errorf("%s is not %q in %s", path, want, got)
		}
	}
}

func TestCodeSearch(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.On("GET /search", 400, `{"error":"scope does not have a valid value"}`)
	g.On("GET /projects/7/search", 200, `[{"path":"a.go","data":"parse()"}]`)
	g.Fail("search.code", `{"query":"parse"}`, core.Invalid, "Pass project_id")
	g.Call("search.code", `{"query":"parse","project_id":7}`, "a.go")
	g.Call("search.issues", `{"query":"parse","project_id":7,"search_fields":"title"}`)
	if sent := g.Requests(); sent[len(sent)-1].Query.Encode() != "fields%5B%5D=title&scope=issues&search=parse" {
		t.Error(sent[len(sent)-1].Query)
	}
}

// lib/api/helpers/snippets_helpers.rb sends the first blob as a snippet's content.
func TestTheFirstFileOfASnippetIsNotTakenForAll(t *testing.T) {
	for _, c := range []struct{ id, args, path string }{
		{"snippet.content", `{"snippet_id":3}`, "GET /snippets/3"},
		{"snippet.project_content", `{"project_id":7,"snippet_id":3}`, "GET /projects/7/snippets/3"},
	} {
		g := coretest.NewGitLab(t)
		g.On(c.path+"/raw", 200, "Buy milk", "Content-Type", "text/plain")
		g.On(c.path, 200, `{"files":[{"path":"a"},{"path":"b"}]}`)
		g.Call(c.id, c.args, "Buy milk", "first of 2 files")
		g.On(c.path, 200, `{"files":[{"path":"a"}]}`)
		g.Call(c.id, c.args, "Buy milk", "!first of")
		g.On(c.path, 403, `{"error":"insufficient_granular_scope"}`)
		g.Call(c.id, c.args, "Buy milk")
	}
}
