package scan

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

type sample struct {
	ID      int       `json:"id"`
	Weight  *int      `json:"weight"`
	Labels  []string  `json:"labels"`
	Created time.Time `json:"created_at"`
}

var words = []string{"bug", "Bugfix", "ui", "API"}

func randomSample(random *rand.Rand, id int) sample {
	item := sample{ID: id, Created: today.Add(-time.Duration(random.IntN(240)) * time.Hour)}
	if random.IntN(4) > 0 {
		item.Weight = new(random.IntN(12))
	}
	for range random.IntN(3) {
		item.Labels = append(item.Labels, words[random.IntN(len(words))])
	}
	return item
}

// randomCondition returns a condition, and the same in Go.
func randomCondition(random *rand.Rand) (string, func(sample) bool) {
	operator := []string{"=", "!=", "<", "<=", ">", ">="}[random.IntN(6)]
	holds := func(sign int) bool {
		return map[string]bool{
			"=": sign == 0, "!=": sign != 0, "<": sign < 0, "<=": sign <= 0, ">": sign > 0, ">=": sign >= 0,
		}[operator]
	}
	word, number := words[random.IntN(len(words))], random.IntN(12)
	day := today.AddDate(0, 0, -number).Format(time.DateOnly)
	switch random.IntN(6) {
	case 0:
		return "labels = " + strings.ToUpper(word), func(s sample) bool { return slices.Contains(s.Labels, word) }
	case 1:
		return "labels != " + word, func(s sample) bool { return !slices.Contains(s.Labels, word) }
	case 2:
		return "labels ~ " + word, func(s sample) bool {
			return strings.Contains(strings.ToLower(strings.Join(s.Labels, " ")), strings.ToLower(word))
		}
	case 3:
		return "weight = null", func(s sample) bool { return s.Weight == nil }
	case 4:
		return "created_at " + operator + day, func(s sample) bool {
			return holds(strings.Compare(s.Created.Format(time.DateOnly), day))
		}
	}
	return fmt.Sprint("weight ", operator, number), func(s sample) bool {
		if s.Weight == nil {
			return operator == "!="
		}
		return holds(cmp.Compare(*s.Weight, number))
	}
}

func heaviestFirst(a, b sample) int {
	weight := func(s sample) int { return *cmp.Or(s.Weight, new(-1)) }
	return cmp.Compare(weight(b), weight(a))
}

func TestWhereSortAndTopAgreeWithAPlainComputation(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		var all []sample
		for id := range random.IntN(200) {
			all = append(all, randomSample(random, id))
		}
		plain, where, top := slices.Clone(all), []string{}, 1+random.IntN(40)
		for range random.IntN(3) {
			text, holds := randomCondition(random)
			where, plain = append(where, text), slices.DeleteFunc(plain, func(s sample) bool { return !holds(s) })
		}
		slices.SortStableFunc(plain, heaviestFirst)

		q, err := Parse(action.Marshal(action.Args{"where": where, "sort": "-weight", "top": top}), today)
		if err != nil {
			t.Fatal(err)
		}
		scanner := New(q)
		for _, item := range all {
			scanner.Add(Item{Masked: action.Marshal(item), Whole: action.Marshal(item)})
		}
		result, err := scanner.Result()
		same := func(got Item, want sample) bool { return got.Whole.Int("id") == want.ID }
		if err != nil || scanner.Matched != len(plain) ||
			!slices.EqualFunc(result.Items, plain[:min(top, len(plain))], same) {
			t.Fatalf("seed %d, %q: %d match and not %d, or the rows differ (%v)",
				seed, where, scanner.Matched, len(plain), err)
		}
	}
}
