package core_test

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// addresses follow GitLab's config/routes: project.rb, group.rb, issues.rb,
// merge_requests.rb, pipelines.rb and repository.rb. Each line has a path and
// the call that shows it. P is acme/shop and G is acme, and U stands for the
// address itself, where the call has to ask GitLab.
const addresses = `
/P/  project.get P
/P.wiki.git  project.get P
/P.git/info/refs  project.get P
/P/edit  project.get P
/P/-/settings/repository  project.get P
/acme/web/issues  project.get acme/web/issues
/projects/42  project.get 42
/G  group.get G
/groups/G/-/edit  group.get G
/api/v4/projects/acme%2Fshop/issues/5  issue.get 5 P
/P/-/issues/5/designs/a.png  issue.get 5 P
/P/issues/5  issue.get 5 P
/P/-/issues/incident/5/timeline  issue.get 5 P
/P/-/issues/5#note_9  issue.discussion_get U 5 P
/P/-/work_items/5  issue.work_item_get P 5
/P/-/work_items/views/4  issue.work_item_saved_view_get P 4
/P/-/issues  issue.list P opened
/P/-/issues?state=closed&label_name[]=bug&label_name[]=a+b  issue.list ["bug","a b"] P closed
/P/-/issues/?sort=created_date&state=all&not[label_name][]=x  issue.list {"labels":["x"]} created_at P desc all
/P/-/work_items?type[]=task&assignee_username[]=ana  issue.work_item_list ["ana"] P opened ["TASK"]
/groups/G/-/issues?milestone_title=v1&confidential=yes  issue.list_group true G v1 opened
/groups/G/-/epics/3  group.epic_get 3 G
/groups/G/-/work_items/3#note_9  group.epic_note_get 3 G 9
/groups/G/-/epic_boards/3  group.epic_board_get 3 G
/P/-/boards/3  project.board_get 3 P
/groups/G/-/boards/3?show=PANEL&label_name[]=x  issue.work_item_get P 5
/groups/G/-/milestones/3  group.group_milestone_get G 3
/P/-/labels/7/edit  project.label_get 7 P
/P/-/merge_requests/8.diff  merge_request.get 8 P
/P/-/merge_requests/8/diffs  mr_review.changes_get 8 P
/P/-/merge_requests/8/commits  merge_request.commits 8 P
/P/merge_requests/8#note_4  mr_review.discussion_get U 8 P
/P/-/merge_requests?scope=all&state=merged&reviewer_username=ana  merge_request.list P ana merged
/P/-/merge_requests/new?merge_request%5Bsource_branch%5D=fix%2Fcart  merge_request.create P fix/cart
/P/-/pipelines/7  pipeline.get 7 P
/P/-/pipelines/7/test_report  pipeline.test_report 7 P
/P/-/pipelines/7/failures  pipeline.diagnose 7 P
/P/-/pipelines/fix/cart/latest  pipeline.latest P fix/cart
/P/-/pipelines?page=2&scope=all&status=failed  pipeline.list 2 P failed
/P/-/pipeline_schedules/3/edit  pipeline.schedule_get P 3
/P/-/jobs/9/raw  job.trace 9 P
/P/builds/9  job.trace 9 P
/P/-/jobs/9/artifacts/download  job.artifacts 9 P
/P/-/jobs/9/artifacts/file/out/a.txt  job.download_single_artifact out/a.txt 9 P
/P/-/jobs/artifacts/fix/cart/download?job=build  job.download_artifacts build P fix/cart
/P/-/jobs/artifacts/main/raw/a/b?job=build  job.download_single_artifact_by_ref a/b build P main
/P/-/environments/4  environment.get 4 P
/groups/G/-/runners/6  runner.get 6
/P/-/blob/main/a%20b.go#L3-9  repository.file_get 9 a b.go P main 3
/P/blob/main/a.go  repository.file_get a.go P main
/P/-/raw/fix%2Fcart/src/a.go?inline=false  repository.file_get src/a.go P fix/cart
/P/-/edit/main/.gitlab/ci.yml  repository.file_get .gitlab/ci.yml P main
/P/-/blob/fix/cart/src/a.go  repository.file_get U P
/-/ide/project/P/edit/fix/cart/-/src/a.go  repository.file_get src/a.go P fix/cart
/P/-/tree/main?ref_type=heads  repository.tree P main
/P/-/tree/fix/cart  repository.tree P U
/P/-/commits/main?author=Ana  repository.commit_list Ana P main
/P/-/commit/abc1234.patch  repository.commit_get P abc1234
/P/-/compare/v1.0...fix/cart  repository.compare v1.0 P fix/cart
/P/-/compare/a..b  repository.compare a P true b
/P/-/compare?from=a&to=b  repository.compare a P b
/P/-/archive/v1.0/shop-v1.0.tar.gz  repository.archive tar.gz P v1.0
/P/-/branches/stale  branch.list P
/P/-/tags/rel/1.0  tag.get P rel/1.0
/P/-/releases/rel%2F1.0/edit  release.get P rel/1.0
/P/-/releases/permalink/latest  release.get_latest P
/P/-/wikis/ops/servers/edit  wiki.get P ops/servers
/groups/G/-/wikis/pages  group.wiki_list G
/-/snippets/7  snippet.get 7
/P/-/snippets/7/raw/main/a.go  snippet.project_file_content a.go P main 7
/-/project/42/uploads/0123abcd/a%20b.png  project.upload_download a b.png 42 0123abcd
/P/uploads/0123abcd/a.png  project.upload_download a.png P 0123abcd
/-/group/7/uploads/0123abcd/a.png  group.upload_download a.png 7 0123abcd
/groups/G/-/uploads/0123abcd/a.png  group.upload_download a.png G 0123abcd
/P/-/packages/4  package.get 4 P
/P/container_registry/4  package.registry_get 4
/P/-/security/vulnerabilities/12  vulnerability.get 12
/P/-/project_members  project.members P
/P/-/hooks/2/edit  project.hook_get 2 P
/dashboard/todos  user.todo_list
/users/ana.b/projects  user.get ana.b
/search?search=cart&scope=blobs&project_id=42  search.code 42 cart
`

func TestEveryAddressGivesItsCall(t *testing.T) {
	b := newBench(t, core.Options{})
	panel := base64.StdEncoding.EncodeToString([]byte(`{"iid":"5","full_path":"acme/shop","id":105}`))
	expand := strings.NewReplacer("/P", "/acme/shop", "/G", "/acme", "PANEL", panel)
	for line := range strings.SplitSeq(strings.TrimSpace(addresses), "\n") {
		path, want, _ := strings.Cut(line, "  ")
		address := instance + expand.Replace(path)
		result, err := b.session.Find(t.Context(), address, 1)
		if err != nil {
			t.Errorf("%s: %v", path, err)
			continue
		}
		// The values are in the order of their parameters' names.
		got := result.Value.Str("results.0.example.action")
		params := maps.Collect(result.Value.Get("results.0.example.params").Members())
		for _, name := range slices.Sorted(maps.Keys(params)) {
			value := params[name].Str("")
			if value == "" {
				value = string(params[name])
			}
			if short, ok := map[string]string{address: "U", "acme/shop": "P", "acme": "G"}[value]; ok {
				value = short
			}
			if !strings.HasPrefix(value, "<") {
				got += " " + value
			}
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", path, got, want)
		}
	}
}

func TestEveryRemoteNamesItsProject(t *testing.T) {
	b := permissive(t, core.Options{})
	for _, remote := range []string{
		"git@gitlab.example.com:acme/shop.git", "gitlab.example.com:/acme/shop",
		"ssh://git@gitlab.example.com:2222/acme/shop/",
		"[git@gitlab.example.com:2222]:acme/shop.git", "git+ssh://git@ssh.gitlab.example.com/acme/shop.git",
		"git://gitlab.example.com/acme/shop.git", "git+https://gitlab.example.com/acme/shop.git#main",
		"https://oauth2:pw@gitlab.example.com/acme/shop.git", "gitlab.example.com/acme/shop",
		"git@gitlab.example.com:acme/shop.wiki.git",
	} {
		if b.call("project.get", `{"project_id":"`+remote+`"}`); b.last() != "GET "+shop {
			t.Errorf("%s sent %s", remote, b.last())
		}
	}
	b.fails("project.get", `{"project_id":"git@other.example.com:acme/shop.git"}`, core.Invalid, "other.example.com")
}

// withRefs searches as app/finders/git_refs_finder.rb does: by the start of a
// name after ^, in any case, and sorted by name.
func withRefs(t *testing.T, options core.Options, branches, tags []string) *bench {
	b := permissive(t, options)
	for kind, names := range map[string][]string{"branches": branches, "tags": tags} {
		b.Handle("GET "+shop+"/repository/"+kind, func(r *core.Request) (*core.Response, error) {
			refs := []action.Args{}
			for _, name := range slices.Sorted(slices.Values(names)) {
				if strings.HasPrefix("^"+strings.ToLower(name), strings.ToLower(r.Query.Get("search"))) {
					refs = append(refs, action.Args{"name": name})
				}
			}
			response := coretest.Respond(200, string(action.Marshal(refs[:min(len(refs), 100)])))
			if len(refs) > 100 {
				response.Header = map[string]string{"x-next-page": "2"}
			}
			return response, nil
		})
	}
	return b
}

func at(page string) string {
	return `{"url":"` + instance + "/acme/shop/-/" + page + `","confirm":true}`
}

// The rule is that of GitLab's ExtractsRef.
func TestAnAddressIsSplitAtTheLongestRef(t *testing.T) {
	branches := []string{"main", "fix/cart", "fix/carts", "rel", "bot/up/z"}
	for i := range 150 {
		branches = append(branches, fmt.Sprint("bot/up/", i))
	}
	sha := strings.Repeat("a1", 20)
	for _, c := range []struct {
		id, page, want string
		lookUps        int
	}{
		{"repository.tree", "tree/fix/cart/src/a", "/tree?path=src%2Fa&ref=fix%2Fcart", 2},
		{"repository.tree", "tree/fix%2Fcart%2Fsrc", "/tree?path=src&ref=fix%2Fcart", 2},
		{"repository.tree", "tree/main/src?ref_type=heads", "/tree?path=src&ref=main", 1},
		{"repository.tree", "tree/rel/1.0/src", "/tree?path=src&ref=rel%2F1.0", 2},
		{"repository.tree", "tree/rel/1.0/src?ref_type=heads", "/tree?path=1.0%2Fsrc&ref=rel", 1},
		{"repository.tree", "tree/bot/up/z/src", "/tree?path=src&ref=bot%2Fup%2Fz", 3},
		{"repository.commit_list", "commits/fix/cart/a.go", "/commits?path=a.go&ref_name=fix%2Fcart", 2},
		{"repository.file_metadata", "blob/fix/cart/src/a.go", "/files/src%2Fa.go?ref=fix%2Fcart", 2},
		{"branch.delete", "tree/fix/cart", "DELETE " + shop + "/repository/branches/fix%2Fcart", 2},

		{"repository.file_metadata", "blob/fix%2Fcart/src/a.go", "/files/src%2Fa.go?ref=fix%2Fcart", 0},
		{"repository.file_metadata", "blob/main/a.go", "/files/a.go?ref=main", 0},
		{"repository.file_metadata", "blob/" + sha + "/src/a.go", "/files/src%2Fa.go?ref=" + sha, 0},
		{"project.languages", "blob/fix/cart/src/a.go", shop + "/languages", 0},
	} {
		b := withRefs(t, core.Options{}, branches, []string{"rel/1.0"})
		b.call(c.id, at(c.page))
		lookUps := b.count("GET "+shop+"/repository/branches") + b.count("GET "+shop+"/repository/tags")
		if !strings.HasSuffix(b.last(), c.want) || lookUps != c.lookUps {
			t.Errorf("%s: sent %s after %d look-ups", c.page, b.last(), lookUps)
		}
	}
}

func TestAWriteNeverActsOnAGuessedRef(t *testing.T) {
	b := withRefs(t, core.Options{}, []string{"fix"}, nil)
	b.fails("branch.delete", at("tree/fix/cart"), core.Invalid, `"cart" on "fix"`)
	b.fails("branch.delete", at("tree/fix?ref_type=tags"), core.Invalid, "missing required parameter branch_name")
	b.On("GET "+shop+"/repository/branches", 403, `{"message":"403 Forbidden"}`)
	b.fails("branch.delete", at("tree/fix/cart"), core.Forbidden, "where the ref in the address ends")
	if len(b.Writes()) > 0 {
		t.Errorf("sent %s", b.last())
	}

	b = withRefs(t, core.Options{AllowedNamespaces: []string{"tools"}}, nil, nil)
	if b.fails("repository.tree", at("tree/fix/cart"), core.Withheld); b.count("GET "+shop+"/repository/tags") > 0 {
		t.Error("a project outside was asked for its refs")
	}
}

func TestALinkToACommentFindsItsThread(t *testing.T) {
	b := permissive(t, core.Options{})
	b.Handle("GET "+shop+"/merge_requests/8/discussions", func(r *core.Request) (*core.Response, error) {
		if r.Query.Get("page") == "2" {
			return coretest.Respond(200, `[{"id":"bb","notes":[{"id":3},{"id":4}]}]`), nil
		}
		response := coretest.Respond(200, `[{"id":"aa","notes":[{"id":1}]}]`)
		response.Header = map[string]string{"x-next-page": "2"}
		return response, nil
	})
	link := instance + "/acme/shop/-/merge_requests/8#note_"
	b.call("mr_review.discussion_reply", `{"discussion_id":"`+link+`4","body":"Done"}`)
	contains(t, b.last(), "POST "+shop+"/merge_requests/8/discussions/bb/notes")
	b.fails("mr_review.discussion_get", `{"url":"`+link+`5"}`, core.NotFound, "comment 5")
	contains(t, b.call("merge_request.commits", `{"url":"`+link+`4"}`).Text,
		"comment 4, which mr_review.discussion_get")
}

func TestAPartThatCannotBeUsedIsNamed(t *testing.T) {
	b := permissive(t, core.Options{})
	result := b.call("issue.list", at("issues?state=closed&label_name[]=bug&or[label_name][]=a&weight=2&output_path=x"))
	contains(t, b.last(), "labels[]=bug&state=closed&weight=2")
	contains(t, result.Text, "Not used from the address: or[label_name][], output_path.")
	contains(t, b.call("project.get", at("terraform#x")).Text, "the page terraform, #x.")
	b.fails("group.get", `{"group_id":"`+instance+`/groups/2027"}`, core.Invalid, "for an ID")

	b.call("project.upload_download", `{"link":"/-/project/42/uploads/0123abcd/a.png"}`)
	contains(t, b.last(), "GET /projects/42/uploads/0123abcd/a.png")
}
