package catalog

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// suggestsEffect matches a word of a parameter's name that hints at exposing,
// granting, destroying or sending elsewhere.
var suggestsEffect = regexp.MustCompile(`(^|_)(` + strings.Join([]string{
	"visibility", "public", "private", "confidential", "internal", "external", "publish", "share", "shared", "masked",
	"admin", "auditor", "owner", "access", "role", "permissions?", "scopes", "allow", "allowed", "can",
	"tokens?", "password", "secrets?", "key", "keys", "certificate", "ssl", "two_factor",
	"protect", "protected", "lock", "locked", "restrict", "prevent", "require", "enforce", "approvals?", "approve",
	"force", "overwrite", "overwrites", "destroy", "delete", "remove", "permanently", "skip", "bypass",
	"url", "uri", "host", "hostname", "domain", "webhook", "mirror", "bucket", "recipients", "email",
}, "|") + `)(_|$)`)

// harmless lists, by reason, the suggestive parameters that were judged to need
// no consent, as "action parameter". Both are patterns.
var harmless = map[string][]string{
	"a setting of something new and empty, which is private unless its visibility says otherwise": {
		"project.create *", "project.create_for_user *", "group.create *",
	},
	"chosen for a new object, and false is what everyone's comments and issues have": {
		"*create confidential", "*create internal", "*publish_all internal",
		"ci_variable.*create masked*", "ci_variable.*create protected",
	},
	"adds a rule, and takes nothing from those that there are": {
		"*rule_create *", "*push_rule_add *", "*.protected_protect *", "*.protected_env_protect *",
		"*protect code_owner_approval_required", "external_status_check.create_project *",
	},
	"defines a role that nobody has until a member is given it": {"member_role.create_* *"},
	"a link or an address that is shown, and to which GitLab sends nothing of the project": {
		"*metric_image_* url*", "*.badge_* *_url", "release.* url", "custom_emoji.create url", "* external_url",
		"* target_url", "* website_url", "* author_email", "* commit_email", "*service_account* email",
	},
	"mail to the user's own verified address":    {"* send_email", "* notification_email"},
	"where a new project's content is read from": {"project.import_from_* *"},
	"a credential that the call itself presents, to a place that it cannot choose unconfirmed": {
		"package.virtual_* password", "* auth_password", "* approval_password", "pipeline.trigger_run token",
	},
	"more of the same for a hook whose URL was agreed to": {"*hook_edit custom_webhook_template", "*hook_edit *_events"},
	"everyday work on issues and merge requests": {
		"* remove_label*", "* remove_assignees", "* remove_reviewers", "* remove_source_branch*", "* discussion_locked",
		"mr_review.submit approve", "* publish_review", "* skip_ci", "* allow_empty", "job.cancel force",
	},
	"the engine judges the replacing of a local file":  {"package.download overwrite"},
	"counts only beside email, which has its effect":   {"user.modify skip_reconfirmation"},
	"only lets people ask, and someone has to approve": {"* request_access_enabled"},
	"a preference or a quota, which changes nobody's rights": {
		"* *shared_runners_*", "* show_diff_preview_in_email",
		"* duo_code_review_level_allowed", "* duo_secret_detection_fp_enabled", "* duo_external_agents_availability",
		"group.update lock_*", "* auto_ssl_enabled", "* target_access_levels",
		"* ci_forward_deployment_rollback_allowed", "* ci_skip_branch_pipelines_for_mrs",
	},
	"a name, an ID or a filter": {
		"ci_variable.* key", "pipeline.* key", "job.play key",
		"* external_status_check_id", "*saved_view_update confidential",
	},
	"GitLab refuses to change whether a comment is internal": {"*note_update confidential"},
}

func TestEverySuggestiveParameterIsJudged(t *testing.T) {
	actions, engine := declaredActions(t)
	used := map[string]bool{}
	for _, a := range actions {
		if a.Kind != action.Write {
			continue
		}
		entry, _ := engine.Entry(a.ID)
		var unjudged []string
		for _, name := range undeclared(entry.Params(), entry.Effects()) {
			if !suggestsEffect.MatchString(name) {
				continue
			}
			patterns := excuses(a.ID + " " + name)
			for _, pattern := range patterns {
				used[pattern] = true
			}
			if patterns == nil {
				unjudged = append(unjudged, name)
			}
		}
		if unjudged != nil {
			t.Errorf("%s: declare an effect, or list as harmless: %s", a.ID, strings.Join(unjudged, " "))
		}
	}
	for _, patterns := range harmless {
		for _, pattern := range patterns {
			if !used[pattern] {
				t.Errorf("harmless no longer needs %q", pattern)
			}
		}
	}
}

// undeclared returns the names, at any depth, on which no effect depends. A
// route's variable only says what is changed.
func undeclared(params []action.Param, declared effects) (names []string) {
	for _, p := range params {
		isDeclared := slices.ContainsFunc(declared, func(e action.Effect) bool { return matches(e.Param, p.Name) })
		if isDeclared || p.In == "path" {
			continue
		}
		fields := p.Fields
		if p.Items != nil {
			fields = p.Items.Fields
		}
		if fields == nil {
			names = append(names, p.Name)
		}
		names = append(names, undeclared(fields, declared)...)
	}
	return names
}

func excuses(actionAndParam string) (found []string) {
	for _, patterns := range harmless {
		for _, pattern := range patterns {
			if matches(pattern, actionAndParam) {
				found = append(found, pattern)
			}
		}
	}
	return found
}

func matches(pattern, text string) bool {
	ok, _ := path.Match(pattern, text)
	return ok
}
