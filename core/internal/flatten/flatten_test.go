package flatten

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

func TestValue(t *testing.T) {
	for _, c := range []struct{ given, want action.JSON }{
		{``, ``},
		{`{"widgets":null,"n":9007199254740993}`, `{"n":9007199254740993}`},
		{
			`{"widgets":[{"__typename":"WidgetFromTheFuture"},null,{"__typename":"X","dueDate":"2026-01-31"}]}`,
			`{"dueDate":"2026-01-31"}`,
		},
		{`[{"labels":{"nodes":[{"title":"a<b"},null]}}]`, `[{"labels":["a<b"]}]`},
		{
			`{"children":{"nodes":[{"iid":"1","state":"OPEN"}],"pageInfo":{"hasNextPage":true}}}`,
			`{"children":[{"iid":"1","state":"OPEN"}],"childrenTruncated":true}`,
		},
		{`{"children":{"nodes":null},"parent":null}`, `{"children":[],"parent":null}`},
	} {
		if got := Value(c.given); got != c.want {
			t.Errorf("%s became %s, want %s", c.given, got, c.want)
		}
	}
}
