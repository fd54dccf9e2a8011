package security

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flatten"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/page"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
)

// What the vulnerability report sends for a group, in place of the action's own route.
const (
	GroupVulnerabilities = "QUERY GroupVulnerabilities"
	GroupCounts          = "QUERY GroupVulnerabilityCounts"
)

// ListVulnerabilities lists those of a project or a group.
func ListVulnerabilities(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	return report(ctx, env, args, GroupVulnerabilities, "group.vulnerabilities")
}

// CountVulnerabilities counts those of a project or a group by severity.
func CountVulnerabilities(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := report(ctx, env, args, GroupCounts, "group.vulnerabilitySeveritiesCount")
	if !args.Has("state") {
		out.Notices = append(out.Notices,
			`This counts dismissed and resolved ones too. state=["detected","confirmed"] counts those that are open.`)
	}
	return out, err
}

// report reads the project's report if a project is named, as that is the narrower one.
func report(ctx context.Context, env action.Env, args action.Args, groupRoute, pick string) (action.Output, error) {
	if args.Has("project_path") {
		out, err := env.Send(ctx, args)
		if args.Has("group_path") {
			out.Notices = append(out.Notices, "This covers the project alone. Leave it out to cover the group.")
		}
		return out, err
	}
	out, err := env.Call(ctx, groupRoute, args.With(action.Args{param.Fields: nil, param.ContinueFrom: nil}))
	if err != nil {
		return out, err
	}
	if !out.Value.Has(pick) {
		return out, core.Errorf(core.NotFound,
			"There is no group %.200q, or this token, role or tier cannot see its vulnerabilities.",
			args.Str("group_path"))
	}
	out.Value, out.Page = page.FromConnection(out.Value.Get(pick))
	out.Value = flatten.Value(out.Value)
	return out, nil
}
