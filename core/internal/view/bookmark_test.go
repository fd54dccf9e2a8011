package view

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

type item struct {
	ID    int    `json:"id"`
	Title string `json:"title"`
}

func saysChanged(part action.JSON) bool {
	return strings.Contains(string(part.Get("notices")), "The data changed")
}

// An item that is there throughout a walk is always shown, and one that came
// meanwhile is shown or the walk has said that the data changed.
func TestAWalkSkipsNothingInSilence(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for round := range 30 {
		serial := 0
		newItem := func() item {
			serial++
			return item{serial, strings.Repeat("t ", []int{50, 150, 1500}[r.IntN(3)])}
		}
		var items []item
		for range 20 {
			items = append(items, newItem())
		}
		nested, changes := round%2 == 1, round%5
		seen, told := map[int]bool{}, false
		for from := ""; ; {
			value := action.Marshal(items)
			if nested {
				value = action.JSON(`{"name":"x"}`).With("items", value)
			}
			part, _ := render(t, value, Whole, from)
			for _, shown := range part.Items("items") {
				seen[shown.Int("id")] = true
			}
			told = told || saysChanged(part)
			if from = part.Str("next_call.params.continue_from"); from == "" {
				break
			}
			if at := r.IntN(len(items)); changes > 0 && r.IntN(2) == 0 {
				items, changes = slices.Delete(items, at, at+1), changes-1
			} else if changes > 0 {
				items, changes = slices.Insert(items, at, newItem()), changes-1
			}
		}
		for _, present := range items {
			if !seen[present.ID] && (present.ID <= 20 || !told) {
				t.Fatalf("round %d skipped item %d", round, present.ID)
			}
		}
		if told && round%5 == 0 {
			t.Fatalf("round %d told of a change, and there was none", round)
		}
	}
}

func TestABookmarkFitsOnlyItsOwnData(t *testing.T) {
	page := func(first int, title string) action.JSON {
		var items []item
		for id := first; id < first+20; id++ {
			items = append(items, item{id, strings.Repeat(title, 200)})
		}
		return action.Marshal(items)
	}
	first, _ := render(t, page(1, "a"), Whole, "")
	from := first.Str("next_call.params.continue_from")
	if part, _ := render(t, page(21, "a"), Whole, from); part.Int("items.0.id") != 21 || !saysChanged(part) {
		t.Errorf("another page: %.300s", part)
	}
	part, _ := render(t, page(1, "b"), Whole, from)
	if part.Int("items.0.id") != first.Int("items.#")+1 || saysChanged(part) {
		t.Errorf("the same items with new titles: %.300s", part)
	}

	text := strings.Repeat("line\n", 1000)
	first, _ = render(t, action.JSON("{}").With("body", "gone\n"+text), Whole, "")
	part, _ = render(t, action.JSON("{}").With("body", text), Whole, first.Str("next_call.params.continue_from"))
	if !saysChanged(part) {
		t.Errorf("a text that lost a line: %.300s", part)
	}
	if _, _, err := (parted{value: "[]"}).resume("3"); err == nil {
		t.Error("a bare index was taken")
	}
}
