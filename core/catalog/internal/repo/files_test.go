package repo_test

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

const (
	latin1 = "name=Stra\xdfe\nport=80\n"
	token  = "glpat-" + "aB3dE5gH7jK9mN1pQ_s-"
	onMain = `"branch":"main","commit_message":"m",`
)

// withFile has one file, f, on main.
func withFile(t *testing.T, stored string) *coretest.GitLab {
	g := coretest.NewGitLab(t).InProject("1")
	file(g, "1", "f", "main", stored)
	g.On(commits, 201, `{"id":"c0ffee"}`).On("PUT /projects/1/repository/files/f", 200, `{"file_path":"f"}`)
	return g
}

func edit(old, replacement, more string) string {
	edits := []action.Args{{"file_path": "f", "old_text": old, "new_text": replacement}}
	return `{` + onMain + more + `"edits":` + string(action.Marshal(edits)) + `}`
}

func whole(text, more string) string {
	return `{` + onMain + more + `"file_path":"f","content":` + string(action.Marshal(text)) + `}`
}

func committed(t *testing.T, g *coretest.GitLab, want string) {
	t.Helper()
	writes := g.Writes()
	coretest.Fields(t, writes[len(writes)-1].Body, "actions.0.content", encode(want))
}

func TestAFileThatIsNotUTF8KeepsItsBytes(t *testing.T) {
	g := withFile(t, latin1)
	g.Call("repository.file_get", `{"file_path":"f","ref":"main"}`, "not UTF-8", "charset")
	g.Call("repository.file_get", `{"file_path":"f","ref":"main","charset":"ISO-8859-1"}`, "Straße", "!not UTF-8")
	g.Fail("repository.file_get", `{"file_path":"f","charset":"klingon"}`, core.Invalid, "shift_jis")
	g.Fail("repository.file_edit", edit("port=80", "Größe=1", ""), core.Invalid, "charset")
	g.Fail("repository.file_edit", edit("port=80", "日本", `"charset":"latin1",`), core.Invalid, "cannot hold")
	g.Fail("repository.file_update", whole("name=Straße\n", ""), core.Unconfirmed, "not UTF-8", "charset")
	g.Fail("repository.file_update", whole("name=Stra\ufffde\n", `"charset":"latin1",`), core.Invalid, "U+FFFD")
	g.Wrote()

	g.Call("repository.file_edit", edit("port=80", "port=81", ""))
	committed(t, g, "name=Stra\xdfe\nport=81\n")
	g.Call("repository.file_edit", edit("Straße", "Größe", `"charset":"latin1",`))
	committed(t, g, "name=Gr\xf6\xdfe\nport=80\n")
	g.Call("repository.file_update", whole("ß\n", `"charset":"latin1",`))
	coretest.Fields(t, g.Writes()[2].Body, "content", encode("\xdf\n"), "encoding", "base64", "last_commit_id",
		"last-f")
}

func TestACharsetDoesNotSpoilAUTF8File(t *testing.T) {
	g := withFile(t, "é=1\n")
	g.Call("repository.file_edit", edit("1", "ß", `"charset":"latin1",`))
	committed(t, g, "é=ß\n")
}

func TestAnEditCarriesSecretsOverAndCannotProbeThem(t *testing.T) {
	g := withFile(t, "token="+token+" # old\u202e\nport=80\n")
	shown := g.Call("repository.file_get", `{"file_path":"f","ref":"main"}`, "!"+token).Str("content")
	line, _, _ := strings.Cut(shown, "\n")

	_, right := g.Try("repository.file_edit", edit(token[:8], "x", ""))
	_, wrong := g.Try("repository.file_edit", edit("glpat-zz", "x", ""))
	if right == nil || fmt.Sprint(right) != fmt.Sprint(wrong) {
		t.Errorf("a right guess gave %v, and a wrong one %v", right, wrong)
	}
	g.Fail("repository.file_edit", edit("token=glpat-", "token=", ""), core.Invalid, "placeholder")
	g.Fail("repository.file_edit", edit(line, strings.Replace(line, "glpat-", "", 1), ""), core.Unconfirmed, "[masked")
	g.Fail("repository.file_edit", edit("port=80", "key=[redacted]", ""), core.Unconfirmed, "[redacted]")
	g.Fail("repository.file_update", whole(shown, ""), core.Unconfirmed)
	g.Fail("repository.file_update", whole("key=[redacted]\nport=80\n", ""), core.Unconfirmed, "[redacted]")
	coretest.Fields(t, g.Call("repository.file_get", `{"file_path":"f","ref":"main","search":"glpat-aB"}`), "matches",
		"0")
	g.Wrote()

	g.Call("repository.file_edit", edit(line, "new_"+line, ""))
	committed(t, g, "new_token="+token+" # old\u202e\nport=80\n")
	g.Call("repository.file_edit", edit(line, "token=$TOKEN", ""))
	committed(t, g, "token=$TOKEN\nport=80\n")

	g.Options.SafeMode = true
	g.Call("repository.file_edit", edit("port=80", "port=81", ""), "port=81", "glpat-[masked", "!"+token)
}

// redacting stands for a port whose own token has no shape that is masked.
type redacting struct{ *coretest.REST }

func (redacting) Redact(text string) string {
	return strings.ReplaceAll(text, "0123abcd", "[redacted]")
}

func TestAnEditKeepsTheSessionsOwnToken(t *testing.T) {
	g := withFile(t, "key=0123abcd\nport=80\n")
	engine, err := core.NewEngine(catalog.Actions(), core.Options{})
	if err != nil {
		t.Fatal(err)
	}
	g.Session = engine.NewSession(core.Connection{URL: coretest.URL, REST: redacting{&g.REST}})
	g.Fail("repository.file_edit", edit("key=01", "x", ""), core.Invalid, "not found")
	g.Fail("repository.file_edit", edit("key=[redacted]", "id=[redacted]", ""), core.Unconfirmed, "[redacted]")
	g.Call("repository.file_edit", edit("key=[redacted]\nport=80", "key=[redacted]\nport=81", ""))
	committed(t, g, "key=0123abcd\nport=81\n")
}

func TestAnEmptyOldTextCreatesTheFile(t *testing.T) {
	g := withFile(t, "a\n")
	g.Fail("repository.file_edit", edit("", "b", ""), core.Invalid, "there is a text already")
	g.Fail("repository.file_edit", edit("a\n", "", ""), core.Unconfirmed, "clears all of")
	g.Call("repository.file_edit", `{`+onMain+`"edits":[{"file_path":"f","old_text":"a","new_text":"b"},
		{"file_path":"new","old_text":"","new_text":"é"},{"file_path":".keep","old_text":"","new_text":""}]}`)
	coretest.Fields(t, g.Writes()[0].Body, "actions.0.action", "update", "actions.1.action", "create",
		"actions.1.content", encode("é"), "actions.1.last_commit_id", "", "actions.2.action", "create")
}

func TestAWholeFileIsNotWrittenOverAVersionThatWasNotShown(t *testing.T) {
	g := withFile(t, "one\n")
	g.Session = g.NewSession()
	g.Call("repository.file_get", `{"file_path":"f","ref":"main"}`)
	file(g, "1", "f", "main", "one\nsomeone else's\n")
	g.Fail("repository.file_update", whole("1\n", ""), core.Unconfirmed, "Read it again")
	g.Call("repository.file_get", `{"file_path":"f","ref":"main"}`)
	g.Call("repository.file_update", whole("1\nsomeone else's\n", ""))
	file(g, "1", "f", "main", "1\nsomeone else's\n")
	g.Call("repository.file_update", whole("2\nsomeone else's\n", ""))
}

func TestAShownVersionIsKnownByTheProjectsPathAndNumber(t *testing.T) {
	for reading, writing := range map[string]string{"acme/shop": "1", "1": "acme/shop"} {
		g := coretest.NewGitLab(t)
		g.Session = g.NewSession()
		store := func(text string) {
			for _, name := range []string{"1", "acme%2Fshop"} {
				file(g, name, "f", "main", text)
				g.On("GET /projects/"+name, 200, `{"id":1,"path_with_namespace":"acme/shop"}`)
				g.On("PUT /projects/"+name+"/repository/files/f", 200, `{"file_path":"f"}`)
			}
		}
		read := `{"project_id":"` + reading + `","file_path":"f","ref":"main"}`
		write := whole("1\n", `"project_id":"`+writing+`",`)
		store("one\n")
		g.Call("repository.file_get", read)
		store("someone else's\n")
		g.Fail("repository.file_update", write, core.Unconfirmed, "Read it again")
		g.Call("repository.file_get", read)
		g.Call("repository.file_update", write)
		store("1\n")
		g.Call("repository.file_update", write)
	}
}

func TestEditsHaveLimits(t *testing.T) {
	many := func(count int) string {
		one := `{"file_path":"f","old_text":"a","new_text":"b"}`
		return `{` + onMain + `"edits":[` + strings.Repeat(one+",", count-1) + one + `]}`
	}
	g := withFile(t, strings.Repeat("a", 4<<20))
	g.Fail("repository.file_edit", many(1000), core.Invalid, "at most 200 edits")
	g.Fail("repository.file_edit", many(100), core.Invalid, "128 MiB")
	withFile(t, strings.Repeat("a", 11<<20)).Fail("repository.file_edit", many(1), core.Invalid, "10 MiB")
}

func TestRawGivesTheContentOfAnLFSFile(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	g.Handle("GET /projects/1/repository/files/f/raw", func(r *core.Request) (*core.Response, error) {
		if r.Query.Get("lfs") == "true" { // lib/api/files.rb defaults to the pointer.
			return coretest.Respond(200, "a,b\n"), nil
		}
		return coretest.Respond(200, "version https://git-lfs.github.com/spec/v1\n"), nil
	})
	coretest.Fields(t, g.Call("repository.file_raw", `{"file_path":"f"}`), "content", "a,b\n")
	g.Call("repository.file_raw", `{"file_path":"f","lfs":false}`, "git-lfs")
	g.Fail("repository.file_edit", edit("v1", "v2", ""), core.Invalid, "Git LFS")
}

func TestSearchAndFieldsWorkOnFilesAndArtifacts(t *testing.T) {
	const report = "{\n \"totals\": {\"lines\": 91.5},\n \"files\": [{\"name\": \"a\", \"n\": 1}]\n}\n"
	g := withFile(t, report)
	g.On("GET /projects/1/jobs/5/artifacts/r.json", 200,
		"\xff\xfe"+strings.Join(strings.Split(report, ""), "\x00")+"\x00")
	for id, key := range map[string]string{
		"repository.file_get":          `{"file_path":"f","ref":"main",`,
		"repository.file_raw":          `{"file_path":"f","ref":"main",`,
		"job.download_single_artifact": `{"job_id":5,"artifact_path":"r.json",`,
	} {
		coretest.Fields(t, g.Call(id, key+`"search":"TOTALS","context_lines":0}`),
			"matches", "1", "content", `2:  "totals": {"lines": 91.5},`)
		coretest.Fields(t, g.Call(id, key+`"fields":["totals.lines","files.name"]}`),
			"totals.lines", "91.5", "files.0.name", "a", "files.0.n", "")
		coretest.Fields(t, g.Call(id, key+`"fields":["content"]}`), "content", report)
		g.Fail(id, key+`"search":"`+strings.Repeat("a|", 50_000)+`"}`, core.Invalid, "at most 20")
	}
}

// endless repeats one line without holding more than that.
type endless struct{}

func (endless) Read(p []byte) (int, error) {
	const line = "a line of a large file\n"
	n := 0
	for len(p)-n >= len(line) {
		n += copy(p[n:], line)
	}
	return n + copy(p[n:], line[len(line)-(len(p)-n):]), nil
}

func TestFilesStream(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("1")
	g.Session = g.NewSession()
	size := int64(100)
	g.Handle("GET /projects/1/repository/files/f/raw", func(*core.Request) (*core.Response, error) {
		return &core.Response{Status: 200, Body: io.NopCloser(io.LimitReader(endless{}, size))}, nil
	})
	readFirstLine := func(int) {
		if _, err := g.Try("repository.file_get", `{"file_path":"f","end_line":1}`); err != nil {
			t.Error(err)
		}
	}
	readFirstLine(0)
	size = 23 << 20
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	workflow.Each(make([]int, 20), 20, readFirstLine)
	runtime.ReadMemStats(&after)
	allocated := after.TotalAlloc - before.TotalAlloc
	t.Logf("20 reads allocated %d KiB", allocated>>10)
	if allocated > 8<<20 {
		t.Error("that is over 8 MiB")
	}
}
