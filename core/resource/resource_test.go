package resource

import (
	"maps"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

func newSession(t *testing.T, options core.Options, gitlab *coretest.REST) *core.Session {
	engine, err := core.NewEngine(catalog.Actions(), options)
	if err != nil {
		t.Fatal(err)
	}
	return engine.NewSession(core.Connection{URL: "https://gitlab.example.com", REST: gitlab})
}

func mustRead(t *testing.T, gitlab *coretest.REST, uri string) Content {
	t.Helper()
	content, err := Read(t.Context(), newSession(t, core.Options{}, gitlab), "gitlab://project/7"+uri)
	if err != nil {
		t.Fatalf("%s: %v", uri, err)
	}
	return content
}

func TestVariablesAreDecodedExactlyOnce(t *testing.T) {
	const in = "gitlab://project/7/"
	for uri, want := range map[string]string{
		"gitlab://project/acme%2fshop":      "/projects/acme%2Fshop?",
		"GitLab://project/7/\r\n":           "/projects/7?",
		in + "branch/feature%2Flogin":       "/projects/7/repository/branches/feature%2Flogin?",
		in + "branch/fix-%41":               "/projects/7/repository/branches/fix-A?",
		in + "branch/fix-%2541":             "/projects/7/repository/branches/fix-%2541?",
		in + "tag/v1.0.0%2Bbuild":           "/projects/7/repository/tags/v1.0.0%2Bbuild?",
		in + "tag/v1.0.0+build":             "/projects/7/repository/tags/v1.0.0%2Bbuild?",
		in + "label/priority%3A%3Ahigh":     "/projects/7/labels/priority%3A%3Ahigh?",
		in + "label/a,b":                    "/projects/7/labels/a%2Cb?",
		in + "branch/100%":                  "/projects/7/repository/branches/100%25?",
		in + "file/f%2Fx/src/a%20b.txt":     "/projects/7/repository/files/src%2Fa%20b.txt/raw?ref=f%2Fx",
		in + "file/f/x/a%2520b.txt":         "/projects/7/repository/files/x%2Fa%2520b.txt/raw?ref=f",
		in + "file/main/c#/[id]?.md":        "/projects/7/repository/files/c%23%2F%5Bid%5D%3F.md/raw?ref=main",
		in + "file/main/src%2Fa.go":         "/projects/7/repository/files/src%2Fa.go/raw?ref=main",
		in + "branch/año":                   "/projects/7/repository/branches/a%C3%B1o?",
		in + "%69ssues":                     "/projects/7/issues?per_page=100&state=opened",
		in + "milestones":                   "/projects/7/milestones?include_ancestors=false&per_page=100",
		"gitlab://group/acme/projects":      "/groups/acme/projects?include_subgroups=true&per_page=100",
		in + "labels":                       "/projects/7/labels?per_page=100&with_counts=true",
		in + "issues":                       "/projects/7/issues?per_page=100&state=opened",
		in + "members":                      "/projects/7/members/all?per_page=100",
		in + "branch/feature/login":         "not_found",
		in + "branch/%00":                   "not_found",
		in + "branch/%FF":                   "not_found",
		in + "file/main":                    "not_found",
		in + "file/main/a//b":               "not_found",
		in + "file/main/%2E%2E/x":           "invalid",
		in + "pipeline/latest":              "invalid",
		in + strings.Repeat("a", 1<<20):     "not_found",
		"gitlab://project//issues":          "not_found",
		"gitlab://project/acme/shop":        "not_found",
		"gitlab://project/acme%252Fshop":    "not_found",
		"https://gitlab.example.com/groups": "not_found",
	} {
		gitlab := &coretest.REST{}
		_, err := Read(t.Context(), newSession(t, core.Options{IgnoreScopes: true}, gitlab), uri)
		got := string(core.ErrorCode(err))
		for _, request := range gitlab.Requests() {
			if strings.HasPrefix(request.Path, "/projects") || strings.HasPrefix(request.Path, "/groups") {
				got = request.Path + "?" + request.Query.Encode()
			}
		}
		if got != want {
			t.Errorf("%.80q gives %s, want %s", uri, got, want)
		}
	}
}

func TestURIsAreEncodedAsUTF8(t *testing.T) {
	args := action.Args{"project_id": "acme/shop", "ref": "año/1", "file_path": "c#/日 x?.md"}
	const want = "gitlab://project/acme%2Fshop/file/a%C3%B1o%2F1/c%23/%E6%97%A5%20x%3F.md"
	if got := URI(fileAction, args); got != want {
		t.Errorf("got %s", got)
	}
}

// FuzzURI checks that any text survives the way into a URI and out again, and
// that whatever matches has a canonical spelling with the same meaning.
func FuzzURI(f *testing.F) {
	for _, seed := range []string{
		"a/b", "%41", "100%", "a b+c,d", "ñ?#", " ", "a//b", "{ref}",
		"gitlab://project/a%2Fb/file/x/y%2Fz/%zz", "gitlab://groups/", "gitlab://project/1/file/x/%2F",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if row, args := match(text); row != nil && len(text) < maxURIBytes/3 {
			if again, same := match(row.expand(args)); again != row || !maps.Equal(args, same) {
				t.Errorf("%q is %v, and its canonical form %v", text, args, same)
			}
		}
		if text == "" || len(text) > 1000 || !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
			return
		}
		for i := range table {
			want := action.Args{}
			for _, variable := range table[i].template().Varnames() {
				want[parameterOf(variable)] = text
			}
			if want.Has("file_path") {
				want["file_path"] = "src/" + strings.ReplaceAll(text, "/", "x/x")
			}
			if row, got := match(table[i].expand(want)); row != &table[i] || !maps.Equal(got, want) {
				t.Errorf("%q in %s comes back as %v", text, table[i].uri, got)
			}
		}
	})
}

func TestPageInfo(t *testing.T) {
	const nextLink = `<https://gitlab.example.com/x?page_token=b>; rel="next"`
	for want, headers := range map[string][]string{
		`{"returned":2,"total":137,"complete":false}`: {"X-Total", "137", "X-Next-Page", "2"},
		`{"returned":2,"total":2,"complete":true}`:    {"X-Total", "2", "X-Next-Page", ""},
		`{"returned":2,"complete":false}`:             {"Link", nextLink},
		`{"returned":2,"complete":true}`:              nil,
	} {
		gitlab := new(coretest.REST).
			On("GET /projects/7/repository/branches", 200, `[{"name":"a"},{"name":"b"}]`, headers...)
		if got := action.Marshal(mustRead(t, gitlab, "/branches").Page); string(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestFiles(t *testing.T) {
	const route = " /projects/7/repository/files/src%2Fa"
	mebibyte := strings.Repeat("\x01<\n\"", 1<<18)
	for _, c := range []struct {
		name, data      string
		head, downloads int
		want            string
	}{
		{"text", "\ufeffñ\r\nb", 200, 1, `"truncated":false,"content":"ñ\r\nb"}`},
		{"empty", "", 200, 1, `"truncated":false,"content":""}`},
		{"binary", "a\x00b", 200, 1, `"truncated":false,"binary":true,"content":""}`},
		{"image", "GIF89a", 200, 1, `"truncated":false,"binary":true,"content":""}`},
		{"at the limit", mebibyte, 200, 1, `"truncated":false,"content":` + string(action.Marshal(mebibyte)) + "}"},
		{"past it", mebibyte + "x", 200, 0, `"truncated":true}`},
		{"past it, without HEAD", mebibyte + "x", 405, 1, `"truncated":true}`},
	} {
		size, downloads := strconv.Itoa(len(c.data)), 0
		gitlab := new(coretest.REST).On("HEAD"+route, c.head, "", "X-Gitlab-Size", size, "X-Gitlab-Blob-Id", "b1",
			"X-Gitlab-Ref", "main").
			Handle("GET"+route+"/raw", func(*core.Request) (*core.Response, error) {
				downloads++
				return coretest.Respond(200, c.data, "X-Gitlab-Size", size, "X-Gitlab-Blob-Id", "b1"), nil
			})
		want := `{"file_name":"a","file_path":"src/a","size":` + size + `,"ref":"main","blob_id":"b1",` + c.want
		if got := mustRead(t, gitlab, "/file/main/src/a").Text; got != want || downloads != c.downloads {
			t.Errorf("%s: %d downloads of\n%.200s, want\n%.200s", c.name, downloads, got, want)
		}
	}
}

func TestTheLatestPipelineFallsBack(t *testing.T) {
	gitlab := new(coretest.REST).
		On("GET /projects/7/pipelines/latest", 403, `{}`).
		On("GET /projects/7", 200, `{"default_branch":"trunk"}`).
		On("GET /projects/7/pipelines", 200, `[{"id":5,"sha":"old","ref":"trunk"}]`).
		On("GET /projects/7/repository/commits/trunk", 200, `{"id":"new"}`)
	got := action.JSON(mustRead(t, gitlab, "/pipelines/latest").Text)
	if got.Get("[id,sha,head_sha]") != `[5,"old","new"]` || !got.Has("fallback_note") {
		t.Errorf("got %s", got)
	}
}

func TestSecretsAreMaskedAndNumbersExact(t *testing.T) {
	gitlab := new(coretest.REST).On("GET /projects/7", 200, `{"id":9007199254740993,"name":"a\u202eb",
		"web_url":"https://ana:secret@example.com/a","runners_token":"secret","description":null}`)
	const want = `{"id":9007199254740993,"name":"a⟦U+202E⟧b",` +
		`"web_url":"https://[masked, see Options.RevealSecrets]@example.com/a","description":null}`
	if got := mustRead(t, gitlab, "").Text; got != want {
		t.Errorf("got %s", got)
	}
}

func TestAnAnswerOfAnotherKindIsAnError(t *testing.T) {
	gitlab := new(coretest.REST).On("GET /projects/7/issues", 200, `{"ok":true}`)
	_, err := Read(t.Context(), newSession(t, core.Options{}, gitlab), "gitlab://project/7/issues")
	if core.ErrorCode(err) != core.Unavailable {
		t.Errorf("got %v", err)
	}
}

func TestGuidesNameRealActionsAndNeedNoGitLab(t *testing.T) {
	gitlab := &coretest.REST{}
	session, guides := newSession(t, core.Options{}, gitlab), 0
	for _, listed := range List(session) {
		if listed.MIMEType != markdownType {
			continue
		}
		guides++
		content, err := Read(t.Context(), session, listed.URI)
		ids := regexp.MustCompile("`([a-z_]+\\.[a-z_]+)`").FindAllStringSubmatch(content.Text, -1)
		if err != nil || len(content.Text) != listed.Size || len(ids) < 5 {
			t.Errorf("%s: %d bytes of %d, %d actions, %v", listed.URI, len(content.Text), listed.Size, len(ids), err)
		}
		for _, id := range ids {
			if entry, ok := session.Engine().Entry(id[1]); !ok || entry.ID != id[1] {
				t.Errorf("%s names %s, which is no action", listed.URI, id[1])
			}
		}
	}
	if guides != 5 || gitlab.Requests() != nil {
		t.Errorf("%d guides after %v", guides, gitlab.Requests())
	}
}
