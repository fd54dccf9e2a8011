package grants

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/openapi"
)

// tables holds what GitLab publishes about fine-grained tokens.
type tables struct {
	// needs is by route key, or by "type X", "mutation X" or "field X.y".
	needs map[string]need
	// classes is "public", "always" or "unavailable-<reason>" by route key.
	classes map[string]string
	// labels has every permission, and is true for one that a public route waives.
	labels   map[string]bool
	unlisted *unlisted
}

// secondPermissions are those that the GraphQL table has no column for.
var secondPermissions = map[string]string{
	"AwardEmojiToggle":                  "Award Emoji: Delete",
	"CreateAlertIssue":                  "Alert: Update",
	"ConfigureContainerScanning":        "Branch: Create",
	"ConfigureDependencyScanning":       "Branch: Create",
	"ConfigureSast":                     "Branch: Create",
	"ConfigureSastIac":                  "Branch: Create",
	"ConfigureSecretDetection":          "Branch: Create",
	"SecretsManagerEnableAddOn":         "Secrets Manager: Read",
	"SecretsManagerInstanceEnableAddOn": "Secrets Manager: Read",
	"SecretsManagerStartTrial":          "Secrets Manager: Read",
	"SecretsManagerInstanceStartTrial":  "Secrets Manager: Read",
}

func newTables(unlistedText string) *tables {
	return &tables{
		needs: map[string]need{}, classes: map[string]string{}, labels: map[string]bool{},
		unlisted: parseUnlisted(unlistedText),
	}
}

func readTables(dir string) (*tables, error) {
	t := newTables(unlistedText)
	for _, file := range []string{"rest.tsv", "graphql.tsv", "rest-other.tsv"} {
		text, err := os.ReadFile(filepath.Join(dir, file))
		if err != nil {
			return nil, err
		}
		for _, line := range slices.Collect(strings.Lines(string(text)))[1:] {
			if err := t.addRow(strings.Split(strings.TrimRight(line, "\r\n"), "\t")); err != nil {
				return nil, fmt.Errorf("%s: %w", file, err)
			}
		}
	}
	return t, nil
}

// addRow takes a method or kind and a name, and then either a class, or a
// boundary, a resource, an action and perhaps a second permission.
func (t *tables) addRow(cells []string) error {
	if len(cells) != 3 && len(cells) < 5 {
		return fmt.Errorf("the row %q is incomplete", cells)
	}
	for _, path := range openapi.Variants(cells[1]) {
		key := cells[0] + " " + openapi.Key(openapi.Template(path))
		n := t.needs[key]
		if len(cells) == 3 {
			t.classes[key] = cells[2]
			for _, label := range n.Permissions {
				t.labels[label] = t.labels[label] || cells[2] == "public"
			}
			continue
		}
		labels := []string{cells[3] + ": " + cells[4]}
		if second := cmp.Or(strings.Join(cells[5:], ""), secondPermissions[cells[1]]); second != "" {
			labels = append(labels, second)
		}
		if n.Permissions != nil && !slices.Equal(n.Permissions, labels) {
			return fmt.Errorf("%s needs both %q and %q", key, n.Permissions, labels)
		}
		for _, label := range labels {
			t.labels[label] = false
		}
		// The boundary that the path names goes first, and then the narrowest.
		order := []string{"project", "group", "user", "instance"}
		if strings.HasPrefix(path, "/groups/") {
			order[0], order[1] = order[1], order[0]
		}
		isOther := func(at string) bool { return at != cells[2] && !slices.Contains(n.At, at) }
		t.needs[key] = need{labels, slices.DeleteFunc(order, isOther)}
	}
	return nil
}

// request matches the key of a request, and not the name of a GraphQL element.
var request = regexp.MustCompile(`^[A-Z]+ `)

// routes returns the keys of the requests that the tables or unlisted.txt name.
func (t *tables) routes() []string {
	keys := slices.Collect(maps.Keys(t.needs))
	keys = slices.AppendSeq(keys, maps.Keys(t.classes))
	keys = slices.AppendSeq(keys, maps.Keys(t.unlisted.verdicts))
	return slices.DeleteFunc(keys, func(key string) bool { return !request.MatchString(key) })
}

func (t *tables) restRule(key string) rule {
	if n, listed := t.needs[key]; listed {
		return rule{Needs: []need{n}, Public: t.classes[key] == "public"}
	}
	// These routes take another credential or none, and skip the grant's check.
	if t.classes[key] != "" {
		return rule{Unjudged: true}
	}
	verdict := t.unlisted.verdict(key)
	if twin, ok := strings.CutPrefix(verdict, "like "); ok {
		return t.restRule(twin)
	}
	if verdict == unchecked {
		return rule{Unjudged: true}
	}
	return rule{Denied: &denial{"rest-undeclared", key, "refused"}}
}

// resourceNames has the resources whose name does not follow from their label.
var resourceNames = map[string]string{
	"AI Catalog External Agent":      "ai_catalog_third_party_flow",
	"Code Suggestion Enabled Status": "code_suggestion_enabled",
	"Feature Flag Settings":          "feature_flags_minimum_role_setting",
	"LDAP Group Sync":                "ldap_sync",
	"MLflow Artifact":                "ml_flow_artifact",
	"MLflow Run":                     "ml_flow_run",
	"On-call Schedule":               "oncall_schedule",
	"Orbit Setting":                  "knowledge_graph_setting",
	"Policy Store Policy":            "govern_policy",
	"SAML Group Identity":            "saml_identity",
}

var separators = regexp.MustCompile(`[^a-z0-9]+`)

// permissionName turns "Merge Request: Read" into read_merge_request, as a token's grant has it.
func permissionName(label string) string {
	resource, verb, _ := strings.Cut(label, ": ")
	return separators.ReplaceAllString(strings.ToLower(verb+" "+cmp.Or(resourceNames[resource], resource)), "_")
}
