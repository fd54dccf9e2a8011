package action_test

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

func TestArgumentsWithTooManyValuesAreRefusedUndecoded(t *testing.T) {
	many := `{"x":[` + strings.Repeat("0,", action.MaxValues) + `0]}`
	asText := string(action.Marshal(many))
	for _, text := range []string{many, asText} {
		if _, err := action.ParseArgs(text); err == nil || !strings.Contains(err.Error(), "100000") {
			t.Errorf("%.20s: got %v", text, err)
		}
	}
	if args, err := action.ParseArgs(`{"content":` + asText + `}`); err != nil || args.Str("content") != many {
		t.Errorf("commas in a text were counted: %v", err)
	}
}
