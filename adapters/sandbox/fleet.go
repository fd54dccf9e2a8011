package sandbox

import (
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// The group globex is large enough for questions about a whole group. It is a
// site of its own, built on first use, so that acme stays small and quick. The
// instance's own lists, such as /projects and /issues, leave out what it holds.
const (
	fleetPath = "globex"
	// fleetIDs is added to every ID in globex, apart from those of users.
	fleetIDs = 100_000
)

// inFleet reports whether a request is about globex or something in it.
func inFleet(request *core.Request) bool {
	collection, rest, _ := strings.Cut(strings.TrimPrefix(request.Path, "/"), "/")
	if collection != "groups" && collection != "projects" && collection != "namespaces" {
		return false
	}
	key, _, _ := strings.Cut(rest, "/")
	if id, err := strconv.Atoi(key); err == nil {
		return id/fleetIDs == 1
	}
	if key == "" {
		key = request.Query.Get("search")
	}
	return strings.HasPrefix(strings.ToLower(key), fleetPath)
}

// addFleetGroup puts globex among a site's groups. Beside acme it is only a signpost.
func (s *site) addFleetGroup() *node {
	return s.root.add("groups", record{
		"id": fleetIDs + 10, "name": "Globex", "path": fleetPath, "full_name": "Globex", "full_path": fleetPath,
		"web_url": URL + "/groups/" + fleetPath, "description": "A large sample group, to try scan and each on",
	})
}

// prepareFleet gives an empty site what acme does without: subgroups, sharing and access tokens.
func (s *site) prepareFleet() {
	s.kinds["access_tokens"] = &kind{
		name: "access_tokens", In: []string{"projects"}, Keys: []string{"id"}, ID: 1, Closed: true,
		Fixed: record{"active": true, "revoked": false, "access_level": 30, "created_at": "$now", "last_used_at": nil},
	}
	s.kinds["groups"].Across = []string{"root"}
	for _, k := range s.kinds {
		if k.ID > 0 && k.name != "users" {
			k.ID += fleetIDs
		}
	}
	s.routes["GET groups projects"] = groupProjects
	s.routes["GET groups subgroups"] = subgroups
	s.routes["GET groups descendant_groups"] = subgroups
	s.routes["GET jobs trace"] = fleetTrace
}

func subgroups(group *node, _ record) (any, error) { return group.own("groups"), nil }

// groupProjects has the defaults of doc/api/groups.md: with shared projects, and without subgroups.
func groupProjects(group *node, p record) (any, error) {
	projects := group.own("projects")
	if p.flag("include_subgroups") {
		projects = group.all("projects")
	}
	if p.text("with_shared") != "false" {
		shared := where(group.site.root.all("projects"), "shared_with_groups.group_id", group.text("id"))
		projects = append(projects, shared...)
	}
	return projects, nil
}

// fleetTrace stands in for the scripts, which have no failure that comes and goes.
func fleetTrace(job *node, p record) (any, error) {
	if job.text("status") != "failed" || job.failure() != nil {
		return trace(job, p)
	}
	return "$ make " + job.text("name") + "\nError: timed out waiting for the test database\n" +
		"ERROR: Job failed: exit code 1\n", nil
}
