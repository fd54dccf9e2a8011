package core_test

import (
	"context"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

func permissive(t *testing.T, options core.Options) *bench {
	b := newBench(t, options)
	b.DoFunc = func(context.Context, *core.Request) (*core.Response, error) {
		return coretest.Respond(200, `{"id":1}`), nil
	}
	b.Handle("GET /users", func(r *core.Request) (*core.Response, error) {
		users := map[string]string{"ana": `[{"id":11,"username":"ana"}]`, "bob": `[{"id":12,"username":"Bob"}]`,
			"nobody": `[]`}
		return coretest.Respond(200, users[r.Query.Get("username")]), nil
	})
	b.On("GET "+shop+"/milestones", 200, `[{"id":70,"iid":2,"title":"v1.0 beta"},{"id":71,"iid":3,"title":"v1.0"}]`)
	b.On("GET /projects/acme%2Fapi", 200, `{"id":43,"path_with_namespace":"acme/api"}`)
	b.On("GET /user", 200, `{"id":10,"username":"mia"}`)
	return b
}

func TestArgumentsAsModelsSendThem(t *testing.T) {
	for _, c := range []struct{ id, args, want string }{
		{"issue.get", `{"project_id":72,"issue_iid":"5"}`, "GET /projects/72/issues/5"},
		{"issue.get", `{"project_path":"acme%2Fshop","iid":5.0}`, "GET " + shop + "/issues/5"},
		{"issue.get", `{"projectId":"/acme/shop/","issueIid":"#5"}`, "GET " + shop + "/issues/5"},
		{"issue.get", `"{\"id\":\"acme/shop\",\"issue_iid\":5}"`, "GET " + shop + "/issues/5"},
		{"issue.get", `{"issue_iid":"acme/shop#5"}`, "GET " + shop + "/issues/5"},
		{"issue.get", `{"project_id":"` + instance + `/acme/shop/-/issues/5#note_9"}`, "GET " + shop + "/issues/5"},
		{"issue.get", `{"url":"` + instance + `/acme/shop/-/work_items/5"}`, "GET " + shop + "/issues/5"},
		{"merge_request.commits", `{"mr_iid":"` + instance + `/acme/shop/-/merge_requests/8/diffs?x=1"}`,
			"GET " + shop + "/merge_requests/8/commits"},
		{"job.get", `{"project_id":1,"job_id":9007199254740993}`, "GET /projects/1/jobs/9007199254740993"},
		{"job.get", `{"project_id":1,"id":4}`, "GET /projects/1/jobs/4"},
		{"branch.get", `{"project_id":1,"branch":"feat/a+b c%41#1"}`,
			"GET /projects/1/repository/branches/feat%2Fa%2Bb%20c%2541%231"},
		{"issue.list", `{"project_id":1,"state":"Open","author_id":"","milestone":null,"labels":[],"page":0,` +
			`"iids":"1, 2"}`,
			"GET /projects/1/issues?iids[]=1&iids[]=2&state=opened"},
		{"issue.list", `{"project_id":1,"not[labels]":"bug","confidential":"false"}`,
			"GET /projects/1/issues?confidential=false&not[labels][]=bug"},
		{"issue.list", `{"project_id":1,"assignee_id":"None"}`, "GET /projects/1/issues?assignee_id=None"},
		{"issue.create", `{"project_id":"acme/shop","title":"{\"a\":1}","labels":"[\"bug\"]","assignee_ids":["@ana",` +
			`7,"bob"],"milestone_id":"v1.0","due_date":""}`,
			"POST " + shop + `/issues {"assignee_ids":[11,7,12],"labels":["bug"],"milestone_id":71,` +
				`"title":"{\"a\":1}"}`},
		{"issue.update", `{"project_id":1,"issue_iid":5,"assignee_ids":[],"description":"","title":null,"labels":"",` +
			`"confidential":false,"confirm":true}`,
			`PUT /projects/1/issues/5 {"assignee_ids":[],"confidential":false,"description":""}`},
		{"issue.close", `{"project_id":1,"issue_iid":5}`, `PUT /projects/1/issues/5 {"state_event":"close"}`},
		{"issue.move", `{"project_id":1,"issue_iid":5,"to_project_id":"acme/api"}`,
			`POST /projects/1/issues/5/move {"to_project_id":43}`},
		{"issue.link_create", `{"project_id":1,"issue_iid":5,"target_issue_iid":"acme/api#6"}`,
			`POST /projects/1/issues/5/links {"target_issue_iid":"6","target_project_id":"acme/api"}`},
		{"project.member_add", `{"project_id":1,"username":"ana","access_level":"Developer"}`,
			`POST /projects/1/members {"access_level":30,"username":"ana"}`},
		{"project.member_edit", `{"project_id":1,"user_id":"ana","role":"maintainer"}`,
			`PUT /projects/1/members/11 {"access_level":40}`},
		{"project.member_add", `{"project_id":1,"username":"@ana","access_level":30}`,
			`POST /projects/1/members {"access_level":30,"username":"ana"}`},
		{"issue.list", `{"project_id":1,"assignee":"@me","author":"@ana"}`,
			"GET /projects/1/issues?assignee_username[]=mia&author_username=ana"},
		{"user.contribution_events", `{"user_id":"me"}`, "GET /users/mia/events"},
		{"issue.list", `{"project_id":1,"milestone_title":"v1","status":"open"}`,
			"GET /projects/1/issues?milestone=v1&state=opened"},
		{"issue.create", `{"project_id":1,"title":"t","body":"b"}`,
			`POST /projects/1/issues {"description":"b","title":"t"}`},
		{"branch.create", `{"project_id":1,"name":"x","ref":"main"}`,
			`POST /projects/1/repository/branches {"branch":"x","ref":"main"}`},
		{"repository.tree", `{"project_id":1,"path":"/src"}`, "GET /projects/1/repository/tree?path=src"},
		{"issue.note_get", `{"project_id":1,"issue_iid":5,"note_id":"gid://gitlab/Note/3"}`,
			"GET /projects/1/issues/5/notes/3"},
		{"project.start_housekeeping", `{"project_id":1,"task":"prune"}`,
			`POST /projects/1/housekeeping {"task":"prune"}`},
		{"project.milestone_get", `{"project_id":"acme/shop","milestone_iid":3}`, "GET " + shop + "/milestones/71"},
		{"pipeline.create", `{"project_id":1,"ref":"main","variables":{"A":1}}`,
			`POST /projects/1/pipeline {"ref":"main","variables":[{"key":"A","value":"1"}]}`},
	} {
		b := permissive(t, core.Options{SkipConfirmation: true})
		if b.call(c.id, c.args); b.last() != c.want {
			t.Errorf("%s %s\n got %s\nwant %s", c.id, c.args, b.last(), c.want)
		}
	}
}

func TestBadArgumentsAreNamedAndSendNothing(t *testing.T) {
	for _, c := range []struct{ id, args, want string }{
		{"issue.get", `{"project_id":1}`,
			"missing required parameter issue_iid. Valid parameters: project_id, issue_iid"},
		{"issue.list", `{"project_id":1,"lables":"x"}`, `unknown parameter "lables" (did you mean labels?)`},
		{"issue.list", `{"project_id":1,"sudo":"root"}`, `unknown parameter "sudo"`},
		{"issue.list", `{"project_id":1,"state":"done"}`, "wants one of opened, closed, all"},
		{"issue.list", `{"project_id":1,"cursor":"sudo=root"}`, "next_cursor"},
		{"issue.get", `{"project_id":1,"issue_iid":"five"}`, "wants a whole number"},
		{"issue.get", `{"project_id":1,"issue_iid":5,"iid":6}`, "mean the same and differ"},
		{"issue.get", `{"project_id":1,"issue_iid":"!8"}`, "merge_request.get"},
		{"issue.get", `{"project_id":"acme/api","issue_iid":"acme/shop#5"}`, "give only one"},
		{"issue.get", `{"issue_iid":"https://gitlab.com/acme/shop/-/issues/5"}`, "is on gitlab.com"},
		{"issue.get", `{"issue_iid":"https://gitlab.example.com@evil.test/acme/shop/-/issues/5"}`, "is on evil.test"},
		{"branch.get", `{"project_id":1,"branch_name":".."}`, `".."`},
		{"branch.get", `{"project_id":"a/../b","branch_name":"x"}`, `".."`},
		{"branch.get", `{"project_id":1,"branch_name":""}`, "missing required parameter branch_name"},
		{"tag.get", `{"project_id":1,"tag_name":{"a":1}}`, "not an object"},
	} {
		b := permissive(t, core.Options{})
		if b.fails(c.id, c.args, core.Invalid, c.want); len(b.Requests()) > 0 {
			t.Errorf("%s %s sent %s", c.id, c.args, b.last())
		}
	}
}

func TestUnknownNamesAreNotGuessed(t *testing.T) {
	b := permissive(t, core.Options{})
	b.fails("issue.create", `{"project_id":"acme/shop","title":"t","assignee_ids":"nobody"}`, core.NotFound,
		`username "nobody"`)
	b.fails("issue.create", `{"project_id":"acme/shop","title":"t","milestone_id":"v1"}`, core.NotFound, `title "v1"`)
	b.fails("issue.gte", `{}`, core.UnknownAction, "issue.get")
	if len(b.Writes()) > 0 {
		t.Error("a write was sent")
	}
}

func TestDefaultProjectOnlyFillsAGap(t *testing.T) {
	b := permissive(t, core.Options{DefaultProject: "acme/shop"})
	for args, want := range map[string]string{
		`{"issue_iid":5}`:                 shop,
		`{"issue_iid":5,"project_id":""}`: shop,
		`{"issue_iid":5,"project_id":9}`:  "/projects/9",
		`{"issue_iid":"acme/api#5"}`:      "/projects/acme%2Fapi",
	} {
		if b.call("issue.get", args); b.last() != "GET "+want+"/issues/5" {
			t.Errorf("%s sent %s", args, b.last())
		}
	}
	contains(t, b.call("issue.get", `{"issue_iid":5}`).Text, "default project acme/shop")
}

func TestFindAnswersAURLWithTheReadyCall(t *testing.T) {
	b := newBench(t, core.Options{})
	result, err := b.session.Find(t.Context(), instance+"/acme/shop/-/merge_requests/8", 0)
	if err != nil {
		t.Fatal(err)
	}
	want := `{"action":"merge_request.get","params":{"merge_request_iid":8,"project_id":"acme/shop"}}`
	if got := result.Value.Get("results.0.example"); string(got) != want ||
		!result.Value.Has("results.0.input_schema.properties") {
		t.Errorf("got %s", result.Value)
	}
	contains(t, result.Text, want)
}
