package security_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

func TestTargetsAndProfilesGoAsGlobalIDs(t *testing.T) {
	engine, err := core.NewEngine(catalog.Actions(), core.Options{Tier: new(action.Ultimate), IgnoreScopes: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		id   string
		args action.Args
		want action.JSON
	}{
		{
			"security_attribute.bulk_update",
			action.Args{
				"attribute_ids": 4, "mode": "add",
				"group_ids": []any{2, "gid://gitlab/Group/3"}, "project_ids": "acme/shop",
			},
			`{"attributes":["gid://gitlab/Security::Attribute/4"],` +
				`"items":["gid://gitlab/Group/2","gid://gitlab/Group/3","gid://gitlab/Project/7"],"mode":"ADD"}`,
		},
		{
			"security_scan_profile.attach",
			action.Args{"security_scan_profile_id": "secret_detection", "project_ids": "acme/shop"},
			`{"projectIds":["gid://gitlab/Project/7"],` +
				`"securityScanProfileId":"gid://gitlab/Security::ScanProfile/secret_detection"}`,
		},
	} {
		rest := new(coretest.REST).On("GET /projects/acme%2Fshop", 200, `{"id":7}`)
		graphQL := new(coretest.GraphQL).
			On("SecurityAttributeBulkUpdate", `{"data":{"bulkUpdateSecurityAttributes":{"errors":[]}}}`).
			On("ScanProfileAttach", `{"data":{"securityScanProfileAttach":{"errors":[]}}}`)
		session := engine.NewSession(core.Connection{URL: "https://gitlab.example.com", REST: rest, GraphQL: graphQL})
		result, err := session.Call(t.Context(), core.Call{Action: c.id, Args: c.args, Confirm: true})
		if err != nil {
			t.Fatal(err)
		}
		if got := graphQL.Operations()[0].Variables.Get("input"); got != c.want || !result.Value.Bool("ok") {
			t.Errorf("%s sent %s and gave %s", c.id, got, result.Value)
		}
	}
}
