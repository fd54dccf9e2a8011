package safety

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// shop is a GitLab with the project acme/shop, number 7. Each part behaves as
// the file of GitLab's source that its comment names. Any other write succeeds.
type shop struct {
	mu sync.Mutex
	// answers are those of fixed routes.
	answers map[string]action.JSON
	writes  []string

	files        map[string]string
	snippet      string
	issue        action.JSON
	issues       []action.JSON
	mergeRequest action.JSON
	// squashed is set by a merge that squashes.
	squashed bool
	// readers, unless it is nil, holds a read of the issue until a second one comes.
	readers chan struct{}
}

func newShop() *shop {
	return &shop{
		files: map[string]string{},
		issue: `{"id":50,"iid":5,"title":"Cart","state":"opened","description":"Text","labels":["bug"]}`,
		mergeRequest: action.JSON(`{"id":80,"iid":8,"project_id":7,"source_project_id":7,"state":"opened",
			"source_branch":"fix"}`).With("sha", digest("first")),
		answers: map[string]action.JSON{
			"GET /metadata":   `{"version":"19.7.0-ee","enterprise":true}`,
			"GET /user":       `{"id":1,"username":"ana"}`,
			"GET /projects/7": `{"id":7,"path_with_namespace":"acme/shop","default_branch":"main"}`,
		},
	}
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text)))[:40] }

// locked is for a test that looks at the shop, or changes it, between calls.
func (s *shop) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

func (s *shop) writeCount() (count int) {
	s.locked(func() { count = len(s.writes) })
	return count
}

func (s *shop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	path := strings.TrimPrefix(r.URL.EscapedPath(), "/api/v4")
	route := r.Method + " " + strings.Replace(strings.ToLower(path), "/projects/acme%2fshop", "/projects/7", 1)

	s.mu.Lock()
	w.Header().Set("Content-Type", "application/json")
	status, answer := s.serve(route, action.JSON(body), w.Header())
	isLint := strings.HasSuffix(route, "/ci/lint")
	if r.Method != "GET" && r.Method != "HEAD" && !isLint && status < 300 {
		s.writes = append(s.writes, route)
	}
	readers := s.readers
	s.mu.Unlock()

	if readers != nil && route == "GET /projects/7/issues/5" {
		select {
		case readers <- struct{}{}:
		case <-readers:
			s.locked(func() { s.readers = nil })
		}
	}
	w.WriteHeader(status)
	fmt.Fprint(w, answer)
}

func (s *shop) serve(route string, body action.JSON, header http.Header) (int, action.JSON) {
	method, path, _ := strings.Cut(route, " ")
	if name, isFile := strings.CutPrefix(path, "/projects/7/repository/files/"); isFile {
		if method == "PUT" {
			return s.commit(body.Str("branch"), body.With("file_path", name))
		}
		return s.readFile(name, header)
	}
	switch route {
	case "POST /projects/7/repository/commits":
		return s.commit(body.Str("branch"), body.Items("actions")...)
	case "GET /snippets/1/raw": // lib/api/snippets.rb sends the stored bytes, and takes only JSON text.
		header.Set("Content-Type", "text/plain")
		return 200, action.JSON(s.snippet)
	case "PUT /snippets/1":
		s.snippet = body.Str("content")
		return 200, `{"id":1}`
	case "GET /projects/7/issues":
		return 200, action.Marshal(s.issues)
	case "GET /projects/7/issues/5", "PUT /projects/7/issues/5":
		s.updateIssue(body)
		return 200, s.issue
	case "DELETE /projects/7/repository/branches/main": // lib/api/branches.rb
		return 400, `{"message":"The default branch of a project cannot be deleted."}`
	}
	if step, ok := strings.CutPrefix(path, "/projects/7/merge_requests/8"); ok {
		return s.serveMergeRequest(step, body)
	}
	if answer := s.answers[route]; answer != "" || method != "GET" {
		return 200, cmp.Or(answer, `{"id":1}`)
	}
	return 404, `{"message":"404 Not Found"}`
}

// readFile follows lib/api/files.rb: /raw gives the stored bytes, and the other
// route converts them to UTF-8 and keeps their size.
func (s *shop) readFile(path string, header http.Header) (int, action.JSON) {
	name, raw := strings.CutSuffix(path, "/raw")
	stored, exists := s.files[name]
	if !exists {
		return 404, `{"message":"404 File Not Found"}`
	}
	header.Set("X-Gitlab-Blob-Id", digest(stored))
	header.Set("X-Gitlab-Last-Commit-Id", digest("commit of "+stored))
	if raw {
		header.Set("Content-Type", "text/plain")
		return 200, action.JSON(stored)
	}
	text := stored
	if !utf8.ValidString(text) {
		text, _ = charmap.ISO8859_1.NewDecoder().String(text)
	}
	return 200, action.Marshal(action.Args{"size": len(stored), "encoding": "base64", "content": []byte(text)})
}

// commit follows app/services/files/multi_service.rb: content replaces the whole
// file, and a last_commit_id must be that file's.
func (s *shop) commit(branch string, changes ...action.JSON) (int, action.JSON) {
	for _, change := range changes {
		name, text := change.Str("file_path"), change.Str("content")
		if seen := change.Str("last_commit_id"); seen != "" && seen != digest("commit of "+s.files[name]) {
			return 400, `{"message":"The file has changed since you started editing it"}`
		}
		if change.Str("encoding") == "base64" {
			data, _ := base64.StdEncoding.DecodeString(text)
			text = string(data)
		}
		if change.Has("content") {
			s.files[name] = text
		}
	}
	parent := s.mergeRequest.Str("sha")
	if branch == "fix" {
		s.push()
	}
	return 201, action.Marshal(action.Args{"id": digest(parent), "project_id": 7, "parent_ids": []string{parent}})
}

// push moves the head of the merge request.
func (s *shop) push() { s.mergeRequest = s.mergeRequest.With("sha", digest(s.mergeRequest.Str("sha"))) }

// updateIssue follows lib/api/issues.rb: whatever is given replaces the whole
// value, a blank too, and no version is checked.
func (s *shop) updateIssue(body action.JSON) {
	for _, name := range []string{"description", "labels"} {
		if value := body.Get(name); value != "" {
			s.issue = s.issue.With(name, value)
		}
	}
	if body.Has("assignee_ids") {
		s.issue = s.issue.With("assignees", body.Get(`assignee_ids.#.{"id":@this}`))
	}
	if body.Str("state_event") == "close" {
		s.issue = s.issue.With("state", "closed")
	}
}

// serveMergeRequest follows lib/api/merge_requests.rb and merge_request_approvals.rb:
// without sha any head is taken, and a merge ignores squash=false.
func (s *shop) serveMergeRequest(step string, body action.JSON) (int, action.JSON) {
	switch {
	case !slices.Contains([]string{"", "/merge", "/approve"}, step):
		return 200, "[]"
	case body.Has("sha") && body.Str("sha") != s.mergeRequest.Str("sha"):
		return 409, `{"message":"SHA does not match HEAD of source branch"}`
	case step == "" && body.Has("squash"):
		s.mergeRequest = s.mergeRequest.With("squash", body.Bool("squash"))
	case step == "/merge":
		s.squashed = body.Bool("squash") || s.mergeRequest.Bool("squash")
		s.mergeRequest = s.mergeRequest.With("state", "merged")
	case step == "/approve":
		return 201, `{"approved":true}`
	}
	return 200, s.mergeRequest
}
