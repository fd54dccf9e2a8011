package lookup_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// lib/api/users.rb and app/finders/users_finder.rb drop some filters for those
// who are no administrators, and show them users without is_admin.
func TestUsersAreNotListedUnderAFilterThatWasDropped(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.On("GET /users", 200, `[{"id":2,"username":"ben"}]`)
	g.Fail("user.list", `{"admins":true}`, core.Forbidden, "by admins only for an administrator")
	g.Fail("user.list", `{"two_factor":"disabled"}`, core.Forbidden, "two_factor")
	g.Call("user.list", `{"admins":false,"search":"ben"}`, "ben")
	g.On("GET /users", 200, `[{"id":2,"username":"ben","is_admin":false}]`)
	g.Call("user.list", `{"two_factor":"disabled"}`, "ben")
}

// lib/api/search.rb heeds type only in the scope work_items, and has ref only on a project's route.
func TestSearchFiltersThatGitLabIgnores(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.On("GET /search", 200, `[{"title":"Outage","issue_type":"incident"},{"title":"Typo","issue_type":"issue"}]`)
	g.Call("search.issues", `{"query":"cart","type":["incident"]}`, "Outage", "!Typo")
	g.Call("search.issues", `{"query":"cart"}`, "Outage", "Typo")
	g.Fail("search.code", `{"query":"cart","group_id":3,"ref":"stable"}`, core.Invalid, "ref needs project_id")
}

// ee/lib/ee/api/search.rb ignores an author or a label that does not exist, and lib/api/search.rb has no such filters.
func TestSearchHitsAreHeldToTheFilters(t *testing.T) {
	for _, version := range []string{"18.9.0-ee", "19.7.0"} {
		g := coretest.NewGitLab(t)
		g.On("GET /metadata", 200, `{"version":"`+version+`"}`)
		g.On("GET /search", 200, `[
			{"title":"First","author":{"username":"ana"},"labels":["bug","ui"],"target_branch":"main"},
			{"title":"Second","author":{"username":"bo"},"labels":["bug"],"target_branch":"stable"}]`)
		g.Call("search.merge_requests", `{"query":"a","target_branch":"stable"}`, "!First", "Second")
		g.Call("search.merge_requests", `{"query":"a","label_name":["bug","UI"]}`, "First", "!Second")
		g.Call("search.issues", `{"query":"a","author_username":"nobody"}`, "!First", "!Second")
	}
}

// The scope is in lib/api/search.rb of 19.7.
func TestGroupsAreSearchedFromTheVersionThatCan(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.On("GET /search", 200, `[{"id":3,"name":"Acme"}]`)
	g.On("GET /metadata", 200, `{"version":"19.7.0"}`)
	g.Call("search.groups", `{"query":"acme"}`, "Acme")
	g.On("GET /metadata", 200, `{"version":"18.9.0"}`)
	g.Fail("search.groups", `{"query":"acme"}`, core.Withheld, "19.7")
}

// app/finders/events_finder.rb drops an action that app/models/event.rb does not
// have, such as "opened", which is how an answer words "created".
func TestEventsAreNotListedUnderAnUnknownAction(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.On("GET /events", 200, `[{"action_name":"opened"}]`)
	g.Fail("user.event_list_contributions", `{"action":"opened"}`, core.Invalid, "created")
	g.Call("user.event_list_contributions", `{"action":"Created"}`, "opened")
}

// lib/api/users.rb drops order_by and sort together with those filters.
func TestUsersThatWereNotSortedSaySo(t *testing.T) {
	g := coretest.NewGitLab(t)
	g.On("GET /users", 200, `[{"id":2,"username":"ben"}]`)
	g.Call("user.list", `{"order_by":"name"}`, "ben", "Not sorted")
	g.Call("user.list", `{}`, "!Not sorted")
	g.On("GET /users", 200, `[{"id":2,"username":"ben","is_admin":false}]`)
	g.Call("user.list", `{"order_by":"name"}`, "!Not sorted")
}
