package rewrite_test

import (
	"cmp"
	"context"
	"encoding/base64"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// store is a GitLab in which every object has the same text. As in
// lib/api/issues.rb and lib/api/wikis.rb, an update replaces a whole value and
// checks no version. As in lib/api/files.rb and app/services/files/base_service.rb,
// /raw gives the stored bytes, and a commit fails on an older last_commit_id.
type store struct {
	*coretest.GitLab
	// field is the name under which objects have the text.
	field string

	mu        sync.Mutex
	text      string
	assignees []action.Args
	version   int
}

func newStore(t *testing.T, field string, budget int) *store {
	s := &store{GitLab: coretest.NewGitLab(t), field: field}
	s.DoFunc, s.GraphQL.DoFunc = s.serve, s.serveWorkItem
	s.Options.Tier, s.Options.MaxResultBytes = new(action.Ultimate), budget
	s.Session = s.NewSession()
	return s
}

func (s *store) serve(_ context.Context, r *core.Request) (*core.Response, error) {
	runtime.Gosched() // Lets another call in between a read and its write.
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case r.Method != "GET":
		if !s.write(r.Body) {
			return coretest.Respond(400, `{"message":"The file has changed since you started editing it"}`), nil
		}
	case strings.HasSuffix(r.Path, "/raw"):
		return coretest.Respond(200, s.text, "x-gitlab-last-commit-id", strconv.Itoa(s.version)), nil
	case strings.HasSuffix(r.Path, "/milestones"):
		return coretest.Respond(200, `[{"id":1,"iid":1}]`), nil
	case !strings.HasPrefix(r.Path, "/projects/") && !strings.HasPrefix(r.Path, "/groups/") &&
		!strings.HasPrefix(r.Path, "/snippets/"):
		return coretest.Respond(404, `{}`), nil
	}
	object := action.Args{"id": 1, "iid": 1, "title": "t", "slug": "t", s.field: s.text, "assignees": s.assignees}
	return coretest.Respond(200, string(action.Marshal(object))), nil
}

func (s *store) write(body action.JSON) bool {
	change := cmp.Or(body.Get("actions.0"), body.Get("files.0"), body)
	if seen := change.Str("last_commit_id"); seen != "" && seen != strconv.Itoa(s.version) {
		return false
	}
	if s.version++; change.Has(s.field) {
		s.text = change.Str(s.field)
	}
	if change.Str("encoding") == "base64" {
		data, _ := base64.StdEncoding.DecodeString(s.text)
		s.text = string(data)
	}
	if change.Has("assignee_ids") {
		s.assignees = nil
		for _, id := range change.Items("assignee_ids") {
			s.assignees = append(s.assignees, action.Args{"id": id})
		}
	}
	return true
}

// serveWorkItem answers every query with one work item, and takes its description from a mutation.
func (s *store) serveWorkItem(_ context.Context, operation *core.Operation) (*core.Response, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if text := operation.Variables.Get("@dig:descriptionWidget|0.description"); text != "" {
		s.text, s.version = text.Str(""), s.version+1
	}
	item := action.Args{"id": "gid://gitlab/WorkItem/1", "iid": "1", "description": s.text}
	data := action.Args{"namespace": action.Args{"workItem": item}, "workItemUpdate": action.Args{"workItem": item}}
	return coretest.Respond(200, string(action.Marshal(action.Args{"data": data}))), nil
}
