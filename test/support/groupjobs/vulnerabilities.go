package groupjobs

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Vulnerability is a made-up finding in globex. The sandbox has none, as it is on the free tier.
type Vulnerability struct {
	ID                       int
	Project, Severity, State string
}

// Vulnerabilities returns the same 600 each time. One in 25 is critical.
func Vulnerabilities() []Vulnerability {
	random := rand.New(rand.NewPCG(1, 3))
	oneOf := func(values ...string) string { return values[random.IntN(len(values))] }
	all := make([]Vulnerability, 600)
	for i := range all {
		all[i] = Vulnerability{
			ID: 7001 + i, Project: "globex/" + oneOf("", "retail/", "labs/") + oneOf("api", "web", "auth", "billing"),
			Severity: oneOf("HIGH", "MEDIUM", "LOW"), State: oneOf("DETECTED", "CONFIRMED", "RESOLVED", "DISMISSED"),
		}
		if i%25 == 0 {
			all[i].Severity = "CRITICAL"
		}
	}
	return all
}

// VulnerabilityPage answers the query GroupVulnerabilities, with the arguments and
// types of Group.vulnerabilities in GitLab's GraphQL schema.
func VulnerabilityPage(variables action.JSON) action.JSON {
	allows := func(filter, value string) bool {
		return !variables.Has(filter) || slices.Contains(variables.Items(filter), action.Marshal(value))
	}
	found := slices.DeleteFunc(Vulnerabilities(), func(v Vulnerability) bool {
		return !allows("severity", v.Severity) || !allows("state", v.State)
	})
	start, _ := strconv.Atoi(variables.Str("after"))
	end := min(start+min(cmp.Or(variables.Int("first"), 100), 100), len(found))
	nodes := []action.JSON{}
	for _, v := range found[start:end] {
		nodes = append(nodes, v.node())
	}
	pageInfo := action.Args{"hasNextPage": end < len(found), "endCursor": strconv.Itoa(end)}
	list := action.Marshal(action.Args{"nodes": nodes, "pageInfo": pageInfo})
	return `{"data":{"group":{"vulnerabilities":` + list + `}}}`
}

func (v Vulnerability) node() action.JSON {
	const node = `{"id":"gid://gitlab/Vulnerability/%[1]d","title":"Prototype pollution in sample-parser",` +
		`"severity":%[2]q,"state":%[3]q,"reportType":"DEPENDENCY_SCANNING","dismissalReason":null,` +
		`"detectedAt":"2026-03-02T09:14:27Z","resolvedOnDefaultBranch":false,` +
		`"webUrl":"https://gitlab.example.com/%[4]s/-/security/vulnerabilities/%[1]d","project":{"fullPath":%[4]q},` +
		`"primaryIdentifier":{"name":"CVE-2099-%[1]d"},"scanner":{"name":"Gemnasium"},` +
		`"location":{"__typename":"VulnerabilityLocationDependencyScanning","file":"package-lock.json",` +
		`"dependency":{"version":"1.2.3","package":{"name":"sample-parser"}}}}`
	return action.JSON(fmt.Sprintf(node, v.ID, v.Severity, v.State, v.Project))
}
