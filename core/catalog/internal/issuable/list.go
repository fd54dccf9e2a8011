// Package issuable lists, edits and comments on issues and merge requests.
package issuable

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
)

// The routes that read one issue and one merge request.
const (
	IssueRoute        = "GET /projects/{project_id}/issues/{issue_iid}"
	MergeRequestRoute = "GET /projects/{project_id}/merge_requests/{merge_request_iid}"
)

// Key returns the arguments that name the issue or merge request of a call.
func Key(args action.Args) action.Args {
	return args.Only("project_id", "issue_iid", "merge_request_iid")
}

// personFilters pairs the two forms of each filter, which GitLab refuses together.
var personFilters = [][2]string{
	{"author_id", "author_username"},
	{"assignee_id", "assignee_username"},
	{"reviewer_id", "reviewer_username"},
	{"merge_user_id", "merge_user_username"},
	{"approved_by_ids", "approved_by_usernames"},
	{"approver_ids", "approver_usernames"},
}

// ascending are the orders whose useful end comes last in GitLab's default direction.
var ascending = []string{"due_date", "milestone_due", "priority", "label_priority", "relative_position", "title"}

// List sends a list request with one form of each filter, and says which it sent.
func List(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if err := refusePaidFilters(ctx, env, args); err != nil {
		return action.Output{}, err
	}
	if !args.Has("sort") && slices.Contains(ascending, args.Str("order_by")) {
		args["sort"] = "asc"
	}
	var notices []string
	for _, pair := range append([][2]string{{"wip", "draft"}}, personFilters...) {
		if dropped, kept := pair[0], pair[1]; args.Has(dropped) && args.Has(kept) {
			delete(args, dropped)
			notices = append(notices,
				fmt.Sprintf("Filtered by %s and not by %s, because GitLab takes only one of them.", kept, dropped))
		}
	}
	out, err := env.Send(ctx, args)
	if applied := filters(args); applied != nil && out.Value != "[]" { // An empty result repeats every argument.
		notices = append(notices, fmt.Sprintf("Filters: %.300s.", strings.Join(applied, ", ")))
	}
	out.Notices = append(out.Notices, notices...)
	return out, err
}

var notFilters = []string{
	"project_id", "group_id", "page", "per_page", "cursor", "order_by", "sort", param.Fields, param.ContinueFrom,
}

func filters(args action.Args) (applied []string) {
	for _, name := range slices.Sorted(maps.Keys(args)) {
		if !slices.Contains(notFilters, name) {
			applied = append(applied, name+"="+strings.Trim(strings.ReplaceAll(string(args.JSON(name)), `"`, ""), "[]"))
		}
	}
	return applied
}

// ListEverywhere is List across projects, where GitLab keeps to what the user
// created unless it is told otherwise.
func ListEverywhere(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if args.Has("scope") {
		return List(ctx, env, args)
	}
	notice := "This covers only what you created. Pass scope=assigned_to_me or scope=all for more."
	if namesPerson(args) {
		args["scope"] = "all"
		notice = "Used scope=all, because a person was named."
	}
	out, err := List(ctx, env, args)
	out.Notices = append(out.Notices, notice)
	return out, err
}

func namesPerson(args action.Args) bool {
	for _, pair := range personFilters {
		if args.Has(pair[0]) || args.Has(pair[1]) {
			return true
		}
	}
	return args.Has("my_reaction_emoji")
}
