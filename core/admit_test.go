package core_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const (
	oldBranch = `{"project_id":1,"branch_name":"old"}`
	newIssue  = `{"project_id":1,"title":"t"}`
	ownToken  = "GET /personal_access_tokens/self"
)

func (b *bench) wroteNothing() {
	b.t.Helper()
	if writes := b.Writes(); len(writes) > 0 {
		b.t.Errorf("sent %s %s", writes[0].Method, writes[0].Path)
	}
}

func TestModes(t *testing.T) {
	b := permissive(t, core.Options{ReadOnly: true, SafeMode: true})
	b.fails("issue.create", newIssue, core.Withheld, "exists", "Options.ReadOnly")
	b.fails("job.artifacts", `{"project_id":1,"job_id":1,"output_path":"a.zip"}`, core.Withheld, "output_path")
	b.wroteNothing()

	b = permissive(t, core.Options{SafeMode: true})
	preview := b.call("ci_variable.create", `{"project_id":1,"key":"K","value":"hunter2"}`)
	contains(t, string(preview.Value),
		`"status":"blocked","mode":"safe"`, `"method":"POST","path":"/projects/1/variables"`)
	lacks(t, string(preview.Value)+preview.Text, "hunter2")
	contains(t, b.call("branch.delete", oldBranch).Text, "DELETE")
	b.wroteNothing()

	b = permissive(t, core.Options{NoDestructive: true, SkipConfirmation: true})
	b.fails("branch.delete", oldBranch, core.Withheld, "Options.NoDestructive")
	b.fails("project.update", `{"project_id":1,"visibility":"PUBLIC"}`, core.Withheld, "visibility")
	b.wroteNothing()
}

func TestConfirmation(t *testing.T) {
	b := permissive(t, core.Options{})
	b.fails("branch.delete", oldBranch, core.Unconfirmed, "confirm: true")
	b.fails("branch.delete", `{"project_id":1,"branch_name":"old","confirm":"false"}`, core.Unconfirmed)

	call := core.Call{
		Action: "branch.delete", Args: action.Args{"project_id": 1, "branch_name": "old"}, AskToConfirm: true,
	}
	call.Asker = coretest.Asker(func(action.Question) (action.Answer, error) { return action.Answer{}, nil })
	_, err := b.session.Call(t.Context(), call)
	contains(t, err.Error(), "without asking anyone", "confirm: true")
	pending := errors.New("pending")
	call.Asker = coretest.Asker(func(action.Question) (action.Answer, error) { return action.Answer{}, pending })
	if _, err := b.session.Call(t.Context(), call); !errors.Is(err, pending) {
		t.Errorf("the Asker's error became %v", err)
	}
	b.wroteNothing()

	asked := 0
	call.Asker = coretest.Asker(func(action.Question) (action.Answer, error) {
		asked++
		return action.Answer{Accepted: true}, nil
	})
	if _, err := b.session.Call(t.Context(), call); err != nil || asked != 1 {
		t.Errorf("asked %d times: %v", asked, err)
	}
	b.call("branch.delete", `{"project_id":1,"branch_name":"old","confirm":"true"}`)
	if len(b.Writes()) != 2 {
		t.Errorf("%d writes, want 2", len(b.Writes()))
	}
}

func TestDestructiveByEffect(t *testing.T) {
	commit := `{"project_id":1,"branch":"b","commit_message":"m",`
	for id, calls := range map[string][]string{
		"repository.commit_create": {
			commit + `"force":true,"actions":[{"action":"create","file_path":"a","content":""}]}`,
			commit + `"actions":"[{\"action\":\"Delete\",\"file_path\":\"a\"}]"}`,
		},
		"group.update":                      {`{"group_id":1,"visibility":"internal"}`},
		"project.hook_add":                  {`{"project_id":1,"url":"https://hooks.example.com"}`},
		"project.hook_edit":                 {`{"project_id":1,"hook_id":2,"url":"https://hooks.example.com"}`},
		"project.mirror_add":                {`{"project_id":1,"url":"https://git.example.com/a.git"}`},
		"user.create_personal_access_token": {`{"user_id":2,"name":"n","scopes":["api"]}`},
		"issue.note_create":                 {`{"project_id":1,"issue_iid":5,"body":"ok\r\n/CLOSE"}`},
		"merge_request.update":              {`{"project_id":1,"merge_request_iid":5,"description":"/merge"}`},
	} {
		for _, args := range calls {
			b := permissive(t, core.Options{})
			b.fails(id, args, core.Unconfirmed)
			b.wroteNothing()
		}
	}
	b := permissive(t, core.Options{})
	b.call("project.update", `{"project_id":1,"visibility":"private","description":"/close"}`)
	b = permissive(t, core.Options{Exclude: []string{"merge_request.merge"}})
	b.fails("mr_review.note_create", `{"project_id":1,"merge_request_iid":5,"body":"/merge","confirm":true}`,
		core.Withheld, `"/merge"`)
}

func TestExclusionsCoverAliasesAndDependants(t *testing.T) {
	excluded := []string{"gitlab_tag", "GITLAB_ISSUE_UPDATE", "user.me", "gitlab_branch.delete", "issue.create", "nope"}
	b := permissive(t, core.Options{Exclude: excluded})
	for _, id := range []string{
		"tag.list", "issue.update", "issue.close", "user.current", "gitlab_branch_delete", "interactive.issue_create",
	} {
		b.fails(id, `{}`, core.UnknownAction)
	}
	if warnings := b.session.Engine().Warnings(); len(warnings) != 1 {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestCodeCannotGoAroundPolicy(t *testing.T) {
	calling := func(id string, kind action.Kind, target string, declared ...string) action.Action {
		run := func(ctx context.Context, env action.Env, _ action.Args) (action.Output, error) {
			return env.Call(ctx, target, action.Args{"project_id": 1, "branch_name": "old"})
		}
		return action.Action{ID: id, Kind: kind, MayUse: declared, Run: run}
	}
	const remove = "DELETE /projects/{project_id}/repository/branches/{branch_name}"
	b := newBench(t, core.Options{Exclude: []string{"branch.get"}},
		calling("x.undeclared", action.Write, "branch.delete"),
		calling("x.read", action.Read, remove, remove),
		calling("x.write", action.Write, remove, remove),
		calling("x.excluded", action.Read, "branch.get", "branch.get"),
		action.Action{ID: "x.panic", Run: func(context.Context, action.Env, action.Args) (action.Output, error) {
			panic("boom")
		}})
	b.fails("x.undeclared", `{}`, core.Internal)
	b.fails("x.read", `{}`, core.Internal)
	b.fails("x.write", `{}`, core.Unconfirmed)
	b.fails("x.excluded", `{}`, core.Withheld)
	b.fails("x.panic", `{}`, core.Internal, "boom")
	b.wroteNothing()
}

func TestAllowedNamespaces(t *testing.T) {
	b := permissive(t, core.Options{AllowedNamespaces: []string{"Acme/"}})
	for name, path := range map[string]string{
		"1": "acme/shop", "acme%2Fshop": "acme/shop", "2": "acme-evil/x", "acme%2Fmoved": "other/moved",
	} {
		b.On("GET /projects/"+name, 200, `{"id":1,"path_with_namespace":"`+path+`"}`)
	}
	b.On("GET /groups/9", 200, `{"id":9,"full_path":"other"}`)
	for _, c := range [][2]string{
		{"issue.list", `{"project_id":"other/x"}`},
		{"issue.list", `{"project_id":2}`},
		{"issue.list", `{"project_id":"acme/moved"}`},
		{"issue.get", `{"issue_iid":"` + instance + `/other/x/-/issues/1"}`},
		{"issue.list_group", `{"group_id":9}`},
		{"issue.list_all", `{}`},
		{"issue.get_by_id", `{"issue_id":5}`},
		{"search.issues", `{"query":"x"}`},
		{"issue.move", `{"project_id":1,"issue_iid":5,"to_project_id":2}`},
		{"issue.link_create", `{"project_id":1,"issue_iid":5,"target_issue_iid":"other/x#1"}`},
		{"project.fork", `{"project_id":1}`},
		{"project.create", `{"name":"n"}`},
		{"project.share_with_group", `{"project_id":1,"group_id":9,"group_access":30}`},
		{"branch.protect", `{"project_id":1,"branch_name":"m","allowed_to_push":[{"group_id":9}]}`},
	} {
		b.fails(c[0], c[1], core.Withheld, "Options.AllowedNamespaces")
	}
	b.wroteNothing()
	b.call("issue.list", `{"project_id":1}`)
	b.call("search.issues", `{"query":"x","project_id":"acme/shop"}`)
	b.call("user.current", `{}`)
}

func TestScopes(t *testing.T) {
	b := permissive(t, core.Options{})
	b.On(ownToken, 200, `{"scopes":["read_api","read_user"]}`)
	b.fails("issue.create", newIssue, core.Withheld, "read_api")

	// A failed re-read changes nothing, and a good one does.
	b.On(ownToken, 503, ``)
	b.clock.Advance(time.Hour)
	b.fails("issue.create", newIssue, core.Withheld)
	b.On(ownToken, 200, `{"scopes":["api"]}`)
	b.clock.Advance(time.Minute)
	b.call("issue.create", newIssue)

	b = permissive(t, core.Options{IgnoreScopes: true})
	b.On(ownToken, 200, `{"scopes":["read_api"]}`)
	b.call("issue.create", newIssue)
}
