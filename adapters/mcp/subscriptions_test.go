package mcp_test

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const (
	watched        = "gitlab://project/1/issue/1"
	subscriptionID = `_meta.io\.modelcontextprotocol/subscriptionId`
	watchEnd       = `result._meta.io\.github\.jmrplens/watch-end`
	listenParams   = `{"notifications":{"toolsListChanged":true,"resourceSubscriptions":["` + watched + `"]}}`
)

// issue is a GitLab with the one issue that is watched.
type issue struct{ coretest.REST }

func newIssue() *issue { return new(issue).retitle("First") }

func (i *issue) retitle(title string) *issue {
	i.On("GET /projects/1/issues/1", 200, `{"iid":1,"state":"opened","title":"`+title+`"}`)
	return i
}

func (i *issue) connection() *core.Connection {
	return &core.Connection{URL: "https://gitlab.example.com", REST: i}
}

// wantNoMorePolls lets an hour pass in a synctest bubble.
func (i *issue) wantNoMorePolls(t *testing.T) {
	t.Helper()
	synctest.Wait()
	before := len(i.Requests())
	time.Sleep(time.Hour)
	if more := len(i.Requests()) - before; more > 0 {
		t.Errorf("%d more requests", more)
	}
}

// next returns the server's next message, which may belong to method.
func (c *wire) next(method string) action.JSON {
	c.t.Helper()
	line, err := c.out.ReadString('\n')
	if err != nil {
		c.t.Fatal(err)
	}
	if c.check != nil {
		c.check(method, action.JSON(line))
	}
	return action.JSON(line)
}

func (c *wire) listen() {
	c.t.Helper()
	c.begin("subscriptions/listen", listenParams)
	expect(c.t, c.next(""), "method", `"notifications/subscriptions/acknowledged"`,
		"params.notifications", `{"resourceSubscriptions":["`+watched+`"]}`,
		"params."+subscriptionID, string(action.Marshal(c.lastID)))
}

func TestSubscribeTranscripts(t *testing.T) {
	for _, version := range []string{older, legacy} {
		check := conforming(t, version)
		synctest.Test(t, func(t *testing.T) {
			gitlab := newIssue()
			c := world{connection: gitlab.connection()}.start(t).dial(t, wire{version: version, check: check})
			expect(t, c.greeting, "capabilities.resources", `{"subscribe":true}`)
			expect(t, c.request("resources/subscribe", uriParams("gitlab://project/1/issue/2")), "error.code", "-32602")
			expect(t, c.request("resources/subscribe", uriParams("gitlab://tools")), "error.code", "-32602")
			for range 2 {
				expect(t, c.request("resources/subscribe", uriParams(watched)), "result", "{}")
			}
			gitlab.retitle("Second")
			expect(t, c.next(""), "params", string(uriParams(watched)))
			time.Sleep(20 * time.Second)
			expect(t, c.request("resources/unsubscribe", uriParams(watched)), "result", "{}")
			if len(c.heard) > 0 {
				t.Errorf("one change also sent %v", c.heard)
			}
			gitlab.wantNoMorePolls(t)
		})
	}
}

func TestListenTranscript(t *testing.T) {
	check := conforming(t, modern)
	synctest.Test(t, func(t *testing.T) {
		gitlab := newIssue()
		c := world{connection: gitlab.connection(), options: mcp.Options{ActionTimeout: time.Second}}.start(t).
			dial(t, wire{version: modern, check: check})
		c.listen()
		c.listen()
		gitlab.retitle("Second")
		if ids := c.next("").Int("params."+subscriptionID) * c.next("").Int("params."+subscriptionID); ids != 2*3 {
			t.Errorf("the update did not go to the listens 2 and 3")
		}
		c.send(`{"method":"notifications/cancelled","params":{"requestId":2}}`)
		synctest.Wait()
		gitlab.On("GET /projects/1/issues/1", 404, `{}`)
		expect(t, c.next(""), "params.uri", `"`+watched+`"`, "params."+subscriptionID, "3")
		expect(t, c.next("subscriptions/listen"), "id", "3",
			watchEnd+".reason", `"resource_gone"`, watchEnd+".detail", "~"+watched)

		expect(t, c.request("subscriptions/listen", listenParams), "error.code", "-32602")
		expect(t, c.request("subscriptions/listen", `{}`), "error.code", "-32602")
		expect(t, c.request("subscriptions/listen", `{"notifications":{"toolsListChanged":true}}`),
			"result.resultType", `"complete"`)
		if len(c.heard) != 1 || c.heard[0].Get("params.notifications") != "{}" {
			t.Errorf("only the listen for nothing should be acknowledged: %v", c.heard)
		}
		gitlab.wantNoMorePolls(t)
	})
}

func TestClosingStdinEndsSubscriptionsAndTheSession(t *testing.T) {
	for _, version := range []string{legacy, modern} {
		synctest.Test(t, func(t *testing.T) {
			gitlab, start := newIssue(), time.Now()
			c := world{connection: gitlab.connection()}.start(t).dial(t, wire{version: version})
			if version == modern {
				c.listen()
			} else {
				expect(t, c.request("resources/subscribe", uriParams(watched)), "result", "{}")
			}
			c.in.(io.Closer).Close()
			last, err := io.ReadAll(c.out)
			if err != nil || time.Since(start) > 0 ||
				(action.JSON(last).Str(watchEnd+".reason") == "shutdown") != (version == modern) {
				t.Errorf("%s ended after %s with %s, %v", version, time.Since(start), last, err)
			}
			gitlab.wantNoMorePolls(t)
		})
	}
}

func TestStoppingTheServerEndsAListenWithItsResult(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gitlab, start := newIssue(), time.Now()
		c := world{connection: gitlab.connection()}.start(t).dial(t, wire{version: modern})
		c.listen()
		c.stop()
		last, err := io.ReadAll(c.out)
		if err != nil || time.Since(start) > 0 || action.JSON(last).Str(watchEnd+".reason") != "shutdown" {
			t.Errorf("ended after %s with %s, %v", time.Since(start), last, err)
		}
	})
}

// tenants serves each credential, named in Private-Token, a GitLab of its own.
func tenants(t *testing.T, stateless bool, gitlabs map[string]*issue) (*world, http.Handler) {
	sessions := map[string]*core.Session{}
	w := world{options: mcp.Options{Stateless: stateless}, sessions: func(*core.Session) mcp.Sessions {
		return func(_ context.Context, header http.Header) (mcp.Caller, error) {
			token := header.Get("Private-Token")
			return mcp.Caller{Session: sessions[token], Credential: token}, nil
		}
	}}.start(t)
	for name, gitlab := range gitlabs {
		sessions[name] = w.engine.NewSession(*gitlab.connection())
	}
	server := func(*http.Request) *sdk.Server { return w.server.SDK() }
	return w, sdk.NewStreamableHTTPHandler(server, &sdk.StreamableHTTPOptions{Stateless: stateless})
}

// stream is an HTTP exchange in memory that may go on for a while.
type stream struct {
	*httptest.ResponseRecorder
	mu     sync.Mutex
	hangUp func()
}

func (s *stream) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ResponseRecorder.Write(data)
}

func openStream(t *testing.T, handler http.Handler, method string, message action.JSON, headers ...string) *stream {
	ctx, hangUp := context.WithCancel(t.Context())
	request := httptest.NewRequestWithContext(ctx, method, "/",
		strings.NewReader(string(message.With("jsonrpc", "2.0"))))
	headers = append(headers, "Content-Type", "application/json", "Accept", "application/json, text/event-stream")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	s := &stream{ResponseRecorder: httptest.NewRecorder(), hangUp: hangUp}
	go handler.ServeHTTP(s, request)
	synctest.Wait()
	return s
}

// events returns, as a list, the messages that came since the last call.
func (s *stream) events() action.JSON {
	synctest.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	events := []action.JSON{}
	for lines := bufio.NewScanner(s.Body); lines.Scan(); {
		if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
			events = append(events, action.JSON(data))
		}
	}
	return action.Marshal(events)
}

func TestListensOverStatelessHTTPStayWithTheirCredential(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gitlabs := map[string]*issue{"ana": newIssue(), "ben": newIssue(), "chloe": newIssue()}
		streams := map[string]*stream{}
		w, handler := tenants(t, true, gitlabs)
		params := action.JSON(listenParams).With("_meta", action.JSON(
			`{"io.modelcontextprotocol/protocolVersion":"2026-07-28",`+
				`"io.modelcontextprotocol/clientCapabilities":{}}`))
		for name := range gitlabs {
			streams[name] = openStream(t, handler, "POST",
				`{"id":"x","method":"subscriptions/listen","params":`+params+`}`,
				"Private-Token", name, "Mcp-Protocol-Version", modern, "Mcp-Method", "subscriptions/listen")
			expect(t, streams[name].events(), "#.method", `["notifications/subscriptions/acknowledged"]`)
		}
		gitlabs["ana"].retitle("Only for ana")
		time.Sleep(time.Minute)
		expect(t, streams["ana"].events(), "#.params.uri", `["`+watched+`"]`, "0.params."+subscriptionID, `"x"`)
		streams["chloe"].hangUp()
		gitlabs["chloe"].wantNoMorePolls(t)
		w.server.EndWatches("ana", "credential_evicted")
		expect(t, streams["ana"].events(), "0."+watchEnd+".reason", `"credential_evicted"`)
		expect(t, streams["ben"].events(), "#", "0")
		w.server.Shutdown()
		expect(t, streams["ben"].events(), "0."+watchEnd+".reason", `"shutdown"`)
		expect(t, w.post("resources/subscribe", uriParams(watched), "Private-Token", "ana"), "error.code", "-32600",
			"error.message", "~subscriptions/listen")
	})
}

func TestSubscriptionsOverStatefulHTTPStayWithTheirCredential(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gitlabs, streams := map[string]*issue{"ana": newIssue(), "ben": newIssue()}, map[string]*stream{}
		_, handler := tenants(t, false, gitlabs)
		headers := map[string][]string{}
		for name := range gitlabs {
			greeting := openStream(t, handler, "POST", `{"id":1,"method":"initialize",`+
				`"params":{"protocolVersion":"2025-11-25","capabilities":{},`+
				`"clientInfo":{"name":"test","version":"1"}}}`)
			headers[name] = []string{"Private-Token", name, "Mcp-Session-Id", greeting.Header().Get("Mcp-Session-Id")}
			subscribe := action.JSON(`{"id":2,"method":"resources/subscribe"}`).With("params", uriParams(watched))
			expect(t, openStream(t, handler, "POST", subscribe, headers[name]...).events(), "0.result", "{}")
			streams[name] = openStream(t, handler, "GET", "", headers[name]...)
		}
		gitlabs["ana"].retitle("Only for ana")
		time.Sleep(time.Minute)
		expect(t, streams["ana"].events(), "#.params", "["+string(uriParams(watched))+"]")
		expect(t, streams["ben"].events(), "#", "0")
		for name, gitlab := range gitlabs {
			openStream(t, handler, "DELETE", "", headers[name]...)
			gitlab.wantNoMorePolls(t)
		}
	})
}
