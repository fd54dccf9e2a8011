package group_test

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/groupjobs"
)

func TestPastedAndBlankFilledInputGivesTheCleanAnswer(t *testing.T) {
	d := newDemo(t)
	const (
		blankScan = `"group_by":[""],"sort":"","top":0,"max_items":null`
		blankFrom = `"from":{"action":"","params":{},"scan":{"where":[]}}`
		page      = `"https://gitlab.example.com/groups/globex/retail/-/activity"`
	)
	for _, test := range []struct {
		id           string
		clean, rough action.JSON
	}{{
		"issue.list_group",
		`{"group_id":"globex/retail","scan":{"where":["labels = bug","assignees = ben"],"stats":"count"}}`,
		`{"group_id":` + page + `,"each":{"params":[{}],"projects_in":"",` + blankFrom + `},` +
			`"scan":{"where":["labels\u00a0=\u00a0“Bug”\r\n","","assignees[].username = @ben"],` +
			`"stats":"count",` + blankScan + `}}`,
	}, {
		"branch.list_protected",
		`{"each":{"projects_in":"globex/retail"}}`,
		`{"project_id":"","each":{"params":[],"projects_in":` + page + `,` + blankFrom + `},` +
			`"scan":{"where":[""],` + blankScan + `}}`,
	}, {
		"issue.get",
		`{"each":{"from":{"action":"issue.list","params":{"project_id":"globex/web"}}}}`,
		`{"project_id":"","issue_iid":0,"each":{"projects_in":"","from":{"action":"issue.list",` +
			`"params":{"project_id":"globex/web"},"scan":{` + blankScan + `}}}}`,
	}} {
		clean, rough := d.call(test.id, test.clean), d.call(test.id, test.rough)
		if clean.Get("items") != rough.Get("items") || !clean.Has("items.0") || clean.Str("scan.matched") == "0" {
			t.Errorf("%s: got %.500s, want %.500s", test.id, rough, clean)
		}
	}
	result := d.call("issue.list", `{"project_id":"globex/web","scan":{"where":"state = open"}}`)
	if notice := result.Str("notices.0"); !strings.Contains(notice, `No item has "open"`) ||
		!strings.Contains(notice, "opened") {
		t.Error(result)
	}
}

func TestTheNextCallsOfACutScanGiveEachRowOnce(t *testing.T) {
	d := newDemo(t)
	var want []string
	for _, issue := range d.list("/groups/globex%2Flabs/issues") {
		if slices.Contains(issue.Labels, "bug") {
			want = append(want, issue.References.Full)
		}
	}
	for _, d.budget = range []int{2000, 12_000} {
		d.connect()
		var got []string
		params, parts := action.JSON(`{"each":{"projects_in":"globex/labs"},"scan":{"where":"labels = bug"}}`), 0
		for ; params != "" && parts < 100; parts++ {
			part := d.call("issue.list", params)
			got, params = append(got, columns(part.Items("items"), "target", "iid")...), part.Get("next_call.params")
		}
		for i := range got {
			got[i] = strings.Replace(got[i], " ", "#", 1)
		}
		if d.same("rows", got, want); parts < 2 {
			t.Errorf("nothing was cut at %d bytes", d.budget)
		}
	}
}

// limited refuses every write after the first few, as GitLab's rate limit does.
type limited struct {
	core.REST
	left atomic.Int64
}

func (l *limited) Do(ctx context.Context, request *core.Request) (*core.Response, error) {
	if request.Method == http.MethodPut && l.left.Add(-1) < 0 {
		return coretest.Respond(http.StatusTooManyRequests, `{"message":"Retry later"}`, "retry-after", "600"), nil
	}
	return l.REST.Do(ctx, request)
}

func TestManyTargetsInASmallBudget(t *testing.T) {
	d := newDemo(t)
	var references []string
	for _, issue := range d.issues()[:500] {
		references = append(references, issue.References.Full)
	}
	labelled := func(label string) (found []string) {
		for _, issue := range d.list("/groups/globex/issues", "labels="+label) {
			found = append(found, issue.References.Full)
		}
		return found
	}
	for _, d.budget = range []int{2000, 12_000} {
		gitlab, label := &limited{REST: d.gitlab}, line(d.budget)
		gitlab.left.Store(100)
		d.rest = gitlab
		d.connect()

		// The rows that were asked for come before the long lists of those that have none.
		tokens := d.call(groupjobs.ExpiringTokens.Action, groupjobs.ExpiringTokens.Params)
		coretest.Fields(t, tokens, "items.#", tokens.Str("scan.matched"))

		preview := d.call("issue.update",
			`{"add_labels":"x","each":{"from":{"action":"issue.list_group","params":{"group_id":"globex"}}}}`)
		coretest.Fields(t, preview, "each.targets", preview.Str("next_call.params.each.issue_iid.#"))
		if !strings.Contains(string(preview.Get("notices")), "of 800 targets") {
			t.Errorf("the preview does not say that it is a part: %s", preview)
		}

		write := action.JSON(`{"confirm":true}`).With("add_labels", label)
		report := d.call("issue.update", write.With("each", action.Args{"issue_iid": references}))
		coretest.Fields(t, report, "each.done", "100", "each.not_started", "400")
		done := labelled(label)
		rest := slices.DeleteFunc(slices.Clone(references), func(r string) bool { return slices.Contains(done, r) })
		notices := string(report.Get("notices"))
		if !strings.Contains(notices, "alone: "+rest[0]) || !strings.Contains(notices, "and all after it") {
			t.Errorf("the report does not say where to go on from, which is %s: %s", rest[0], notices)
		}

		gitlab.left.Store(400)
		report = d.connect().call("issue.update", write.With("each", action.Args{"issue_iid": rest}))
		coretest.Fields(t, report, "each.done", "400", "notices", "")
		d.same("labelled", labelled(label), references)
	}
}
