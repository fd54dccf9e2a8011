package core_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// paged answers as lib/gitlab/pagination/offset_pagination.rb does.
func paged[T any](request *core.Request, all []T) *core.Response {
	page, _ := strconv.Atoi(request.Query.Get("page"))
	size, err := strconv.Atoi(request.Query.Get("per_page"))
	if page = max(page, 1); err != nil {
		size = 20
	}
	headers := []string{"x-page", fmt.Sprint(page), "x-per-page", fmt.Sprint(size), "x-total", fmt.Sprint(len(all))}
	if page*size < len(all) {
		headers = append(headers, "x-next-page", fmt.Sprint(page+1))
	}
	items := append([]T{}, all[min((page-1)*size, len(all)):min(page*size, len(all))]...)
	return coretest.Respond(200, string(action.Marshal(items)), headers...)
}

func serve[T any](b *bench, route string, all []T) {
	b.Handle(route, func(request *core.Request) (*core.Response, error) { return paged(request, all), nil })
}

type person struct {
	Username string `json:"username"`
}

type sampleIssue struct {
	ID         int               `json:"id"`
	IID        int               `json:"iid"`
	Title      string            `json:"title"`
	Labels     []string          `json:"labels"`
	Assignees  []person          `json:"assignees"`
	Weight     int               `json:"weight"`
	References map[string]string `json:"references"`
}

func sampleIssues(random *rand.Rand, n int) []sampleIssue {
	issues := make([]sampleIssue, n)
	for i := range issues {
		issue := sampleIssue{ID: i + 1, IID: i + 1, Title: fmt.Sprint("Issue ", i+1), Weight: random.IntN(50)}
		issue.References = map[string]string{"full": fmt.Sprint("acme/shop#", i+1)}
		issue.Labels = []string{"bug", "ui", "api"}[random.IntN(2):][:random.IntN(3)]
		issue.Assignees = []person{{"ana"}, {"bo"}, {"cy"}, {"di"}}[random.IntN(3):][:random.IntN(3)]
		issues[i] = issue
	}
	return issues
}

const groupIssues = "GET /groups/acme/issues"

func TestScanAgreesWithAPlainComputationWhilePagesShift(t *testing.T) {
	b := newBench(t, core.Options{})
	for seed := range uint64(25) {
		random := rand.New(rand.NewPCG(seed, 1))
		issues, least := sampleIssues(random, random.IntN(700)), random.IntN(30)
		want := map[string][]float64{}
		for _, issue := range issues {
			if !slices.Contains(issue.Labels, "bug") || issue.Weight < least {
				continue
			}
			for _, assignee := range issue.Assignees {
				want[assignee.Username] = append(want[assignee.Username], float64(issue.Weight))
			}
			if len(issue.Assignees) == 0 {
				want["(none)"] = append(want["(none)"], float64(issue.Weight))
			}
		}
		// Issues that the scan does not count come and go between its requests.
		var mu sync.Mutex
		nextID := 10_000
		b.Handle(groupIssues, func(request *core.Request) (*core.Response, error) {
			mu.Lock()
			defer mu.Unlock()
			for range random.IntN(3) * int(seed%2) {
				at := random.IntN(len(issues) + 1)
				if nextID++; at < len(issues) && !slices.Contains(issues[at].Labels, "bug") {
					issues = slices.Delete(issues, at, at+1)
				} else {
					issues = slices.Insert(issues, at, sampleIssue{ID: nextID})
				}
			}
			return paged(request, issues), nil
		})
		const query = `{"where":["labels = bug","weight >= %d"],"group_by":["assignees.username"],"stats":"weight"}`
		result := b.call("issue.list_group", fmt.Sprintf(`{"group_id":"acme","scan":`+query+`}`, least))
		rows := result.Value.Items("items")
		if len(rows) != len(want) || !result.Value.Bool("scan.complete") {
			t.Fatalf("seed %d: want %d groups in %s", seed, len(want), result.Value)
		}
		for _, row := range rows {
			weights := slices.Sorted(slices.Values(want[row.Str(`assignees\.username`)]))
			n, sum := len(weights), 0.0
			for _, weight := range weights {
				sum += weight
			}
			plain := fmt.Sprint(n, weights[0], (weights[(n-1)/2]+weights[n/2])/2, weights[(9*n+9)/10-1], weights[n-1],
				math.Round(sum/float64(n)*100)/100, sum)
			var got string
			for _, column := range []string{"count", "min", "median", "p90", "max", "mean", "sum"} {
				got += " " + row.Str(column)
			}
			if got[1:] != plain {
				t.Errorf("seed %d: %s, want %s", seed, row, plain)
			}
		}
	}
}

func TestScanShowsTheTopItemsWithTheFieldsThatItWentBy(t *testing.T) {
	b := newBench(t, core.Options{})
	issues := sampleIssues(rand.New(rand.NewPCG(1, 1)), 2500)
	issues[1234].Weight, issues[7].Weight = 90, 80
	serve(b, groupIssues, issues)
	top := b.call("issue.list_group", `{"group_id":"acme","scan":"{\"sort\":\"-weight\",\"top\":2}"}`)
	coretest.Fields(t, top.Value, "items.0.iid", "1235", "items.0.weight", "90", "items.1.iid", "8", "items.#", "2",
		"scan.scanned", "2500", "scan.complete", "true")

	short := b.call("issue.list_group", `{"group_id":"acme","group_by":"labels","max_items":150}`)
	coretest.Fields(t, short.Value, "scan.scanned", "150", "scan.complete", "false")
	contains(t, short.Value.Str("notices.0"), "Not complete", "max_items")

	plain := b.call("issue.list_group", `{"group_id":"acme","scan":{"where":[],"top":0,"stats":""},"each":{}}`)
	coretest.Fields(t, plain.Value, "items.#", "20", "scan", "")
	contains(t, plain.Text, "scan")
	b.fails("issue.create", `{"project_id":1,"title":"t","scan":true}`, core.Invalid, "from")
}

func TestAScanThatFailsHalfWaySaysSo(t *testing.T) {
	b := newBench(t, core.Options{})
	issues := sampleIssues(rand.New(rand.NewPCG(1, 1)), 500)
	b.Handle(groupIssues, func(request *core.Request) (*core.Response, error) {
		if request.Query.Get("page") == "3" {
			return coretest.Respond(500, `{"message":"500 Internal Server Error"}`), nil
		}
		return paged(request, issues), nil
	})
	result := b.call("issue.list_group", `{"group_id":"acme","scan":{"stats":"count"}}`)
	contains(t, result.Value.Str("notices.0"), "Not complete", "500")
	coretest.Fields(t, result.Value, "scan.complete", "false")
}

func TestScanFollowsAGraphQLCursor(t *testing.T) {
	b := newBench(t, core.Options{Tier: new(action.Ultimate)})
	b.graphQL.DoFunc = func(_ context.Context, operation *core.Operation) (*core.Response, error) {
		nodes, more := `{"id":"gid://gitlab/Vulnerability/1","severity":"CRITICAL"}`, true
		if operation.Variables.Str("after") == "next" {
			nodes, more = `{"id":"gid://gitlab/Vulnerability/2","severity":"LOW"}`, false
		}
		list := fmt.Sprintf(`{"nodes":[%s],"pageInfo":{"hasNextPage":%v,"endCursor":"next"}}`, nodes, more)
		return coretest.Respond(200, `{"data":{"project":{"vulnerabilities":`+list+`}}}`), nil
	}
	result := b.call("vulnerability.list", `{"project_path":"acme/shop","scan":{"where":["severity = critical"]}}`)
	coretest.Fields(t, result.Value, "scan.scanned", "2", "scan.matched", "1", "scan.complete", "true")
}

// probes are scans that would tell whether the value at a path holds guess.
func probes(path, guess string) (scans []string) {
	for _, operator := range []string{"=", "!=", "~", "!~", "<", ">="} {
		condition := fmt.Sprintf(`"%s %s %s"`, path, operator, guess)
		scans = append(scans, `{"where":`+condition+`}`, `{"stats":`+condition+`}`)
	}
	for _, option := range []string{"group_by", "sort", "stats"} {
		scans = append(scans, fmt.Sprintf(`{%q:%q}`, option, path))
	}
	return append(scans, fmt.Sprintf(`{"sort":"-%s","top":1}`, path))
}

// Judged by its mask, every variable would differ from the value, and be selected for a write.
func TestAConditionOnASecretIsRefused(t *testing.T) {
	b := newBench(t, core.Options{})
	b.On("GET /projects/1/variables", 200, `[{"key":"K","value":"new"}]`)
	for _, condition := range []string{"value != new", "value = new", "value ~ masked"} {
		b.fails("ci_variable.list", `{"project_id":1,"scan":{"where":["`+condition+`"]}}`, core.Invalid, "is a secret")
	}
	result := b.call("ci_variable.list", `{"project_id":1,"scan":{"where":["value != null"]}}`)
	contains(t, string(result.Value), `"matched":1`)
	b.On("GET /projects/1/issues", 200, `[{"id":1,"title":"[masked, see above]"}]`)
	result = b.call("issue.list", `{"project_id":1,"scan":{"where":["title ~ above"]}}`)
	contains(t, string(result.Value), `"matched":1`)
}

func TestAScanCannotProbeAMaskedValue(t *testing.T) {
	b := newBench(t, core.Options{})
	fingerprint := regexp.MustCompile(`\[masked[^]]*\]`) // It tells tokens apart, and is no piece of one.
	for _, place := range []struct{ id, list, path, item string }{
		{"ci_variable.list", "variables", "value", `"key":"K","value":"%s"`},
		{"pipeline.trigger_list", "triggers", "token", `"token":"%s"`},
		{"project.hook_list", "hooks", "url", `"push_events":true,"url":"https://chat.example.com/%s"`},
		{"issue.list", "issues", "description", `"description":"Use glpat-%s here"`},
		{"issue.list", "issues", "author.secret", `"author":{"secret":"%s"}`},
	} {
		for seed := range uint64(3) {
			random := rand.New(rand.NewPCG(seed, 2))
			low := fmt.Sprintf("1%019d", random.Int64())
			high, middle := fmt.Sprintf("9%019d", random.Int64()), strings.Repeat("5", 20)
			guess := []string{low, low[random.IntN(10):][:6], middle}[seed]
			answers := func(secret string) (texts []string) {
				var list []action.JSON
				for id, value := range slices.Repeat([]string{middle, secret}, 12) { // more than a scan samples
					list = append(list, action.JSON(fmt.Sprintf(`{"id":%d,`+place.item+`}`, id, value)))
				}
				b.On("GET /projects/1/"+place.list, 200, string(action.Marshal(list)))
				for _, scan := range probes(place.path, guess) {
					if strings.Contains(place.item, "glpat") && !strings.Contains(scan, guess) {
						continue // These go by the fingerprint.
					}
					for _, where := range []string{`"project_id":1`, `"each":{"project_id":[1]}`} {
						result, err := b.try(place.id, `{`+where+`,"scan":`+scan+`}`)
						texts = append(texts, fingerprint.ReplaceAllString(fmt.Sprint(result, err), "[masked]"))
					}
				}
				return texts
			}
			one, other := answers(low), answers(high)
			for i := range one {
				if one[i] != other[i] {
					t.Fatalf("%s of %s can be probed:\n%s\n%s", place.path, place.id, one[i], other[i])
				}
			}
			contains(t, strings.Join(one, ""), "[masked]", "scanned")
		}
	}
}

func TestAScanSlowsDownBeforeTheRateLimit(t *testing.T) {
	b := newBench(t, core.Options{})
	b.clock.Start = time.Date(2026, 3, 20, 12, 0, 0, 0, time.UTC)
	issues := sampleIssues(rand.New(rand.NewPCG(1, 1)), 150)
	b.Handle(groupIssues, func(request *core.Request) (*core.Response, error) {
		response := paged(request, issues)
		response.Header["ratelimit-limit"], response.Header["ratelimit-remaining"] = "2000", "1"
		response.Header["ratelimit-reset"] = fmt.Sprint(b.clock.Start.Add(10 * time.Second).Unix())
		return response, nil
	})
	result := b.call("issue.list_group", `{"group_id":"acme","scan":{"stats":"count"}}`)
	waited := b.clock.Now().Sub(b.clock.Start)
	if waited != 10*time.Second || result.Value.Int("items.0.count") != 150 {
		t.Errorf("waited %v for %s", waited, result.Value)
	}
}

func TestACredentialsThirdScanWaitsAndAnothersDoesNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, answer := newBench(t, core.Options{}), make(chan struct{})
		b.Handle(groupIssues, func(*core.Request) (*core.Response, error) {
			<-answer
			return coretest.Respond(200, `[{"id":1}]`), nil
		})
		count := core.Call{Action: "issue.list_group", Args: action.Args{"group_id": "acme", "stats": "count"}}
		scan := func(session *core.Session) {
			if result, err := session.Call(t.Context(), count); err != nil || result.Value.Int("items.0.count") != 1 {
				t.Error(result, err)
			}
		}
		var calls sync.WaitGroup
		for range 3 {
			calls.Go(func() { scan(b.session) })
		}
		if synctest.Wait(); b.count(groupIssues) != 2 {
			t.Errorf("%d scans are at GitLab", b.count(groupIssues))
		}
		other := new(coretest.REST).On(groupIssues, 200, `[{"id":1}]`)
		scan(b.session.Engine().NewSession(core.Connection{URL: instance, REST: other}))
		close(answer)
		calls.Wait()
	})
}
