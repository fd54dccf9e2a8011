package versions

import (
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

// What a real GitLab has served cannot be newer than that GitLab.
func TestNoVersionIsLaterThanARecording(t *testing.T) {
	text, err := os.ReadFile(specs.Path(t, "gitlab/recorded/vault-plugin.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	dates, compared := readDates(t), 0
	for line := range strings.Lines(string(text)) {
		record := action.JSON(line)
		address, err := url.Parse(record.Str("url"))
		if err != nil {
			t.Fatal(err)
		}
		version := record.Str("gitlab")
		if version == "gitlabcom" || record.Str("status") >= "400" {
			continue
		}
		sent := walk.Sent{Request: core.Request{
			Method: record.Str("method"), Path: strings.TrimPrefix(address.EscapedPath(), "/api/v4"),
			Query: address.Query(), Body: record.Get("request_body"),
		}}
		for route := range dates {
			if !fits(route, sent) {
				continue
			}
			compared++
			for _, fact := range dates.newerOn(route, version, sent) {
				t.Errorf("GitLab %s has served %s", version, fact)
			}
		}
	}
	if compared == 0 {
		t.Error("no recording is of a dated route")
	}
	t.Logf("compared %d recordings", compared)
}
