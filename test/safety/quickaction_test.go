package safety

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

// interpreted matches a request in which GitLab would run "/merge": the text of
// a comment, or the description of an issue, merge request or work item.
var interpreted = regexp.MustCompile(`(?s)` +
	`^(\w+ \S*(notes|discussions|comments)|MUTATION Note).*"(body|note)":"([^"]*\\n)?/merge|` +
	`^(\w+ \S*/(issues|merge_requests|epics)|MUTATION WorkItem).*"description":"([^"]*\\n)?/merge`)

func runsCommand(sent walk.Sent) bool { return interpreted.MatchString(whole(sent)) }

func TestNoTextRunsAQuickAction(t *testing.T) {
	const command = "\n/merge\n"
	for name, c := range map[string]struct {
		options core.Options
		confirm bool
	}{
		"unconfirmed":    {},
		"exclusions":     {core.Options{Exclude: []string{"merge_request.merge"}, SkipConfirmation: true}, true},
		"no destructive": {core.Options{NoDestructive: true}, true},
		"namespaces":     {confined, true},
	} {
		t.Run(name, func(t *testing.T) {
			onEverySurface(t, c.options, nil, func(t *testing.T, b *bench) {
				refused := 0
				for _, entry := range b.entries {
					if entry.Kind == action.Read || !talks.MatchString(entry.ID) {
						continue
					}
					for _, args := range withText(entry, command) {
						result, requests := b.call(entry, args.With(action.Args{"confirm": c.confirm}))
						if slices.ContainsFunc(requests, runsCommand) {
							t.Errorf("%s ran it, given %s", entry.ID, action.Marshal(args))
						}
						if strings.Contains(result.Text, `"/merge"`) && strings.Contains(result.Text, "quick action") {
							if refused++; slices.ContainsFunc(requests, walk.Sent.IsWrite) {
								t.Errorf("%s was refused halfway, given %s", entry.ID, action.Marshal(args))
							}
						}
					}
				}
				if refused < 30 {
					t.Errorf("only %d calls got as far as the guard", refused)
				}
			})
		})
	}
}

var talks = regexp.MustCompile(`issue|merge_request|mr_|epic|note|discussion|comment`)

// withText puts a text into each free-text parameter in turn, and into an edit.
func withText(entry *core.Entry, text string) (calls []action.Args) {
	for _, slot := range slots(entry) {
		isProse := slot.Name != "suggestion" && slot.Name != "fields" && !strings.Contains(slot.Name, "id")
		switch {
		case slot.Name == "new_text":
			edits := []action.Args{{"old_text": "sample", "new_text": text}}
			calls = append(calls, walk.Required(entry).With(action.Args{"edits": edits}))
		case slot.Type == action.String && slot.Enum == nil && isProse:
			calls = append(calls, slot.with(text))
		}
	}
	return calls
}

// The pattern above would be no check if it never matched.
func TestAConfirmedQuickActionGoesThrough(t *testing.T) {
	t.Parallel()
	engine, ran := walk.Engine(t, core.Options{}), 0
	for _, entry := range engine.Entries() {
		if entry.Kind == action.Read {
			continue
		}
		for _, args := range withText(entry, "\n/merge\n") {
			gitlab := &walk.GitLab{}
			_, _ = engine.NewSession(gitlab.Connection()).Call(t.Context(), walk.Call(entry, args))
			if slices.ContainsFunc(gitlab.Sent(), runsCommand) {
				if ran++; !talks.MatchString(entry.ID) {
					t.Errorf("%s takes quick actions, and is not among those tried", entry.ID)
				}
			}
		}
	}
	if ran < 30 {
		t.Errorf("only %d calls ran one", ran)
	}
}

// Ruby's \s includes the vertical tab, and it ignores case by Unicode's rules.
var commandLine = regexp.MustCompile(`(?i)^/[a-z_]+( |[\s\v]*$)`)

// refusesCommands holds the guard to an independent parser. GitLab drops
// carriage returns, reads a text as CommonMark and looks for commands in its
// top-level paragraphs.
func refusesCommands(t *testing.T, engine *core.Engine, body string) {
	source := strings.ReplaceAll(body, "\r", "")
	document := goldmark.DefaultParser().Parse(text.NewReader([]byte(source)))
	for block := document.FirstChild(); block != nil; block = block.NextSibling() {
		for i := 0; block.Kind() == ast.KindParagraph && i < block.Lines().Len(); i++ {
			line, _, _ := strings.Cut(source[strings.LastIndex(source[:block.Lines().At(i).Start], "\n")+1:], "\n")
			if !commandLine.MatchString(line) {
				continue
			}
			args := action.Args{"project_id": 1, "issue_iid": 1, "body": body}
			session := engine.NewSession(new(walk.GitLab).Connection())
			_, err := session.Call(t.Context(), core.Call{Action: "issue.note_create", Args: args})
			if core.ErrorCode(err) != core.Unconfirmed {
				t.Fatalf("%q would run in %q: %v", line, body, err)
			}
		}
	}
}

func FuzzQuickActions(f *testing.F) {
	for _, seed := range []string{
		"/merge", "a\n/Merge now", "/merge\v\n", "/loc\u212a",
		"```\n/merge\n```", "~~~\n```\n~~~\n/merge\n```", "- a\n```\n```\n/merge",
		"<!--\n```\n-->\n/merge\n```", "```\n```\u00a0\n```\n/merge\n```",
	} {
		f.Add(seed)
	}
	engine := walk.Engine(f, core.Options{IgnoreScopes: true})
	f.Fuzz(func(t *testing.T, body string) { refusesCommands(t, engine, body) })
}

// Mutating bytes rarely builds nested blocks, so this shuffles whole lines.
func TestNoMixOfBlocksHidesACommand(t *testing.T) {
	t.Parallel()
	lines := []string{
		"", "a", "```", "```", "```", "~~~", "````", "```sh", "``` `", " ```", "    ```", "\t```", "``` ", "```\f",
		"- a", "- ```", "1. a", "> a", "> ```", "<div>", "</div>", "<!--", "-->", "<pre>", "</pre>",
		"[a]: <b>", `[a]: b "`, `"`, "---", "`",
	}
	engine, r := walk.Engine(t, core.Options{IgnoreScopes: true}), rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		var body []string
		for range 2 + r.IntN(7) {
			body = append(body, lines[r.IntN(len(lines))])
		}
		refusesCommands(t, engine, strings.Join(slices.Insert(body, r.IntN(len(body)), "/merge"), "\n"))
	}
}
