package sandbox

import (
	"fmt"
	"net/http"
	"path"
	"slices"
)

// Pose is the kind of GitLab that a sandbox pretends to be. The zero value is
// the newest version that we support, without a licence.
type Pose struct {
	// Version is a release such as "17.11". As GitLab does, the sandbox ignores
	// a parameter that is newer, and answers 404 for a route that is newer.
	Version string
	// HiddenPlan makes it a paid instance whose user is no owner or
	// administrator: paid routes work, and nothing shows the plan.
	HiddenPlan bool
}

const newestVersion = "19.7"

// arrival is a route, or some of its parameters, and the release that brought it.
type arrival struct {
	version string
	// route is a pattern of path.Match for "METHOD /path".
	route      string
	parameters []string
}

// arrivals follows GitLab's API pages, for the routes that the sandbox has. It
// is written apart from the engine's table, so that it can catch that one out.
var arrivals = []arrival{
	{"17.4", "GET /projects/*/repository/contributors", []string{"ref"}},
	{"17.4", "POST /*/*/variables", []string{"masked_and_hidden"}},
	{"17.8", "POST /projects/*/merge_requests", []string{"merge_after"}},
	{"17.8", "PUT /projects/*/merge_requests/*", []string{"merge_after"}},
	{"17.10", "POST /projects/*/pipeline", []string{"inputs"}},
	{"17.11", "PUT /projects/*/merge_requests/*/merge", []string{"auto_merge"}},
	{"18.2", "GET /projects/*/repository/commits/*/merge_requests", []string{"state"}},
	{"18.8", "GET /projects/*/jobs/*/artifacts/tree", nil},
	{"18.8", "POST /projects/*/repository/commits", []string{"allow_empty"}},
	{"19.0", "GET /merge_requests", []string{"draft"}},
	{"19.0", "GET /*/*/merge_requests", []string{"draft"}},
	{"19.1", "POST /projects/*/issues", []string{"start_date"}},
	{"19.1", "PUT /projects/*/issues/*", []string{"start_date"}},
	{"19.2", "GET /projects/*/pipelines/*/trigger_jobs", nil},
	{"19.2", "POST /projects/*/merge_requests/*/draft_notes/bulk_publish",
		[]string{"note", "internal", "reviewer_state"}},
	{"19.3", "GET /projects/*/repository/tree", []string{"with_last_commit"}},
	{"19.3", "POST /projects/*/repository/blobs/batch", nil},
	{"19.3", "GET /projects/*/repository/diverging_commits", nil},
	{"19.4", "GET /projects/*/repository/changed_paths", nil},
	{"19.4", "GET /projects/*/repository/diff_stats", nil},
	{"19.5", "POST /projects/*/merge_requests/*/cancel_auto_merge", nil},

	// The pages do not date these. The OpenAPI document of 19.0 lacks them.
	{"19.1", "GET /merge_requests", []string{"merged_after", "merged_before"}},
	{"19.1", "GET /*/*/merge_requests", []string{"merged_after", "merged_before"}},
	{"19.1", "GET /projects/*/pipelines", []string{"iids", "ids"}},
	{"19.1", "POST /projects/*/issues", []string{"severity"}},
	{"19.1", "PUT /projects/*/issues/*", []string{"severity"}},
}

// before reports whether the pose is of a release older than version, for a
// handler whose answer changed with it.
func (pose Pose) before(version string) bool {
	return pose.Version != "" && slices.Compare(release(pose.Version), release(version)) < 0
}

func release(version string) []int {
	var major, minor int
	_, _ = fmt.Sscanf(version, "%d.%d", &major, &minor)
	return []int{major, minor}
}

// admit takes from a request's parameters those that the version lacks, and
// refuses a route that it lacks.
func (pose Pose) admit(route string, p record) error {
	for _, a := range arrivals {
		if matches, _ := path.Match(a.route, route); !matches || !pose.before(a.version) {
			continue
		}
		if a.parameters == nil {
			return errUnknownRoute
		}
		for _, name := range a.parameters {
			delete(p, name)
		}
	}
	return nil
}

// errUnknownRoute is the answer of the catch-all route in lib/api/api.rb.
var errUnknownRoute = &reply{status: http.StatusNotFound, body: record{"error": "404 Not Found"}}

// metadata serves /metadata, and /version, which is the same in lib/api/metadata.rb.
func metadata(root *node, _ record) (any, error) {
	pose := root.site.pose
	version := newestVersion + ".0"
	if pose.Version != "" {
		version = pose.Version + ".0"
	}
	if pose.HiddenPlan {
		version += "-ee"
	}
	return record{
		"version": version, "revision": "5a4db0c", "enterprise": pose.HiddenPlan,
		"kas": record{"enabled": false, "externalUrl": nil, "version": nil},
	}, nil
}

// plan is what a namespace shows of its plan, which only its owners see.
func (pose Pose) plan() record {
	if pose.HiddenPlan {
		return nil
	}
	return record{"plan": "free"}
}

// approvalState stands for the paid routes, which the Community Edition lacks.
func approvalState(n *node, _ record) (any, error) {
	if !n.site.pose.HiddenPlan {
		return nil, errUnknownRoute
	}
	return record{"approval_rules_overwritten": false, "rules": []record{}}, nil
}
