package mcphttp_test

import (
	"context"
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcphttp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

func TestWaysToSendAToken(t *testing.T) {
	withSite(t, mcphttp.Options{}, func(s *site) {
		for _, header := range []string{
			as("good"), as(`"good"`), "Authorization: Bearer good", "Authorization: bearer   good",
		} {
			s.post(ping, header).expect(200, pong)
		}
		s.post(ping, as("good"), "Authorization: Bearer of-a-gateway").expect(200, pong)
		s.stream("POST /", reader("\ufeff"+ping), as("good")).expect(200, pong)
		s.post(ping).refused(401, -40100, "Www-Authenticate: Bearer", "PRIVATE-TOKEN")
		s.post(ping, "Authorization: Basic Z29vZA==").refused(401, -40100)
		s.expectSent(1, "/user")
	})
}

func TestWhatGitLabSaysOfAToken(t *testing.T) {
	withSite(t, mcphttp.Options{}, func(s *site) {
		s.on("fine", canned{status: 403, body: `{"error":"insufficient_granular_scope"}`})
		s.post(ping, as("fine")).expect(200, pong)
		for _, test := range []struct {
			canned
			status, code int
			word         string
		}{
			{canned{status: 401}, 401, -40100, `error="invalid_token"`},
			{canned{status: 403, body: `{"error":"insufficient_scope"}`}, 403, -40300, `error="insufficient_scope"`},
			{canned{status: 403, body: `{"message":"Your account has been blocked."}`}, 403, -40300,
				"has been blocked"},
			{canned{status: 429, body: "Retry later"}, 429, -42900, "Retry-After: 7"},
			{canned{status: 403, body: "<html>Firewall"}, 503, -50300, "Retry-After: 5"},
			{canned{status: 200, body: "<html>Sign in"}, 503, -50300, "Retry-After: 5"},
			{canned{status: 502}, 503, -50300, "GitLab is down"},
			{canned{body: "connection refused"}, 503, -50300, "GitLab is down"},
		} {
			s.on("other", test.canned)
			s.post(ping, as("other")).refused(test.status, test.code, test.word).within(0)
		}
	})
}

func TestATokenIsCheckedOnce(t *testing.T) {
	withSite(t, mcphttp.Options{}, func(s *site) {
		s.on("/user", canned{200, `{"id":1}`, time.Second})
		var callers sync.WaitGroup
		for range 50 {
			callers.Go(func() { s.post(getIssue, as("good")).expect(200, "Cart") })
		}
		callers.Wait()
		s.expectSent(1, "/user")
	})
}

func TestWhileGitLabIsSilent(t *testing.T) {
	withSite(t, mcphttp.Options{FailureLimit: 1, FailureWindow: time.Hour}, func(s *site) {
		s.post(ping, as("good")).expect(200)
		time.Sleep(time.Hour)
		s.on("/user", canned{200, `{"id":1}`, 20 * time.Second})
		s.post(ping, as("good-new")).refused(503, -50300).within(5 * time.Second)
		s.post(ping, as("good")).expect(200, pong).within(2 * time.Second)
		s.post(ping, as("good")).expect(200, pong).within(0)
		s.get("/health").expect(200).within(0)
		time.Sleep(20 * time.Second)
		s.post(ping, as("good-new")).expect(200, pong).within(0)
	})
}

func TestAFloodOfBadTokens(t *testing.T) {
	withSite(t, mcphttp.Options{FailureLimit: 10, FailureWindow: time.Minute}, func(s *site) {
		s.post(ping, as("good")).expect(200)
		for range 20 {
			s.post(ping).expect(401) // An OAuth client begins without a token.
		}
		s.on("/user", canned{status: 401, delay: 100 * time.Millisecond})
		var callers sync.WaitGroup
		for i := range 300 {
			callers.Go(func() { s.post(ping, as(fmt.Sprint("bad", i))).within(time.Second) })
		}
		callers.Wait()
		if asked := len(s.sent) - 1; asked < 10 || asked > 10+16 {
			s.Errorf("GitLab was asked about %d of the bad tokens", asked)
		}
		s.on("/user", canned{})
		s.post(ping, as("good-new")).refused(429, -42900, "Retry-After: 60").within(0)
		s.post(getIssue, as("good")).expect(200, "Cart")
		s.peer = "192.0.2.2:1000"
		s.post(ping, as("good-elsewhere")).expect(200)
		s.peer = "192.0.2.1:2000"
		time.Sleep(time.Minute)
		s.post(ping, as("bad")).expect(401)
		s.post(ping, as("good-new")).expect(200)
	})
}

func TestOneBadTokenCountsOnce(t *testing.T) {
	withSite(t, mcphttp.Options{FailureLimit: 2, FailureWindow: time.Minute}, func(s *site) {
		for range 20 {
			s.post(ping, as("expired")).refused(401, -40100)
		}
		s.expectSent(1, "expired /user")
		s.post(ping, as("good")).expect(200)
		s.post(ping, as("wrong")).expect(401)
		s.post(ping, as("good-new")).expect(429)
		s.post(ping, as("expired")).expect(401) // Its client can still learn to refresh it.
	})
}

func TestWhoIsBlocked(t *testing.T) {
	const proxy, stranger = "10.1.0.1:1", "198.51.100.1:1"
	type from struct{ peer, named string }
	for name, test := range map[string]struct {
		header             string
		bad, same, another from
	}{
		"behind a proxy": {"", from{proxy, "192.0.2.7"}, from{"192.0.2.7:1", ""}, from{proxy, "192.0.2.8"}},
		"behind two": {"", from{proxy, "192.0.2.7, 10.1.0.2"}, from{proxy, "192.0.2.7:55"},
			from{proxy, "10.1.0.2"}},
		"a made-up start": {"", from{proxy, "192.0.2.8, 192.0.2.7"}, from{proxy, "192.0.2.9,192.0.2.7"},
			from{proxy, "192.0.2.8"}},
		"not a proxy":      {"", from{stranger, "192.0.2.7"}, from{stranger, "192.0.2.8"}, from{proxy, "192.0.2.7"}},
		"no address named": {"", from{proxy, "unknown"}, from{proxy, ""}, from{proxy, "192.0.2.7"}},
		"an IPv6 network": {"X-Real-IP", from{proxy, "2001:db8::1"}, from{"[2001:db8::2]:1", ""},
			from{proxy, "2001:db8:0:1::1"}},
		"RFC 7239": {"Forwarded", from{proxy, `proto=https;For="[2001:db8::1]:4"`}, from{"[2001:db8::1]:1", ""},
			from{proxy, "for=192.0.2.7;by=x"}},
	} {
		t.Run(name, func(t *testing.T) {
			options := mcphttp.Options{
				FailureLimit: 1, FailureWindow: time.Minute, ProxyHeader: test.header,
				TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.1.0.0/16")},
			}
			withSite(t, options, func(s *site) {
				send := func(from from, token string) answer {
					s.peer = from.peer
					if test.header == "" {
						return s.post(ping, as(token), "X-Forwarded-For: "+from.named)
					}
					return s.post(ping, as(token), test.header+": "+from.named)
				}
				send(test.bad, "bad").expect(401)
				send(test.same, "good").expect(429)
				send(test.another, "good").expect(200)
			})
		})
	}
}

func TestSeveralInstances(t *testing.T) {
	const second = "http://git.example.org/gitlab"
	withSite(t, mcphttp.Options{Instances: []mcphttp.Instance{{URL: gitLabURL}, {URL: second}}}, func(s *site) {
		for _, named := range []string{
			"", "https://other.example.com", "http://gitlab.example.com", gitLabURL + ".example.net",
			"http://git.example.org",
		} {
			s.post(ping, as("good"), "GITLAB-URL: "+named).refused(400, -32600, "GITLAB-URL")
		}
		s.expectSent(0, "/user")
		for _, named := range []string{
			gitLabURL, "GitLab.example.com/", `"https://gitlab.example.com:443/api/v4/"`, second,
			"http://git.example.org:80/gitlab/",
		} {
			s.post(ping, as("good"), "GITLAB-URL: "+named).expect(200)
		}
		s.expectSent(1, gitLabURL+" good /user")
		s.expectSent(1, second+" good /user")
	})
}

func TestA401EvictsOnlyWhenTheUserIsGoneToo(t *testing.T) {
	withSite(t, mcphttp.Options{}, func(s *site) {
		listening := s.listen("good")
		s.on("/projects/2/issues/1", canned{status: 401, body: "{}"})
		refusedCall := execute("issue.get", `{"project_id":"2","issue_iid":1}`)
		s.post(refusedCall, as("good")).expect(200, "The token is valid")
		s.post(ping, as("good")).expect(200)
		s.expectSent(2, "/user")
		s.on("/user", canned{status: 401, body: "{}"})
		s.post(refusedCall, as("good")).refused(401, -40100, `error="invalid_token"`, `"id":1`)
		s.post(ping, as("good")).refused(401, -40100)
		listening().expect(200, "credential_revoked").within(0)
	})
}

func TestACallThatWroteIsNotRepeatedForAnExpiredToken(t *testing.T) {
	writeThenRead := action.Action{
		ID: "issue.create_and_get", Summary: "Create an issue and read another", Kind: action.Write,
		Uses: []string{"issue.create", "issue.get"},
		Run: func(ctx context.Context, env action.Env, _ action.Args) (action.Output, error) {
			if _, err := env.Call(ctx, "issue.create", action.Args{"project_id": "1", "title": "New"}); err != nil {
				return action.Output{}, err
			}
			return env.Call(ctx, "issue.get", action.Args{"project_id": "1", "issue_iid": 1})
		},
	}
	withSite(t, mcphttp.Options{}, func(s *site) {
		s.post(ping, as("good")).expect(200)
		s.on(issuePath, canned{status: 401, body: "{}"})
		s.on("/user", canned{status: 401, body: "{}"})
		s.post(execute(writeThenRead.ID, "{}"), as("good")).expect(200, `"isError":true`, "401")
		s.expectSent(1, "/projects/1/issues")
		s.post(ping, as("good")).expect(401)
	}, writeThenRead)
}

func TestRevalidation(t *testing.T) {
	withSite(t, mcphttp.Options{Revalidate: time.Minute}, func(s *site) {
		s.post(ping, as("good")).expect(200)
		s.on("good", canned{status: 401})
		time.Sleep(59 * time.Second)
		s.post(ping, as("good")).expect(200)
		time.Sleep(time.Second)
		s.post(ping, as("good")).refused(401, -40100)
		s.post(ping, as("good")).refused(401, -40100)
	})
}

func TestThePoolIsBounded(t *testing.T) {
	withSite(t, mcphttp.Options{MaxClients: 2, IdleTimeout: time.Minute, Revalidate: time.Hour}, func(s *site) {
		listening := s.listen("good-listener")
		s.post(ping, as("good-idle")).expect(200)
		time.Sleep(90 * time.Second)
		s.post(ping, as("good-idle")).expect(200)
		s.expectSent(2, "good-idle /user")
		s.post(ping, as("good-third")).expect(200)
		if ended := listening().expect(200, "credential_evicted"); ended.took != 90*time.Second {
			s.Errorf("the listen ended after %s", ended.took)
		}
		s.post(ping, as("good-idle")).expect(200)
		s.expectSent(2, "good-idle /user")
	})
}

func TestEachCredentialHasItsOwnThrottle(t *testing.T) {
	oneCallOnly := func() func() time.Duration {
		wait := -time.Second
		return func() time.Duration { wait += time.Second; return wait }
	}
	withSite(t, mcphttp.Options{NewThrottle: oneCallOnly}, func(s *site) {
		s.post(getIssue, as("good")).expect(200, "Cart")
		s.post(getIssue, as("good")).expect(200, `"isError":true`, "rate limit")
		s.post(getIssue, as("good-other")).expect(200, "Cart")
	})
}

func (p port) Redact(text string) string { return strings.ReplaceAll(text, p.token, "[redacted]") }

func TestAResultDoesNotRepeatTheToken(t *testing.T) {
	withSite(t, mcphttp.Options{}, func(s *site) {
		s.on(issuePath, canned{status: 200, body: `{"iid":1,"title":"Bearer good-and-secret"}`})
		s.post(getIssue, as("good-and-secret")).expect(200, "Bearer [redacted]")
	})
}
