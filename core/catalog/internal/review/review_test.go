package review_test

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const (
	mr   = "/projects/7/merge_requests/8"
	key  = `"project_id":7,"merge_request_iid":8`
	refs = `"base_sha":"base","start_sha":"start","head_sha":"head1"`
	cart = refs + `,"old_path":"basket.go","new_path":"src/cart.go"`
)

// changed has 45 files, with the ones that matter on the second page.
func changed(t *testing.T) *coretest.GitLab {
	var files []string
	for i := range 40 {
		files = append(files, fmt.Sprintf(
			`{"old_path":"web/%[1]d.html","new_path":"web/%[1]d.html","diff":"@@ -1 +1,9 @@\n-old\n%s"}`,
			i, strings.Repeat(`+<b>new</b>\n`, 9)))
	}
	files = append(files,
		`{"old_path":"basket.go","new_path":"src/cart.go","renamed_file":true,
			"diff":"@@ -10,3 +12,4 @@ func total\n a\n-b\n+c\n+d\n e\n"}`,
		`{"old_path":"basket.go","new_path":"basket.go","new_file":true,"diff":"@@ -0,0 +1 @@\n+fresh\n"}`,
		`{"old_path":"big.sql","new_path":"big.sql","too_large":true,"diff":""}`,
		`{"old_path":"quiet.go","new_path":"quiet.go","diff":""}`,
		`{"old_path":"go.sum","new_path":"go.sum","generated_file":true,"diff":"@@ -1 +1 @@\n-x\n+y\n"}`)
	g := coretest.NewGitLab(t)
	g.On("GET "+mr, 200, `{"iid":8,"sha":"head1","changes_count":"45+","diff_refs":{`+refs+`}}`)
	g.Handle("GET "+mr+"/diffs", func(r *core.Request) (*core.Response, error) {
		size, _ := strconv.Atoi(r.Query.Get("per_page"))
		if size > 30 {
			return coretest.Respond(500, "{}"), nil
		}
		page, _ := strconv.Atoi(cmp.Or(r.Query.Get("page"), "1"))
		rest, next := files[(page-1)*size:], ""
		if len(rest) > size {
			rest, next = rest[:size], strconv.Itoa(page+1)
		}
		return coretest.Respond(200, "["+strings.Join(rest, ",")+"]",
			"x-page", strconv.Itoa(page), "x-next-page", next), nil
	})
	g.On("POST "+mr+"/discussions", 201, `{"id":"d1","notes":[{"id":1}]}`).On("GET "+mr+"/draft_notes", 200, `[]`)
	g.On("POST "+mr+"/draft_notes", 201, `{"id":1}`).On("POST "+mr+"/draft_notes/bulk_publish", 204, "")
	g.On("POST "+mr+"/approve", 201, `{"approved":true}`)
	return g
}

func TestChangesNumberLinesAndNameWhatIsWithheld(t *testing.T) {
	g := changed(t)
	got := g.Call("mr_review.changes_get", `{`+key+`,"exclude":"web"}`,
		"keep 5 of 45", "More files changed", "12  a\n11 -b\n13 +c\n14 +d\n15  e\n",
		"too large", "over the limit", "generated")
	if got.Str("files.0.old_path") != "basket.go" || got.Int("additions") != 4 || len(got.Items("diffs")) != 2 {
		t.Error(got)
	}
	g.Call("mr_review.changes_get", `{`+key+`,"paths":["go.sum"]}`, "1 +y")
	got = g.Call("mr_review.changes_get", `{`+key+`,"files_only":true,"per_page":40}`)
	if got.Has("diffs") || got.Int("total_files") != 40 || got.Int("next_call.params.page") != 2 {
		t.Error(got)
	}
	got = g.Call("mr_review.changes_get", `{`+key+`,"per_page":40,"page":2}`)
	if got.Int("total_files") != 5 || got.Has("next_call") {
		t.Error(got)
	}
	g.Fail("mr_review.changes_get", `{`+key+`,"offset":9999}`, core.Invalid, "past the end")
}

func TestChangesContinueWithinTheLimit(t *testing.T) {
	g := changed(t)
	g.Options.MaxResultBytes = 3000
	files, lines := 0, 0
	for params := action.JSON(`{` + key + `}`); params != ""; {
		got := g.Call("mr_review.changes_get", string(params))
		if params = got.Get("next_call.params"); len(got) > 3000 || params.Has("continue_from") {
			t.Fatalf("the engine had to cut %s", got)
		}
		files += len(got.Items("files"))
		for _, diff := range got.Items("diffs") {
			lines += strings.Count(diff.Str("diff"), "\n")
		}
	}
	if files != 45 || lines != 40*11+6+2 {
		t.Errorf("%d files, %d lines", files, lines)
	}
}

func TestCommentPositions(t *testing.T) {
	const text, basket = `"position_type":"text",`, `"old_path":"basket.go","new_path":"basket.go",`
	for _, c := range [][2]string{
		{`"file_path":"src/cart.go","line":13`, text + `"new_line":13,` + cart},
		{`"file_path":"./src/cart.go","line":"15","start_line":0`, text + `"old_line":12,"new_line":15,` + cart},
		{`"file_path":"basket.go","line":11,"side":"old"`, text + `"old_line":11,` + cart},
		{`"file_path":"basket.go","line":1,"side":"","suggestion":""`, text + `"new_line":1,` + basket + refs},
		{`"file_path":"src/cart.go"`, `"position_type":"file",` + cart},
	} {
		place, want := c[0], c[1]
		g := changed(t)
		g.Call("mr_review.discussion_create", `{`+key+`,"body":"Why?",`+place+`}`)
		g.Call("mr_review.draft_note_create", `{`+key+`,"note":"Why?",`+place+`}`)
		g.Wrote(`{"body":"Why?","position":{`+want+`}}`, `{"note":"Why?","position":{`+want+`}}`)
	}
}

func TestCommentOutsideTheDiff(t *testing.T) {
	g := changed(t)
	for place, want := range map[string]string{
		`"file_path":"src/cart.go","line":32`:                 "Side new has lines: 12-15. Side old has: 10-12.",
		`"file_path":"src/cart.go","line":13,"start_line":14`: "start_line the smaller",
		`"file_path":"cart.go","line":13`:                     `does not change "cart.go"`,
		`"file_path":"big.sql","line":1`:                      "Leave out line",
		`"line":13`:                                           "need file_path",
	} {
		g.Fail("mr_review.discussion_create", `{`+key+`,"body":"x",`+place+`}`, core.Invalid, want)
	}
	g.Wrote()
}

const review = `{` + key + `,"summary":"Fine.","approve":true,"sha":"head","comments":[
	{"file_path":"src/cart.go","line":13,"body":"One","side":"","start_line":null,"suggestion":""},
	{"file_path":"src/cart.go","start_line":13,"line":14,"suggestion":"` + "```" + `\n"}]}`

func TestSubmitPublishesOnceThenApproves(t *testing.T) {
	g := changed(t)
	if got := g.Call("mr_review.submit", review); got.Int("published") != 3 || !got.Bool("approved") {
		t.Error(got)
	}
	const code = "95590e2e00744fef03e73e4d47d418c2255a552b" // SHA-1 of src/cart.go
	comments := []string{
		`{"note":"One","position":{"position_type":"text","new_line":13,` + cart + `}}`,
		`{"note":"` + "````suggestion:-1+0\\n```\\n````" + `",
			"position":{"position_type":"text","new_line":14,` + cart + `,"line_range":{
			"start":{"line_code":"` + code + `_12_13","type":"new","new_line":13},
			"end":{"line_code":"` + code + `_12_14","type":"new","new_line":14}}}}`,
	}
	if g.Writes()[0].Body.Str("note") != "One" { // Comments on different lines go side by side.
		slices.Reverse(comments)
	}
	g.Wrote(append(comments, `{"note":"Fine."}`, ``, `{"sha":"head1"}`)...)
}

func TestSubmitChecksEverythingFirst(t *testing.T) {
	g := changed(t)
	good := `{"file_path":"src/cart.go","line":13,"body":"ok"}`
	g.Fail("mr_review.submit", `{`+key+`,"comments":[`+good+`,
		{"file_path":"src/cart.go","line":99,"body":"x"},{"file_path":"src/cart.go","line":13}]}`,
		core.Invalid, "comment 2: Line 99", "comment 3: It needs a body")
	g.Fail("mr_review.submit", `{`+key+`,"sha":"older","summary":"x"}`, core.Conflict, "head1")
	g.Fail("mr_review.submit", `{`+key+`}`, core.Invalid, "empty")
	g.Fail("mr_review.submit", `{`+key+`,"comments":[`+good+`],"summary":"/merge"}`, core.Unconfirmed, "/merge")
	g.On("GET "+mr+"/draft_notes", 200, `[{"id":44,"note":"private thought"}]`)
	g.Fail("mr_review.submit", review, core.Conflict, "44", "include_drafts")
	g.Options.SafeMode = true
	g.Call("mr_review.submit", `{`+key+`,"summary":"x","include_drafts":true}`, "blocked")
	g.Wrote()
}

func TestSubmitAfterAFailureDuplicatesNothing(t *testing.T) {
	g := changed(t)
	const review = `{` + key + `,"summary":"Fine.","approve":true,"comments":[
		{"file_path":"src/cart.go","line":13,"body":"One"},{"file_path":"src/cart.go","line":13,"body":"Two"}]}`
	var drafts []action.JSON
	published := 0
	g.Handle("GET "+mr+"/draft_notes", func(*core.Request) (*core.Response, error) {
		return coretest.Respond(200, string(action.Marshal(drafts[published:]))), nil
	})
	g.Handle("POST "+mr+"/draft_notes", func(r *core.Request) (*core.Response, error) {
		if drafts = append(drafts, r.Body); len(drafts) == 2 {
			return coretest.Respond(500, "{}"), nil // after writing
		}
		return coretest.Respond(201, `{"id":1}`), nil
	})
	g.Fail("mr_review.submit", review, core.OutcomeUnknown, "while saving comment 2", "only you see: comment 1.")
	g.On("POST "+mr+"/draft_notes/bulk_publish", 502, "{}")
	g.Fail("mr_review.submit", review, core.OutcomeUnknown, "Do not submit again")
	g.Handle("POST "+mr+"/draft_notes/bulk_publish", func(*core.Request) (*core.Response, error) {
		published = len(drafts)
		return coretest.Respond(204, ""), nil
	})
	g.On("POST "+mr+"/approve", 401, "{}").On("GET "+mr+"/approvals", 200, `{"user_has_approved":false}`)
	g.Fail("mr_review.submit", review, core.Forbidden, "All comments (3) are published")
	if len(drafts) != 3 {
		t.Errorf("saved %s", drafts)
	}
}

func TestEditedDraftStaysOnItsLine(t *testing.T) {
	g := changed(t)
	position := `"position":{"position_type":"text","new_line":13,` + cart + `}`
	g.On("GET "+mr+"/draft_notes/4", 200, `{"id":4,`+position+`}`)
	g.On("PUT "+mr+"/draft_notes/4", 200, `{"id":4}`)
	g.Call("mr_review.draft_note_update", `{`+key+`,"note_id":4,"note":"New"}`)
	g.Wrote(`{"note":"New",` + position + `}`)
}

func TestUnresolvedThreadsComeFromEveryPage(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.Handle("GET "+mr+"/discussions", func(r *core.Request) (*core.Response, error) {
		if r.Query.Get("page") == "2" {
			return coretest.Respond(200, `[{"id":"open","notes":[{"resolvable":true,"resolved":false}]}]`), nil
		}
		return coretest.Respond(200,
			`[{"id":"done","notes":[{"resolvable":true,"resolved":true}]},{"id":"plain","notes":[{}]}]`,
			"x-next-page", "2", "x-page", "1"), nil
	})
	got := g.Call("mr_review.discussion_list", `{`+key+`,"unresolved":true}`)
	if len(got.Items("items")) != 1 || got.Str("items.0.id") != "open" || got.Bool("pagination.has_more") {
		t.Error(got)
	}
}
