package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/timelog"
)

var issueTimelogActions = []action.Action{
	{ID: "issue.timelog_list", Tool: "gitlab_issue_timelog_list", Route: "QUERY IssueTimelogs", Pick: "project.issue.timelogs",
		Summary: "List who logged how many hours on an issue, and on which days", View: timelogView, Run: timelog.List, Next: list{"issue.spent_time_add"}},
	{ID: "issue.timelog_list_project", Tool: "gitlab_project_timelog_list", Route: "QUERY ProjectTimelogs", Pick: "project.timelogs",
		Summary: "List the hours logged in a project by person and date, on issues and merge requests (timesheet)", View: timelogView, Run: timelog.List,
		Params: timelogRange},
	{ID: "issue.timelog_list_group", Tool: "gitlab_group_timelog_list", Route: "QUERY GroupTimelogs", Pick: "group.timelogs",
		Summary: "List the hours logged across a group by person and date (team timesheet, time tracking report)", View: timelogView, Run: timelog.List,
		Params: timelogRange},
	{ID: "issue.timelog_list_user", Tool: "gitlab_user_timelog_list", Route: "QUERY UserTimelogs", Pick: "user.timelogs",
		Summary: "List the hours that I or another person logged, by date, in all projects (my timesheet)", View: timelogView, Run: timelog.List,
		Params: append(params{{Name: "username", Default: "me", Doc: "Whose time, by username"}}, timelogRange...)},
}

var (
	timelogRange = params{
		{Name: "start_date", Doc: "First day, YYYY-MM-DD"},
		{Name: "end_date", Doc: "Last day, YYYY-MM-DD"},
		{Name: "sort", Doc: "Newest first if omitted"},
	}
	spentAt = params{{Name: "spent_at", Type: action.String, Local: true, Doc: "Day or time of the work, if not now"}}

	timelogView = &action.View{List: "date user hours reference title summary"}
)
