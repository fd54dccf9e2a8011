package complete_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/complete"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

func newSession(t *testing.T, options core.Options, gitlab *coretest.REST) *core.Session {
	engine, err := core.NewEngine(catalog.Actions(), options)
	if err != nil {
		t.Fatal(err)
	}
	return engine.NewSession(core.Connection{URL: "https://gitlab.example.com", REST: gitlab})
}

func numbered(field string, from, count int) string {
	var items []string
	for i := range count {
		items = append(items, fmt.Sprintf(`{%q:%d}`, field, from+i))
	}
	return "[" + strings.Join(items, ",") + "]"
}

func TestSuggestions(t *testing.T) {
	const in = "GET /projects/7/"
	for _, c := range []struct {
		name, typed string
		options     core.Options
		want, query string
	}{
		{name: "project_id", typed: "acme%2Fs", want: "{[acme/shop old/acme/site] 2 false}",
			query: "membership=true&order_by=last_activity_at&per_page=100&search=acme%2Fs" +
				"&search_namespaces=true&simple=true"},
		{name: "project_id", typed: "SI", want: "{[old/acme/site] 1 false}"},
		{name: "username", typed: "@Ana Lopez", want: "{[alopez] 41 true}",
			query: "active=true&per_page=100&search=Ana+Lopez"},
		{name: "username", typed: "z", want: "{[alopez] 0 true}", query: "active=true&per_page=100"},
		{name: "from", typed: "v1", want: "{[v1 v1.2 fix-v1] 3 false}", query: "per_page=100&search=v1"},
		{name: "issue_iid", want: "{[100 101 102 103 104 105 106 107 108 109] 30 true}",
			query: "order_by=updated_at&per_page=100"},
		{name: "issue_iid", typed: "#12", want: "{[12 120 121 122 123 124 125 126 127 128] 11 true}"},
		{name: "issue_iid", typed: "29", want: "{[] 0 false}"},
		{name: "sha", typed: "ABC1", want: "{[abc123] 1 false}"},
		{name: "job_id", typed: "9007199254740993", want: "{[9007199254740993] 1 false}"},
		{name: "milestone", want: "{[] 0 false}", query: "include_ancestors=true&per_page=100&state=active"},
		{name: "days", typed: "1", want: "{[] 0 false}"},
		{name: "branch", typed: strings.Repeat("v", 257), want: "{[] 0 false}"},
		{name: "from", typed: "v1", options: core.Options{Exclude: []string{"tag.list"}},
			want: "{[v1 fix-v1] 2 false}"},
		{name: "issue_iid", typed: "12", options: core.Options{Exclude: []string{"issue.list"}}, want: "{[] 0 false}"},
		{name: "branch", options: core.Options{AllowedNamespaces: []string{"acme"}}, want: "{[] 0 false}"},
		{name: "label", want: "{[https://[masked, see Options.RevealSecrets]@example.com] 1 false}"},
	} {
		gitlab := new(coretest.REST).
			On("GET /projects", 200, `[{"path_with_namespace":"old/acme/site"},{"path_with_namespace":"acme/shop"}]`).
			On("GET /projects/7", 200, `{"path_with_namespace":"old/acme/site"}`).
			On("GET /users", 200, `[{"username":"alopez"}]`, "X-Total", "41", "X-Next-Page", "2").
			On(in+"repository/branches", 200, `[{"name":"fix-v1"},{"name":"v1"}]`).
			On(in+"repository/tags", 200, `[{"name":"v1.2"},{"name":"v1"}]`).
			On(in+"issues", 200, numbered("iid", 100, 30)).On(in+"issues/12", 200, `{"iid":12}`).
			On(in+"repository/commits", 200, `[{"id":"ffabc1"}]`).
			On(in+"repository/commits/abc1", 200, `{"id":"abc123"}`).
			On(in+"jobs", 200, `[{"id":9007199254740993}]`).On(in+"milestones", 500, `{}`).
			On(in+"labels", 200, `[{"name":"https://ana:secret@example.com"}]`)
		session := newSession(t, c.options, gitlab)
		got := complete.Argument(t.Context(), session, c.name, c.typed, map[string]string{"project_id": "7"})
		if fmt.Sprint(got) != c.want {
			t.Errorf("%s %.20q: got %v, want %s", c.name, c.typed, got, c.want)
		}
		if requests := gitlab.Requests(); c.query != "" && requests[len(requests)-1].Query.Encode() != c.query {
			t.Errorf("%s %q: asked %s", c.name, c.typed, requests[len(requests)-1].Query.Encode())
		}
	}
}

func TestWhatLiesInAProjectNeedsOne(t *testing.T) {
	gitlab := new(coretest.REST).On("GET /projects/acme%2Fshop/pipelines", 200, `[{"id":5}]`)
	plain := newSession(t, core.Options{}, gitlab)
	got := complete.Variable(t.Context(), plain, "pipeline_id", "", map[string]string{"project_id": " "})
	if got.Values != nil || gitlab.Requests() != nil {
		t.Errorf("without a project: %v after %v", got, gitlab.Requests())
	}
	inCheckout := core.Connection{REST: gitlab, Checkout: coretest.Checkout{Project: "acme/shop"}}
	for source, session := range map[string]*core.Session{
		"a default project": newSession(t, core.Options{DefaultProject: "acme/shop"}, gitlab),
		"a checkout":        plain.Engine().NewSession(inCheckout),
	} {
		if got := complete.Variable(t.Context(), session, "pipeline_id", "", nil); got.Total != 1 {
			t.Errorf("with %s: %v", source, got)
		}
	}
}

func TestAllowedNamespacesOfferWhatLiesInside(t *testing.T) {
	gitlab := new(coretest.REST).
		On("GET /groups/acme", 200, `{"full_path":"acme"}`).
		On("GET /groups/acme/projects", 200,
			`[{"path_with_namespace":"acme/shop"},{"path_with_namespace":"other/shared"}]`).
		On("GET /groups/acme/descendant_groups", 200, `[{"full_path":"acme/web"}]`).
		On("GET /groups/acme/members/all", 200, `[{"username":"ana"}]`).
		On("GET /projects/tools%2Fci", 200, `{"path_with_namespace":"tools/ci"}`).
		On("GET /projects/tools%2Fci/members/all", 200, `[{"username":"ana"},{"username":"ben"}]`)
	session := newSession(t, core.Options{AllowedNamespaces: []string{"acme", "tools/ci"}}, gitlab)
	for _, c := range []struct{ name, typed, want string }{
		{"project_id", "", "[acme/shop tools/ci]"},
		{"project_id", "acme/s", "[acme/shop]"},
		{"group_id", "", "[acme acme/web]"},
		{"username", "", "[ana ben]"},
	} {
		if got := fmt.Sprint(complete.Argument(t.Context(), session, c.name, c.typed, nil).Values); got != c.want {
			t.Errorf("%s %q: got %s, want %s", c.name, c.typed, got, c.want)
		}
	}
}
