package prompt_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/prompt"
)

func ExampleGet() {
	engine, _ := core.NewEngine(catalog.Actions(), core.Options{})
	gitlab := new(coretest.REST).
		On("GET /projects/acme%2Fshop/labels", 200, `[{"name":"bug","open_issues_count":2,"closed_issues_count":5}]`)
	session := engine.NewSession(core.Connection{
		URL: "https://gitlab.example.com", REST: gitlab, Clock: &coretest.Clock{Start: now},
	})

	arguments := map[string]string{"project_id": "acme/shop"}
	text, err := prompt.Get(context.Background(), session, "label_distribution", arguments)
	fmt.Println(strings.Contains(text, "|bug|2|5|0|7|"), err)
	// Output: true <nil>
}

func names(t *testing.T, s *core.Session) (names []string) {
	for _, p := range prompt.List(t.Context(), s) {
		names = append(names, p.Name)
	}
	return names
}

func TestWrongArgumentsSendNothing(t *testing.T) {
	gitlab := &coretest.REST{}
	s := session(t, core.Options{}, gitlab)
	calls := []string{
		"my_issues state=merged",
		"group_mr_dashboard state=x",
		"review_mr merge_request_iid=0",
		"review_mr merge_request_iid=x",
		"my_issues username=a/b",
		"daily_standup project_id=..",
		"daily_standup project_id=https://elsewhere.example.com/a/b",
		"merge_velocity period=3",
		"merge_velocity fields=x",
		"compare_branches from=" + strings.Repeat("a", 3000),
	}
	for _, p := range prompt.List(t.Context(), session(t, core.Options{}, nil)) {
		for _, a := range p.Arguments {
			if a.Required {
				calls = append(calls, p.Name+" "+a.Name+"=")
			}
			for _, value := range []string{"0", "-1", "1.5", "week"} {
				if strings.HasSuffix(a.Name, "days") {
					calls = append(calls, p.Name+" "+a.Name+"="+value)
				}
			}
		}
	}
	for _, call := range calls {
		if _, err := get(s, call); core.ErrorCode(err) != core.Invalid {
			t.Errorf("%.80s: %v", call, err)
		}
	}
	if sent := gitlab.Requests(); len(sent) > 0 {
		t.Errorf("sent %s", sent[0].Path)
	}
}

func TestTheDefaultProjectFillsIn(t *testing.T) {
	text, err := get(session(t, core.Options{DefaultProject: "acme/shop"}, shop().gitlab(t)), "label_distribution")
	if err != nil {
		t.Fatal(err)
	}
	holds(t, text, "- project_id: acme/shop")
}

func TestTheCheckoutSuppliesTheProject(t *testing.T) {
	const notice = "> In the project acme/shop, as the checkout's git remote says."
	for _, c := range []struct{ checkout, defaultProject, call, want string }{
		{"acme/shop", "", "label_distribution project_id=", "- project_id: acme/shop\n" + notice + "\n|bug|2|1|0|3|"},
		{"acme/shop", "", "review_mr project_id= merge_request_iid=2", notice + "\n## Merge request !2"},
		// The pipeline stays that of the default branch.
		{"acme/shop", "", "summarize_pipeline_status project_id=", notice + "\n- Branch: main"},
		{"acme/other", "", "label_distribution project_id=acme/shop", "- project_id: acme/shop\n!checkout"},
		{"acme/other", "acme/shop", "label_distribution project_id=", "- project_id: acme/shop\n!checkout"},
		{"acme/other", "", "my_open_mrs", "## In acme/app (1)\n!checkout"},
	} {
		conn := connection(shop().gitlab(t))
		conn.Checkout = coretest.Checkout{Project: c.checkout, Branch: "topic"}
		s := session(t, core.Options{DefaultProject: c.defaultProject}, nil).Engine().NewSession(conn)
		text, err := get(s, c.call)
		if err != nil {
			t.Fatalf("%s: %v", c.call, err)
		}
		holds(t, text, c.want)
	}
}

// Clients ask for every argument that is listed as required.
func TestTheProjectIsRequiredOnlyWhereNoneIsImplied(t *testing.T) {
	for checkout, wantRequired := range map[string]int{"": 27, "acme/shop": 0} {
		conn := connection(&coretest.REST{})
		conn.Checkout = coretest.Checkout{Project: checkout}
		required := 0
		for _, p := range prompt.List(t.Context(), newEngine(t, core.Options{}).NewSession(conn)) {
			if first := p.Arguments[0]; first.Name == "project_id" && first.Required {
				required++
			}
		}
		if required != wantRequired {
			t.Errorf("in the checkout %q, %d prompts require a project", checkout, required)
		}
	}
}

func TestASessionWithoutAClockIsRefused(t *testing.T) {
	s := session(t, core.Options{}, nil).Engine().NewSession(core.Connection{REST: shop().gitlab(t)})
	if _, err := get(s, "merge_velocity"); err == nil || !strings.Contains(err.Error(), "Clock") {
		t.Error(err)
	}
}

// wasRead reports whether one of the requests that GitLab got was a GET of a route.
func wasRead(gitlab *coretest.REST, route string) bool {
	fits := func(segment, sent string) bool { return segment == sent || strings.HasPrefix(segment, "{") }
	return slices.ContainsFunc(gitlab.Requests(), func(r *core.Request) bool {
		return slices.EqualFunc(strings.Split(route, "/"), strings.Split("GET "+r.Path, "/"), fits)
	})
}

// Whatever a prompt reads, excluding it must remove the prompt. The look-ups of
// a user and a branch show nothing, so the text is the same without them.
func TestAnExclusionRemovesAPromptOrChangesNothing(t *testing.T) {
	for call := range figures {
		gitlab, name := shop().gitlab(t), strings.Fields(call)[0]
		whole, _ := get(session(t, core.Options{}, gitlab), call)
		removals := 0
		for _, a := range catalog.Actions() {
			if !wasRead(gitlab, a.Route) {
				continue
			}
			byName := shop()
			for key, body := range shop() {
				byName[strings.Replace(key, "/users/7/", "/users/ana/", 1)] = body
			}
			s := session(t, core.Options{Exclude: []string{a.ID}}, byName.gitlab(t))
			text, err := get(s, call)
			if !slices.Contains(names(t, s), name) && core.ErrorCode(err) == core.UnknownAction {
				removals++
			} else if text != whole {
				t.Errorf("%s without %s: %v\n%s", name, a.ID, err, text)
			}
		}
		if removals == 0 {
			t.Errorf("no exclusion removes %s", name)
		}
	}
}

func TestExcludingADomainRemovesItsPrompts(t *testing.T) {
	all := names(t, session(t, core.Options{}, nil))
	for excluded, want := range map[string]string{
		"gitlab_release":            "release_cadence",
		"gitlab_pipeline":           "project_health_check summarize_pipeline_status",
		"group.members":             "reviewer_workload team_overview",
		"project.milestone_issues":  "milestone_progress",
		"gitlab_mr_discussion_list": "mr_discussion_health release_readiness",
		"issue.delete":              "",
	} {
		left := names(t, session(t, core.Options{Exclude: []string{excluded}}, nil))
		gone := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return slices.Contains(left, name) })
		if got := strings.Join(gone, " "); got != want {
			t.Errorf("%s removes %q, want %q", excluded, got, want)
		}
	}
}

// An address with a password stands in for every name and link of the shop.
func TestSecretsStayMaskedUnlessRevealed(t *testing.T) {
	const secret = `"https://bot:hunter2@example.com/"`
	nameMember := regexp.MustCompile(`"(name|author_name|author_username|source_branch)":"[^"]*"`)
	a := shop()
	for key, body := range a {
		body = nameMember.ReplaceAllString(body, `"$1":`+secret)
		a[key] = strings.ReplaceAll(body, `"iid":`, `"web_url":`+secret+`,"iid":`)
	}
	masked := session(t, core.Options{}, a.gitlab(t))
	revealed := session(t, core.Options{RevealSecrets: true}, a.gitlab(t))
	shown := 0
	for call := range figures {
		text, err := get(masked, call)
		if err != nil || strings.Contains(text, "hunter2") || strings.Contains(text, "hidden-") {
			t.Errorf("%s: %v\n%s", call, err, text)
		}
		if text, _ := get(revealed, call); strings.Contains(text, "hunter2") {
			shown++
		}
	}
	if shown < 15 {
		t.Errorf("only %d prompts show the planted secret when allowed to", shown)
	}
}

func TestReadsRunSideBySideWithinABound(t *testing.T) {
	for _, c := range []struct {
		status, wantSent int
		wantTime         time.Duration
	}{{200, 60, 10 * time.Second}, {429, 6, time.Second}} {
		synctest.Test(t, func(t *testing.T) {
			var sent atomic.Int32
			gitlab := &coretest.REST{DoFunc: func(context.Context, *core.Request) (*core.Response, error) {
				sent.Add(1)
				time.Sleep(time.Second)
				return coretest.Respond(c.status, "[]"), nil
			}}
			gitlab.On("GET /projects/acme%2Fshop/merge_requests", 200, list(slices.Repeat([]string{clash}, 60)...))
			start := time.Now()
			text, err := get(session(t, core.Options{}, gitlab), "release_readiness")
			if err != nil || int(sent.Load()) != c.wantSent || time.Since(start) != c.wantTime {
				t.Errorf("status %d: %d requests in %s: %v", c.status, sent.Load(), time.Since(start), err)
			}
			if strings.Contains(text, "> 48 more parts are missing") != (c.status == 429) {
				t.Error(text)
			}
		})
	}
}

func TestACancelledPromptIsNotAReport(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	gitlab := shop().gitlab(t).Handle("GET /projects/acme%2Fshop/issues", func(*core.Request) (*core.Response, error) {
		cancel()
		return nil, ctx.Err()
	})
	arguments := map[string]string{"project_id": "acme/shop"}
	_, err := prompt.Get(ctx, session(t, core.Options{}, gitlab), "unassigned_items", arguments)
	if !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
