package grants

import (
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/graphqlspec"
)

func TestANewActionGetsItsNeedsOrFails(t *testing.T) {
	engine, err := core.NewEngine([]action.Action{
		// No action of the catalog sends this route.
		{ID: "new.known", Route: "GET /projects/{project_id}/clusters"},
		{ID: "new.unknown", Route: "GET /projects/{project_id}/ponies"},
	}, core.Options{})
	if err != nil {
		t.Fatal(err)
	}
	known, _ := engine.Entry("new.known")
	if needs := known.FineGrained(); !strings.Contains(string(needs), "Cluster: Read") {
		t.Errorf("the needs are %s", needs)
	}
	err = CheckCovers("../../..", engine.Entries())
	if want := "new.unknown: " + errUnlisted("GET /projects/{}/ponies").Error(); err == nil || err.Error() != want {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestUnlistedNamesWhatItLacksAndWhatItHasTooMany(t *testing.T) {
	list := parseUnlisted("unchecked: Wrappers.\n\ttype *Connection\n\ttype Gone\n")
	list.verdict("type ItemConnection")
	list.verdict("type Barn")
	faults := list.faults()
	if len(faults) != 2 || !strings.HasPrefix(faults[0].Error(), "type Barn is in none") ||
		!strings.HasSuffix(faults[1].Error(), "no longer needs type Gone") {
		t.Errorf("the faults are %q", faults)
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
type Shop {
	id: ID, owner: Owner, keeper: Owner!, pet: Pet, pin: String
	items: ItemConnection, barns: BarnConnection!, sheds: [Barn!]
}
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
	gitlab := newTables("unchecked: Wrappers.\n\ttype *Connection\n\ttype *Payload\n")
	for _, row := range []string{
		"type Shop project Shop Read", "type Item project Item Read", "type Owner user User Read",
		"mutation Open project Shop Open", "field Shop.pin project Pin Read",
	} {
		if err := gitlab.addRow(strings.Fields(row)); err != nil {
			t.Fatal(err)
		}
	}
	const (
		shop = `{"permissions":["Shop: Read"],"at":["project"]}`
		open = `{"permissions":["Shop: Open"],"at":["project"]}`
		user = `{"permissions":["User: Read"],"at":["user"]}`
		pin  = `{"permissions":["Pin: Read"],"at":["project"]}`
	)
	denied := func(cause, element, effect string) action.JSON {
		return action.Marshal(rule{Denied: &denial{"graphql-" + cause + "-undeclared", element, effect}})
	}
	for _, c := range []struct {
		operation, pick string
		want            action.JSON
	}{
		{`{ shop { id owner { id } } }`, "shop",
			`{"needs":[` + shop + `],"parts":[{"selection":"shop { owner }","needs":[` + user + `]}]}`},
		{`{ shop { id keeper { id } } }`, "shop", `{"needs":[` + shop + `,` + user + `]}`},
		{`{ shop { id keeper { id } owner { id } } }`, "shop", `{"needs":[` + shop + `,` + user + `]}`},
		{`{ shop { id pin } }`, "shop",
			`{"needs":[` + shop + `],"parts":[{"selection":"shop { pin }","needs":[` + pin + `]}]}`},
		{`{ shop { id items { nodes { id barn { id } } } } }`, "shop",
			`{"needs":[` + shop + `],"parts":[{"selection":"shop { items }"}]}`},
		{`{ shop { id pet { ... on Barn { id } } } }`, "shop",
			`{"needs":[` + shop + `],"parts":[{"selection":"shop { pet }"}]}`},
		{`{ barn { id } }`, "", denied("type", "Barn", "null")},
		{`{ shop { barns { nodes { id } } } }`, "", denied("type", "Barn", "removed-items")},
		{`{ shop { id sheds { id } } }`, "shop.sheds", denied("type", "Barn", "null-or-empty")},
		{`mutation { burn { errors } }`, "burn", denied("mutation", "Burn", "refused")},
		{`mutation { open { errors barn { id } } }`, "open.barn", denied("payload", "Barn", "committed-then-null")},
		{`mutation { open { errors barn { id } } }`, "open",
			`{"needs":[` + open + `],"parts":[{"selection":"open { barn }"}]}`},
	} {
		spec, err := graphqlspec.Parse([]*ast.Source{{Input: sampleSchema}}, []*ast.Source{{Input: c.operation}})
		if err != nil {
			t.Fatal(err)
		}
		got := action.Marshal(gitlab.graphQLRule(spec.Schema, spec.Operations[0], strings.Split(c.pick, ".")))
		if got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.operation, got, c.want)
		}
	}
}
