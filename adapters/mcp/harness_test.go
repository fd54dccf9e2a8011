package mcp_test

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const (
	older  = "2025-06-18"
	legacy = "2025-11-25"
	modern = "2026-07-28"
)

var surfaces = []mcp.Surface{mcp.Dynamic, mcp.Split, mcp.Meta, mcp.Individual}

// gitlab answers every request with one plausible object, and records them.
type gitlab struct {
	// scopes of the token. Empty is "api".
	scopes string
	// hang keeps every answer back until the request is cancelled or this is closed.
	hang chan struct{}

	mu       sync.Mutex
	requests []string
}

func (g *gitlab) Do(ctx context.Context, request *core.Request) (*core.Response, error) {
	g.mu.Lock()
	g.requests = append(g.requests, strings.TrimSpace(request.Method+" "+request.Path+" "+string(request.Body)))
	g.mu.Unlock()
	if g.hang != nil {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-g.hang:
		}
	}
	body := `{"id":1,"iid":1,"name":"main","title":"Broken <cart>","state":"opened"}`
	switch {
	case request.Path == "/personal_access_tokens/self" && g.scopes != "":
		body = `{"scopes":["` + g.scopes + `"]}`
	case request.Path == "/personal_access_tokens/self":
		body = `{"scopes":["api"]}`
	case request.Method == http.MethodGet && strings.HasSuffix(request.Path, "/issues"):
		body = "[" + body + "]"
	}
	return &core.Response{
		Status: 200,
		Header: map[string]string{"content-type": "application/json"},
		Body:   io.NopCloser(strings.NewReader(body)),
	}, nil
}

// writes returns the requests other than GET and HEAD since the last call.
func (g *gitlab) writes() (writes []string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, request := range g.requests {
		if !strings.HasPrefix(request, "GET ") && !strings.HasPrefix(request, "HEAD ") {
			writes = append(writes, request)
		}
	}
	g.requests = nil
	return writes
}

// world is an engine, a GitLab and a server. The zero value of each field
// gives the stock catalog on a self-managed Ultimate instance.
type world struct {
	actions []action.Action
	policy  core.Options
	url     string
	options mcp.Options
	// sessions, when set, wraps the default of one session for everybody.
	sessions func(*core.Session) mcp.Sessions
	// connection, when set, replaces the one to gitlab.
	connection *core.Connection

	gitlab *gitlab
	engine *core.Engine
	server *mcp.Server
}

func (w world) start(t testing.TB) *world {
	t.Helper()
	if w.actions == nil {
		w.actions = catalog.Actions()
	}
	if w.policy.Tier == nil {
		w.policy.Tier = new(action.Ultimate)
	}
	if w.url == "" {
		w.url = "https://gitlab.example.com"
	}
	if w.gitlab == nil {
		w.gitlab = &gitlab{}
	}
	if w.sessions == nil {
		w.sessions = mcp.OneSession
	}
	var err error
	if w.engine, err = core.NewEngine(w.actions, w.policy); err != nil {
		t.Fatal(err)
	}
	connection := cmp.Or(w.connection, &core.Connection{URL: w.url, REST: w.gitlab, Clock: &coretest.Clock{}})
	session := w.engine.NewSession(*connection)
	if w.server, err = mcp.NewServer(w.engine, w.sessions(session), w.options); err != nil {
		t.Fatal(err)
	}
	return &w
}

// samples is a small catalog with one action for each thing that a call can do.
func samples() []action.Action {
	const issues = "/projects/{project_id}/issues"
	run := func(id string, run action.Func) action.Action {
		return action.Action{ID: "sample." + id, Tool: "gitlab_sample_" + id, Summary: "A sample", Run: run}
	}
	return []action.Action{
		{ID: "issue.list", Tool: "gitlab_issue_list", Summary: "List issues", Route: "GET " + issues},
		{ID: "issue.get", Tool: "gitlab_issue_get", Summary: "Show an issue", Route: "GET " + issues + "/{issue_iid}"},
		{ID: "issue.show", AliasOf: "issue.get", Summary: "Show an issue"},
		{ID: "issue.create", Tool: "gitlab_issue_create", Summary: "Create an issue: title first",
			Route: "POST " + issues},
		{ID: "issue.delete", Tool: "gitlab_issue_delete", Summary: "Delete an issue",
			Route: "DELETE " + issues + "/{issue_iid}"},
		{ID: "geo.list", Tool: "gitlab_geo_list", Summary: "List Geo sites", Route: "GET /geo_sites",
			Tier: action.Premium},
		{ID: "sample.flow", Tool: "gitlab_sample_flow", Summary: "Ask for an issue", Kind: action.Write,
			Uses: []string{"issue.create"}, Run: flow,
			Params: []action.Param{{Name: "project_id", Type: action.String, Required: true}}},
		run("panic", func(context.Context, action.Env, action.Args) (action.Output, error) { panic("boom") }),
		run("image", func(context.Context, action.Env, action.Args) (action.Output, error) {
			return action.Output{
				Value: `{"name":"a.png"}`,
				Image: &action.Image{MIMEType: "image/png", Data: []byte("png")},
			}, nil
		}),
		run("steps", func(_ context.Context, env action.Env, _ action.Args) (action.Output, error) {
			env.Progress(1, 2, "half")
			env.Progress(2, 2, "all")
			return action.Output{Value: `{"name":"done"}`}, nil
		}),
		run("stuck", func(ctx context.Context, _ action.Env, _ action.Args) (action.Output, error) {
			<-ctx.Done()
			return action.Output{}, ctx.Err()
		}),
	}
}

// samplesOn is a world of the samples on one surface.
func samplesOn(surface mcp.Surface) world {
	return world{actions: samples(), options: mcp.Options{Surface: surface}}
}

// flow asks three questions and then creates an issue.
func flow(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	for _, question := range []action.Question{
		{Key: "title", Message: "Title?", Fields: []action.Param{{Name: "title", Type: action.String, Required: true}}},
		{Key: "more", Message: "More?", Fields: []action.Param{
			{Name: "confidential", Type: action.Boolean, Default: "false"},
			{Name: "issue_type", Type: action.String, Enum: []string{"issue", "incident"}, Default: "issue"},
		}},
		{Key: "sure", Message: "Sure?"},
	} {
		answer, err := env.Ask(ctx, question)
		if err != nil {
			return action.Output{}, err
		}
		if !answer.Accepted {
			return action.Output{}, core.Errorf(core.Unconfirmed, "Stopped at %s.", question.Key)
		}
		args = args.With(answer.Values)
	}
	return env.Call(ctx, "issue.create", args)
}

// wire is a client that speaks raw lines to ServeStdio.
type wire struct {
	t       testing.TB
	version string
	// info and capabilities are what the client says of itself.
	info, capabilities action.JSON
	// answer gives the result of a legacy elicitation request.
	answer func(params action.JSON) action.JSON
	// check sees each message from the server, with the method that it answers.
	check func(method string, message action.JSON)
	// heard collects the server's own requests and notifications.
	heard []action.JSON
	// greeting is the result of initialize or server/discover.
	greeting action.JSON

	in     io.Writer
	out    *bufio.Reader
	lastID int
	// stop ends the context in which the server runs.
	stop func()
}

func (w *world) dial(t testing.TB, c wire) *wire {
	t.Helper()
	serverIn, in := io.Pipe()
	out, serverOut := io.Pipe()
	c.t, c.in, c.out = t, in, bufio.NewReader(out)
	if c.version == "" {
		c.version = legacy
	}
	if c.info == "" {
		c.info = `{"name":"test","version":"1"}`
	}
	if c.capabilities == "" {
		c.capabilities = "{}"
	}
	ctx, stop := context.WithCancel(context.Background())
	c.stop = stop
	done := make(chan struct{})
	go func() {
		defer close(done)
		serverOut.CloseWithError(w.server.ServeStdio(ctx, serverIn, serverOut, 0))
	}()
	t.Cleanup(func() {
		stop()
		in.Close()
		out.Close()
		<-done
	})
	if c.version == modern {
		c.greeting = c.request("server/discover", "{}").Get("result")
	} else {
		hello := action.JSON("").With("protocolVersion", c.version).
			With("capabilities", c.capabilities).With("clientInfo", c.info)
		c.greeting = c.request("initialize", hello).Get("result")
		c.send(`{"method":"notifications/initialized"}`)
	}
	return &c
}

func (c *wire) send(message action.JSON) {
	c.t.Helper()
	if _, err := io.WriteString(c.in, string(message.With("jsonrpc", "2.0"))+"\n"); err != nil {
		c.t.Fatal(err)
	}
}

// begin sends a request without waiting for its response.
func (c *wire) begin(method string, params action.JSON) {
	c.t.Helper()
	if c.version == modern {
		const prefix = "io.modelcontextprotocol/"
		params = params.With("_meta", params.Get("_meta").
			With(prefix+"protocolVersion", modern).
			With(prefix+"clientInfo", c.info).
			With(prefix+"clientCapabilities", c.capabilities))
	}
	c.lastID++
	c.send(action.JSON("").With("id", c.lastID).With("method", method).With("params", params))
}

// await returns the next response, and answers elicitations on the way.
func (c *wire) await(method string) action.JSON {
	c.t.Helper()
	for {
		line, err := c.out.ReadString('\n')
		if err != nil {
			c.t.Fatalf("no response to %s: %v", method, err)
		}
		message := action.JSON(strings.TrimSpace(line))
		if c.check != nil {
			c.check(method, message)
		}
		if !message.Has("method") {
			return message
		}
		c.heard = append(c.heard, message)
		if message.Has("id") {
			c.send(`{"id":` + message.Get("id") + `,"result":` + c.answer(message.Get("params")) + `}`)
		}
	}
}

func (c *wire) request(method string, params action.JSON) action.JSON {
	c.t.Helper()
	c.begin(method, params)
	return c.await(method)
}

// call returns the final result of a tool, after any rounds of questions.
func (c *wire) call(tool string, arguments action.JSON) action.JSON {
	c.t.Helper()
	params := `{"name":` + action.Marshal(tool) + `,"arguments":` + arguments + `}`
	for {
		response := c.request("tools/call", params)
		result := response.Get("result")
		if result == "" {
			c.t.Fatalf("%s %s: %s", tool, arguments, response)
		}
		if result.Str("resultType") != "input_required" {
			return result
		}
		var answers action.JSON
		for key, question := range result.Get("inputRequests").Members() {
			c.heard = append(c.heard, question)
			answers = answers.With(key, c.answer(question.Get("params")))
		}
		params = params.With("inputResponses", answers).With("requestState", result.Str("requestState"))
	}
}

func (c *wire) tools() []action.JSON {
	c.t.Helper()
	return c.request("tools/list", "{}").Items("result.tools")
}

// read returns the JSON in a resource, or the error object.
func (c *wire) read(uri string) action.JSON {
	c.t.Helper()
	response := c.request("resources/read", `{"uri":`+action.Marshal(uri)+`}`)
	return action.JSON(response.Str("result.contents.0.text")) + response.Get("error")
}

// expect compares values at dotted paths with JSON text. A wanted value that
// starts with "~" is a part of a string, and "" is absence.
func expect(t testing.TB, got action.JSON, pathsAndValues ...string) {
	t.Helper()
	for i := 0; i < len(pathsAndValues); i += 2 {
		path, want := pathsAndValues[i], pathsAndValues[i+1]
		part, partial := strings.CutPrefix(want, "~")
		if partial && !strings.Contains(got.Str(path), part) || !partial && string(got.Get(path)) != want {
			t.Errorf("%s is not %s in %.1500s", path, want, got)
		}
	}
}

const text = "content.0.text"

// agreeing is a client that can be asked, and fills in and accepts every form.
func agreeing(version string) wire {
	return wire{version: version, capabilities: `{"elicitation":{}}`, answer: func(params action.JSON) action.JSON {
		switch params.Str("message") {
		case "Title?":
			return `{"action":"accept","content":{"title":"Asked"}}`
		case "More?":
			return `{"action":"accept","content":{"confidential":true,"issue_type":"incident"}}`
		}
		return `{"action":"accept"}`
	}}
}
