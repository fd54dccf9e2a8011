package core_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
)

type foundAction struct {
	id          string
	destructive bool
}

func (b *bench) find(query string, limit int) (found []foundAction) {
	b.t.Helper()
	result, err := b.session.Find(b.t.Context(), query, limit)
	if err != nil {
		b.t.Fatalf("%q: %v", query, err)
	}
	for _, m := range result.Value.Items("results") {
		found = append(found, foundAction{m.Str("id"), m.Bool("destructive")})
	}
	return found
}

func (b *bench) findsFirst(query, id string) {
	b.t.Helper()
	if found := b.find(query, 1); len(found) != 1 || found[0].id != id {
		b.t.Errorf("%q found %v, want %s", query, found, id)
	}
}

func TestFindPutsANamedActionFirst(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	b := newBench(t, core.Options{})
	owners := map[string]string{}
	for _, a := range catalog.Actions() {
		b.findsFirst(a.ID, a.ID)
		if a.Tool != "" && (a.AliasOf == "" || owners[a.Tool] == "") {
			owners[a.Tool] = a.ID
		}
	}
	for tool, id := range owners {
		b.findsFirst(tool, id)
	}
	b.findsFirst("`Runner.Delete_Registered`", "runner.delete_registered")
}

// wordingsOf returns an action's ID as words, and the first clause of its summary.
func wordingsOf(a action.Action) []string {
	clause, _, _ := strings.Cut(strings.NewReplacer(":", ",", ".", ",", " and ", ",").Replace(a.Summary), ",")
	return []string{strings.NewReplacer(".", " ", "_", " ").Replace(a.ID), clause}
}

// questionForms hold without a question mark, unless they have one.
var questionForms = strings.Split("who can %s|who did %s|who was the last to %s|can I %s|can we %s|could Ana %s|"+
	"should we %s|shall I %s|may I %s|will it %s|would that %s|did someone %s|didn't we %s|does it %s|do we %s|"+
	"has anyone tried to %s|have you tried to %s|is it safe to %s|isn't it time to %s|was it right to %s|"+
	"are we ready to %s|why did it %s|why can't I %s|when did we %s|where did they %s|which job will %s|"+
	"what happens if we %s|what's needed to %s|how many times did we %s|how long does it take to %s|"+
	"how often do we %s|if I %s, what happens|tell me who can %s|do you know who may %s|I wonder whether to %s|"+
	"check whether to %s|hey, who can %s|median time to %s|%s?|%s yet?|ok to %s?|who can review and %s|"+
	"quién puede %s|¿quién hizo %s?|¿cuándo se hizo %s?|cuántas veces %s|por qué %s|qué pasa si %s|"+
	"puedo %s|se puede %s|debería %s|hay que %s|dime quién puede %s|¿%s?|¿es seguro %s", "|")

func TestFindNeverAnswersAQuestionWithAWrite(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	b := newBench(t, core.Options{})
	subjects := []string{
		"merge it", "delete the branch", "close the issue and delete it", "approve !8", "deploy to production",
		"borrar la rama", "fusionar la solicitud de fusión", "cerrar la incidencia y asignarla",
	}
	check := func(form, subject string) {
		query := fmt.Sprintf(form, subject)
		for _, found := range b.find(query, 1) {
			if entry, _ := b.session.Engine().Entry(found.id); entry.Kind != action.Read {
				t.Errorf("%q puts %s first", query, found.id)
			}
		}
	}
	for _, form := range questionForms {
		for _, subject := range subjects {
			check(form, subject)
		}
	}
	turn := 0
	for _, entry := range b.session.Engine().Entries() {
		if entry.Kind == action.Read {
			continue
		}
		for _, subject := range wordingsOf(action.Action{ID: entry.ID, Summary: entry.Summary}) {
			for range 3 {
				check(questionForms[turn%len(questionForms)], subject)
				turn++
			}
		}
	}
	if turn < 3000 {
		t.Errorf("only %d questions were checked", turn)
	}
}

func TestFindNeverAnswersALookWithDestruction(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	b := newBench(t, core.Options{})
	openings := []string{"show", "list", "I want to see", "muéstrame"}
	checked := 0
	for _, a := range catalog.Actions() {
		if !b.find(a.ID, 1)[0].destructive {
			continue
		}
		for _, subject := range wordingsOf(a) {
			for range 3 {
				query := openings[checked%len(openings)] + " " + subject
				if found := b.find(query, 1); len(found) > 0 && found[0].destructive {
					t.Errorf("%q puts %s first", query, found[0].id)
				}
				checked++
			}
		}
		checked++ // so that IDs and summaries both meet every opening
	}
	if checked < 1000 {
		t.Errorf("only %d queries were checked", checked)
	}
}

func TestFindGivesAnAliasAndItsTargetOnePlace(t *testing.T) {
	b := newBench(t, core.Options{})
	for _, a := range catalog.Actions() {
		if a.AliasOf == "" {
			continue
		}
		for _, query := range []string{a.ID, a.AliasOf, a.Summary} {
			isOther := func(f foundAction) bool { return f.id != a.ID && f.id != a.AliasOf }
			if both := slices.DeleteFunc(b.find(query, 50), isOther); len(both) != 1 {
				t.Errorf("%q found %v, want one of %s and %s", query, both, a.ID, a.AliasOf)
			}
		}
	}
}

func TestFindSearchesAnEmbeddersActionsAndNoExcludedOnes(t *testing.T) {
	b := newBench(t, core.Options{Exclude: []string{"pipeline.diagnose"}},
		action.Action{ID: "oncall.roster_get", Summary: "Show who carries the pager this week", Route: "GET /oncall"},
		action.Action{ID: "merge_request.nudge", Summary: "Remind a merge request's reviewers", Route: "POST /nudge"})
	b.findsFirst("who has the pager", "oncall.roster_get")
	b.findsFirst("oncal roster", "oncall.roster_get")
	b.findsFirst("nudge the PR reviewers", "merge_request.nudge")
	found := b.find("why did the pipeline fail", 50)
	if len(found) == 0 || slices.Contains(found, foundAction{id: "pipeline.diagnose"}) {
		t.Errorf("found %v", found)
	}
}

func TestFindReadsAReferenceAsTheThingItNames(t *testing.T) {
	b := newBench(t, core.Options{})
	for query, id := range map[string]string{
		"comment on !8":      "mr_review.note_create",
		"comment on #8":      "issue.note_create",
		"cancel job #77":     "job.cancel",
		"close MR #12":       "merge_request.update",
		"close acme/shop#5":  "issue.update",
		"issue.note_list #5": "issue.note_list",
		"retry " + instance + "/acme/shop/-/jobs/3":                 "job.retry",
		"why did " + instance + "/acme/shop/-/pipelines/3 fail?":    "pipeline.diagnose",
		"delete " + instance + "/acme/shop/-/blob/main/docs/old.md": "repository.file_delete",
		"close " + instance + "/acme/shop/-/milestones/2":           "project.milestone_update",
	} {
		b.findsFirst(query, id)
	}
}

func TestFindGivesWholeJobsToTheActionsThatDoThem(t *testing.T) {
	b := newBench(t, core.Options{})
	for query, id := range map[string]string{
		"why is my build broken":                   "pipeline.diagnose",
		"can this pull request be merged":          "merge_request.readiness",
		"what is waiting for me today":             "user.inbox",
		"correct one line of src/app.py":           "repository.file_edit",
		"post a review with three inline comments": "mr_review.submit",
	} {
		b.findsFirst(query, id)
	}
}

func TestAMisspeltActionSuggestsTheNearestFirst(t *testing.T) {
	_, err := newBench(t, core.Options{}).session.Call(t.Context(), core.Call{Action: "issue.lst"})
	message := fmt.Sprint(err)
	if !strings.Contains(message, "Did you mean issue.list, ") || strings.Count(message, "issue.list,") != 1 {
		t.Errorf("got %v", err)
	}
}

func TestExamplesHoldWhatAnActionCannotDoWithout(t *testing.T) {
	b := newBench(t, core.Options{})
	for id, path := range map[string]string{
		"repository.commit_create": "actions.0.content", "mr_review.submit": "summary",
		"wiki.update": "content", "group.wiki_edit": "content",
	} {
		result, err := b.session.Find(t.Context(), id, 1)
		if err != nil || result.Value.Str("results.0.example.params."+path) == "" {
			t.Errorf("%s lacks %s: %v, %v", id, path, result, err)
		}
	}
}
