package prompt

import (
	"cmp"
	"fmt"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// personReport is a report about one user.
type personReport struct {
	*report
	// userID is the username where the user could not be looked up.
	username, userID string
}

// aboutPerson settles the argument username first, because GitLab answers a
// filter by a mistyped name with an empty list.
func aboutPerson(build func(personReport) error) func(*report) error {
	return func(r *report) error {
		name := cmp.Or(r.args.Str("username"), "me")
		user, err := r.findUser(name)
		if err != nil {
			return err
		}
		person := personReport{r, cmp.Or(user.Str("username"), name), cmp.Or(user.Str("id"), name)}
		r.args["username"] = person.username // The top of the report shows it.
		return build(person)
	}
}

// findUser returns neither a user nor an error if others cannot be looked up.
func (r *report) findUser(name string) (action.JSON, error) {
	if name == "me" {
		return r.lookUp("user.current", nil)
	}
	found, err := r.lookUp("user.list", filter{"username": name})
	if err == nil && found.Get("0") == "" {
		return "", core.Errorf(core.NotFound, "No user has the username %.60q.", name)
	}
	return found.Get("0"), nil
}

// workList is an action that lists issues or merge requests.
type workList struct{ actionID, noun string }

var (
	projectMergeRequests = workList{"merge_request.list", "merge requests"}
	allMergeRequests     = workList{"merge_request.list_global", "merge requests"}
	projectIssues        = workList{"issue.list", "issues"}
	allIssues            = workList{"issue.list_all", "issues"}
)

// role is what a user is to an issue or a merge request.
type role string

const (
	asAuthor   role = "author"
	asAssignee role = "assignee"
	asReviewer role = "reviewer"
)

// theirs queues the read of the items in which the user has a role.
func (r personReport) theirs(list workList, as role, which filter) *reading {
	noun := list.noun
	if which.Str("state") == "merged" {
		noun = "merged " + noun
	}
	// Without scope=all, GitLab's lists across projects keep to what the token's owner created.
	byUser := filter{string(as) + "_username": r.username, "scope": "all"}
	return r.list(fmt.Sprintf("the %s with this %s", noun, as), list.actionID, which.With(byUser))
}

// theirEvents queues the read of the user's events in all projects.
func (r personReport) theirEvents(since time.Time) *reading {
	return r.read("the events", "user.contribution_events", eventsSince(since).With(filter{"user_id": r.userID}))
}

// work is a user's merge requests and issues in one project.
type work struct {
	authored, assigned, reviewing *reading
	issuesAssigned, issuesCreated *reading
}

// fetchWork reads the user's work in a state, with all else that is queued.
func (r personReport) fetchWork(state string) (work, error) {
	inState := filter{"state": state}
	w := work{
		authored:       r.theirs(projectMergeRequests, asAuthor, inState),
		assigned:       r.theirs(projectMergeRequests, asAssignee, inState),
		reviewing:      r.theirs(projectMergeRequests, asReviewer, inState),
		issuesAssigned: r.theirs(projectIssues, asAssignee, inState),
		issuesCreated:  r.theirs(projectIssues, asAuthor, inState),
	}
	return w, r.need(w.authored, w.assigned, w.reviewing, w.issuesAssigned, w.issuesCreated)
}

func (r personReport) describeWork(titlePrefix string, w work) {
	r.section(titlePrefix+"merge requests they wrote", w.authored, colMR, colTitle, colReviewers, colIdle, colStatus)
	r.section(titlePrefix+"merge requests assigned to them", w.assigned, waitingColumns...)
	r.section(titlePrefix+"merge requests they review", w.reviewing, waitingColumns...)
	r.section(titlePrefix+"issues assigned to them", w.issuesAssigned, issueColumns...)
	r.section(titlePrefix+"issues they created", w.issuesCreated, issueColumns...)
}
