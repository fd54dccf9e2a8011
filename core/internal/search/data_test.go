package search_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// eachEntry visits the lines of a data file, and fails those that would be misread.
func eachEntry(t *testing.T, file string, visit func(head string, items []string)) {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	shape := regexp.MustCompile(`^([^:]+): ([a-z0-9]+(?:,? [a-z0-9]+)*)$`)
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if parts := shape.FindStringSubmatch(line); parts != nil {
			visit(parts[1], strings.Split(parts[2], ", "))
		} else {
			t.Errorf("%s: want a head, a colon and plain lower-case words between commas: %s", file, line)
		}
	}
}

func TestPhrasesNameRealActionsOnce(t *testing.T) {
	actions, seen := catalog.Actions(), map[string]bool{}
	eachEntry(t, "phrases.txt", func(head string, phrases []string) {
		for id := range strings.FieldsSeq(head) {
			prefix, isFamily := strings.CutSuffix(id, "*")
			if !slices.ContainsFunc(actions, func(a action.Action) bool {
				return a.AliasOf == "" && (a.ID == id || isFamily && strings.HasPrefix(a.ID, prefix))
			}) {
				t.Errorf("%s is no action, or is an alias", id)
			}
			if seen[id] {
				t.Errorf("%s has two lines", id)
			}
			seen[id] = true
		}
		if len(slices.Compact(slices.Sorted(slices.Values(phrases)))) != len(phrases) {
			t.Errorf("%s repeats a phrase", head)
		}
	})
}

// A phrase of fillers alone, or one that other actions drown, does nothing.
func TestEveryPhraseFindsItsAction(t *testing.T) {
	engine, err := core.NewEngine(catalog.Actions(), core.Options{})
	if err != nil {
		t.Fatal(err)
	}
	nowhere := core.Connection{URL: "https://gitlab.example.com", REST: &coretest.REST{}, Clock: &coretest.Clock{}}
	session := engine.NewSession(nowhere)
	eachEntry(t, "phrases.txt", func(head string, phrases []string) {
		if strings.Contains(head, "*") {
			return
		}
		isOwn := func(m action.JSON) bool { return slices.Contains(strings.Fields(head), m.Str("id")) }
		for _, phrase := range phrases {
			result, err := session.Find(t.Context(), phrase, 0)
			if err != nil {
				t.Fatal(err)
			}
			if !slices.ContainsFunc(result.Value.Items("results"), isOwn) {
				t.Errorf("%q does not find %s", phrase, head)
			}
		}
	})
}

// A word is replaced once, so a synonym of a synonym would match nothing.
func TestAWordHasOneMeaning(t *testing.T) {
	meanings, heads := map[string]string{}, map[string]bool{}
	eachEntry(t, "words.txt", func(head string, items []string) {
		if head[0] == '[' || strings.HasSuffix(head, " hints") {
			return
		}
		heads[head] = true
		for _, item := range items {
			if earlier, ok := meanings[item]; ok {
				t.Errorf("%q means both %s and %s", item, earlier, head)
			}
			meanings[item] = head
		}
	})
	for head := range heads {
		if other, ok := meanings[head]; ok {
			t.Errorf("%q has synonyms and is a synonym of %s", head, other)
		}
	}
}
