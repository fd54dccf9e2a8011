package sandbox_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/sandbox"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

type clock struct{ now time.Time }

func (c *clock) Now() time.Time { return c.now }
func (c *clock) Sleep(_ context.Context, d time.Duration) error {
	c.now = c.now.Add(d)
	return nil
}

type demo struct {
	*testing.T
	*sandbox.GitLab
	clock *clock
}

func newDemo(t *testing.T) demo {
	c := &clock{time.Date(2030, 6, 15, 12, 0, 0, 0, time.UTC)}
	return demo{t, sandbox.New(c), c}
}

// request reads "METHOD path?query body", where shop/ stands for that project.
func request(line string) *core.Request {
	parts := append(strings.SplitN(line, " ", 3), "")
	path, rawQuery, _ := strings.Cut(parts[1], "?")
	if !strings.HasPrefix(path, "/") {
		path = "/projects/acme%2F" + path
	}
	query, _ := url.ParseQuery(rawQuery)
	return &core.Request{Method: parts[0], Path: path, Query: query, Body: action.JSON(parts[2])}
}

func (d demo) send(r *core.Request) (*core.Response, string) {
	d.Helper()
	response, err := d.Do(d.Context(), r)
	if err != nil {
		d.Fatalf("%s %s: %v", r.Method, r.Path, err)
	}
	body, _ := io.ReadAll(response.Body)
	return response, string(body)
}

func (d demo) get(path, field string) string {
	d.Helper()
	_, body := d.send(request("GET " + path))
	return gjson.Get(body, field).String()
}

// play runs lines of "request -> status [gjson path = value]" and "wait".
func (d demo) play(script string) {
	d.Helper()
	for line := range strings.Lines(strings.TrimSpace(script)) {
		line = strings.TrimSpace(line)
		if line == "wait" {
			d.clock.now = d.clock.now.Add(time.Minute)
			continue
		}
		ask, expect, _ := strings.Cut(line, " -> ")
		status, check, _ := strings.Cut(expect, " ")
		field, want, _ := strings.Cut(check, " = ")
		response, body := d.send(request(ask))
		if got := gjson.Get(body, field).String(); fmt.Sprint(response.Status) != status || got != want {
			d.Errorf("%s\ngot %d %s in %.300s", line, response.Status, got, body)
		}
	}
}

func TestTheSampleCompany(t *testing.T) {
	newDemo(t).play(`
		GET /user -> 200 username = alex
		GET /users?username=BEN -> 200 #.id = [3]
		GET /metadata -> 200 enterprise = false
		GET /personal_access_tokens/self -> 200 scopes = ["api"]
		GET /license -> 403
		GET /namespaces -> 200 #.plan = ["free","free","free"]
		GET /groups/acme/projects?order_by=name&sort=asc -> 200 #.path = ["handbook","mobile","shop"]
		GET /projects/ACME%2FShop -> 200 default_branch = main
		GET /projects/acme%2Fnone -> 404 message = 404 Project Not Found
		GET handbook -> 200 [empty_repo,default_branch] = [true,null]
		GET handbook/repository/branches -> 200 @this = []
		GET handbook/repository/commits -> 200 @this = []
		GET handbook/repository/contributors -> 200 @this = []
		GET handbook/repository/tree -> 404 message = 404 Tree Not Found
		GET handbook/pipelines/latest -> 403
		GET shop/members -> 200 #.username = ["dmitri"]
		GET shop/members/all -> 200 # = 5
		GET shop/merge_requests?state=opened&sort=asc -> 200 #.detailed_merge_status = ["draft_status","conflict","ci_must_pass","mergeable","discussions_not_resolved"]
		GET shop/merge_requests/8/diffs -> 200 #(renamed_file==true).old_path = cart/util.go
		GET shop/merge_requests/8/discussions -> 200 #.notes.0.resolved = [true,false]
		GET shop/merge_requests/7/reviewers -> 200 #.[user.username,state] = [["ana","approved"]]
		GET shop/merge_requests/8/closes_issues -> 200 #.iid = [5]
		GET shop/pipelines/latest -> 200 status = success
		GET shop/pipelines?ref=ci/security-scan -> 200 0.yaml_errors = scan job: chosen stage security does not exist; available stages are .pre, build, test, deploy, .post
		GET shop/labels?with_counts=true&search=bug -> 200 0.[open_issues_count,closed_issues_count,open_merge_requests_count] = [2,1,1]
		GET /projects/acme%2Fhandbook/labels?with_counts=true&search=priority::high -> 200 0.open_issues_count = 0
		GET shop/labels?with_counts=true&search=priority::high -> 200 0.open_issues_count = 1
		GET /groups/acme/labels?with_counts=true&search=priority::high -> 200 0.open_issues_count = 2
		GET /groups/acme/labels/priority%3A%3Ahigh -> 200 is_project_label = false
		GET shop/milestones?iids[]=2 -> 200 0.due_date = 2030-06-25
		GET shop/milestones/302/issues?state=closed -> 200 #.iid = [3]
		GET shop/releases -> 200 #.tag_name = ["v1.2.0","v1.1.0","v1.0.0"]
		GET shop/repository/branches -> 200 #(merged==true)#.name = ["docs/tests","stable/1.2"]
		GET shop/repository/tree?path=cart -> 200 #.name = ["cart.go","cart_test.go","util.go"]
		GET shop/repository/tree -> 200 #(type=="tree")#.name = [".gitlab","cart","ci","config","data","shipping"]
		GET shop/repository/compare?from=v1.1.0&to=v1.2.0 -> 200 diffs.#.new_path = ["README.md","config/shop.yml"]
		GET shop/repository/commits?path=config -> 200 #.author_name = ["Ana Sample","Alex Example"]
		GET shop/templates/issues -> 200 #.key = ["Bug"]
		GET shop/wikis/ops%2Fservers -> 200 title = servers
		GET shop/deployments/1 -> 200 environment.tier = production
		GET shop/feature_flags/discount_codes -> 200 active = false
		GET /snippets/1 -> 200 file_name = reset.sh
		GET shop/snippets/2 -> 200 file_name = orders.sql
		GET /todos -> 200 #.target.iid = [8,7,1,1,4]
		GET shop/search?scope=blobs&search=session_seconds -> 200 #.path = ["config/shop.yml"]
		GET /search?scope=blobs&search=x -> 400`)
}

func TestListFilters(t *testing.T) {
	newDemo(t).play(`
		GET /issues -> 200 #.iid = [6]
		GET /issues?scope=assigned_to_me -> 200 #.references.full = ["acme/mobile#1","acme/shop#4"]
		GET /merge_requests?scope=all&state=opened&reviewer_username=alex -> 200 #.references.full = ["acme/shop!8","acme/mobile!1"]
		GET shop/issues?labels=bug,priority::high -> 200 #.iid = [4]
		GET shop/issues?state=opened&not[labels]=bug -> 200 #.iid = [5,2]
		GET shop/issues?assignee_id=None -> 200 #.iid = [6,2]
		GET shop/issues?iids[]=1&iids[]=3&sort=asc -> 200 #.iid = [1,3]
		GET shop/issues?state=opened&updated_before=2030-06-01T00:00:00Z -> 200 #.iid = [5,2]
		GET shop/issues?milestone=v1.1 -> 200 #.iid = [1]
		GET shop/issues?search=GIFT -> 200 #.iid = [2]
		GET /users/ana/events?action=merged&target_type=merge_request -> 200 #.target_iid = [3]
		GET shop/pipelines?scope=running -> 200 # = 0
		GET shop/merge_requests?wip=yes -> 200 #.iid = [2]
		GET shop/repository/branches?search=^docs -> 200 #.name = ["docs/contributing","docs/tests"]
		GET /users/ben/events?after=2030-06-14 -> 200 # = 0
		GET /users/ben/events?after=2030-06-13 -> 200 #.action_name = ["commented on","commented on"]`)
}

func TestWrites(t *testing.T) {
	for name, script := range map[string]string{
		"issue": `
			POST shop/issues {} -> 400 error = title is missing
			POST shop/issues {"title":"A","labels":"new,bug","assignee_ids":[2],"milestone_id":999} -> 201 [iid,labels,assignee.username,milestone] = [7,["bug","new"],"ana",null]
			PUT shop/issues/7 {"title":" ","description":"lost"} -> 400
			PUT shop/issues/7 {"state_event":"close","remove_labels":"bug","assignee_ids":[]} -> 200 [title,description,state,labels,assignee] = ["A",null,"closed",["new"],null]
			POST shop/issues/7/notes {"body":"Hi"} -> 201 author.username = alex
			GET shop/issues/7 -> 200 user_notes_count = 1
			DELETE shop/issues/7 -> 204
			GET shop/issues/7/notes -> 404
			POST shop/issues {"title":"B"} -> 201 iid = 8`,
		"approve and merge": `
			POST shop/merge_requests/7/approve -> 201 approved_by.#.user.username = ["ana","alex"]
			POST shop/merge_requests/7/approve -> 401
			POST shop/merge_requests/8/unapprove -> 404
			PUT shop/merge_requests/4/merge -> 405
			PUT shop/merge_requests/7/merge {"sha":"0000000"} -> 409
			PUT shop/merge_requests/7/merge {"should_remove_source_branch":true} -> 200 state = merged
			PUT shop/merge_requests/7/merge -> 405
			GET shop/repository/files/CONTRIBUTING.md?ref=main -> 200
			GET shop/repository/files/shipping%2Fshipping.go?ref=main -> 200
			GET shop/repository/branches/docs%2Fcontributing -> 404 message = 404 Branch Not Found`,
		"merge when the pipeline passes": `
			POST shop/repository/files/a.txt {"branch":"a","start_branch":"main","content":"a","commit_message":"a"} -> 201
			POST shop/merge_requests {"source_branch":"a","target_branch":"main","title":"A","description":"Fixes #2"} -> 201 detailed_merge_status = ci_still_running
			POST shop/merge_requests {"source_branch":"a","target_branch":"main","title":"A"} -> 409 message.0 = Another open merge request already exists for this source branch: !9
			PUT shop/merge_requests/9/merge {"auto_merge":true} -> 200 [state,merge_when_pipeline_succeeds] = ["opened",true]
			wait
			GET shop/merge_requests/9 -> 200 state = merged
			GET shop/issues/2 -> 200 state = closed`,
		"drafts": `
			GET shop/merge_requests/4/notes -> 200 # = 0
			POST shop/merge_requests/4/draft_notes {"note":"Second"} -> 201
			POST shop/merge_requests/4/draft_notes/bulk_publish -> 204
			GET shop/merge_requests/4/draft_notes -> 200 # = 0
			GET shop/merge_requests/4/notes -> 200 #.resolved = [false,false]`,
		"commits": `
			POST shop/repository/commits {"branch":"main","commit_message":"m","actions":[{"action":"delete","file_path":"go.mod"},{"action":"create","file_path":"README.md","content":""}]} -> 400 message = A file with this name already exists
			GET shop/repository/files/go.mod?ref=main -> 200
			POST shop/repository/commits {"branch":"new","commit_message":"m","actions":[{"action":"delete","file_path":"go.mod"}]} -> 400 message = You can only create or edit files when you are on a branch
			PUT shop/repository/files/README.md {"branch":"main","commit_message":"m","content":"x","last_commit_id":"v1.0.0"} -> 400 message = The file has changed since you started editing it: README.md
			POST shop/repository/commits {"branch":"main","commit_message":"m","actions":[{"action":"move","previous_path":"go.mod","file_path":"a/b c"}]} -> 201 stats.total = 0
			GET shop/repository/files/a%2Fb%20c?ref=main -> 200 size = 33
			DELETE shop/repository/files/a%2Fb%20c?branch=main&commit_message=m -> 204
			GET shop/repository/files/a%2Fb%20c?ref=main -> 404 message = 404 File Not Found
			POST handbook/repository/files/a {"branch":"trunk","commit_message":"m","content":"aGVsbG8K","encoding":"base64"} -> 201
			GET handbook/repository/files/a?ref=HEAD -> 200 blob_id = ce013625030ba8dba906f756967f9e9ca394464a`,
		"refs and projects": `
			POST shop/repository/branches {"branch":"main","ref":"main"} -> 400 message = Branch already exists
			POST shop/repository/branches {"branch":"b","ref":"nowhere"} -> 400
			POST shop/repository/branches {"branch":"b","ref":"v1.0.0"} -> 201 commit.title = feat: start the shop
			DELETE shop/repository/branches/main -> 400
			POST shop/releases {"tag_name":"v2"} -> 422
			POST shop/releases {"tag_name":"v2","ref":"b"} -> 201 name = v2
			POST shop/releases {"tag_name":"v2"} -> 409
			GET shop/repository/tags/v2 -> 200 commit.title = feat: start the shop
			POST /projects {"name":"My Tool","initialize_with_readme":true} -> 201 [path_with_namespace,default_branch] = ["alex/my-tool","main"]
			POST /projects {"name":"shop","namespace_id":10} -> 400 message.path.0 = has already been taken`,
		"variables and wikis": `
			PUT shop/variables/DATABASE_URL {"value":"x"} -> 409
			PUT shop/variables/DATABASE_URL {"value":"x","filter":{"environment_scope":"staging"}} -> 200
			DELETE shop/variables/DATABASE_URL?filter[environment_scope]=production -> 204
			GET shop/variables/DATABASE_URL -> 200 value = x
			PUT shop/wikis/ops%2Fservers {"content":"x"} -> 200 slug = ops/servers
			PUT shop/wikis/ops%2Fservers {"title":"servers"} -> 200 slug = servers`,
	} {
		t.Run(name, func(t *testing.T) { newDemo(t).play(script) })
	}
}

func TestDiffPositions(t *testing.T) {
	d := newDemo(t)
	refs := strings.Trim(d.get("shop/merge_requests/8", "diff_refs"), "{}")
	const cart = `"old_path":"cart/cart.go","new_path":"cart/cart.go",`
	for position, status := range map[string]int{
		cart + `"new_line":14`:                                               201, // added
		cart + `"old_line":36`:                                               201, // removed
		cart + `"old_line":14,"new_line":16`:                                 201, // unchanged
		cart + `"old_line":1,"new_line":1`:                                   201, // outside the hunks
		cart + `"new_line":16`:                                               400,
		cart + `"old_line":16,"new_line":16`:                                 400,
		cart + `"new_line":99`:                                               400,
		`"old_path":"cart/util.go","new_path":"cart/money.go","new_line":6`:  201,
		`"old_path":"cart/money.go","new_path":"cart/money.go","new_line":6`: 400,
	} {
		d.play(fmt.Sprintf(`POST shop/merge_requests/8/discussions {"body":"x","position":{"position_type":"text",%s,%s}} -> %d`, refs, position, status))
	}
}

func TestTheShowcaseFailsUntilMended(t *testing.T) {
	d := newDemo(t)
	parent := "shop/pipelines/" + d.get("shop/merge_requests/8", "head_pipeline.id")
	child := "shop/pipelines/" + d.get(parent+"/bridges", "0.downstream_pipeline.id")
	job := "shop/jobs/" + d.get(child+"/jobs?scope[]=failed", "0.id")
	_, log := d.send(request("GET " + job + "/trace"))
	_, after, found := strings.Cut(log, "= 1714, want 1699")
	if !found || strings.Count(after, "\n") < 40 || !strings.Contains(log, "\x1b[31;1mERROR") || !strings.Contains(log, "section_start:") {
		t.Errorf("want a runner's log with the cause far from its end, got\n%s", log)
	}
	thread := d.get("shop/merge_requests/8/discussions", "1.id")
	d.play(strings.NewReplacer("PARENT", parent, "CHILD", child, "JOB", job, "THREAD", thread).Replace(`
		GET PARENT/jobs?scope[]=failed -> 200 #.[name,allow_failure] = [["lint",true]]
		GET CHILD/test_report -> 200 test_suites.0.test_cases.#(status=="failed")#.name = ["TestTotal"]
		POST JOB/retry -> 201 status = pending
		POST JOB/retry -> 403
		GET PARENT -> 200 status = running
		wait
		GET PARENT -> 200 status = failed
		GET CHILD/jobs -> 200 # = 2
		GET CHILD/jobs?include_retried=true -> 200 # = 3
		POST PARENT/retry -> 201 status = running
		POST PARENT/cancel -> 200 status = canceled
		PUT shop/repository/files/cart%2Fdiscount.go {"branch":"feat/discount-codes","commit_message":"m","content":"package cart\n"} -> 200
		PUT shop/merge_requests/8/discussions/THREAD {"resolved":true} -> 200 notes.0.resolved_by.username = alex
		GET shop/merge_requests/8 -> 200 detailed_merge_status = ci_still_running
		wait
		GET shop/merge_requests/8/versions -> 200 # = 2
		PUT shop/merge_requests/8/merge -> 200 state = merged
		POST shop/pipeline {"ref":"ci/security-scan"} -> 400`))
}

func TestPagingAndETags(t *testing.T) {
	d := newDemo(t)
	r := request("GET shop/issues?per_page=4")
	first, _ := d.send(r)
	next := `<https://gitlab.example.com/api/v4/projects/acme%2Fshop/issues?page=2&per_page=4>; rel="next"`
	if h := first.Header; h["x-total"] != "6" || h["x-total-pages"] != "2" || h["x-next-page"] != "2" || !strings.Contains(h["link"], next) {
		t.Errorf("headers = %v", h)
	}
	d.play(`
		GET shop/issues?per_page=4&page=2 -> 200 #.iid = [2,1]
		GET shop/issues?page=9223372036854775807 -> 200 @this = []`)
	r.Header = map[string]string{"If-None-Match": first.Header["etag"]}
	unchanged, _ := d.send(r)
	d.play(`PUT shop/issues/6 {"title":"New"} -> 200`)
	if changed, _ := d.send(r); unchanged.Status != http.StatusNotModified || changed.Status != http.StatusOK {
		t.Errorf("statuses = %d, %d, want 304, 200", unchanged.Status, changed.Status)
	}
}

func TestWhatIsLackingSaysSo(t *testing.T) {
	d := newDemo(t)
	_, err := d.GraphQL().Do(t.Context(), &core.Operation{})
	failures := []error{err}
	for _, line := range []string{"GET /topics", "POST shop/issues/1/move", "GET /snippets/public", "GET /groups/acme/projects/shared", "POST /users", "DELETE shop/jobs/9001", "GET shop/repository/archive"} {
		_, err := d.Do(t.Context(), request(line))
		failures = append(failures, err)
	}
	for i, err := range failures {
		if core.ErrorCode(err) != core.Unavailable || !strings.Contains(err.Error(), "It covers projects") {
			t.Errorf("case %d: %v", i, err)
		}
	}
}

func TestConcurrentHTTP(t *testing.T) {
	d := newDemo(t)
	server := httptest.NewServer(d.GitLab)
	defer server.Close()
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			response, err := server.Client().Post(server.URL+"/api/v4/projects/acme%2Fhandbook/issues", "application/json", strings.NewReader(`{"title":"A"}`))
			if err != nil {
				t.Error(err)
				return
			}
			defer response.Body.Close()
			var issue struct{ Title string }
			if err := json.NewDecoder(response.Body).Decode(&issue); err != nil || issue.Title != "A" {
				t.Errorf("got %v, %v", issue, err)
			}
		})
	}
	group.Wait()
	d.play(`GET handbook/issues -> 200 #.iid = [8,7,6,5,4,3,2,1]`)
}

func BenchmarkFirstRequest(b *testing.B) {
	for b.Loop() {
		if _, err := sandbox.New(&clock{time.Now()}).Do(b.Context(), request("GET /user")); err != nil {
			b.Fatal(err)
		}
	}
}
