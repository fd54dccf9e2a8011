package main

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
)

func TestEveryRequestIsAccountedForInAFreshTable(t *testing.T) {
	t.Parallel()
	specs.Generator(generate).CheckFresh(t)
}

func TestANewActionGetsItsNeedsOrFails(t *testing.T) {
	t.Parallel()
	table, err := grantTable("../..", specs.Dir(t), []action.Action{
		{ID: "new.known", Route: "GET /projects/{project_id}/resource_groups/{key}/current_job"},
		{ID: "new.unknown", Route: "GET /user", Uses: []string{"GET /projects/{project_id}/ponies"}},
	})
	if want := `current_job	{"needs":[{"permissions":["Resource Group: Read","Job: Read"],"at":["project"]}]`; !strings.Contains(table, want) {
		t.Errorf("the table lacks %s", want)
	}
	for _, want := range []string{"GET /projects/{}/ponies is in none of GitLab's tables", "no longer needs type Namespace"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPermissionName(t *testing.T) {
	for label, want := range map[string]string{
		"Merge Request: Read": "read_merge_request", "CI/CD Setting: Update": "update_ci_cd_setting",
		"On-Demand DAST Scan: Create": "create_on_demand_dast_scan", "MLflow Run: Read": "read_ml_flow_run",
	} {
		if got := permissionName(label); got != want {
			t.Errorf("%s: got %s, want %s", label, got, want)
		}
	}
}

const sampleSchema = `
type Query { shop: Shop, barn: Barn }
type Shop { id: ID, owner: Owner, keeper: Owner!, items: ItemConnection, barns: BarnConnection!, sheds: [Barn!], pet: Pet, pin: String }
type ItemConnection { nodes: [Item] }
type BarnConnection { nodes: [Barn] }
type Item { id: ID, barn: Barn! }
type Owner { id: ID }
type Barn { id: ID }
union Pet = Owner | Barn
type Mutation { open: OpenPayload, burn: BurnPayload }
type OpenPayload { errors: [String!]!, barn: Barn }
type BurnPayload { errors: [String!]! }`

func TestGraphQLRule(t *testing.T) {
	gitlab := &tables{needs: map[string]need{}, labels: map[string]bool{}, unlisted: parseUnlisted("unchecked: Wrappers.\n\ttype *Connection\n\ttype *Payload\n")}
	for _, row := range []string{"type Shop project Shop Read", "type Item project Item Read", "type Owner user User Read", "mutation Open project Shop Open", "field Shop.pin project Pin Read"} {
		if err := gitlab.addRow(strings.Fields(row)); err != nil {
			t.Fatal(err)
		}
	}
	const shop, user = `{"permissions":["Shop: Read"],"at":["project"]}`, `{"permissions":["User: Read"],"at":["user"]}`
	denied := func(cause, element, effect string) action.JSON {
		return action.Marshal(rule{Denied: &denial{"graphql-" + cause + "-undeclared", element, effect}})
	}
	for _, c := range []struct {
		operation, pick string
		want            action.JSON
	}{
		{`{ shop { id owner { id } } }`, "shop", `{"needs":[` + shop + `],"parts":[{"selection":"shop { owner }","needs":[` + user + `]}]}`},
		{`{ shop { id keeper { id } } }`, "shop", `{"needs":[` + shop + `,` + user + `]}`},
		{`{ shop { id keeper { id } owner { id } } }`, "shop", `{"needs":[` + shop + `,` + user + `]}`},
		{`{ shop { id pin } }`, "shop", `{"needs":[` + shop + `],"parts":[{"selection":"shop { pin }","needs":[{"permissions":["Pin: Read"],"at":["project"]}]}]}`},
		{`{ shop { id items { nodes { id barn { id } } } } }`, "shop", `{"needs":[` + shop + `],"parts":[{"selection":"shop { items }"}]}`},
		{`{ shop { id pet { ... on Barn { id } } } }`, "shop", `{"needs":[` + shop + `],"parts":[{"selection":"shop { pet }"}]}`},
		{`{ barn { id } }`, "", denied("type", "Barn", "null")},
		{`{ shop { barns { nodes { id } } } }`, "", denied("type", "Barn", "removed-items")},
		{`{ shop { id sheds { id } } }`, "shop.sheds", denied("type", "Barn", "null-or-empty")},
		{`mutation { burn { errors } }`, "burn", denied("mutation", "Burn", "refused")},
		{`mutation { open { errors barn { id } } }`, "open.barn", denied("payload", "Barn", "committed-then-null")},
		{`mutation { open { errors barn { id } } }`, "open", `{"needs":[{"permissions":["Shop: Open"],"at":["project"]}],"parts":[{"selection":"open { barn }"}]}`},
	} {
		parsed, err := parseOperations(sampleSchema, c.operation)
		if err != nil {
			t.Fatal(err)
		}
		if got := action.Marshal(parsed.rule(gitlab, parsed.document.Operations[0], strings.Split(c.pick, "."))); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.operation, got, c.want)
		}
	}
}
