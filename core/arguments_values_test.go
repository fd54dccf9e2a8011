package core_test

import (
	"strings"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

func TestDatesAreConverted(t *testing.T) {
	b := permissive(t, core.Options{})
	if err := b.clock.Sleep(t.Context(), 100*365*24*time.Hour); err != nil {
		t.Fatal(err)
	}
	day := func(from int) string { return b.clock.Now().AddDate(0, 0, from).Format(time.DateOnly) }
	result := b.call("issue.update", inIssue+`"due_date":"31.12.2027"}`)
	contains(t, b.last()+result.Text, `{"due_date":"2027-12-31"}`, `due_date "31.12.2027" is 2027-12-31.`)
	b.call("issue.update", inIssue+`"due_date":"tomorrow"}`)
	contains(t, b.last(), day(1))
	b.call("issue.list", `{"project_id":1,"created_after":"7 days ago","due_date":"tomorrow"}`)
	contains(t, b.last(), "created_after="+day(-7), "due_date=tomorrow")
	b.fails("issue.update", inIssue+`"due_date":"04/05/2027"}`, core.Invalid, "2027-05-04", "2027-04-05")
}

// Labels follow app/models/label.rb, which allows no comma in a title.
func TestAValueIsNeverSplitOrRetyped(t *testing.T) {
	b := permissive(t, core.Options{})
	b.Handle("GET /users", func(r *core.Request) (*core.Response, error) {
		if r.Query.Get("username") == "123" {
			return coretest.Respond(200, `[{"id":13,"username":"123"}]`), nil
		}
		return coretest.Respond(200, `[]`), nil
	})
	b.On("GET "+shop+"/milestones", 200, `[{"id":70,"title":"2027"}]`)
	const create = `{"project_id":"acme/shop","title":"t",`
	for args, want := range map[string]string{
		`"labels":"a, b"}`:              `"labels":["a","b"]`,
		`"assignee_usernames":["123"]}`: `"assignee_ids":[13]`,
		`"assignees":["@123",7,"8"]}`:   `"assignee_ids":[13,7,8]`,
		`"assignee_ids":["123"]}`:       `"assignee_ids":[123]`,
		`"milestone":"2027"}`:           `"milestone_id":70`,
		`"milestone_id":"2027"}`:        `"milestone_id":2027`,
	} {
		b.call("issue.create", create+args)
		contains(t, b.last(), want)
	}
	b.fails("issue.create", create+`"labels":["a, b"]}`, core.Invalid, "has a comma")
	b.fails("issue.create", create+`"assignees":["123"]}`, core.Invalid, `"@123"`)
	b.fails("merge_request.list", `{"project_id":1,"reviewer_ids":[5]}`, core.Invalid, "is an ID")

	for args, want := range map[string]string{
		`{"username":"123"}`: "13", `{"user_id":"@123"}`: "13", `{"id":123}`: "123", `{"user":"ana.b"}`: "ana%2Eb",
	} {
		b.call("user.contribution_events", args)
		contains(t, b.last(), "GET /users/"+want+"/events")
	}

	const inputs = `[{"name":"a","value":["x","y"]},{"name":"b","value":true},{"name":"c","value":"1"}]`
	b.call("pipeline.schedule_update", `{"project_id":1,"schedule_id":2,"inputs":`+inputs+`}`)
	contains(t, b.last(), inputs)
}

func TestSuggestionsDoNotMislead(t *testing.T) {
	b := permissive(t, core.Options{})
	for name, want := range map[string]string{
		"closed_after": "!did you mean", "ids": "!did you mean", "created": "!did you mean",
		"craeted_after": "did you mean created_after", "confid": "did you mean confidential",
	} {
		_, err := b.try("issue.list", `{"project_id":1,"`+name+`":"x"}`)
		coretest.Has(t, err.Error(), "unknown parameter", want)
	}
}

func TestOversizedArgumentsAreRefusedUnsent(t *testing.T) {
	list := func(n int) string { return strings.Repeat(`"a",`, n) + `"a"` }
	deep := strings.Repeat(`{"a":`, 40) + "1" + strings.Repeat("}", 40)
	for _, c := range []struct{ id, args, want string }{
		{"issue.list", `"fields":[` + list(40_000) + `]`, "the limit is 100"},
		{"issue.list", `"fields":"` + strings.Repeat("a,", 101) + `"`, "the limit is 100"},
		{"issue.list", `"fields":["` + strings.Repeat("a.", 101) + `"]`, "longer than 200"},
		{"issue.list", `"labels":[` + list(10_000) + `]`, "the limit is 10000"},
		{"issue.list", `"labels":"[` + strings.Repeat("{},", 100_000) + `{}]"`, "more than 100000 values"},
		{"issue.create", `"title":"t","assignees":[` + list(200) + `]`, "up to 200 names"},
		{"pipeline.create", `"ref":"r","inputs":` + deep, "32 levels"},
	} {
		b := permissive(t, core.Options{})
		if b.fails(c.id, `{"project_id":1,`+c.args+`}`, core.Invalid, c.want); len(b.Writes()) > 0 {
			t.Errorf("%s sent %s", c.want, b.last())
		}
		if n := b.count("GET /users") + b.count("GET /projects/1/issues"); n > 0 {
			t.Errorf("%s sent %d reads", c.want, n)
		}
	}
}

func TestAnswersAsTheyCome(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat(`{"a":`, depth) + "1" + strings.Repeat("}", depth) }
	const get = `{"project_id":1,"fields":["*"]}`
	b := newBench(t, core.Options{})
	b.On("GET /projects/1", 200, nested(9000))
	b.fails("project.get", get, core.Unavailable, "more than 64 levels")
	for answer, want := range map[string]string{
		nested(64):        ".a.a: 1",
		"\ufeff{\"a\":1}": "a: 1",
		"\xff\xfe{\x00\"\x00a\x00\"\x00:\x001\x00}\x00": "a: 1",
		`{"a":"\"` + strings.Repeat("[", 100) + `\\"}`:  "[[[",
	} {
		b.On("GET /projects/1", 200, answer)
		contains(t, b.call("project.get", get).Text, want)
	}
}
