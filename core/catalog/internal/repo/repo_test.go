package repo_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const commits = "POST /projects/1/repository/commits"

// file serves stored bytes at one ref as lib/api/files.rb does: unchanged from
// /raw, with the metadata in headers, and converted to UTF-8 inside JSON.
func file(g *coretest.GitLab, project, path, ref, stored string) {
	route := " /projects/" + project + "/repository/files/" + path
	serve := func(body string) func(*core.Request) (*core.Response, error) {
		return func(r *core.Request) (*core.Response, error) {
			if r.Query.Get("ref") != ref {
				return coretest.Respond(404, `{"message":"404 Commit Not Found"}`), nil
			}
			return coretest.Respond(200, body, "x-gitlab-size", strconv.Itoa(len(stored)),
				"x-gitlab-last-commit-id", "last-"+path,
				"x-gitlab-blob-id", fmt.Sprintf("%x", crc32.ChecksumIEEE([]byte(stored)))), nil
		}
	}
	converted := action.Args{"encoding": "base64", "content": []byte(strings.ToValidUTF8(stored, "?"))}
	g.Handle("GET"+route, serve(string(action.Marshal(converted))))
	g.Handle("GET"+route+"/raw", serve(stored)).Handle("HEAD"+route, serve(""))
}

func encode(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func TestFileGet(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	file(g, "1", "a.txt", "HEAD", "one\r\ntwo\r\nthree")
	file(g, "1", "empty", "HEAD", "")
	file(g, "1", "logo.png", "HEAD", "\x89PNG\r\n\x1a\n\x00")
	file(g, "1", "app.bin", "HEAD", "\x7fELF\x00")
	file(g, "1", "big.psd", "HEAD", "version https://git-lfs.github.com/spec/v1\n")
	coretest.Fields(t, g.Call("repository.file_get", `{"file_path":"a.txt"}`), "content", "one\r\ntwo\r\nthree",
		"last_commit_id", "last-a.txt")
	coretest.Fields(t, g.Call("repository.file_get", `{"file_path":"a.txt","start_line":2,"end_line":2}`), "content",
		"two\r\n", "total_lines", "3")
	coretest.Has(t, g.Call("repository.file_get", `{"file_path":"empty"}`), `"content":""`, `"size":0`)
	coretest.Has(t, g.Call("repository.file_get", `{"file_path":"app.bin"}`), `"binary":true`, `"size":5`, `!"content"`)
	coretest.Has(t, g.Result("repository.file_get", `{"file_path":"big.psd"}`).Text, "file_raw")
	image := g.Result("repository.file_get", `{"file_path":"logo.png"}`).Image
	if image == nil || image.MIMEType != "image/png" {
		t.Errorf("image = %v", image)
	}
	g.On("GET /projects/1/repository/blobs/abc/raw", 200, "hi\n")
	coretest.Fields(t, g.Call("repository.blob", `{"sha":"abc"}`), "content", "hi\n", "sha", "abc", "size", "3")
	g.Handle("GET /projects/1/repository/blobs/abc/raw", func(*core.Request) (*core.Response, error) {
		return &core.Response{Status: 200, Body: io.NopCloser(iotest.ErrReader(errors.New("reset")))}, nil
	})
	g.Fail("repository.blob", `{"sha":"abc"}`, core.Unavailable)
}

func TestEditKeepsEveryOtherByte(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	file(g, "1", "a.cs", "main", "\xef\xbb\xbfone\r\ntwo\r\ncaf\xe9\r\nend")
	file(g, "1", "b.go", "main", strings.Repeat("filler\n", 1999)+"x := 1\n")
	g.On(commits, 201, `{"id":"c0ffee","title":"Fix","stats":{"additions":3}}`)
	result := g.Result("repository.file_edit", `{"branch":"fix","start_branch":"main","commit_message":"Fix","edits":[
		{"file_path":"a.cs","old_text":"one\ntwo","new_text":"1\n2"},
		{"file_path":"b.go","old_text":"x := 1","new_text":"x := 2"},
		{"file_path":"a.cs","old_text":"end","new_text":""}]}`)
	if writes := g.Writes(); len(writes) != 1 || len(result.Text) > 400 {
		t.Fatalf("%d writes, result %s", len(writes), result.Text)
	}
	coretest.Fields(t, g.Writes()[0].Body, "branch", "fix", "start_branch", "main", "actions.#", "2",
		"actions.0.action", "update", "actions.0.encoding", "base64", "actions.0.last_commit_id", "last-a.cs",
		"actions.0.content", encode("\xef\xbb\xbf1\r\n2\r\ncaf\xe9\r\n"), "actions.1.content",
		encode(strings.Repeat("filler\n", 1999)+"x := 2\n"))
	coretest.Fields(t, result.Value, "id", "c0ffee")
}

func TestEditChangesNothingUnlessAllFits(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	file(g, "1", "a", "main", "x\ny\nx\n")
	edit := func(branch, second string) string {
		return `{"branch":"` + branch + `","commit_message":"m",
			"edits":[{"file_path":"a","old_text":"y","new_text":"z"},` + second + `]}`
	}
	g.Fail("repository.file_edit", edit("main", `{"file_path":"a","old_text":"x","new_text":"w"}`), core.Invalid,
		"lines 1, 3")
	g.Fail("repository.file_edit", edit("main", `{"file_path":"a","old_text":"q","new_text":"w"}`), core.Invalid,
		"not found")
	g.Fail("repository.file_edit", edit("main", `{"file_path":"a","old_text":"z","new_text":"y"}`), core.Invalid,
		"change nothing")
	g.Fail("repository.file_edit", edit("main", `{"file_path":"a","old_text":"z"}`), core.Invalid, "new_text")
	g.Fail("repository.file_edit", edit("new", "null"), core.NotFound, "start_branch")
	for _, excluded := range []string{"repository.file_get", "repository.commit_create"} {
		g.Options.Exclude = []string{excluded}
		if _, err := g.Try("repository.file_edit", edit("main", "null")); err == nil {
			t.Errorf("it ran without %s", excluded)
		}
	}
	if writes := g.Writes(); len(writes) > 0 {
		t.Errorf("sent %s", writes[0].Body)
	}
}

func TestCommitInfersTheKindOfChange(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	g.On(commits, 201, `{"id":"c0ffee"}`).On("GET /projects/1/repository/files/down/raw", 502, "")
	file(g, "1", "README.md", "main", "old")
	commit := func(changes string) string {
		return `{"branch":"new","start_branch":"main","commit_message":"m","actions":[` + changes + `]}`
	}
	g.Fail("repository.commit_create", commit(`{"file_path":"down","content":"x"}`), core.Unavailable)
	g.Fail("repository.commit_create", commit(`{"file_path":"README.md"}`), core.Invalid)
	g.Fail("repository.commit_create", commit(`{"action":"update","file_path":"README.md"}`), core.Invalid, "file_edit")
	g.Fail("repository.commit_create", commit(`{"action":"delete","file_path":"README.md"}`), core.Unconfirmed)
	g.Call("repository.commit_create",
		commit(`{"file_path":"README.md","content":"x"},{"file_path":".keep","content":""},
		{"file_path":"b","previous_path":"a","content":""},{"file_path":"run.sh","execute_filemode":true}`))
	body := g.Writes()[0].Body
	coretest.Fields(t, body, "actions.0.action", "update", "actions.1.action", "create", "actions.2.action", "move",
		"actions.3.action", "chmod")
	if !body.Has("actions.1.content") || body.Has("actions.2.content") {
		t.Errorf("body = %s", body)
	}
}

func TestDryRunIsNotReportedAsIgnored(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	g.On(commits+"/abc/cherry_pick", 200, `{"dry_run":"success"}`)
	coretest.Has(t, g.Result("repository.commit_cherry_pick", `{"sha":"abc","branch":"main","dry_run":true}`).Text,
		"success", "!did not apply")
}

func TestWithheldDiffsAreMarked(t *testing.T) {
	const files = `[{"new_path":"a","diff":"@@ -1 +1 @@\n-a\n+b\n"},{"new_path":"b","diff":"","too_large":true},
		{"new_path":"c","diff":"","renamed_file":true},{"new_path":"d","diff":""}]`
	g := coretest.NewGitLab(t).InProject("1")
	g.On("GET /projects/1/repository/commits/abc/diff", 200, files)
	g.On("GET /projects/1/repository/compare", 200, `{"compare_timeout":true,"diffs":`+files+`}`)
	coretest.Fields(t, g.Call("repository.commit_diff", `{"sha":"abc"}`),
		"items.0.withheld", "", "items.1.withheld", "too large", "items.2.withheld", "", "items.3.withheld",
		"no reason given")
	coretest.Has(t, g.Result("repository.compare", `{"from":"a","to":"b"}`).Text, "too large", "(2)",
		"files may be missing")
}

func TestSubmodules(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	g.Fail("repository.list_submodules", `{}`, core.NotFound)
	g.On("GET /projects/1", 200, `{"path_with_namespace":"acme/web/shop"}`)
	g.On("GET /projects/1/repository/tree", 200,
		`[{"path":"libs/ui","type":"commit","id":"pinned"},{"path":"far","type":"commit","id":"f"}]`)
	coretest.Fields(t, g.Call("repository.list_submodules", `{}`), "items.#", "0")

	file(g, "1", ".gitmodules", "HEAD",
		"\ufeff[submodule \"ui\"]\r\n\tpath = libs/ui\r\n\tURL = ../../ui.git # ours\r\n"+
			"[core]\npath = no\n"+
			"[submodule \"ssh\"]\npath = \"a #b\"\nurl = git@GitLab.example.com:acme/a.git\n"+
			"[submodule \"web\"]\npath=web\nurl=https://ci:hunter2@gitlab.example.com/acme/w/\n"+
			"[submodule \"far\"]\npath = far\nurl = https://elsewhere.example.com/acme/ui.git\n")
	list := g.Call("repository.list_submodules", `{}`)
	coretest.Fields(t, list, "items.0.path", "libs/ui", "items.0.project", "acme/ui", "items.0.commit_sha", "pinned",
		"items.1.path", "a #b", "items.1.project", "acme/a", "items.2.project", "acme/w", "items.3.project", "")
	coretest.Has(t, list, "!hunter2")

	file(g, "acme%2Fui", "x.js", "pinned", "one\ntwo\n")
	coretest.Fields(t,
		g.Call("repository.read_submodule_file", `{"submodule_path":"libs/ui/","file_path":"x.js","start_line":2}`),
		"content", "two\n", "project", "acme/ui")
	g.Fail("repository.read_submodule_file", `{"submodule_path":"far","file_path":"x.js"}`, core.Invalid,
		"not on this GitLab")
	g.Fail("repository.read_submodule_file", `{"submodule_path":"nope","file_path":"x.js"}`, core.NotFound,
		"list_submodules")

	g.On("GET /projects/1/repository/tree", 200, `[]`, "x-next-page", "2")
	coretest.Has(t, g.Call("repository.list_submodules", `{}`), "commit is unknown")
	g.Fail("repository.read_submodule_file", `{"submodule_path":"libs/ui","file_path":"x.js"}`, core.Invalid,
		"commit is unknown")
}

func TestALeadingSlashNamesTheSameFile(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	file(g, "1", "a.txt", "main", "one two")
	g.On(commits, 201, `{"id":"c0ffee"}`)
	g.Call("repository.file_edit", `{"branch":"main","commit_message":"m","edits":[
		{"file_path":"a.txt","old_text":"one","new_text":"1"},{"file_path":"/a.txt","old_text":"two","new_text":"2"}]}`)
	coretest.Fields(t, g.Writes()[0].Body, "actions.#", "1", "actions.0.content", encode("1 2"))
	g.Call("repository.commit_create",
		`{"branch":"main","commit_message":"m","actions":[{"file_path":"/a.txt","content":"x"}]}`)
	coretest.Fields(t, g.Writes()[1].Body, "actions.0.action", "update", "actions.0.file_path", "a.txt")
	g.On("GET /projects/1/repository/tree", 200, `[]`)
	if g.Call("repository.tree", `{"path":"/"}`); g.Requests()[len(g.Requests())-1].Query.Has("path") {
		t.Error("the root was sent as a path")
	}
	g.Fail("repository.file_get", `{"file_path":"/"}`, core.Invalid, "file_path")
}
