package mcphttp_test

import (
	"context"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcphttp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// reader hides the length, so that the body is sent in chunks.
func reader(text string) io.Reader { return io.MultiReader(strings.NewReader(text)) }

func TestHostAndOrigin(t *testing.T) {
	const loopback, network, public = "127.0.0.1:8080", "10.0.0.1:8080", "https://mcp.example.com"
	for _, test := range []struct {
		local, public, host, origin string
		allowed                     bool
	}{
		{loopback, "", "localhost:8080", "", true},
		{loopback, "", "[::1]:8080", "http://[::1]:8080", true},
		{loopback, "", "localhost:8080", "http://localhost:3000", false},
		{loopback, "", "localhost:8080", "null", false},
		{loopback, "", "localhost:8080", "https://app.example.com", true},
		{loopback, "", "other.example.net", "", false},
		{loopback, public, "MCP.example.com", public, true},
		{loopback, public, "127.0.0.1:8080", public, true},
		{network, "", "gitlab-mcp.tools.svc", "", true},
		{network, "", "other.example.net", "http://other.example.net", false},
		{network, public, "other.example.net", "", false},
		{network, public, "mcp.example.com", "https://other.example.net", false},
	} {
		options := mcphttp.Options{PublicURL: test.public, TrustedOrigins: []string{"https://app.example.com"}}
		withSite(t, options, func(s *site) {
			s.local = test.local
			got := s.post(ping, as("good"), "Host: "+test.host, "Origin: "+test.origin)
			if test.allowed != (got.status == 200) {
				s.Errorf("%+v: %d %s", test, got.status, got.body)
			}
			if !test.allowed {
				got.refused(403, -40300, "GITLAB_MCP_")
				s.expectSent(0, "/user")
			}
			s.get("/health", "Host: "+test.host).expect(200)
		})
	}
}

func TestABrowserMayCallFromATrustedOrigin(t *testing.T) {
	const origin = "Origin: https://app.example.com"
	withSite(t, mcphttp.Options{TrustedOrigins: []string{"https://app.example.com"}}, func(s *site) {
		s.stream("OPTIONS /mcp", nil, origin, "Access-Control-Request-Method: POST",
			"Access-Control-Request-Headers: private-token,mcp-param-action").
			expect(204, "Allow-"+origin, "Allow-Headers: private-token,mcp-param-action",
				"Allow-Methods: GET, POST, DELETE")
		s.post(ping, origin).expect(401, "Allow-"+origin, "Expose-Headers: Mcp-Session-Id, WWW-Authenticate")
		s.post(ping, origin, as("good")).expect(200, "Allow-"+origin)
	})
}

// trickle sends its text a piece a second.
type trickle struct {
	text  io.Reader
	piece int
}

func (t trickle) Read(p []byte) (int, error) {
	time.Sleep(time.Second)
	return t.text.Read(p[:min(len(p), t.piece)])
}

func TestBodies(t *testing.T) {
	withSite(t, mcphttp.Options{MaxBodyBytes: 1 << 20}, func(s *site) {
		full := ping + strings.Repeat(" ", 1<<20-len(ping))
		s.post(full, as("good")).expect(200, pong)
		s.post(full+" ", as("good"), "Expect: 100-continue").refused(413, -32600, "--max-request-body-bytes")
		s.stream("POST /mcp", reader(full+" "), as("good")).refused(413, -32600)
		s.stream("POST /mcp", trickle{reader(ping), 1}, as("good")).refused(408, -32600, "too slowly").
			within(6 * time.Second)
		s.stream("POST /mcp", trickle{reader(ping), 1}).refused(401, -40100).within(2 * time.Second)
		s.stream("POST /mcp", trickle{reader(full), 32 << 10}, as("good")).expect(200, pong)
		s.post(message("ping", "{\"x\":\"Caf\xe9\"}"), as("good")).refused(400, -32600, "UTF-8")
		s.post("{", as("good")).refused(400, -32600, "malformed")
		s.post(ping, as("good"), "Content-Type: text/plain").refused(415, -32600)
		s.get("/mcp", as("good")).refused(405, -32600, "Allow: POST")
	})
}

func TestASilentStreamIsKeptAlive(t *testing.T) {
	const beats = ": keep-alive\n\n: keep-alive\n\nevent: message\ndata: {"
	read, headers := modern("good", "resources/read", `"uri":"`+issueURI+`"`)
	headers = append(headers, "Mcp-Name: "+issueURI)
	withSite(t, mcphttp.Options{}, func(s *site) {
		s.on(issuePath, canned{200, `{"title":"Cart"}`, 40 * time.Second})
		s.post(getIssue, as("good")).expect(200, "text/event-stream", "X-Accel-Buffering: no", beats, "Cart")
		s.on(issuePath, canned{404, "{}", 40 * time.Second})
		s.post(read, headers...).expect(200, beats, "-32602")
		s.on(issuePath, canned{404, "{}", 0})
		s.post(read, headers...).refused(400, -32602)
	})
	withSite(t, mcphttp.Options{JSONResponse: true}, func(s *site) {
		listening := s.listen("good")
		s.on(issuePath, canned{200, `{"title":"Cart"}`, 40 * time.Second})
		got := s.post(getIssue, as("good")).expect(200, "application/json")
		if action.JSON(got.body).Str("result.structuredContent.title") != "Cart" || got.body[0] != '{' {
			s.Errorf("the JSON answer is %s", got.body)
		}
		s.Shutdown()
		listening().expect(200, ": keep-alive")
	})
}

func TestHangingUpCancelsAStatelessCall(t *testing.T) {
	withSite(t, mcphttp.Options{}, func(s *site) {
		s.on(issuePath, canned{200, "{}", time.Minute})
		ctx, cancel := context.WithTimeout(s.Context(), time.Second)
		defer cancel()
		if response, err := s.open(ctx, "POST /mcp", reader(getIssue), as("good")); err == nil {
			response.Body.Close()
			s.Fatal("the call was answered")
		}
		synctest.Wait()
		if !strings.Contains(s.log.String(), "action=issue.get outcome=cancelled duration_ms=1000") {
			s.Errorf("the log is:\n%s", &s.log)
		}
	})
}

func TestCodexIsKnownByItsUserAgent(t *testing.T) {
	withSite(t, mcphttp.Options{}, func(s *site) {
		s.post(getIssue, as("good"), "User-Agent: Codex-MCP-Client/0.148").expect(200, `"priority":1}`)
		s.post(getIssue, as("good"), "User-Agent: openai-mcp/1.0.0 (Codex)").expect(200, `"priority":0.6}`)
	})
}

func TestASessionBelongsToItsCredential(t *testing.T) {
	withSite(t, mcphttp.Options{Stateful: true, SessionTimeout: 30 * time.Minute}, func(s *site) {
		session := s.session("good")
		for _, method := range []string{"POST", "GET", "DELETE"} {
			s.stream(method+" /mcp", strings.NewReader(ping), as("good-other"), session).
				refused(404, -32600, "initialize")
		}
		s.post(ping, session).expect(401)
		s.post(getIssue, as("good"), session).expect(200, "Cart")
		s.stream("DELETE /mcp", nil, as("good"), session).expect(204)
		s.post(ping, as("good"), session).refused(404, -32600)

		session = s.session("good")
		time.Sleep(31 * time.Minute)
		s.post(ping, as("good"), session).refused(404, -32600)
	})
}

func TestForgottenSessionsMakeRoom(t *testing.T) {
	withSite(t, mcphttp.Options{Stateful: true}, func(s *site) {
		used, forgotten := s.session("good"), s.session("good")
		for range 64 {
			s.session("good")
			s.post(ping, as("good"), used).expect(200)
		}
		s.post(ping, as("good"), forgotten).expect(404)
	})
}

func TestEvictionLosesNoAnswer(t *testing.T) {
	withSite(t, mcphttp.Options{Stateful: true, MaxClients: 1}, func(s *site) {
		s.on(issuePath, canned{200, `{"title":"Cart"}`, time.Second})
		session := s.session("good")
		calling := s.later(getIssue, as("good"), session)
		s.session("good-other")
		calling().expect(200, "Cart")
		s.post(ping, as("good"), session).expect(404)
	})
}

func TestStopping(t *testing.T) {
	withSite(t, mcphttp.Options{Commit: "abc1234", Server: mcp.Options{Version: "1.2.3"}}, func(s *site) {
		time.Sleep(time.Minute)
		s.get("/health").expect(200, `"status":"ok"`, `"version":"1.2.3"`, `"commit":"abc1234"`, `"uptime_seconds":60`,
			`"started_at":"2000-01-01T00:00:00Z"`)
		listening := s.listen("good")
		s.on(issuePath, canned{200, `{"title":"Cart"}`, time.Second})
		s.Drain()
		s.get("/health").expect(503, `"status":"draining"`)
		calling := s.later(getIssue, as("good"))
		s.Shutdown()
		listening().expect(200, `"reason":"shutdown"`).within(0)
		calling().expect(200, "Cart", "Connection: close")
	})
	withSite(t, mcphttp.Options{Stateful: true}, func(s *site) {
		session := s.session("good")
		asking := s.later(execute("interactive.project_create", "{}"), as("good"), session)
		time.AfterFunc(time.Second, s.Shutdown)
		s.get("/mcp", as("good"), session).expect(200, "text/event-stream").within(time.Second)
		asking().expect(200, "elicitation/create", "Nothing was sent").within(time.Second)
	})
}

func TestOAuthDiscovery(t *testing.T) {
	const known = "/.well-known/oauth-protected-resource"
	for _, test := range []struct{ public, called, origin, path string }{
		{"", "/mcp", "http://mcp.example.com", "/mcp"},
		{"https://mcp.example.com", "/", "https://mcp.example.com", ""},
		{"https://mcp.example.com", "/mcp", "https://mcp.example.com", "/mcp"},
		{"https://mcp.example.com/mcp", "/mcp", "https://mcp.example.com", "/mcp"},
		{"https://mcp.example.com/gitlab", "/gitlab", "https://mcp.example.com", "/gitlab"},
		{"https://mcp.example.com/gitlab/mcp", "/gitlab/mcp", "https://mcp.example.com", "/gitlab/mcp"},
		{"https://mcp.example.com/gitlab/", "/mcp", "https://mcp.example.com", "/gitlab/mcp"},
	} {
		withSite(t, mcphttp.Options{OAuthScope: "read_api", PublicURL: test.public}, func(s *site) {
			s.stream("POST "+test.called, strings.NewReader(ping), as("good")).
				refused(401, -40100, `resource_metadata="`+test.origin+known+test.path+`", scope="read_api"`)
			s.get(known+test.path).
				expect(200, `"resource":"`+test.origin+test.path+`"`, `"authorization_servers":["`+gitLabURL+`"]`,
					`"scopes_supported":["read_api"]`)
			s.get(known).expect(200, "Allow-Origin: *")
			s.stream("POST "+test.called, strings.NewReader(ping), "Authorization: Bearer good").expect(200, pong)
		})
	}
	withSite(t, mcphttp.Options{}, func(s *site) {
		s.get(known).refused(404, -32600)
		s.get("/.well-known/oauth-authorization-server").refused(404, -32600, "/mcp")
	})
}

func TestServerCards(t *testing.T) {
	const fullCard = "/.well-known/mcp/server-card.json"
	substitutions, _ := mcp.ParseSubstitutions("GitLab=Forge")
	meta := mcp.Options{Surface: mcp.Meta, Substitutions: substitutions}
	withSite(t, mcphttp.Options{PublicURL: "https://mcp.example.com", Server: meta}, func(s *site) {
		identity := action.JSON(s.get("/server-card", "Origin: https://any.example.net").expect(200,
			"application/mcp-server-card+json", "Allow-Origin: *").body)
		if identity.Str("remotes.0.url") != "https://mcp.example.com/mcp" ||
			identity.Str("remotes.0.supportedProtocolVersions.0") != "2026-07-28" ||
			len(identity.Str("description")) > 100 || identity.Has("tools") || identity.Has("capabilities") ||
			identity.Has("subscriptions") {
			s.Errorf("the identity card is %s", identity)
		}
		s.get("/mcp/server-card").expect(200, string(identity))
		card := action.JSON(s.get(fullCard).expect(200, `"methods":["subscriptions/listen"]`, `"supported":true`,
			"notifications/resources/updated", "Forge").body)
		for path, want := range map[string]int{
			"tools": 51, "resources": 8, "resourceTemplates": 37, "prompts": 37,
			"subscriptions.subscribable_uri_templates": 26, "subscriptions.end_reasons": 6,
		} {
			if got := len(card.Items(path)); got != want {
				s.Errorf("the card has %d %s, want %d", got, path, want)
			}
		}
		s.expectSent(0, "/user")
		discover, headers := modern("good", "server/discover", `"x":1`)
		s.post(discover, headers...).expect(200, `"capabilities":`+string(card.Get("capabilities")))
	})
	withSite(t, mcphttp.Options{Stateful: true}, func(s *site) {
		s.get(fullCard).expect(200, `"methods":["resources/subscribe"]`)
		s.get("/server-card").expect(200, `"supportedProtocolVersions":["2025-11-25"`)
	})
	withSite(t, mcphttp.Options{Server: mcp.Options{Minimal: true}}, func(s *site) {
		if got := s.get(fullCard).expect(200, `"prompts":[]`); action.JSON(got.body).Has("subscriptions") {
			s.Error("a minimal card tells of subscriptions")
		}
	})
}

// The bubble fails if a session's goroutines outlive the test.
func TestOnlyInitializeLeavesASession(t *testing.T) {
	withSite(t, mcphttp.Options{Stateful: true}, func(s *site) {
		discover, headers := modern("good", "server/discover", `"x":1`)
		s.post(discover, headers...).expect(200, `"supportedVersions":["2025-11-25"`)
		s.post(ping, as("good")).expect(200)
		s.post(getIssue, as("good")).expect(200, "error")
	})
}

func TestIncompleteOptionsAreRefused(t *testing.T) {
	connect := func(string) core.Connection { return core.Connection{} }
	for _, instances := range [][]mcphttp.Instance{
		nil, {{URL: gitLabURL}}, {{URL: gitLabURL, Connect: connect}, {Connect: connect}},
	} {
		if _, err := mcphttp.NewHandler(nil, mcphttp.Options{Instances: instances}); err == nil {
			t.Errorf("%+v passed", instances)
		}
	}
}

func TestASessionBegunAfterShutdownDoesNotStay(t *testing.T) {
	withSite(t, mcphttp.Options{Stateful: true}, func(s *site) {
		s.Shutdown()
		s.post(ping, as("good"), s.session("good")).refused(404, -32600)
	})
}
