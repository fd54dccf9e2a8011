package core_test

import (
	"context"
	"encoding/base64"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const (
	inIssue    = `{"project_id":1,"issue_iid":5,`
	inVariable = `{"project_id":1,"key":"K",`
	inFile     = `{"project_id":1,"file_path":"a","branch":"b","commit_message":"m",`
	inCommit   = `{"project_id":1,"branch":"b","commit_message":"m","actions":[{"file_path":"a",`
	mask       = "[masked, see Options.RevealSecrets]"
	tokenBody  = "aB3dE5gH7jK9mN1pQ_s-"
)

// lastWrite is the body of the latest write.
func (b *bench) lastWrite() string {
	writes := b.Writes()
	return string(writes[len(writes)-1].Body)
}

func TestAccidentalLossesNeedConsent(t *testing.T) {
	const suggestion = "```suggestion\\nt=glpat-[masked:00ff]\\n```"
	encoded := base64.StdEncoding.EncodeToString([]byte("t=glpat-[masked:00ff]"))
	for _, c := range []struct{ id, args, want string }{
		{"issue.update", inIssue + `"state_event":"close","description":"","labels":[]}`,
			"clears description and labels (to keep what is there, leave the blank out)"},
		{"issue.close", inIssue + `"description":""}`, "clears description"},
		{"merge_request.reopen", `{"project_id":1,"merge_request_iid":5,"labels":[]}`, "clears labels"},
		{"issue.update", inIssue + `"description":"","due_date":""}`, "clears description and due_date"},
		{"issue.update", inIssue + `"title":"t","milestone_id":0,"assignee_ids":[0],"labels":[""]}`,
			"clears assignee_ids and labels and milestone_id"},
		{"project.update", `{"project_id":1,"name":"n","container_expiration_policy_attributes":{"name_regex":""}}`,
			"clears container_expiration_policy_attributes.name_regex"},
		{"ci_variable.update", inVariable + `"protected":true,"value":""}`, "empties value"},
		{"ci_variable.update", inVariable + `"value":""}`, "empties value"},
		{"project.hook_edit", `{"project_id":1,"hook_id":2,"token":""}`, "empties token"},
		{"project.integration_set", `{"project_id":1,"slug":"slack","config":{"webhook":"","channel":"c"}}`,
			"empties config.webhook"},
		{"mr_review.note_create", `{"project_id":1,"merge_request_iid":5,"body":"` + suggestion + `"}`, "into body"},
		{"wiki.update", `{"project_id":1,"slug":"s","content":" "}`, "empties content"},
		{"repository.file_update", inFile + `"content":""}`, "empties content"},
		{"repository.commit_create", inCommit + `"action":"update","execute_filemode":true,"content":""}]}`,
			"empties actions.content"},
		{"repository.file_update", inFile + `"content":"t=[redacted]"}`, "placeholder [redacted] into content"},
		{"repository.file_update", inFile + `"encoding":"base64","content":"` + encoded + `"}`, "glpat-[masked:00ff]"},
		{"repository.commit_create", inCommit + `"action":"update","content":"⟦U+202E⟧"}]}`,
			"placeholder ⟦U+202E⟧"},
		{"issue.update", inIssue + `"description":"a glrt-[masked:00ff]"}`, "into description"},
	} {
		b := permissive(t, core.Options{})
		if b.fails(c.id, c.args, core.Unconfirmed, c.want); len(b.Writes()) > 0 {
			t.Errorf("%s %s was sent", c.id, c.args)
		}
		if b.call(c.id, `{"confirm":true,`+c.args[1:]); len(b.Writes()) != 1 {
			t.Errorf("%s %s was not sent once confirmed", c.id, c.args)
		}
	}
}

func TestHarmlessBlanksAndPlaceholdersPass(t *testing.T) {
	for _, c := range []struct{ id, args, want string }{
		{"issue.update", inIssue + `"description":""}`, `{"description":""}`},
		{"issue.update", inIssue + `"labels":[],"fields":["iid"]}`, `{"labels":[]}`},
		{"issue.update", inIssue + `"state_event":"close","title":"","add_labels":[],"remove_labels":[],"edits":[]}`,
			`{"state_event":"close"}`},
		{"issue.create", `{"project_id":1,"title":"t","description":"","labels":[],"milestone_id":0,"iid":0}`,
			`{"title":"t"}`},
		{"pipeline.create", `{"project_id":1,"ref":"r","variables":[{"key":"","value":""}],"inputs":{}}`,
			`{"ref":"r"}`},
		{"ci_variable.create", inVariable + `"value":"","description":""}`, `{"key":"K","value":""}`},
		{"repository.commit_create", inCommit + `"action":"chmod","content":"","previous_path":""}]}`,
			`[{"action":"chmod","file_path":"a"}]`},
		{"repository.commit_create", inCommit + `"action":"create","content":""}]}`, `"content":""`},
		{"issue.note_create", inIssue + `"body":"Revoke glpat-[masked:00ff]"}`, "Revoke"},
	} {
		b := permissive(t, core.Options{})
		b.call(c.id, c.args)
		contains(t, b.lastWrite(), c.want)
	}
}

func TestAPlaceholderNeverReplacesASecret(t *testing.T) {
	for _, c := range []struct{ id, args string }{
		{"ci_variable.update", inVariable + `"value":"` + mask + `\nNEW=1"}`},
		{"ci_variable.create", inVariable + `"value":"glpat-[masked:00ff]"}`},
		{"project.hook_edit", `{"project_id":1,"hook_id":2,"url":"https://chat.example/` + mask + `"}`},
		{"project.hook_edit", `{"project_id":1,"hook_id":2,"custom_headers":[{"key":"A","value":"x [redacted]"}]}`},
	} {
		b := permissive(t, core.Options{SkipConfirmation: true})
		if b.fails(c.id, c.args, core.Invalid, "holds the mask"); len(b.Writes()) > 0 {
			t.Errorf("%s %s was sent", c.id, c.args)
		}
	}
}

func TestTokensShowNowhere(t *testing.T) {
	const token = "glpat-" + tokenBody
	names := core.OptionNames{RevealSecrets: "SHOW_ALL"}
	b := newBench(t, core.Options{Names: names}, action.Action{
		ID: "custom.tell", Summary: "Tell",
		Run: func(_ context.Context, env action.Env, _ action.Args) (action.Output, error) {
			return action.Output{Value: action.Marshal(env.Mask(token)[:12]), Notices: []string{token}}, nil
		},
	})
	b.On("GET /projects/1/issues/5", 200, `{"iid":5,"title":"`+token+`","description":"a \u202e b"}`)
	b.On("GET /projects/1/issues/6", 400, `{"message":"`+token+` is invalid"}`)

	issue := b.call("issue.get", `{"project_id":1,"issue_iid":5}`)
	coretest.Has(t, issue.Text+string(issue.Value), "glpat-[masked:", "Secrets are masked (SHOW_ALL)",
		"a ⟦U+202E⟧ b", "Invisible characters", "!"+tokenBody[:4])
	coretest.Has(t, b.call("custom.tell", `{}`).Text, "glpat-[masked:", "!"+tokenBody[:4])

	forResource, err := b.session.Read(t.Context(), "issue.get", action.Args{"project_id": 1, "issue_iid": 5})
	if err != nil {
		t.Fatal(err)
	}
	coretest.Has(t, string(forResource.Value)+strings.Join(forResource.Notices, ""), "SHOW_ALL", "!"+tokenBody[:4])

	_, err = b.try("issue.get", `{"project_id":1,"issue_iid":6}`)
	coretest.Has(t, string(core.ErrorCode(err))+" "+err.Error(), "invalid ", "glpat-[masked:", "!"+tokenBody[:4])
}
