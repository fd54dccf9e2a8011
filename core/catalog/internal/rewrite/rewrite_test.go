package rewrite_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

func TestParallelChangesAreAllKept(t *testing.T) {
	for id, c := range map[string]struct{ field, key, path string }{
		"issue.update":         {"description", `"project_id":%s,"issue_iid":1,"add_assignees":[%d]`, ""},
		"merge_request.update": {"description", `"project_id":%s,"merge_request_iid":1,"add_assignees":[%d]`, ""},
		"wiki.update":          {"content", `"project_id":%s,"slug":"t","front_matter":{"title":"%d"}`, ""},
		"group.wiki_edit":      {"content", `"group_id":%s,"slug":"t","front_matter":{"title":"%d"}`, ""},
		"repository.file_edit": {"content", `"project_id":%s,"branch":"b","commit_message":"%d"`, `"file_path":"f",`},
	} {
		s := newStore(t, c.field, 0)
		boxes := []int{1, 2, 3, 4, 5, 6, 7, 8, 9}
		for _, box := range boxes {
			s.text += fmt.Sprintf("- [ ] %d\n", box)
		}
		workflow.Each(boxes, len(boxes), func(box int) {
			name := []string{`1`, `"acme/shop"`, `"Acme/Shop"`}[box%3]
			edit := fmt.Sprintf(`{%s"old_text":"[ ] %d","new_text":"[x] %[2]d"}`, c.path, box)
			if _, err := s.Try(id, `{`+fmt.Sprintf(c.key, name, box)+`,"edits":[`+edit+`]}`); err != nil {
				t.Errorf("%s: %v", id, err)
			}
		})
		if strings.Contains(s.text, "[ ]") || c.field == "description" && len(s.assignees) != len(boxes) {
			t.Errorf("%s lost a change: %q, %v", id, s.text, s.assignees)
		}
	}
}

func TestTheFirstPartOfACutTextIsNotWrittenBack(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	long := numberedLines(6000)
	for _, w := range writers {
		s := newStore(t, w.field, 0)
		s.text = long
		first := s.Call(w.read, string(action.Marshal(w.readArgs))).Str(w.field)
		if first == "" || first == s.text {
			t.Fatalf("%s showed %d bytes", w.read, len(first))
		}
		hint := "too long for one result"
		if w.edit != "" {
			hint = "edits"
		}
		s.Fail(w.write, string(action.Marshal(w.whole(first))), core.Unconfirmed, hint)
		s.Call(w.write, string(action.Marshal(w.whole("new\n"+long))))
		if s.text != "new\n"+long {
			t.Errorf("%s did not write all the parts", w.write)
		}
	}
}

func numberedLines(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "line %d\n", i)
	}
	return text.String()
}

// readSix returns the first row of a call that reads the writer's text six times.
func (s *store) readSix(w writer) action.JSON {
	six := action.Args{"each": action.Args{"params": slices.Repeat([]action.Args{w.readArgs}, 6)}}
	return s.Call(w.read, string(action.Marshal(six))).Get("items.0")
}

func TestATextCutByItsShareOfEachIsNotWrittenBack(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	for _, w := range writers {
		cut := 0
		for _, lines := range []int{300, 700, 2000, 3600, 6000} {
			s := newStore(t, w.field, 0)
			whole := numberedLines(lines)
			s.text = whole
			if part := s.readSix(w).Str(w.field); part != whole {
				cut++
				for _, changed := range []string{part, "new\n" + part, part + "new\n"} {
					s.Fail(w.write, string(action.Marshal(w.whole(changed))), core.Unconfirmed, "read in parts")
				}
			}
			if s.Call(w.write, string(action.Marshal(w.whole("new\n"+whole)))); s.text != "new\n"+whole {
				t.Errorf("%s did not write all %d lines", w.write, lines)
			}
		}
		if cut == 0 {
			t.Errorf("%s cut nothing", w.read)
		}
	}
}

func TestAFileCutByAnotherProcessIsNotWrittenBack(t *testing.T) {
	w := writers[0]
	s := newStore(t, w.field, 0)
	s.text = numberedLines(2000)
	part := s.readSix(w).Str(w.field)
	s.Session = s.NewSession()
	s.Fail(w.write, string(action.Marshal(w.whole("new\n"+part))), core.Unconfirmed, "the end of")
	s.Call(w.write, string(action.Marshal(w.whole(strings.Replace(s.text, "line 1999", "last", 1)))))
}

func TestAShortTextCostsNoRead(t *testing.T) {
	for id, params := range map[string]string{
		"issue.update":      `{"project_id":1,"issue_iid":1,"description":"short"}`,
		"issue.note_update": `{"project_id":1,"issue_iid":1,"note_id":1,"body":"short"}`,
		"release.update":    `{"project_id":1,"tag_name":"v1","description":"short"}`,
	} {
		s := newStore(t, "description", 0)
		s.Call(id, params)
		before := len(s.Requests())
		if s.Call(id, params); len(s.Requests()) != before+1 {
			t.Errorf("%s took %d requests", id, len(s.Requests())-before)
		}
	}
}
