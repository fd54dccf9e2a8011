package search

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

func smallIndex() *Index {
	return New([]*action.Action{
		{ID: "branch.delete", Kind: action.Destructive, Summary: "Delete one branch"},
		{ID: "issue.note_list", Kind: action.Read, Summary: "List the comments of an issue"},
		{ID: "merge_request.list", Kind: action.Read, Summary: "List the merge requests of a project"},
		{ID: "pipeline.retry", Kind: action.Write, Summary: "Retry a pipeline"},
		{ID: "odd.one", Kind: action.Read},
	})
}

func TestWordingsOfOneMeaning(t *testing.T) {
	x := smallIndex()
	meaning := func(sentence string) (terms []term) {
		for _, token := range x.understand(sentence) {
			if token.class&filler == 0 {
				terms = append(terms, token.term)
			}
		}
		return terms
	}
	for plain, others := range map[string][]string{
		"list mr": {
			"LIST Pull Requests", "list PRs", "list_merge_requests", "listMergeRequests", "lsit merge reqests",
			"list pullrequests", `"list mr"`, "\ufefflist mr\r\n", "lista las solicitudes de fusión",
			"lista las solicitudes de fusio\u0301n", "please list the MRs of acme/pipeline",
			"make a table of the MRs of last week using the API",
		},
		"delete branch": {
			"get rid of the branches", "deleting a branch", "bórrame la rama", "eliminar rama", "delte brnach",
			`delete branch "retry the pipeline"`, "delete branch 'issue comments'", "delete branch feature/list-issues",
			"delete the zanzibar branch", "throw the branch away",
		},
		"retry pipeline": {
			"re-run workflow 1234", "retried pipelines", "retry pipe", "¡reintenta el pipeline!", "retry pipellinr",
		},
	} {
		for _, other := range others {
			if want := meaning(plain); len(want) != 2 || !slices.Equal(meaning(other), want) {
				t.Errorf("%q is read as %v, and %q as %v", other, meaning(other), plain, want)
			}
		}
	}
}

// Forms share a stem, so "errored" as a synonym would take "error" with it.
func TestNoSynonymTakesAnothersStem(t *testing.T) {
	v := newVocabulary()
	for head, items := range entries(wordsFile) {
		if head[0] == '[' || strings.HasSuffix(head, " hints") {
			continue
		}
		for item := range strings.SplitSeq(head+", "+items, ", ") {
			if v.meant(item) != v.run(head) {
				t.Errorf("%q does not mean %s. List it under [whole]", item, head)
			}
		}
	}
}

func TestIntent(t *testing.T) {
	x := smallIndex()
	for want, sentences := range map[intent][]string{
		look: {"show deleted branches", "mr list", "download the branch", "issues assigned to me"},
		question: {
			"who may approve and merge this", "can I delete the branch", "is it merged?", "when was it closed",
			"please tell me what was removed", "¿quién borró la rama?", "check whether to delete the branch",
			"should we merge it", "merge done?", "median time to merge", "if I delete the branch, what happens",
			"how many did Ana and Ben make on the branch", "¿borra la rama",
		},
		change: {
			"delete the branch", "branch delete", "how do I delete a branch?", "can you merge it?", "tag this commit",
			"it is stuck, cancel it", "find the branch and delete it", "when the pipeline passes merge it",
			"¿cómo borro una rama?",
			"borra la rama", "we should delete the branch", "is it green? Then merge it", "¿puedes borrar la rama?",
		},
		mayChange: {"bury the branch", "frobnicate this issue"},
		unclear:   {"merged branches", "tag history", "merge requests", "pipeline runs"},
	} {
		for _, sentence := range sentences {
			if got := x.readQuery(sentence).wants; got != want {
				t.Errorf("%q has intent %d, want %d", sentence, got, want)
			}
		}
	}
}

func TestHead(t *testing.T) {
	x := smallIndex()
	for want, sentences := range map[string][]string{
		"branch": {"create a pipeline branch for the issue", "find the branch and delete it", "branches with no issue"},
		"pipeline": {
			"my MR's pipeline", "how many failed pipelines of the branch", "which projects have no pipeline",
			"which branch has the most pipelines",
		},
	} {
		for _, sentence := range sentences {
			if r := x.readQuery(sentence); r.at(r.head).term != x.term(want) {
				t.Errorf("%q has its head at %d, want %s", sentence, r.head, want)
			}
		}
	}
}

// A class goes to a word's meaning, so "describing" as a filler would make one of "show".
func TestNoVerbIsAFiller(t *testing.T) {
	v := newVocabulary()
	for spelling, w := range v.words {
		if c := v.meanings[w.term].class; c&filler != 0 && c&(looks|commands|mayCommand) != 0 {
			t.Errorf("%q is a verb and a filler. List the filler under [whole]", spelling)
		}
	}
}

func TestAnyTextIsSafeAndTeachesNothing(t *testing.T) {
	x, random := smallIndex(), rand.New(rand.NewPCG(1, 2))
	known := len(x.words)
	signs := strings.Split("\"|'|“|ñ|\xff|\x00|/|.|: |@|日本|é|\u0301|a|_|9|?|¿| | | ", "|")
	turns := []string{" per ", "projects with ", " most ", "job somereference ", "show all projects "}
	pieces := slices.Concat(signs, turns, x.spellings[:400])
	for range 500 {
		var query strings.Builder
		for range random.IntN(80) {
			query.WriteString(pieces[random.IntN(len(pieces)-random.IntN(2)*400)] + " "[:random.IntN(2)])
		}
		x.Wish(query.String()).Ready(Call{Action: "issue.list", Paged: true})
		first, again := x.Search(query.String(), 3), x.Search(query.String(), 3)
		if len(first) > 3 || !slices.Equal(first, again) {
			t.Fatalf("%q gave %v, then %v", query.String(), first, again)
		}
	}
	if len(x.words) != known {
		t.Error("searching changed the vocabulary, which concurrent searches share")
	}
}
