package guided_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

func TestFlows(t *testing.T) {
	for _, c := range []struct{ id, plain, params, path, answer string }{
		{
			"issue_create", "issue.create", `{"project_id":7}`, "/projects/7/issues",
			`{"title":"T","description":"D","confidential":true}`,
		},
		{
			"mr_create", "merge_request.create", `{"project_id":7}`, "/projects/7/merge_requests",
			`{"title":"T","source_branch":"a","target_branch":"b","squash":false}`,
		},
		{
			"release_create", "release.create", `{"project_id":7}`, "/projects/7/releases",
			`{"name":"T","tag_name":"v1"}`,
		},
		{
			"project_create", "project.create", `{}`, "/projects",
			`{"name":"T","visibility":"private","initialize_with_readme":true}`,
		},
	} {
		g, id := coretest.NewGitLab(t), "interactive."+c.id
		g.On("POST "+c.path, 201, `{"id":1}`)
		g.Fail(id, c.params, core.Unavailable, c.plain)

		confirms := false
		g.Asker = coretest.Asker(func(question action.Question) (action.Answer, error) {
			if question.Fields == nil {
				return action.Answer{Accepted: confirms && strings.Contains(question.Message, ": T")}, nil
			}
			values, err := action.ParseArgs(c.answer)
			return action.Answer{Accepted: true, Values: values}, err
		})
		g.Fail(id, c.params, core.Unconfirmed, "Nothing was created", c.plain)
		confirms = true
		g.Call(id, c.params)
		g.Wrote(c.answer)
	}
}

func TestSuspensionPassesThrough(t *testing.T) {
	g, suspended := coretest.NewGitLab(t), errors.New("waiting for the user")
	g.Asker = coretest.Asker(func(action.Question) (action.Answer, error) { return action.Answer{}, suspended })
	if _, err := g.Try("interactive.issue_create", `{"project_id":7}`); !errors.Is(err, suspended) {
		t.Error(err)
	}
}
