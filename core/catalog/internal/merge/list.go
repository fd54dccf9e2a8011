package merge

import (
	"context"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// mergeDatesSince is the first release known to filter by the time of merging.
const mergeDatesSince = "19.7"

// Filters say how an older GitLab gets the newer filters of every list of merge requests.
var Filters = []action.Param{
	{Name: "draft", Older: &action.Older{Wire: "wip", Values: map[string]string{"true": "yes", "false": "no"}}},
	{Name: "merge_user_id", Older: mergedBy("id")},
	{Name: "merge_user_username", Older: mergedBy("username")},
}

// DateFilters are those by the time of merging, which not every list has.
var DateFilters = []action.Param{
	{Name: "merged_after", Since: mergeDatesSince, Older: mergedUnless(time.Time.Before)},
	{Name: "merged_before", Since: mergeDatesSince, Older: mergedUnless(time.Time.After)},
}

func mergedBy(field string) *action.Older {
	return &action.Older{Keep: func(mr, user action.JSON) bool {
		return strings.EqualFold(mr.Str("merge_user."+field), user.Str(""))
	}}
}

func mergedUnless(outside func(merged, limit time.Time) bool) *action.Older {
	return &action.Older{Keep: func(mr, limit action.JSON) bool {
		return mr.Has("merged_at") && !outside(mr.Time("merged_at"), limit.Time(""))
	}}
}

// List narrows a list as far as GitLab can, before the filters that it lacks
// are applied here, and then runs list.
func List(list action.Func) action.Func {
	return func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
		dates := args.Only("merged_after", "merged_before")
		byUser := args.Has("merge_user_id") || args.Has("merge_user_username")
		if byUser && !env.AtLeast(ctx, "17.0") {
			delete(args, "view") // The simple view lacks what is filtered by.
		}
		if len(dates) == 0 || env.AtLeast(ctx, mergeDatesSince) {
			return list(ctx, env, args)
		}
		for name := range dates {
			if dates.JSON(name).Time("").IsZero() {
				return action.Output{}, core.Errorf(core.Invalid,
					"%s must be a date such as 2026-03-15, or a time with its zone.", name)
			}
		}
		narrower := action.Args{"state": "merged", "updated_after": args["merged_after"]}
		return list(ctx, env, narrower.With(args).With(action.Args{"view": nil}))
	}
}
