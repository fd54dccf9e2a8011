package timelog_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const issue = "/projects/acme%2Fshop/issues/5"

func inShop(t *testing.T) *coretest.GitLab {
	g := coretest.NewGitLab(t).InProject("acme/shop")
	g.Clock.Start = time.Date(2030, 6, 15, 9, 0, 0, 0, time.UTC)
	g.On("GET "+issue, 200, `{"id":501,"iid":5}`)
	g.On("POST "+issue+"/add_spent_time", 201, `{"total_time_spent":1}`)
	g.On("POST "+issue+"/time_estimate", 200, `{"time_estimate":1}`)
	return g
}

func lastVariables(g *coretest.GitLab) action.JSON {
	sent := g.GraphQL.Operations()
	return sent[len(sent)-1].Variables
}

// The entries are those of app/graphql/types/timelog_type.rb. A reset is a negative one.
func TestScanSumsByPersonAcrossPages(t *testing.T) {
	entry := func(user string, seconds int) string {
		return fmt.Sprintf(`{"id":"gid://gitlab/Timelog/1%[1]d","spentAt":"2030-06-02T23:30:00-05:00",
			"timeSpent":%[1]d,"user":{"username":%[2]q},
			"issue":null,"mergeRequest":{"title":"Tax","reference":"acme/shop!8"}}`, seconds, user)
	}
	g := coretest.NewGitLab(t)
	g.GraphQL.DoFunc = func(_ context.Context, operation *core.Operation) (*core.Response, error) {
		nodes, more := entry("ana", 5400)+","+entry("ben", 900), true
		if operation.Variables.Str("after") == "abc" {
			nodes, more = entry("ana", -1800), false
		}
		const page = `{"data":{"group":{"timelogs":{"nodes":[%s],"pageInfo":{"hasNextPage":%t,"endCursor":"abc"}}}}}`
		return coretest.Respond(200, fmt.Sprintf(page, nodes, more)), nil
	}
	first := g.Call("issue.timelog_list_group", `{"group_path":"acme"}`)
	coretest.Fields(t, first, "items.0.date", "2030-06-03", "items.0.hours", "1.5", "items.0.reference", "acme/shop!8")

	sums := g.Call("issue.timelog_list_group",
		`{"group_path":"acme","scan":{"group_by":["user"],"stats":"hours","sort":"-sum"}}`)
	coretest.Fields(t, sums, "items.0.user", "ana", "items.0.sum", "1", "items.1.sum", "0.25", "scan.complete", "true")
}

// lib/api/time_tracking_endpoints.rb takes no date, and app/services/timelogs/create_service.rb none in the future.
func TestLoggingOnAnotherDay(t *testing.T) {
	g := inShop(t)
	g.GraphQL.On("TimelogCreate", `{"data":{"timelogCreate":{"errors":[],"timelog":{"issue":{"totalTimeSpent":60}}}}}`)
	for day, want := range map[string]string{"yesterday": "2030-06-14T12:00:00Z", "today": "2030-06-15T00:00:00Z"} {
		got := g.Call("issue.spent_time_add", `{"issue_iid":5,"duration":"1m","spent_at":"`+day+`"}`)
		coretest.Fields(t, got, "total_time_spent", "60")
		coretest.Fields(t, lastVariables(g), "input.spentAt", want, "input.issuableId", "gid://gitlab/Issue/501")
	}
	g.GraphQL.On("TimelogCreate",
		`{"data":{"timelogCreate":{"errors":["Spent at can't be a future date and time."],"timelog":null}}}`)
	g.Fail("issue.spent_time_add", `{"issue_iid":5,"duration":"1m","spent_at":"tomorrow"}`, core.Invalid, "future")
	g.Wrote()
}

func sentDuration(g *coretest.GitLab, id, given string) string {
	g.Call(id, `{"issue_iid":5,"duration":"`+given+`"}`)
	writes := g.Writes()
	return writes[len(writes)-1].Body.Str("duration")
}

// lib/gitlab/time_tracking_formatter.rb reads what follows a colon as seconds, and a number without a unit as hours.
func TestDurationsAsPeopleWriteThem(t *testing.T) {
	g := inShop(t)
	g.Session = g.NewSession()
	for given, want := range map[string]string{
		"1:30": "1h 30m", "-0:45": "-0h 45m", "1h30": "1h 30m", "2 hours 15": "2 hours 15m",
		"1,5h": "1.5h", "0,25": "0.25h", "2": "2h", " -1h": "-1h",
		"1h30m": "1h30m", "1w 2d": "1w 2d", "1h, 30m": "1h, 30m", "1:30:00": "1:30:00", "1month": "1month",
	} {
		for _, id := range []string{"issue.spent_time_add", "issue.time_estimate_set"} {
			if got := sentDuration(g, id, given); got != want {
				t.Errorf("%s sends %q as %q, want %q", id, given, got, want)
			}
		}
	}
	g.Call("issue.spent_time_add", `{"issue_iid":5,"duration":"90"}`, "is 90h")
}

func TestEveryWayToWriteHoursAndMinutesIsTheSameTime(t *testing.T) {
	g, random := inShop(t), rand.New(rand.NewPCG(1, 2))
	g.Session = g.NewSession()
	for range 50 {
		hours, minutes := random.IntN(100), random.IntN(60)
		for _, form := range []string{"%d:%02d", "%dh%d", "%dh %02d", "%dh %dm"} {
			given := fmt.Sprintf(form, hours, minutes)
			sent := sentDuration(g, "issue.spent_time_add", given)
			got, _ := time.ParseDuration(strings.ReplaceAll(sent, " ", ""))
			if got != time.Duration(hours*60+minutes)*time.Minute {
				t.Fatalf("%q is sent as %q", given, sent)
			}
		}
	}
}

func TestAMergeRequestIsFoundByItsBranch(t *testing.T) {
	g := inShop(t)
	g.On("GET /projects/acme%2Fshop/merge_requests", 200, `[{"iid":8,"state":"opened"}]`)
	g.GraphQL.On("MergeRequestTimelogs", `{"data":{"project":{"mergeRequest":{"timelogs":{"nodes":[]}}}}}`)
	g.Call("merge_request.timelog_list", `{"source_branch":"fix"}`)
	coretest.Has(t, lastVariables(g), `"mergeRequestIid":"8"`)
	g.Call("merge_request.timelog_list", `{"merge_request_iid":9}`)
	coretest.Has(t, lastVariables(g), `"mergeRequestIid":"9"`)
}
