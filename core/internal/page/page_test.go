package page

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

func TestHasMoreAgreesWithWhatCame(t *testing.T) {
	for _, c := range []struct {
		name, total, next string
		answer, want      action.JSON
	}{
		{"all of it came", "3", "2", "[1,2,3]", `{"total_items":3,"has_more":false}`},
		{"there is nothing", "0", "2", "[]", `{"total_items":0,"has_more":false}`},
		{"the total is too small", "0", "", "[1]", `{"has_more":false}`},
		{"the next page is not named", "3", "", "[1,2]", `{"total_items":3,"next_page":2,"has_more":true}`},
		{"hidden items shorten a page", "3", "2", "[]", `{"total_items":3,"next_page":2,"has_more":true}`},
		{"nothing is counted", "", "2", "[1]", `{"next_page":2,"has_more":true}`},
	} {
		header := map[string]string{"x-page": "1", "x-per-page": "2", "x-total": c.total, "x-next-page": c.next}
		if got := action.Marshal(FromAnswer(header, c.answer)).With("page", nil).With("per_page", nil); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
