// Package restrict guards the parameters that narrow access. GitLab drops each
// in silence for want of a tier or a role, and answers with a success.
package restrict

import (
	"context"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// setting is a paid parameter whose field an answer has only where it took effect.
type setting struct {
	name string
	// needs is Free for one that an unlicensed instance can get by sharing usage data.
	needs action.Tier
}

// Settings is the paid restrictions of one kind of object.
type Settings []setting

// The restrictions of a group, a project and a branch rule.
var (
	Group = Settings{
		{"ip_restriction_ranges", action.Free},
		{"membership_lock", action.Free},
		{"allowed_email_domains_list", action.Premium},
		{"prevent_forking_outside_group", action.Premium},
		{"only_allow_merge_if_pipeline_succeeds", action.Premium},
		{"only_allow_merge_if_all_discussions_are_resolved", action.Premium},
		{"unique_project_download_limit", action.Ultimate},
		{"auto_ban_user_on_excessive_projects_download", action.Ultimate},
	}
	Project = Settings{
		{"approvals_before_merge", action.Premium},
		{"ci_restrict_pipeline_cancellation_role", action.Premium},
		{"external_authorization_classification_label", action.Premium},
		{"only_allow_merge_if_all_status_checks_passed", action.Ultimate},
		{"prevent_merge_without_jira_issue", action.Premium},
	}
	BranchRule = Settings{{"code_owner_approval_required", action.Premium}}
)

// Send sends the action's route, and fails unless the restrictions take effect.
func (s Settings) Send(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	return s.Around(workflow.Send)(ctx, env, args)
}

// Around is Send for an action that has code.
func (s Settings) Around(run action.Func) action.Func {
	return func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
		asked := slices.DeleteFunc(slices.Clone(s), func(one setting) bool {
			return slices.Contains([]string{"", "false", "0"}, args.Str(one.name))
		})
		for _, one := range asked {
			if env.Tier(ctx) < one.needs {
				return action.Output{}, core.Errorf(core.Withheld,
					"Nothing was sent: %s needs the %s tier, and GitLab would ignore it here.", one.name, one.needs)
			}
		}
		out, err := run(ctx, env, args)
		if err != nil || !out.Value.Has("id") {
			return out, err
		}
		var dropped []string
		for _, one := range asked {
			if field := out.Value.Get(one.name); field == "" || field == "false" {
				dropped = append(dropped, one.name)
			}
		}
		if dropped != nil {
			return action.Output{}, core.Errorf(core.Forbidden,
				"NOT in force: %s. GitLab ignored that, for want of a paid tier or a role. "+
					"It did the rest of the call (id %s), so do not repeat it.",
				strings.Join(dropped, ", "), out.Value.Str("id"))
		}
		return out, nil
	}
}
