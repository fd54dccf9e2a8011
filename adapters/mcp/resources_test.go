package mcp_test

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/sandbox"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/resource"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
)

const (
	shop         = "gitlab://project/acme%2Fshop"
	pageInfo     = `result._meta.io\.github\.jmrplens/pageInfo`
	subscribable = `_meta.io\.github\.jmrplens/subscribable`
)

// inSandbox gives a world the demo's GitLab.
func (w world) inSandbox() world {
	clock := &coretest.Clock{}
	w.connection = &core.Connection{URL: sandbox.URL, REST: sandbox.New(clock), Clock: clock}
	return w
}

// resources returns the fixed resources and the templates by their URI.
func (c *wire) resources() map[string]action.JSON {
	listed := map[string]action.JSON{}
	for _, item := range append(c.request("resources/list", "{}").Items("result.resources"),
		c.request("resources/templates/list", "{}").Items("result.resourceTemplates")...) {
		listed[item.Str("uri")+item.Str("uriTemplate")] = item
	}
	return listed
}

func uriParams(uri string) action.JSON { return action.JSON("").With("uri", uri) }

func TestResourcesAreListedAsDocumented(t *testing.T) {
	document, err := os.ReadFile(specs.Path(t, "spec/resources-and-prompts.es.txt"))
	if err != nil {
		t.Fatal(err)
	}
	listed := world{}.start(t).dial(t, wire{}).resources()
	rows := regexp.MustCompile(`(?m)^(gitlab://\S+)\t(\w+)\t(.*)$`).FindAllStringSubmatch(string(document), -1)
	if len(rows) != 45 || len(listed) != 45 {
		t.Fatalf("%d are documented and %d listed", len(rows), len(listed))
	}
	for _, row := range rows {
		uri, item, mimeType := row[1], listed[row[1]], "application/json"
		if title, _, isGuide := strings.Cut(row[3], "\t"); isGuide {
			mimeType = "text/markdown"
			expect(t, item, "title", `"`+title+`"`)
		}
		expect(t, item, "name", `"`+row[2]+`"`, "mimeType", `"`+mimeType+`"`, "icons.#", "1",
			"annotations.audience|@reverse|0", `"assistant"`)
		underOneParent := strings.Count(uri, "{") == 2
		want := item.Has("uriTemplate") && row[2] != "commit" && row[2] != "tool_detail" &&
			(underOneParent || !strings.Contains(row[3], "hasta una página"))
		says := strings.HasSuffix(item.Str("description"),
			". Subscribable: subscriptions/listen (protocol 2026-07-28). Resources/subscribe on stateful sessions.")
		if item.Bool(subscribable) != want || says != want || item.Has("uriTemplate") != strings.Contains(uri, "{") {
			t.Errorf("%s: subscribable should be %v in %s", uri, want, item)
		}
	}
}

// demoResources has a line for each resource with GitLab's data: its URI, and
// a value that follows from the sandbox's seed.
const demoResources = `
gitlab://user/current [username,is_admin] ["alex",false]
gitlab://groups #.full_path ["acme","globex"]
gitlab://group/acme full_path "acme"
gitlab://group/acme/members #(username=="alex").access_level 50
gitlab://group/acme/projects #.name ["handbook","mobile","shop"]
gitlab://group/acme/label/priority%3A%3Ahigh color "#d9534f"
gitlab://group/acme/milestone/1 title "Mobile launch"
gitlab://snippet/1 file_name "reset.sh"
@ [description,default_branch] ["The Acme web shop","main"]
@/members #(access_level==20).username "dmitri"
@/labels #(name=="bug").[open_issues_count,open_merge_requests_count] [2,1]
@/milestones #.[title,state] [["v1.3","active"],["v1.1","closed"]]
@/branches #(default==true).[name,protected] ["main",true]
@/branch/feat%2Fdiscount-codes [name,merged] ["feat/discount-codes",false]
@/issues #.iid [6,5,4,2]
@/releases #.tag_name ["v1.2.0","v1.1.0","v1.0.0"]
@/release/v1.0.0 [description,author] ["The shop opens.","alex"]
@/tags #.name ["v1.2.0","v1.1.0","v1.0.0"]
@/tag/v1.0.0 message "First release"
@/commit/docs%2Fcontributing stats.additions 3
@/file/feat%2Fdiscount-codes/config/shop.yml content "currency: EUR\nsession_seconds: 1800\nfree_shipping_from: 5000\n"
@/wiki/ops%2Fservers [slug,format] ["ops/servers","markdown"]
@/label/bug description "Something is broken"
@/milestone/2 title "v1.3"
@/board/1 name "Development"
@/deployment/1 [ref,environment] ["v1.2.0","production"]
@/environment/1 tier "production"
@/job/9001 name "build"
@/feature_flag/discount_codes active false
@/deploy_key/1 title "Production server"
@/snippet/2 file_name "orders.sql"
@/issue/4 [author,assignees,labels] ["dmitri",["alex"],["bug","priority::high"]]
@/mr/8 [author,source_branch] ["ben","feat/discount-codes"]
@/mr/8/notes #(body%"No, I*").[author,resolved] ["ben",true]
@/mr/8/discussions #.notes.#.author [["ana","ben"],["ana"],["ben"]]
@/pipelines/latest [ref,status] ["main","success"]
@/pipeline/1001 ref "fix/quantity"
@/pipeline/1001/jobs #(name=="deploy").status "manual"`

func TestEveryResourceInTheSandbox(t *testing.T) {
	w := world{}.inSandbox().start(t)
	c := w.dial(t, wire{})
	unread, collections, watched := c.resources(), 0, 0
	for line := range strings.Lines(strings.TrimSpace(demoResources)) {
		uri, check, _ := strings.Cut(strings.Replace(strings.TrimSpace(line), "@", shop, 1), " ")
		parts := regexp.MustCompile(`^(.*?[^,]) (["\[\df].*)$`).FindStringSubmatch(check)
		response := c.request("resources/read", uriParams(uri))
		content := action.JSON(response.Str("result.contents.0.text"))
		expect(t, content+response.Get("error"), parts[1], parts[2])
		if content.IsArray() {
			collections++
			expect(t, response,
				pageInfo, `{"returned":`+content.Str("#")+`,"total":`+content.Str("#")+`,"complete":true}`)
		}
		if c.request("resources/subscribe", uriParams(uri)).Has("result") {
			watched++
			c.request("resources/unsubscribe", uriParams(uri))
		}
		found, _ := resource.Find(w.engine, uri)
		delete(unread, found.URI)
	}
	for uri, item := range unread {
		if strings.HasPrefix(uri, "gitlab://guides/") {
			expect(t, item, "size", strconv.Itoa(len(c.read(uri))))
			delete(unread, uri)
		}
	}
	if len(unread) != 2 || collections != 13 || watched != 26 {
		t.Errorf("%d collections, %d subscriptions, and not read: %v", collections, watched, unread)
	}
}

func TestEveryResourceOfAnEmptyProject(t *testing.T) {
	c := world{}.inSandbox().start(t).dial(t, wire{})
	for template := range c.resources() {
		below, ok := strings.CutPrefix(template, "gitlab://project/{project_id}/")
		if !ok {
			continue
		}
		uri := "gitlab://project/acme%2Fhandbook/" + regexp.MustCompile(`\{.*?\}`).ReplaceAllString(below, "9")
		switch content := c.read(uri); {
		case below == "members" || below == "labels": // inherited from the group
			if len(content.Items("")) == 0 {
				t.Errorf("%s is %s", uri, content)
			}
		case strings.Contains(below, "/"):
			expect(t, content, "code", "-32602", "data.uri", `"`+uri+`"`)
		case content != "[]":
			t.Errorf("%s is %s", uri, content)
		}
	}
}

func TestListingResourcesAsksGitLabNothing(t *testing.T) {
	w := world{}.start(t)
	if listed := w.dial(t, wire{}).resources(); len(listed) != 45 || len(w.gitlab.requests) > 0 {
		t.Errorf("%d resources after %v", len(listed), w.gitlab.requests)
	}
}

func TestTheMinimalSurfaceKeepsOnlyTheManifest(t *testing.T) {
	w := world{options: mcp.Options{Minimal: true}}.start(t)
	c := w.dial(t, wire{})
	if listed := c.resources(); len(listed) != 2 {
		t.Errorf("listed %v", listed)
	}
	expect(t, c.greeting, "capabilities.resources", "{}", "capabilities.completions", "{}")
	expect(t, c.read("gitlab://tools"), "surface", `"dynamic"`, "subscriptions", "")
	expect(t, c.read("gitlab://guides/code-review"), "message", "~CAPABILITY_SURFACE")
	expect(t, c.read(shop), "code", "-32602")
	expect(t, c.request("resources/subscribe", uriParams(shop)), "error.code", "-32601")
}

func TestPolicyHoldsThroughResourcesAndSubscriptions(t *testing.T) {
	c := world{
		policy: core.Options{
			Exclude:           []string{"gitlab_wiki", "gitlab_issue_get"},
			AllowedNamespaces: []string{"acme/shop"},
		},
	}.inSandbox().start(t).dial(t, wire{})
	listed, manifest := c.resources(), c.read("gitlab://tools").Items("subscriptions.subscribable_uri_templates")
	for _, template := range []string{
		"project/{project_id}/wiki/{slug}", "project/{project_id}/issue/{issue_iid}", "groups", "snippet/{snippet_id}",
	} {
		if template = "gitlab://" + template; listed[template] != "" ||
			slices.Contains(manifest, action.Marshal(template)) {
			t.Errorf("%s is offered", template)
		}
	}
	if len(listed) != 41 || len(manifest) != 23 {
		t.Errorf("%d are listed and %d subscribable", len(listed), len(manifest))
	}
	for uri, reason := range map[string]string{
		shop + "/wiki/home": "not found", shop + "/issue/4": "not found",
		"gitlab://snippet/1": "Options.AllowedNamespaces", "gitlab://group/acme": "outside",
		"gitlab://project/acme%2Fmobile": "outside", "gitlab://project/102/mr/1": "outside",
		"gitlab://project/acme%2Fshop%2F..%2Fmobile": "not the path",
	} {
		for _, method := range []string{"resources/read", "resources/subscribe"} {
			expect(t, c.request(method, uriParams(uri)), "error.code", "-32602", "error.message", "~"+reason)
		}
	}
	expect(t, c.read("gitlab://project/101/mr/8"), "iid", "8")
}

func TestResultsNameOrEmbedTheirResource(t *testing.T) {
	for _, embed := range []bool{false, true} {
		c := world{
			policy:  core.Options{ResourceURI: resource.URI},
			options: mcp.Options{EmbedResources: embed},
		}.inSandbox().start(t).dial(t, wire{})
		call := func(id string, params action.JSON) action.JSON {
			return c.call(address(mcp.Dynamic, id, params.With("project_id", "acme/shop")))
		}
		const uri = shop + "/branch/feat%2Fdiscount-codes"
		result := call("branch.get", `{"branch_name":"feat/discount-codes"}`)
		expect(t, result, "structuredContent.resource_uri", `"`+uri+`"`, text, "~"+uri)
		if embedded := action.JSON(result.Str("content.1.resource.text")); (embedded == c.read(uri)) != embed {
			t.Errorf("with embedding %v: %s", embed, result)
		}
		expect(t, call("repository.file_get", `{"file_path":"data/products.csv"}`),
			"structuredContent.resource_uri", `"`+shop+`/file/HEAD/data/products.csv"`, "content.#", "1")
		expect(t, call("pipeline.latest", `{"ref":"ci/security-scan"}`), "structuredContent.resource_uri", "",
			"isError", "")
		expect(t, call("issue.list", `{}`), "structuredContent.resource_uri", "", "content.#", "1")
	}
}

func TestOnlyMadeUpResourcesAreMarkedAsDemo(t *testing.T) {
	const mark = `result._meta.io\.github\.gitlab-mcp-go/demo`
	demo := world{}.inDemo(t).dial(t, wire{})
	expect(t, demo.request("resources/read", uriParams("gitlab://groups")), mark, "true",
		`result._meta.io\.github\.jmrplens/pageInfo.complete`, "true")
	expect(t, demo.request("resources/read", uriParams("gitlab://guides/code-review")), mark, "",
		"result.contents.#", "1")
	live := world{connection: newIssue().connection()}.start(t).dial(t, wire{})
	expect(t, live.request("resources/read", uriParams(watched)), mark, "", "result.contents.#", "1")
}
