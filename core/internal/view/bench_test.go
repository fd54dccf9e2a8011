package view

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Each shape comes in two sizes, ten times apart, to show that the time is linear.
func BenchmarkRender(b *testing.B) {
	const issue = `{"id":%d,"title":"Fix the cart's total","state":"opened","labels":["bug","cart"],` +
		`"author":{"id":1,"username":"ana"},"web_url":"https://gitlab.example.com/acme/shop/-/issues/5"}`
	for _, shape := range []struct {
		name, open, each, close string
		least                   int
	}{
		{"issues", "[", issue, "]", 20},
		{"cut", "[", issue, "]", 2000},
		{"members", "{", `"k%d":"v"`, "}", 5000},
		{"text", `{"body":"`, `line %d of glpat-aB3dE5gH7jK9mN1pQ_s-\n`, `"}`, 5000},
	} {
		for _, n := range []int{shape.least, shape.least * 10} {
			pieces := make([]string, n)
			for i := range pieces {
				pieces[i] = fmt.Sprintf(shape.each, i)
			}
			in := Input{Action: &action.Action{Kind: action.Read}, Budget: 40_000}
			in.Output.Value = action.JSON(shape.open + strings.Join(pieces, ",") + shape.close)
			if shape.each == issue {
				in.Action.View = &action.View{List: "id title state labels author.username web_url"}
			}
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				for b.Loop() {
					if _, _, err := Render(in); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
