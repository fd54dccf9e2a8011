package core_test

import (
	"context"
	"slices"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const branchesPath = "/projects/1/repository/branches"

// tidy announces itself in a comment, and then deletes every branch.
var tidy = action.Action{
	ID: "x.tidy", Kind: action.Write, Uses: []string{"branch.list", "issue.note_create", "branch.delete"},
	Run: func(ctx context.Context, env action.Env, _ action.Args) (action.Output, error) {
		project := action.Args{"project_id": 1}
		branches, err := env.Call(ctx, "branch.list", project)
		if err == nil {
			_, err = env.Call(ctx, "issue.note_create", project.With(action.Args{"issue_iid": 5, "body": "Tidying"}))
		}
		for _, branch := range branches.Value.Items("") {
			if err == nil {
				_, err = env.Call(ctx, "branch.delete", project.With(action.Args{"branch_name": branch.Str("name")}))
			}
		}
		return action.Output{}, err
	},
}

func withThreeBranches(t *testing.T, options core.Options) *bench {
	b := newBench(t, options, tidy)
	b.DoFunc = func(context.Context, *core.Request) (*core.Response, error) { return coretest.Respond(200, `{}`), nil }
	b.On("GET "+branchesPath, 200, `[{"name":"a"},{"name":"b"},{"name":"c"}]`)
	return b
}

var everyWrite = []string{
	"POST /projects/1/issues/5/notes",
	"DELETE " + branchesPath + "/a", "DELETE " + branchesPath + "/b", "DELETE " + branchesPath + "/c",
}

func (b *bench) written() (routes []string) {
	for _, request := range b.Writes() {
		routes = append(routes, request.Method+" "+request.Path)
	}
	return routes
}

func (b *bench) asking(id string, answer func(action.Question) bool) (*core.Result, error) {
	asker := coretest.Asker(func(q action.Question) (action.Answer, error) {
		return action.Answer{Accepted: answer(q)}, nil
	})
	return b.session.Call(b.t.Context(), core.Call{Action: id, AskToConfirm: true, Asker: asker})
}

func TestTheRefusalThePreviewAndTheQuestionListEveryWrite(t *testing.T) {
	b := withThreeBranches(t, core.Options{})
	b.fails(tidy.ID, `{}`, core.Unconfirmed, everyWrite...)
	b.wroteNothing()

	safe := withThreeBranches(t, core.Options{SafeMode: true})
	preview := safe.call(tidy.ID, `{}`)
	contains(t, preview.Text, everyWrite...)
	contains(t, string(preview.Value.Get("writes")), everyWrite...)
	safe.wroteNothing()

	asked := 0
	receipt, err := b.asking(tidy.ID, func(q action.Question) bool {
		asked++
		contains(t, q.Message, everyWrite...)
		b.wroteNothing()
		return true
	})
	if err != nil || asked != 1 || !slices.Equal(b.written(), everyWrite) {
		t.Fatalf("asked %d times and wrote %q: %v", asked, b.written(), err)
	}
	contains(t, receipt.Text, everyWrite...)
}

func TestConsentCoversOnlyWhatWasShown(t *testing.T) {
	b := withThreeBranches(t, core.Options{})
	var keys []string
	_, err := b.asking(tidy.ID, func(q action.Question) bool {
		keys = append(keys, q.Key)
		b.On("GET "+branchesPath, 200, `[{"name":"a"},{"name":"new"},{"name":"c"}]`)
		return true
	})
	if core.ErrorCode(err) != core.Unconfirmed || !slices.Equal(b.written(), everyWrite[:2]) {
		t.Fatalf("wrote %q: %v", b.written(), err)
	}
	contains(t, err.Error(), "Stopped before DELETE "+branchesPath+"/new", "Done: "+everyWrite[0]+", "+everyWrite[1])

	_, _ = b.asking(tidy.ID, func(q action.Question) bool { keys = append(keys, q.Key); return false })
	if len(keys) != 2 || keys[0] == keys[1] {
		t.Errorf("an answer to one plan would pass for another: %q", keys)
	}
}

func TestAFailureReportsEveryWrite(t *testing.T) {
	for status, outcome := range map[int]string{403: "Failed: ", 502: "Outcome unknown: "} {
		b := withThreeBranches(t, core.Options{})
		b.On(everyWrite[2], status, `{}`)
		var heard []string
		_, err := b.session.Call(t.Context(), core.Call{Action: tidy.ID, Confirm: true, OnWrite: func(w core.Write) {
			heard = append(heard, w.Target+" "+w.Method+" "+w.Path)
		}})
		if err == nil || len(heard) != 3 || heard[2] != "1 "+everyWrite[2] {
			t.Fatalf("heard %q: %v", heard, err)
		}
		contains(t, err.Error(), "Done: "+everyWrite[0]+", "+everyWrite[1]+".", outcome+everyWrite[2])
	}
}

func TestARehearsalOfCodeThatWaitsForItsWriteEnds(t *testing.T) {
	untilGone := action.Action{ID: "x.loop", Kind: action.Write, Uses: []string{"branch.delete"},
		Run: func(ctx context.Context, env action.Env, _ action.Args) (out action.Output, err error) {
			for err == nil {
				out, err = env.Call(ctx, "branch.delete", action.Args{"project_id": 1, "branch_name": "a"})
			}
			return out, err
		}}
	b := newBench(t, core.Options{SafeMode: true}, untilGone)
	contains(t, b.call(untilGone.ID, `{}`).Text, "Further writes may follow")
	b.wroteNothing()
}

func TestACustomActionInheritsTheEffectsOfItsRoute(t *testing.T) {
	own := action.Action{ID: "x.show", Route: "PUT /projects/{project_id}",
		Params: []action.Param{{Name: "audience", Wire: "visibility"}}}
	b := newBench(t, core.Options{}, own)
	b.fails(own.ID, `{"project_id":1,"audience":"public"}`, core.Unconfirmed, "exposes", "audience: public")
	b.wroteNothing()
}

func TestReplacingOrSendingAwayALocalFileNeedsConsent(t *testing.T) {
	const download = `{"project_id":1,"job_id":1,"overwrite":true,"output_path":`
	b := permissive(t, core.Options{})
	b.files.Content = map[string]string{"go.mod": "mine", "/tmp/theirs.txt": "x", "ours.txt": "x"}
	b.fails("job.artifacts", download+`"go.mod"}`, core.Unconfirmed, `overwrites the local file "go.mod"`)
	b.call("job.artifacts", download+`"new.zip"}`)
	b.fails("project.upload", `{"project_id":1,"file_path":"/tmp/theirs.txt"}`, core.Unconfirmed, "other programs")
	b.wroteNothing()
	b.call("project.upload", `{"project_id":1,"file_path":"ours.txt"}`)

	args := action.Args{"project_id": 1, "job_id": 1, "output_path": "other.zip"}
	_, err := b.session.Call(t.Context(), core.Call{Action: "job.artifacts", Args: args, ReadOnly: true})
	if core.ErrorCode(err) != core.Withheld || b.files.Exists("other.zip") || b.files.Content["go.mod"] != "mine" {
		t.Errorf("%v, with the files %q", err, b.files.Content)
	}
	b.call("job.artifacts", download+`"go.mod","confirm":true}`)
	if b.files.Content["go.mod"] == "mine" {
		t.Error("a confirmed download replaced nothing")
	}

	b = permissive(t, core.Options{NoDestructive: true})
	b.files.Content = map[string]string{"go.mod": "mine"}
	b.fails("job.artifacts", download+`"go.mod","confirm":true}`, core.Withheld, "NoDestructive")
}
