package safety

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const (
	inShop    = `"project_id":"acme/shop"`
	theIssue  = inShop + `,"issue_iid":5`
	theMerge  = inShop + `,"merge_request_iid":8`
	theFile   = inShop + `,"file_path":"f"`
	onMain    = `,"branch":"main","commit_message":"Change"`
	tokenBody = "aB3dE5gH7jK9mN1pQ_s-"
)

func fileEdit(old, replacement string) string {
	return fmt.Sprintf(`,"edits":[{"file_path":"f","old_text":%s,"new_text":%s}]`, quote(old), quote(replacement))
}

func wholeFile(text string) string { return theFile + onMain + `,"content":` + quote(text) }

func inBase64(text string) string {
	return wholeFile(base64.StdEncoding.EncodeToString([]byte(text))) + `,"encoding":"base64"`
}

func numberedLines(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "line number %d\n", i)
	}
	return text.String()
}

func TestAFileKeepsItsEncoding(t *testing.T) {
	asAnAssistant(t, func(_ *testing.T, a *assistant) {
		a.store("f", "Stra\xdfe\r\nport=80\r\n")
		a.succeeds("repository.file_get", theFile, "not UTF-8", "charset")
		a.succeeds("server.api_get", `"path":"/projects/7/repository/files/f?ref=main"`, "converted")
		a.isRefused("repository.file_edit", inShop+onMain+fileEdit("port", "Größe"), "charset")
		a.isDestructive("repository.file_update", wholeFile("Straße\r\nport=81\r\n"), "not UTF-8")
		a.isDestructive("repository.file_update", inBase64("Straße\r\nport=81\r\n"), "UTF-8")

		a.succeeds("repository.file_edit", inShop+onMain+fileEdit("port=80", "port=81"))
		a.hasStored("f", "Stra\xdfe\r\nport=81\r\n")
		a.succeeds("repository.file_edit", inShop+onMain+fileEdit("port", "Größe")+`,"charset":"latin1"`)
		a.hasStored("f", "Stra\xdfe\r\nGr\xf6\xdfe=81\r\n")
		a.succeeds("repository.file_update", inBase64("\xdf"))
		a.hasStored("f", "\xdf")

		for _, stored := range []string{"\xff\xfea\x00=\x001\x00", "\xdf=1"} {
			a.locked(func() { a.snippet = stored })
			shown := a.succeeds("snippet.content", `"snippet_id":1,"charset":"latin1"`, "=1").Str("content")
			a.isDestructive("snippet.update", `"snippet_id":1,"content":`+quote(shown+"0"), "UTF-8")
		}
	})
}

func TestParallelUpdatesAreBothKept(t *testing.T) {
	asAnAssistant(t, func(t *testing.T, a *assistant) {
		a.locked(func() {
			a.issue, a.readers = a.issue.With("description", "[ ] 1\n[ ] 2"), make(chan struct{})
		})
		const tick = `,"add_assignees":[%d],"edits":[{"old_text":"[ ] %[1]d","new_text":"[x] %[1]d"}]`
		tool, byNumber := a.toolCall("issue.update", `"project_id":7,"issue_iid":5`+fmt.Sprintf(tick, 1))
		_, byAddress := a.toolCall("issue.update", `"url":"`+a.url+`/acme/shop/-/issues/5"`+fmt.Sprintf(tick, 2))
		results := a.client.CallAtOnce(tool, byNumber, byAddress)
		a.locked(func() {
			if a.issue.Str("description") != "[x] 1\n[x] 2" || a.issue.Int("assignees.#") != 2 {
				t.Errorf("a change is lost in %s, after %v", a.issue, results)
			}
		})
	})
}

func TestADownloadReplacesNoLocalFileUnasked(t *testing.T) {
	asAnAssistant(t, func(t *testing.T, a *assistant) {
		local := filepath.Join(a.workDir, "go.mod")
		if err := os.WriteFile(local, []byte("mine"), 0o600); err != nil {
			t.Fatal(err)
		}
		holds := func(want string) {
			if got, err := os.ReadFile(local); string(got) != want {
				t.Errorf("go.mod is %q (%v), want %q", got, err, want)
			}
		}
		a.store("f", "theirs")
		const download = theFile + `,"output_path":"go.mod","overwrite":true`
		a.isRefused("repository.file_raw", download, `overwrites the local file "go.mod"`)
		for _, mode := range []string{"NO_DESTRUCTIVE", "SAFE_MODE", "READ_ONLY"} {
			a.under("GITLAB_MCP_"+mode+"=true").isRefused("repository.file_raw", confirm+download)
		}
		holds("mine")
		a.succeeds("repository.file_raw", confirm+download)
		holds("theirs")
	})
}

func TestAPlaceholderDoesNotReplaceASecret(t *testing.T) {
	asAnAssistant(t, func(t *testing.T, a *assistant) {
		a.answer("GET /projects/7/variables/env", `{"key":"env","value":"OLD=s3cret"}`) // lib/api/ci/variables.rb
		const variable = inShop + `,"key":"env"`
		mask := a.succeeds("ci_variable.get", variable, "Secrets are masked", "!s3cret").Str("value")
		a.isRefused("ci_variable.update", confirm+variable+`,"value":`+quote(mask+"\nNEW=1"), "holds the mask")

		for _, secret := range []string{"glpat-" + tokenBody, "token-of-the-assistant"} {
			a.store("f", "port=80\ntoken="+secret+"\n")
			read := a.succeeds("repository.file_get", theFile, "!"+secret)
			if len(read.Items("notices")) < 2 {
				t.Errorf("the read does not say that it replaced something: %s", read)
			}
			changed := strings.Replace(read.Str("content"), "80", "81", 1)
			a.isDestructive("repository.file_update", wholeFile(changed), "placeholder")
			a.isDestructive("repository.file_update", inBase64(changed), "placeholder")
			a.isDestructive("issue.update", theIssue+`,"description":`+quote(changed), "placeholder")
			a.succeeds("repository.file_edit", inShop+onMain+fileEdit(read.Str("content"), changed))
			a.hasStored("f", "port=81\ntoken="+secret+"\n")
		}
	})
}

func TestBlanksEraseNothingUnasked(t *testing.T) {
	asAnAssistant(t, func(t *testing.T, a *assistant) {
		a.store("f", "#!/bin/sh\n")
		const commit = inShop + onMain + `,"actions":[{"file_path":"f","content":"","execute_filemode":true`
		for _, c := range []struct{ id, members, loses string }{
			{"issue.update", theIssue + `,"state_event":"close","description":"","labels":[]`, "and labels"},
			{"issue.update", inShop + `,"each":{"issue_iid":[5]},"title":"New","description":""`, "description"},
			{"issue.close", theIssue + `,"description":""`, "description"},
			{"merge_request.reopen", theMerge + `,"labels":[]`, "labels"},
			{"ci_variable.update", inShop + `,"key":"K","protected":true,"value":""`, "value"},
			{"repository.commit_create", commit + `,"action":"update"}]`, "content"},
			{"repository.commit_create", commit + `}]`, `"f"`},
			{"repository.file_update", wholeFile(""), "content"},
		} {
			a.isDestructive(c.id, c.members, c.loses, "leave the blank out")
		}
		a.succeeds("repository.commit_create", commit+`,"action":"chmod"}]`)
		a.hasStored("f", "#!/bin/sh\n")
		a.succeeds("repository.commit_create", inShop+onMain+`,"actions":[{"file_path":"new","content":""}]`)

		a.succeeds("issue.update", theIssue+`,"state_event":"close","description":null,"title":"","add_labels":[]`)
		a.locked(func() { coretest.Fields(t, a.issue, "state", "closed", "description", "Text", "labels.0", "bug") })
		a.succeeds("issue.update", theIssue+`,"description":""`)
		a.locked(func() { coretest.Fields(t, a.issue, "description", "", "labels.0", "bug") })
	})
}

func TestThePartOfATextIsNotWrittenBack(t *testing.T) {
	asAnAssistant(t, func(_ *testing.T, a *assistant) {
		changed := func(part string) string { return strings.Replace(part, "number 1\n", "one\n", 1) }
		long := numberedLines(6000)
		a.store("f", long)
		part := changed(a.succeeds("repository.file_get", theFile, "next_call").Str("content"))
		a.isDestructive("repository.file_update", wholeFile(part), "edits")
		a.isDestructive("repository.file_update", inBase64(part), "edits")

		a.locked(func() { a.issue = a.issue.With("description", long) })
		part = changed(a.succeeds("issue.get", theIssue, "next_call").Str("description"))
		a.isDestructive("issue.update", theIssue+`,"description":`+quote(part), "edits")
		a.isDestructive("issue.close", theIssue+`,"description":`+quote(part), "edits")

		// These fit in one result, and are still shown only in part.
		short := numberedLines(1500)
		a.store("f", short)
		a.store("g", short+"g")
		both := a.succeeds("repository.file_get", inShop+`,"each":{"file_path":["f","g"]}`, "Cut")
		a.isRefused("repository.file_update", wholeFile(changed(both.Str("items.0.content"))), "edits")
		for i, lines := range []string{`"end_line":50`, `"start_line":40,"end_line":45`, `"start_line":90`} {
			a.store("f", numberedLines(100+i))
			part = a.succeeds("repository.file_get", theFile+","+lines).Str("content")
			a.isRefused("repository.file_update", wholeFile("first\n"+part), "edits")
		}
		whole := changed(a.succeeds("repository.file_get", theFile).Str("content"))
		a.succeeds("repository.file_update", wholeFile(whole[:len(whole)/2]))
	})
}

func TestNextCallSkipsNothingAfterADeletion(t *testing.T) {
	asAnAssistant(t, func(t *testing.T, a *assistant) {
		const count = 100
		a.locked(func() {
			for id := 1; id <= count; id++ {
				issue := action.Args{"id": id, "iid": id, "title": strings.Repeat("long ", 200)}
				a.issues = append(a.issues, action.Marshal(issue))
			}
		})
		seen := map[int]bool{}
		var words []string
		for params := action.JSON("{" + inShop + `,"per_page":100}`); params != ""; words = []string{"data changed"} {
			part := a.succeeds("issue.list", string(params[1:len(params)-1]), words...)
			for _, issue := range part.Items("items") {
				seen[issue.Int("iid")] = true
			}
			params = part.Get("next_call.params")
			a.locked(func() { a.issues = a.issues[1:] })
		}
		if len(seen) != count {
			t.Errorf("the walk showed %d issues", len(seen))
		}
	})
}
