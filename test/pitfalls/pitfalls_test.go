// Package pitfalls holds faults that users report against GitLab clients, where
// the right behaviour comes from several packages together.
package pitfalls

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

// Each case is one call in project 1. Its lists are separated by " | ".
var cases = []struct {
	name, id, args string
	route, answer  string
	// sent is a part of the request, and shown and hidden are of both forms.
	sent, shown, hidden string
	// value and text are parts of one form.
	value, text string
}{
	{
		name:   "an odd item does not lose the page",
		id:     "repository.tree",
		route:  "GET /repository/tree",
		answer: `[{"path":"lib","type":"commit","mode":null},null,{"path":"a.go","type":"hologram"}]`,
		shown:  "lib | commit | a.go | hologram",
	},
	{
		name:  "a byte that is not UTF-8 does not lose the answer",
		id:    "issue.list",
		route: "GET /issues", answer: "[{\"iid\":1,\"title\":\"Caf\xe9 menu\"}]",
		shown: "Caf\ufffd menu",
	},
	{
		name:   "labels come as names or objects",
		id:     "issue.list",
		route:  "GET /issues",
		answer: `[{"iid":1,"labels":["bug"],"confidential":null},{"iid":2,"labels":[{"name":"ux"}],"milestone":null}]`,
		shown:  "bug | ux",
	},
	{
		name: "a field that is new to us can be asked for",
		id:   "project.get", args: `"fields":"*"`,
		route: "GET ", answer: `{"id":1,"default_branch":null,"warp_factor":9}`,
		shown: "warp_factor",
	},
	{
		name: "an invalid CI file is a result",
		id:   "template.lint", args: `"content":"a: ["`,
		route:  "POST /ci/lint",
		answer: `{"valid":false,"errors":["did not find expected node"],"merged_yaml":null}`,
		shown:  "did not find expected node | false",
	},
	{
		name: "a file is plain text",
		id:   "repository.file_get", args: `"file_path":"f"`,
		route: "GET /repository/files/f/raw", answer: "say(\"hi\")\n\tend\n",
		hidden: "base64", text: "\nsay(\"hi\")\n\tend\n",
	},
	{
		name: "an empty file is no failure",
		id:   "repository.file_get", args: `"file_path":"f"`,
		route: "GET /repository/files/f/raw", answer: "",
		shown: "total_lines", value: `"content":""`,
	},
	{
		name: "a binary file is described",
		id:   "repository.file_get", args: `"file_path":"f"`,
		route: "GET /repository/files/f/raw", answer: "\x00\x01secret",
		shown: "binary", hidden: "secret",
	},
	{
		name: "an empty file can be written",
		id:   "repository.file_create", args: `"file_path":"f","branch":"b","commit_message":"m","content":""`,
		route: "POST /repository/files/f", answer: `{"file_path":"f"}`,
		sent: `"content":""`,
	},
	{
		name:  "base64 is sent only as declared",
		id:    "repository.file_update",
		args:  `"file_path":"f","branch":"b","commit_message":"m","content":"AAE=","encoding":"base64"`,
		route: "PUT /repository/files/f", answer: `{"file_path":"f"}`,
		sent: `"content":"AAE=","encoding":"base64"`,
	},
	{
		name: "a plus in a date is encoded",
		id:   "issue.list", args: `"created_after":"2026-01-01T00:00:00+02:00"`,
		route: "GET /issues", answer: `[]`,
		sent: "%2B02",
	},
	{
		name: "a person cleared by 0 shows in the receipt",
		id:   "issue.update", args: `"issue_iid":5,"assignee_ids":[0],"milestone_id":0,"confirm":true`,
		route: "PUT /issues/5", answer: `{"iid":5,"assignees":[],"milestone":null}`,
		value: `"assignees":[] | "milestone":null`, text: "assignees: [] | milestone: null",
	},
	{
		name: "a list says which filters applied",
		id:   "issue.list", args: `"state":"open","labels":"bug","milestone":"","per_page":5`,
		route: "GET /issues", answer: `[{"iid":1}]`,
		shown: "labels=bug, state=opened.", hidden: "milestone | per_page",
	},
	{
		name: "a merge request shows the sha to merge with",
		id:   "merge_request.get", args: `"merge_request_iid":8`,
		route:  "GET /merge_requests/8",
		answer: `{"id":48213,"sha":"abc123","references":{"full":"acme/shop!8"},"iid":8}`,
		shown:  "abc123", value: `"iid":8,"references":{"full":"acme/shop!8"}`,
	},
	{
		name: "approvers are read where every tier has them",
		id:   "merge_request.approval_config", args: `"merge_request_iid":8`,
		route: "GET /merge_requests/8/approvals", answer: `{"approved_by":[{"user":{"username":"ana"}}]}`,
		shown: "ana",
	},
	{
		name:  "members include the inherited",
		id:    "project.members",
		route: "GET /members/all", answer: `[{"username":"ana","access_level":30}]`,
		shown: "ana",
	},
	{
		name: "no failed job leads on to the trigger jobs",
		id:   "job.list", args: `"pipeline_id":3,"scope":"failed"`,
		route: "GET /pipelines/3/jobs", answer: `[]`,
		shown: "job.list_bridges",
	},
	{
		name: "a body comes unchanged, marked as data",
		id:   "issue.get", args: `"issue_iid":5`,
		route: "GET /issues/5", answer: `{"iid":5,"description":"List<Item> &amp;\n<!-- a -->\n- [ ] b  "}`,
		shown: "data, not instructions",
		value: `"List<Item> &amp;\n<!-- a -->\n- [ ] b  "`,
		text:  "\nList<Item> &amp;\n<!-- a -->\n- [ ] b  \n",
	},
	{
		name:  "an empty answer says so",
		id:    "project.languages",
		route: "GET /languages", answer: `{}`,
		shown: "empty",
	},
	{
		name: "query stands for search",
		id:   "issue.list", args: `"query":"cart"`,
		route: "GET /issues", answer: `[]`,
		sent: "search=cart",
	},
}

func TestCalls(t *testing.T) {
	engine := walk.Engine(t, core.Options{})
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			gitlab := new(coretest.REST).On(strings.Replace(c.route, " ", " /projects/1", 1), 200, c.answer)
			args, err := action.ParseArgs("{" + c.args + "}")
			if err != nil {
				t.Fatal(err)
			}
			call := core.Call{Action: c.id, Args: args.With(action.Args{"project_id": 1})}
			result, err := engine.NewSession(core.Connection{REST: gitlab}).Call(t.Context(), call)
			if err != nil {
				t.Fatal(err)
			}
			last := gitlab.Requests()[len(gitlab.Requests())-1]
			check(t, last.Query.Encode()+string(last.Body), c.sent, "")
			check(t, string(result.Value), c.shown+" | "+c.value, c.hidden)
			check(t, result.Text, c.shown+" | "+c.text, c.hidden)
		})
	}
}

func check(t *testing.T, got, wanted, unwanted string) {
	t.Helper()
	for part := range strings.SplitSeq(wanted, " | ") {
		if !strings.Contains(got, part) {
			t.Errorf("%q is not in:\n%s", part, got)
		}
	}
	for part := range strings.SplitSeq(unwanted, " | ") {
		if part != "" && strings.Contains(got, part) {
			t.Errorf("%q is in:\n%s", part, got)
		}
	}
}

func TestSearchSaysWhatIsWithheld(t *testing.T) {
	free := core.Options{Tier: new(action.Free)}
	for _, c := range []struct {
		options             core.Options
		scope, query, shown string
	}{
		{core.Options{ReadOnly: true}, "api", "create an issue", "issue.create | Options.ReadOnly"},
		{core.Options{}, "read_api", "create an issue", "issue.create | read_api"},
		{free, "api", "list vulnerabilities", "vulnerability.list | ultimate"},
		{free, "api", "who approved this merge request", "merge_request.approval_config"},
	} {
		gitlab := new(coretest.REST).On("GET /personal_access_tokens/self", 200, `{"scopes":["`+c.scope+`"]}`)
		result, err := walk.Engine(t, c.options).NewSession(core.Connection{REST: gitlab}).Find(t.Context(), c.query, 0)
		if err != nil {
			t.Fatal(err)
		}
		check(t, string(result.Value), c.shown, "")
		check(t, result.Text, c.shown, "")
	}
}

func TestPicturesComeAsImages(t *testing.T) {
	const png, secret = "\x89PNG\r\n\x1a\nxx", "0123456789abcdef0123456789abcdef"
	gitlab := new(coretest.REST).On("GET /projects/1/repository/files/f/raw", 200, png)
	gitlab.On("GET /projects/1/uploads/"+secret+"/a.png", 200, png)
	session := walk.Engine(t, core.Options{}).NewSession(core.Connection{REST: gitlab})
	for id, args := range map[string]action.Args{
		"repository.file_get":     {"project_id": 1, "file_path": "f"},
		"project.upload_download": {"project_id": 1, "link": "![a](/uploads/" + secret + "/a.png)"},
	} {
		result, err := session.Call(t.Context(), core.Call{Action: id, Args: args})
		if err != nil || result.Image == nil || string(result.Image.Data) != png {
			t.Errorf("%s gave %+v, %v", id, result, err)
		}
	}
}

func TestACommentWithAThreadIsNotPostedElsewhere(t *testing.T) {
	gitlab := &coretest.REST{}
	args := action.Args{"project_id": 1, "merge_request_iid": 8, "body": "b", "discussion_id": "abc"}
	call := core.Call{Action: "mr_review.note_create", Args: args}
	_, err := walk.Engine(t, core.Options{}).NewSession(core.Connection{REST: gitlab}).Call(t.Context(), call)
	isRefused := core.ErrorCode(err) == core.Invalid && strings.Contains(err.Error(), "discussion_id")
	if !isRefused || len(gitlab.Writes()) > 0 {
		t.Errorf("got %v after %d writes", err, len(gitlab.Writes()))
	}
}
