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

const issueOne = `{"project_id":1,"issue_iid":1}`

func TestAFlowAsksThreeTimesAndWritesOnce(t *testing.T) {
	// A client newer than the server may still begin with initialize.
	for _, version := range []string{older, legacy, modern, "2099-01-01"} {
		for _, surface := range surfaces {
			w := samplesOn(surface).start(t)
			c := w.dial(t, agreeing(version))
			expect(t, c.call(address(surface, "sample.flow", `{"project_id":1}`)), "isError", "")
			want := []string{`POST /projects/1/issues {"confidential":true,"issue_type":"incident","title":"Asked"}`}
			if got := w.gitlab.writes(); !slices.Equal(got, want) || len(c.heard) != 3 {
				t.Fatalf("%s %s: asked %v and sent %v", version, surface, c.heard, got)
			}
			expect(t, c.heard[1].Get("params.requestedSchema.properties"), "confidential.default", "false",
				"issue_type.default", `"issue"`)
		}
	}
}

func TestConfirmationByElicitation(t *testing.T) {
	for _, version := range []string{legacy, modern} {
		for _, c := range []struct {
			name                 string
			options              mcp.Options
			capabilities, answer action.JSON
			asked, sent          int
		}{
			{"meta", mcp.Options{Surface: mcp.Meta}, `{"elicitation":{}}`, `"accept"`, 1, 1},
			{"individual", mcp.Options{Surface: mcp.Individual}, `{"elicitation":{"form":{},"url":{}}}`,
				`"accept"`, 1, 1},
			{"declined", mcp.Options{Surface: mcp.Meta}, `{"elicitation":{}}`, `"decline"`, 1, 0},
			{"dismissed", mcp.Options{Surface: mcp.Meta}, `{"elicitation":{}}`, `"cancel"`, 1, 0},
			{"dynamic never asks", mcp.Options{Surface: mcp.Dynamic}, `{"elicitation":{}}`, `"accept"`, 0, 0},
			{"no elicitation", mcp.Options{Surface: mcp.Meta}, `{}`, `"accept"`, 0, 0},
			{"no forms", mcp.Options{Surface: mcp.Meta}, `{"elicitation":{"url":{}}}`, `"accept"`, 0, 0},
			{"stateless", mcp.Options{Surface: mcp.Meta, Stateless: true}, `{"elicitation":{}}`, `"accept"`, 1, 1},
		} {
			if c.options.Stateless && version == legacy {
				c.asked, c.sent = 0, 0
			}
			w := world{actions: samples(), options: c.options}.start(t)
			client := w.dial(t,
				wire{
					version:      version,
					capabilities: c.capabilities,
					answer:       func(action.JSON) action.JSON { return `{"action":` + c.answer + `}` },
				})
			result := client.call(address(c.options.Surface, "issue.delete", issueOne))
			if sent := len(w.gitlab.writes()); len(client.heard) != c.asked || sent != c.sent {
				t.Errorf("%s on %s: asked %d times and sent %d", c.name, version, len(client.heard), sent)
			}
			if c.sent == 0 {
				expect(t, result, "isError", "true", text, "~confirm")
			}
		}
	}
}

func TestAnAnswerThatBreaksTheFormSendsNothing(t *testing.T) {
	for _, version := range []string{legacy, modern} {
		w := world{actions: samples()}.start(t)
		client := agreeing(version)
		client.answer = func(action.JSON) action.JSON { return `{"action":"accept","content":{}}` }
		expect(t, w.dial(t, client).call(address(mcp.Dynamic, "sample.flow", `{"project_id":1}`)), "isError", "true",
			text, "~title")
		if got := w.gitlab.writes(); got != nil {
			t.Errorf("sent %v", got)
		}
	}
}

func TestRequestStateIsBoundToItsCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sent := &gitlab{}
		replica := func(key, credential string) *wire {
			return world{actions: samples(), gitlab: sent, options: mcp.Options{Surface: mcp.Individual, StateKey: key},
				sessions: func(session *core.Session) mcp.Sessions {
					return func(context.Context, http.Header) (mcp.Caller, error) {
						return mcp.Caller{Session: session, Credential: credential}, nil
					}
				}}.start(t).dial(t, agreeing(modern))
		}
		c := replica("shared", "ana")
		const first action.JSON = `{"name":"gitlab_issue_delete","arguments":` + issueOne + `}`
		question := c.request("tools/call", first).Get("result")
		var answers action.JSON
		for key := range question.Get("inputRequests").Members() {
			answers = answers.With(key, action.JSON(`{"action":"accept"}`))
		}
		state := question.Str("requestState")
		second := first.With("requestState", state).With("inputResponses", answers)

		for _, unanswered := range []action.JSON{
			second.With("requestState", nil),
			second.With("inputResponses", action.JSON(`{"other":{"action":"accept"}}`)),
		} {
			expect(t, c.request("tools/call", unanswered), "result.resultType", `"input_required"`)
		}
		for _, refused := range []action.JSON{
			c.request("tools/call", second.With("requestState", state[1:])),
			c.request("tools/call", second.With("requestState", "!")),
			c.request("tools/call", second.With("arguments", action.JSON(`{"project_id":1,"issue_iid":2}`))),
			c.request("tools/call", second.With("name", "gitlab_issue_get")),
			replica("shared", "ben").request("tools/call", second),
			replica("other", "ana").request("tools/call", second),
			replica("", "ana").request("tools/call", second),
		} {
			expect(t, refused, "error.code", "-32602")
		}
		if got := sent.writes(); got != nil {
			t.Fatalf("sent %v", got)
		}

		time.Sleep(10*time.Minute - time.Second)
		reordered := second.With("arguments", action.JSON(`{"issue_iid":1,"project_id":1}`))
		expect(t, replica("shared", "ana").request("tools/call", reordered), "result.resultType", `"complete"`,
			"result.isError", "")
		time.Sleep(2 * time.Second)
		expect(t, replica("shared", "ana").request("tools/call", second), "error.message", "~expired")
		if got := sent.writes(); len(got) != 1 {
			t.Errorf("sent %v", got)
		}
	})
}

func TestAnswersToLaterQuestionsAreIgnored(t *testing.T) {
	c := samplesOn(mcp.Individual).start(t).dial(t, agreeing(modern))
	const first action.JSON = `{"name":"gitlab_sample_flow","arguments":{"project_id":1}}`
	const all action.JSON = `{"title":{"action":"accept","content":{"title":"x"}},"more":{"action":"accept"},` +
		`"sure":{"action":"accept"}}`
	state := c.request("tools/call", first).Str("result.requestState")
	expect(t, c.request("tools/call", first.With("requestState", state).With("inputResponses", all)),
		"result.inputRequests.more.params.message", `"More?"`)
}
