// Package sandbox is a small in-memory GitLab, for the demo and for end-to-end
// tests. It proves flows, not fidelity: it has one signed-in user, alex, who
// may do anything, and it covers only the everyday routes.
//
// The group acme holds the projects shop, mobile and handbook (which has no
// repository). The pipeline of acme/shop!8 fails in its child pipeline until
// the rounding in cart/discount.go is mended. data/seed.yaml tells the rest.
// The group globex is generated, with 60 projects: see fleet.go.
package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// URL is the address that the sandbox's links carry. Nothing is sent there.
const URL = "https://gitlab.example.com"

const (
	apiPrefix = "/api/v4"
	maxBody   = 16 << 20
	coverage  = "It covers projects, groups, members, issues, merge requests and reviews, files, commits, branches, " +
		"tags, releases, pipelines, jobs, labels, milestones, wikis, variables, time logs and search: " +
		"try those on acme/shop, scan and each on the group globex, " +
		"or connect a real GitLab with GITLAB_URL and GITLAB_TOKEN."
)

// GitLab is one sandbox instance. It is safe for concurrent use.
type GitLab struct {
	clock core.Clock
	mu    sync.Mutex
	// site holds acme, and fleet globex.
	site, fleet func() (*site, error)
}

// New returns a sandbox whose history ends at the clock's time of first use.
func New(clock core.Clock) *GitLab { return NewPosing(clock, Pose{}) }

// NewPosing returns a sandbox that behaves as another version or edition.
func NewPosing(clock core.Clock, pose Pose) *GitLab {
	g := &GitLab{clock: clock}
	g.site = sync.OnceValues(func() (*site, error) {
		s, err := seed(clock.Now())
		if err == nil {
			s.pose = pose
		}
		return s, err
	})
	g.fleet = sync.OnceValues(func() (*site, error) {
		acme, err := g.site()
		if err != nil {
			return nil, err
		}
		return seedFleet(acme, clock.Now())
	})
	return g
}

// Do implements core.REST. A route that the sandbox lacks is a *core.Error
// with the code core.Unavailable, never a 404.
func (g *GitLab) Do(ctx context.Context, request *core.Request) (*core.Response, error) {
	if err := ctx.Err(); err != nil {
		return nil, core.Errorf(core.Unavailable, "The request was not sent: %v.", err)
	}
	if request.Upload != nil {
		return nil, lacks("file uploads")
	}
	open := g.site
	if inFleet(request) {
		open = g.fleet
	}
	s, err := open()
	if err != nil {
		return nil, core.Errorf(core.Internal, "The demo GitLab could not load its sample data: %v.", err)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	s.advance(g.clock.Now())
	answer, err := s.answer(request)
	if err != nil {
		return nil, err
	}
	return answer.encode(request)
}

// ServeHTTP serves /api/v4 and accepts any token. What the sandbox lacks is a 501.
func (g *GitLab) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	request := &core.Request{
		Method: r.Method,
		Path:   strings.TrimPrefix(r.URL.EscapedPath(), apiPrefix),
		Query:  r.URL.Query(),
		Header: map[string]string{"If-None-Match": r.Header.Get("If-None-Match")},
	}
	if strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") {
		request.Upload = &core.Upload{}
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if err != nil {
		http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
		return
	}
	request.Body = action.JSON(body)
	response, err := g.Do(r.Context(), request)
	if err != nil {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusNotImplemented)
		_ = json.NewEncoder(w).Encode(record{"message": err.Error()})
		return
	}
	for name, value := range response.Header {
		w.Header().Set(name, value)
	}
	w.WriteHeader(response.Status)
	_, _ = io.Copy(w, response.Body)
}

func lacks(what string) error {
	return core.Errorf(core.Unavailable, "The demo GitLab does not have %s, so nothing was done. %s", what, coverage)
}

// reply is an HTTP answer. A string body is sent as text, nil as nothing and
// anything else as JSON. A refusal travels as an error.
type reply struct {
	status int
	header map[string]string
	body   any
}

func (r *reply) Error() string { return fmt.Sprint(r.status, " ", r.body) }

func refuse(status int, message any) error {
	return &reply{status: status, body: record{"message": message}}
}

func notFound(what string) error {
	if what == "" {
		return refuse(http.StatusNotFound, "404 Not found")
	}
	return refuse(http.StatusNotFound, "404 "+what+" Not Found")
}

// badParameter is GitLab's answer when a request fails its parameter checks.
func badParameter(problem string) error {
	return &reply{status: http.StatusBadRequest, body: record{"error": problem}}
}

func (r *reply) encode(request *core.Request) (*core.Response, error) {
	header := map[string]string{}
	var body []byte
	switch value := r.body.(type) {
	case nil:
	case string:
		header["content-type"], body = "text/plain; charset=utf-8", []byte(value)
	default:
		var err error
		if body, err = json.Marshal(value); err != nil {
			return nil, err
		}
		header["content-type"] = "application/json"
	}
	for name, value := range r.header {
		header[name] = value
	}
	status := r.status
	if request.Method == http.MethodGet && status == http.StatusOK {
		header["etag"] = `W/"` + digest(string(body))[:32] + `"`
		if header["etag"] == cmp.Or(request.Header["If-None-Match"], request.Header["if-none-match"]) {
			status, body = http.StatusNotModified, nil
		}
	}
	if request.Method == http.MethodHead {
		body = nil
	}
	return &core.Response{Status: status, Header: header, Body: io.NopCloser(bytes.NewReader(body))}, nil
}
