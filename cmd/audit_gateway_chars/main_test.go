package main

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

func TestAudit(t *testing.T) {
	actions := []action.Action{{
		ID: "tag.list", Tool: "gitlab_tag_list", Route: "GET /projects/{project_id}/repository/tags",
		Summary: "List tags; café",
	}}
	for _, c := range []struct {
		substitutions string
		found         int
		says          string
	}{
		{"", 4, `individual.tools[gitlab_tag_list].description: U+003B ';' in "List tags; café"`},
		{";=.", 2, "meta/full.tools[gitlab_tag].inputSchema.properties.params.anyOf[0].description: U+00E9"},
		{";=.,é=e", 0, "0 problem characters"},
	} {
		var out strings.Builder
		found, err := audit(t.Context(), actions, c.substitutions, &out)
		if err != nil || found != c.found || !strings.Contains(out.String(), c.says) {
			t.Errorf("with %q: found %d, %v:\n%s", c.substitutions, found, err, &out)
		}
	}
	if _, err := audit(t.Context(), actions, ";", nil); err == nil || !strings.Contains(err.Error(), setting) {
		t.Errorf("malformed substitutions: %v", err)
	}
}
