package core_test

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

func TestPagination(t *testing.T) {
	link := `<http://wrong:81/api/v4/projects?id_after=42&order_by=id&pagination=keyset&sudo=1>; rel="next"`
	for want, headers := range map[string][]string{
		`{"page":1,"per_page":1,"total_items":3,"total_pages":3,"next_page":2,"has_more":true}`: {
			"x-page", "1", "x-per-page", "1", "x-total", "3", "x-total-pages", "3", "x-next-page", "2",
		},
		`{"page":7,"next_page":8,"has_more":true}`:    {"x-page", "7", "x-next-page", "8", "x-total", ""},
		`{"page":3,"total_items":3,"has_more":false}`: {"x-page", "3", "x-next-page", "", "x-total", "3"},

		`{"next_cursor":"id_after=42&order_by=id&pagination=keyset","has_more":true}`: {"link", link},
	} {
		b := newBench(t, core.Options{})
		b.On("GET /projects", 200, `[{"id":42,"name":"shop"}]`, headers...)
		if got := b.call("project.list", `{}`).Value.Get("pagination"); string(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	b := permissive(t, core.Options{})
	b.call("project.list", `{"cursor":"id_after=42&order_by=id&pagination=keyset"}`)
	contains(t, b.last(), "id_after=42&order_by=id&pagination=keyset")
}

func TestFieldsAndMasking(t *testing.T) {
	b := newBench(t, core.Options{SkipConfirmation: true})
	b.On("GET /projects/1", 200, `{"id":9007199254740993,"name":"shop","runners_token":"s3cret","avatar_url":null,
		"import_url":"https://bot:s3cret@git.example.com/a.git",
		"ssh_url_to_repo":"ssh://git@git.example.com/a.git","namespace":{"id":2,"kind":"group"}}`)
	b.On("GET /projects/1/variables", 200, `[{"key":"K","value":"s3cret"}]`)
	b.On("POST /projects/1/access_tokens", 201, `{"id":1,"name":"n","token":"fresh"}`)

	picked := b.call("project.get", `{"project_id":1,"fields":"id,namespace.kind,avatar_url,nope"}`)
	contains(t, string(picked.Value), `"id":9007199254740993,"namespace":{"kind":"group"},"avatar_url":null`,
		"No field nope")
	contains(t, string(b.call("project.get", `{"project_id":1,"fields":[" Name ","NAMESPACE.kind"]}`).Value),
		`{"name":"shop","namespace":{"kind":"group"}`)
	for _, c := range [][2]string{{"project.get", `"*"`}, {"project.get", `"runners_token"`},
		{"ci_variable.list", `"value"`}} {
		result := b.call(c[0], `{"project_id":1,"fields":`+c[1]+`}`)
		lacks(t, string(result.Value)+result.Text, "s3cret")
		contains(t, result.Text, "[masked, see Options.RevealSecrets]")
	}
	read, err := b.session.Read(t.Context(), "project.get", action.Args{"project_id": 1})
	lacks(t, string(read.Value), "s3cret")
	if err != nil || read.Value.Str("ssh_url_to_repo") != "ssh://git@git.example.com/a.git" {
		t.Errorf("Read gave %s, %v", read.Value, err)
	}
	contains(t, b.call("access.token_project_create",
		`{"project_id":1,"name":"n","scopes":"api","expires_at":"2030-01-01"}`).Text, "fresh")
	b.fails("ci_variable.update", `{"project_id":1,"key":"K","value":`+string(read.Value.Get("runners_token"))+`}`,
		core.Invalid, "mask")

	b.On("GET /projects/2", 200, `"https://bot:s3cret@git.example.com/a.git"`)
	lacks(t, b.call("project.get", `{"project_id":2}`).Text, "s3cret")

	open := newBench(t, core.Options{RevealSecrets: true})
	open.On("GET /projects/1/variables", 200, `[{"key":"K","value":"s3cret"}]`)
	contains(t, open.call("ci_variable.list", `{"project_id":1}`).Text, "s3cret")
}

func TestAReceiptSaysWhatWasIgnoredAndCleared(t *testing.T) {
	b := newBench(t, core.Options{})
	b.On("PUT /projects/1/issues/5", 200,
		`{"iid":5,"title":"t","description":"`+strings.Repeat("long ",
			100)+`","milestone":null,"assignees":[],"labels":["bug"],"discussion_locked":false}`)
	result := b.call("issue.update",
		`{"project_id":1,"issue_iid":5,"milestone_id":3,"assignee_ids":[],"add_labels":"Bug",`+
			`"discussion_locked":true,"confirm":true}`)
	for _, form := range []string{string(result.Value), result.Text} {
		contains(t, form, "did not apply discussion_locked=true (it is false), milestone_id=3.", "assignees")
		lacks(t, form, "long long", "add_labels")
	}
}

func TestACutListContinuesWithoutLoss(t *testing.T) {
	var issues []string
	for i := range 100 {
		issues = append(issues, fmt.Sprintf(`{"iid":%d,"title":"%s"}`, i+1, strings.Repeat("<é|>", 10)))
	}
	b := newBench(t, core.Options{MaxResultBytes: 2000})
	b.On("GET /projects/1/issues", 200, "["+strings.Join(issues, ",")+"]", "x-page", "1", "x-next-page", "2")
	seen := 0
	for args := `{"project_id":1}`; args != ""; {
		result := b.call("issue.list", args)
		if len(result.Value) > 2000 || len(result.Text) > 2000 {
			t.Fatalf("sizes %d and %d", len(result.Value), len(result.Text))
		}
		for _, item := range result.Value.Items("items") {
			if seen++; item.Int("iid") != seen {
				t.Fatalf("item %d is %s", seen, item)
			}
		}
		args = string(result.Value.Get("next_call.params"))
		if (args == "") != result.Value.Has("pagination.next_page") {
			t.Fatalf("the next page belongs on the last part only: %s", result.Value)
		}
	}
	if seen != 100 {
		t.Errorf("saw %d items", seen)
	}
}

func TestGitLabFailures(t *testing.T) {
	for _, c := range []struct {
		status     int
		body, kind string
		code       core.Code
		want       string
	}{
		{400, `{"message":{"title":["is too long","is blank"],"base":["no"]}}`, "", core.Invalid,
			"title is too long, is blank, no"},
		{400, `{"error":"ref is missing"}`, "", core.Invalid, "ref is missing"},
		{401, `{"message":"401 Unauthorized"}`, "", core.Unauthenticated, "gitlab.example.com answered 401"},
		{403, `{"error":"insufficient_scope","error_description":"More needed.","scope":"api read_api"}`, "",
			core.Forbidden, "scopes: api read_api"},
		{404, `{"message":"404 Project Not Found"}`, "", core.NotFound, "Project Not Found"},
		{404, `{"error":"404 Not Found"}`, "", core.NotFound, "proxy is decoding"},
		{429, "Retry later\n", "text/plain", core.RateLimited, "Retry later. Try again in 7 s"},
		{429, `{"message":{"error":"Too many"}}`, "", core.RateLimited, "Too many"},
		{200, `<html>Sign in`, "text/html", core.Unavailable, "login gateway"},
		{502, `<html>Bad gateway`, "text/html", core.Unavailable, "answered 502"},
		{200, `{"id":1,"na`, "application/json", core.Unavailable, "not valid JSON"},
	} {
		b := newBench(t, core.Options{})
		b.DoFunc = func(context.Context, *core.Request) (*core.Response, error) {
			return coretest.Respond(c.status, c.body, "content-type", c.kind, "retry-after", "7"), nil
		}
		_, err := b.try("project.get", `{"project_id":"acme/shop"}`)
		if core.ErrorCode(err) != c.code {
			t.Fatalf("%d %s: %s (%v)", c.status, c.body, core.ErrorCode(err), err)
		}
		contains(t, err.Error(), "project.get", c.want)
		lacks(t, err.Error(), "<html", "\n")
	}
}

func TestA401FromAValidTokenMeansNotPermitted(t *testing.T) {
	b := newBench(t, core.Options{})
	b.On("POST /projects/1/star", 401, `{"message":"401 Unauthorized"}`).On("GET /user", 200, `{"id":1}`)
	b.fails("project.star", `{"project_id":1}`, core.Forbidden, "token is valid")
}

func TestA404HintsAtAGlobalID(t *testing.T) {
	newBench(t, core.Options{}).fails("issue.get", `{"project_id":1,"issue_iid":48213}`, core.NotFound,
		"not the global id")
}

func TestAWriteWithoutAnAnswerHasAnUnknownOutcome(t *testing.T) {
	for want, answers := range map[core.Code][]func() (*core.Response, error){
		core.OutcomeUnknown: {
			func() (*core.Response, error) { return coretest.Respond(502, ""), nil },
			func() (*core.Response, error) {
				return coretest.Respond(200, "<html>", "content-type", "text/html"), nil
			},
			func() (*core.Response, error) { return nil, errors.New("connection reset") },
			func() (*core.Response, error) { return nil, context.DeadlineExceeded },
			func() (*core.Response, error) { return nil, core.Errorf(core.Timeout, "No answer.") },
		},
		core.Unavailable: {func() (*core.Response, error) { return nil, core.Errorf(core.Unavailable, "Refused.") }},
		"":               {func() (*core.Response, error) { return coretest.Respond(201, `{"iid":`), nil }},
	} {
		for i, answer := range answers {
			b := newBench(t, core.Options{})
			b.Handle("POST /projects/1/issues", func(*core.Request) (*core.Response, error) { return answer() })
			_, err := b.try("issue.create", newIssue)
			if writes := b.Writes(); core.ErrorCode(err) != want || len(writes) != 1 || writes[0].Repeatable {
				t.Fatalf("%s %d: %v after %d writes", want, i, err, len(writes))
			}
			if want == core.OutcomeUnknown {
				contains(t, err.Error(), "Check with issue.list")
			}
		}
	}
}

func TestTransfers(t *testing.T) {
	b := newBench(t, core.Options{MaxUploadBytes: 10})
	b.files.Content = map[string]string{"dir/a.txt": "hello", "big": "12345678901"}
	b.On("POST /projects/1/uploads", 201, `{"markdown":"[a](/uploads/a)"}`)
	for _, source := range []string{`"file_path":"dir/a.txt"`,
		`"content_base64":"` + base64.StdEncoding.EncodeToString([]byte("hello")) + `"`} {
		b.call("project.upload", `{"project_id":1,"filename":"a.txt",`+source+`}`)
		upload := b.Writes()[len(b.Writes())-1].Upload
		if content, _ := io.ReadAll(upload.Content); string(content) != "hello" || upload.Size != 5 ||
			upload.Filename != "a.txt" || upload.Field != "file" {
			t.Errorf("%s sent %+v with %q", source, upload, content)
		}
	}
	b.fails("project.upload", `{"project_id":1,"filename":"a","file_path":"big"}`, core.Invalid,
		"Options.MaxUploadBytes")
	b.fails("project.upload", `{"project_id":1,"filename":"a"}`, core.Invalid, "either")

	const zip, png = "PK\x03\x04\x00", "\x89PNG\r\n\x1a\nxx"
	b.On("GET /projects/1/jobs/2/artifacts", 200, zip).On("GET /projects/1/avatar", 200, png)
	if b.call("job.artifacts", `{"project_id":1,"job_id":2,"output_path":"a.zip"}`); b.files.Content["a.zip"] != zip {
		t.Errorf("saved %q", b.files.Content["a.zip"])
	}
	b.fails("job.artifacts", `{"project_id":1,"job_id":2,"output_path":"a.zip"}`, core.Invalid, "exists")
	contains(t, b.call("job.artifacts", `{"project_id":1,"job_id":2}`).Text, "binary")
	if image := b.call("project.download_avatar", `{"project_id":1}`).Image; image == nil ||
		string(image.Data) != png || image.MIMEType != "image/png" {
		t.Errorf("image %+v", image)
	}
}
