package main

import (
	"fmt"
	"io"
	"net/http"
	"strings"
)

const (
	individualSurface = "individual"
	// bodyRoom is the default limit on a request, less its envelope.
	bodyRoom = 4<<20 - 400
	// editedLines of 64 bytes, times 200 edits, are just under the limit on edits.
	editedLines = 10_000
)

// worstCall is at one of the limits in docs/limits.md. Its answer holds want.
type worstCall struct{ title, message, want string }

// surface is the one with the most to send back.
func (c worstCall) surface() string {
	if strings.Contains(c.message, `"tools/list"`) {
		return individualSurface
	}
	return "dynamic"
}

// list returns a JSON array of count items, each made by a format from its number.
func list(count int, format string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i+1)
	}
	return "[" + strings.Join(items, ",") + "]"
}

func emptyObjects(count int) string { return "[" + strings.Repeat("{},", count) + "0]" }

func worstCalls() []worstCall {
	run := func(action, params string) string { return message("tools/call", execute(action, "{"+params+"}")) }
	create := func(member string) string { return run("issue.create", `"project_id":"7","title":"Large",`+member) }
	scan := `"scan":{"max_items":100000,"where":` + list(20, `"description !~ missing %d"`) +
		`,"group_by":["labels","created_at:day","assignees.username","title"],"stats":"updated_at - created_at"}`
	rank := `"scan":{"max_items":100000,"where":` + list(20, `"description !~ missing %d"`) +
		`,"sort":["title","-iid","state","created_at"],"top":1000}`
	alternatives := strings.ReplaceAll(strings.Trim(list(20, "package%040d"), "[]"), ",", "|")
	edits := list(200, `{"file_path":"edited.txt","old_text":"line %06d ","new_text":"changed "}`)
	return []worstCall{
		{"4 MiB of text, with escapes", create(`"description":"` + strings.Repeat(`<\n`, bodyRoom/3) + `"`), "#1"},
		{"4 MiB of JSON inside a text", create(`"labels":"` + emptyObjects(bodyRoom/3) + `"`), `"isError":true`},
		{"Pings of 99,000 JSON values", message("ping", `{"_meta":{"x":`+emptyObjects(49_500)+`}}`), `"result"`},
		{"Listings of every individual tool", message("tools/list", "{}"), `"tools"`},
		{"100 `fields` on 100 issues",
			run("issue.list", `"project_id":"7","per_page":100,"fields":`+strings.Replace(
				list(100, `"author.x%0190d"`), fmt.Sprintf(`"author.x%0190d"`, 1), `"*"`, 1)), "customer 1 "},
		{"200 edits of a 640 kB file",
			run("repository.file_edit", `"project_id":"7","branch":"work","commit_message":"Edit","edits":`+edits),
			"0f3a9c1"},
		{"A search of 20 texts in a 50 MB log",
			run("job.trace", `"project_id":"7","job_id":50,"search":"`+alternatives+`"`), "500000"},
		{"Reads of a 30 MiB answer", run("issue.get", `"project_id":"7","issue_iid":1`), "acme/bench#1"},
		{"`scan` of 100,000 issues, for the top 1,000", run("issue.list_group", `"group_id":"acme",`+rank), "scanned"},
		{"`each` of 1,000 lists, into 50,000 groups",
			run("issue.list", `"each":{"project_id":`+list(1000, `"1%04d"`)+`},`+scan), "scanned"},
		{"`each` of 1,000 lists, with every field",
			run("issue.list", `"fields":["*"],"each":{"project_id":`+list(1000, `"1%04d"`)+`}`), "next_call"},
		{"`each` of 500 writes", run("issue.update", `"project_id":"7","state_event":"close","confirm":true,`+
			`"each":{"issue_iid":`+list(500, "%d")+`}`), `"done":500`},
	}
}

// heavyGitLab has the answers that the worst calls ask for.
func heavyGitLab() http.Handler {
	const project = "/api/v4/projects/7"
	mux, small := http.NewServeMux(), issue(1)
	mux.Handle("/", fullSizeGitLab())
	mux.Handle("GET /api/v4/groups/acme/issues", manyIssues(100_000))
	mux.Handle("GET "+project+"/issues", fullSizeGitLab())
	mux.HandleFunc("GET /api/v4/projects/{project}/issues", ownIssues(small))
	mux.Handle("POST "+project+"/issues", accepting(small))
	mux.Handle("PUT "+project+"/issues/{iid}", accepting(small))
	mux.Handle("POST "+project+"/repository/commits", accepting([]byte(`{"id":"0f3a9c1","short_id":"0f3a9c1"}`)))
	padded := fmt.Appendf(nil, `{"history":%s,%s`, emptyObjects(10<<20), small[1:])
	mux.Handle("GET "+project+"/issues/1", fixed(padded))
	var file strings.Builder
	for line := range editedLines {
		fmt.Fprintf(&file, "line %06d %51s\n", line, "of the file")
	}
	mux.HandleFunc("GET "+project+"/repository/files/edited.txt/raw", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("X-Gitlab-Last-Commit-Id", "3e8d07b")
		_, _ = io.WriteString(w, file.String())
	})
	return mux
}

// ownIssues gives each project 16 issues whose titles no other has. With three labels each, 1,000 projects
// make 48,000 groups.
func ownIssues(sample []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		issues := make([]string, 16)
		for i := range issues {
			own := fmt.Sprintf("%s%02d", r.PathValue("project"), i)
			issues[i] = strings.NewReplacer("customer 1", own, "18420031", own).Replace(string(sample))
		}
		fixed([]byte("["+strings.Join(issues, ",")+"]"))(w, r)
	}
}
