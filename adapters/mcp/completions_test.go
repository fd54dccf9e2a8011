package mcp_test

import (
	"context"
	"net/http"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	promptRef   = `{"type":"ref/prompt","name":"review_mr"}`
	templateRef = `{"type":"ref/resource","uri":"gitlab://project/{project_id}"}`
	noValues    = `{"values":[]}`
)

func (c *wire) suggest(ref action.JSON, name, typed string) action.JSON {
	c.t.Helper()
	return c.request("completion/complete", action.JSON(`{"context":{"arguments":{"project_id":"acme/shop"}}}`).
		With("ref", ref).With("argument", map[string]string{"name": name, "value": typed}))
}

func TestCompletionsInTheSandbox(t *testing.T) {
	c := world{}.inSandbox().start(t).dial(t, wire{})
	sha := c.read(shop + "/tag/v1.0.0").Str("target")
	variables := []string{"project_id", "group_id", "merge_request_iid", "issue_iid", "pipeline_id", "sha", "job_id"}
	for name, typedAndWant := range map[string][2]string{
		"project_id": {"mob", "acme/mobile"}, "group_id": {"ac", "acme"}, "username": {"chl", "chloe"},
		"branch": {"spike", "spike/wishlist"}, "source_branch": {"discount", "feat/discount-codes"},
		"target_branch": {"ma", "main"},
		"from":          {"v1.1", "v1.1.0"}, "to": {"mai", "main"}, "ref": {"v1.2", "v1.2.0"},
		"tag":   {"1.0.", "v1.0.0"},
		"label": {"prio", "priority::high"}, "milestone": {"v1", "v1.3"}, "milestone_id": {"v1.1", "301"},
		"merge_request_iid": {"!1", "1"}, "issue_iid": {"gift", "2"}, "pipeline_id": {"1001", "1001"},
		"job_id": {"9001", "9001"}, "sha": {sha[:7], sha},
	} {
		want := `{"total":1,"values":["` + typedAndWant[1] + `"]}`
		expect(t, c.suggest(promptRef, name, typedAndWant[0]), "result.completion", want)
		if !slices.Contains(variables, name) {
			want = noValues
		}
		expect(t, c.suggest(templateRef, name, typedAndWant[0]), "result.completion", want)
	}
	expect(t, c.suggest(templateRef, "job_id", ""), "result.completion.values.#", "10",
		"result.completion.hasMore", "true")
	expect(t, c.suggest(promptRef, "state", ""), "result.completion", noValues)
	expect(t, c.suggest(`{"type":"ref/prompt","name":"nope"}`, "project_id", ""), "error.code", "-32602")
	expect(t, c.request("completion/complete", "{}"), "error.code", "-32602")
}

func TestTheMinimalSurfaceCompletesButHasNoPrompts(t *testing.T) {
	// In the bubble, seeding the sandbox takes none of the time that a completion has.
	synctest.Test(t, func(t *testing.T) {
		c := world{options: mcp.Options{Minimal: true}}.inSandbox().start(t).dial(t, wire{})
		expect(t, c.suggest(templateRef, "group_id", ""), "result.completion.values", `["acme","globex"]`)
		expect(t, c.suggest(promptRef, "group_id", ""), "error.code", "-32602")
	})
}

func TestASlowOrThrottledCompletionIsEmpty(t *testing.T) {
	for _, throttle := range []time.Duration{0, time.Second} {
		synctest.Test(t, func(t *testing.T) {
			w := world{gitlab: &gitlab{hang: make(chan struct{})}, sessions: func(session *core.Session) mcp.Sessions {
				return func(context.Context, http.Header) (mcp.Caller, error) {
					return mcp.Caller{Session: session, Throttle: func() time.Duration { return throttle }}, nil
				}
			}}.start(t)
			defer close(w.gitlab.hang)
			start := time.Now()
			expect(t, w.dial(t, wire{}).suggest(templateRef, "group_id", ""), "result.completion", noValues)
			if took := time.Since(start); throttle > 0 && took != 0 || throttle == 0 && took != 5*time.Second {
				t.Errorf("took %s with a throttle of %s", took, throttle)
			}
		})
	}
}
