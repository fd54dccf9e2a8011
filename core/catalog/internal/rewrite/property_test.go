package rewrite_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// writer is a way to read a text and write it back: whole, and by edits if edit is set.
type writer struct {
	read, write, edit, field string
	readArgs                 action.Args
	whole                    func(text string) action.Args
	// isFile is set where GitLab stores bytes, in any encoding.
	isFile bool
}

func object(read, write, edit, field, key string) writer {
	args, err := action.ParseArgs("{" + key + "}")
	if err != nil {
		panic(err)
	}
	whole := func(text string) action.Args { return args.With(action.Args{field: text}) }
	return writer{read: read, write: write, edit: edit, field: field, readArgs: args, whole: whole}
}

func asBytes(w writer) writer {
	w.isFile = true
	return w
}

var commit = action.Args{"project_id": 1, "branch": "main", "commit_message": "m"}

func file(write string, whole func(text string) action.Args) writer {
	return writer{
		read: "repository.file_get", readArgs: action.Args{"project_id": 1, "file_path": "f"}, field: "content",
		write: write, whole: whole, edit: "repository.file_edit", isFile: true,
	}
}

const (
	inIssue = `"project_id":1,"issue_iid":1`
	inMerge = `"project_id":1,"merge_request_iid":1`
)

var writers = []writer{
	file("repository.file_update", func(text string) action.Args {
		return commit.With(action.Args{"file_path": "f", "content": text})
	}),
	file("repository.commit_create", func(text string) action.Args {
		return commit.With(action.Args{"actions": []action.Args{{"file_path": "f", "content": text}}})
	}),
	file("repository.file_update", func(text string) action.Args {
		return commit.With(action.Args{"file_path": "f", "content": []byte(text), "encoding": "base64"})
	}),
	object("issue.get", "issue.close", "issue.reopen", "description", inIssue),
	object("issue.get", "issue.update", "issue.update", "description", inIssue),
	object("merge_request.get", "merge_request.update", "merge_request.update", "description", inMerge),
	object("wiki.get", "wiki.update", "wiki.update", "content", `"project_id":1,"slug":"t"`),
	object("group.wiki_get", "group.wiki_edit", "group.wiki_edit", "content", `"group_id":1,"slug":"t"`),
	object("issue.note_get", "issue.note_update", "", "body", inIssue+`,"note_id":1`),
	object("mr_review.note_get", "mr_review.note_update", "", "body", inMerge+`,"note_id":1`),
	object("mr_review.draft_note_get", "mr_review.draft_note_update", "", "note", inMerge+`,"note_id":1`),
	object("snippet.note_get", "snippet.note_update", "", "body", `"project_id":1,"snippet_id":1,"note_id":1`),
	object("group.group_milestone_get", "group.group_milestone_update", "", "description",
		`"group_id":1,"milestone_iid":1`),
	object("release.get", "release.update", "", "description", `"project_id":1,"tag_name":"v1"`),
	object("project.milestone_get", "project.milestone_update", "", "description", `"project_id":1,"milestone_iid":1`),
	object("issue.work_item_get", "issue.work_item_update", "issue.work_item_update", "description",
		`"full_path":"a/b","work_item_iid":1`),
	asBytes(object("snippet.content", "snippet.update", "", "content", `"snippet_id":1`)),
	{
		read: "snippet.project_content", readArgs: action.Args{"project_id": 1, "snippet_id": 1}, field: "content",
		isFile: true, write: "snippet.project_update", whole: func(text string) action.Args {
			files := []action.Args{{"action": "update", "file_path": "f", "content": text}}
			return action.Args{"project_id": 1, "snippet_id": 1, "files": files}
		},
	},
}

// storage is an encoding, its name if it needs one, and a word that it can hold.
type storage struct {
	encoding.Encoding
	charset, word string
}

var storages = []storage{
	{unicode.UTF8, "", "Größe\u202e 😀"}, {unicode.UTF8BOM, "", "é"}, {charmap.ISO8859_1, "latin1", "Straße"},
	{japanese.ShiftJIS, "shift_jis", "表示"}, {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "", "日本"},
	{unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "utf-16be", "é"},
}

const (
	budget      = 6000
	old, edited = "port=80;", "port=8080;"
	tokenBody   = "aB3dE5gH7jK9mN1pQ_s-"
)

// sample has old near its start, and a length that is often close to the budget.
func sample(r *rand.Rand, word string) string {
	size := []int{r.IntN(500), budget - 2000 + r.IntN(3000), r.IntN(3 * budget)}[r.IntN(3)]
	endings := [][]string{{"\n"}, {"\r\n"}, {"\n", "\r\n"}}[r.IntN(3)]
	pieces := []string{"a < b", `"x"`, "}", word, "glpat-" + tokenBody, "glrt-z" + tokenBody}[:1+r.IntN(6)]
	numbered, place := r.IntN(4) > 0, r.IntN(4)
	var text strings.Builder
	for line := 0; line <= place || text.Len() < size; line++ {
		if numbered {
			fmt.Fprint(&text, line, " ")
		}
		if line == place {
			text.WriteString(old + " ")
		}
		if r.IntN(200) == 0 {
			text.WriteString(strings.Repeat("long ", budget/4))
		}
		text.WriteString(pieces[r.IntN(len(pieces))] + endings[r.IntN(len(endings))])
	}
	return text.String()
}

// An assistant reads the first result, changes one place in what it was shown,
// and writes that back. Either only that place changes, or nothing is sent.
func TestReadChangeAndWriteBack(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	r := rand.New(rand.NewPCG(12, 1))
	for _, w := range writers {
		s := newStore(t, w.field, budget)
		sent, refused := 0, 0
		// Where most texts are rightly refused, it takes more rounds to see some sent.
		for round := 0; round < 60 || sent < 5 && round < 300; round++ {
			stored := storages[0]
			if w.isFile && r.IntN(3) > 0 {
				stored = storages[r.IntN(len(storages))]
			}
			text := sample(r, stored.word)
			before, _ := stored.NewEncoder().String(text)
			want, _ := stored.NewEncoder().String(strings.Replace(text, old, edited, 1))
			s.text = before
			charset := action.Args{}
			if stored.charset != "" && r.IntN(2) == 0 {
				charset["charset"] = stored.charset
			}
			shown := s.Call(w.read, string(action.Marshal(w.readArgs.With(charset))), "!"+tokenBody).Str(w.field)
			if !strings.Contains(shown, old) {
				continue
			}
			id, args, byEdit := w.write, w.whole(strings.Replace(shown, old, edited, 1)), w.edit != "" && r.IntN(2) == 0
			if byEdit {
				id, args = w.edit, w.editOf(shown, r)
			}
			if w.edit == "" {
				clear(charset) // Snippets are written without one.
			}
			version := s.version
			_, err := s.Try(id, string(action.Marshal(args.With(charset))))
			unreadable := stored.charset != "" && len(charset) == 0
			switch code := core.ErrorCode(err); {
			case err == nil && s.text == want:
				sent++
			case s.version == version && (code == core.Unconfirmed && !byEdit || code == core.Invalid && unreadable):
				refused++
			default:
				t.Fatalf("%s: %v, after showing %d of %d bytes\n had %+.300q\n has %+.300q",
					id, err, len(shown), len(text), before, s.text)
			}
		}
		if sent < 5 || refused < 5 {
			t.Errorf("%s: %d sent and %d refused, so one side is hardly tested", w.write, sent, refused)
		}
	}
}

// editOf quotes up to three whole lines from the place on, with whatever placeholders they have.
func (w writer) editOf(shown string, r *rand.Rand) action.Args {
	quoted := old
	_, after, _ := strings.Cut(shown, old)
	lines := strings.SplitAfter(old+after, "\n")
	if count := min(r.IntN(4), len(lines)-1); count > 0 {
		quoted = strings.ReplaceAll(strings.Join(lines[:count], ""), "\r", "")
	}
	edit := action.Args{"old_text": quoted, "new_text": strings.Replace(quoted, old, edited, 1)}
	if w.isFile {
		return commit.With(action.Args{"edits": []action.Args{edit.With(action.Args{"file_path": "f"})}})
	}
	return w.readArgs.With(action.Args{"edits": []action.Args{edit}})
}
