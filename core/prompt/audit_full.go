package prompt

import (
	"path"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// audit is all that the full audit reads.
type audit struct {
	project, protections, members, hooks, pushRules *reading
	practices
}

func auditProject(r *report) error {
	a := audit{
		project:     r.get("the project", "project.get", nil),
		protections: r.list("the protected branches", "branch.list_protected", nil),
		members:     r.list("the members", "project.members", nil),
		hooks:       r.list("the webhooks", "project.hook_list", nil),
		pushRules:   r.get("the push rules", "project.push_rule_get", nil),
		practices:   r.practices(filter{"state": "active"}),
	}
	if err := r.need(a.project); err != nil {
		return err
	}
	if a.lacksPushRulesFeature() {
		r.overlook(a.pushRules)
	}
	project := a.project.Value
	r.scorecard(a.checks(r.calendar))
	r.describeSettings(project)
	r.section("Protected branches", a.protections,
		columnAt("Branch", "name"),
		accessColumn("Can push", "push_access_levels"),
		accessColumn("Can merge", "merge_access_levels"),
		flagColumn("Force push", "allow_force_push"),
	)
	expires := columnAt("Expires", "expires_at")
	groups := &reading{items: project.Items("shared_with_groups")}
	r.section("Members", a.members, colUsername, colRole, colState, expires)
	r.section("Groups with access", groups, columnAt("Group", "group_full_path"), colRole, expires)
	r.describePractices(a.practices, "Active milestones")
	r.section("Webhooks", a.hooks,
		columnOf("Host", hookOrigin),
		flagColumn("Verifies TLS", "enable_ssl_verification"),
		columnAt("Status", "alert_status"),
		columnOf("Events", hookEvents),
	)
	if a.lacksPushRulesFeature() {
		r.heading("Push rules")
		r.text("They need the Premium tier, which this project does not have.")
	} else if r.openSection("Push rules", a.pushRules) {
		r.grid(row{"Rule", "Value"}, pushRulesSet(a.pushRules.Value))
	}
	return nil
}

// lacksPushRulesFeature goes by GitLab's 404. A project that could have push
// rules and has none gets null.
func (a audit) lacksPushRulesFeature() bool { return core.ErrorCode(a.pushRules.err) == core.NotFound }

func (a audit) checks(today calendar) []check {
	project := a.project.Value
	maintainers := a.members.where(func(member action.JSON) bool {
		return isActive(member) && member.Int("access_level") >= maintainerLevel
	})
	allowsForcePush := func(protection action.JSON) bool { return protection.Bool("allow_force_push") }
	isShutOut := func(member action.JSON) bool { return member.Str("state") != "active" }
	isAdrift := func(milestone action.JSON) bool { return lacksDueDate(milestone) || today.isOverdue(milestone) }
	return []check{
		checkThat("The project has a description", 1, a.project, !lacksDescription(project)),
		a.mergeSettingCheck("Merging needs a passing pipeline", "only_allow_merge_if_pipeline_succeeds"),
		a.mergeSettingCheck("Merging needs all threads resolved", "only_allow_merge_if_all_discussions_are_resolved"),
		a.defaultBranchCheck(),
		checkNone("No protected branch allows force push", 3, a.protections, allowsForcePush),
		checkNone("No blocked or deactivated account is a member", 2, a.members, isShutOut),
		checkThat("Two or more members can maintain it", 1, a.members, len(maintainers.items) >= 2),
		checkNone("Labels have descriptions", 1, a.labels, lacksDescription),
		checkNone("Active milestones have a due date that has not passed", 1, a.milestones, isAdrift),
		checkThat("There is an issue template", 1, a.issueTemplates, len(a.issueTemplates.items) > 0),
		checkThat("There is a merge request template", 1, a.mergeTemplates, len(a.mergeTemplates.items) > 0),
		checkNone("Webhooks use HTTPS and verify it", 2, a.hooks, isInsecureHook),
		a.pushRulesCheck(),
	}
}

// mergeSettingCheck is skipped for the users from whom GitLab hides the setting.
func (a audit) mergeSettingCheck(name, setting string) check {
	c := check{name: name, weight: 2, passed: a.project.Value.Bool(setting)}
	return c.skippedIf(!a.project.Value.Has(setting), notRead)
}

func (a audit) defaultBranchCheck() check {
	branch := a.project.Value.Str("default_branch")
	isProtected := slices.ContainsFunc(a.protections.items, func(protection action.JSON) bool {
		return covers(protection.Str("name"), branch)
	})
	c := checkThat("The default branch is protected", 3, a.protections, isProtected)
	return c.skippedIf(branch == "", "there is none")
}

func (a audit) pushRulesCheck() check {
	c := checkThat("Push rules are set", 1, a.pushRules, len(pushRulesSet(a.pushRules.Value)) > 0)
	if a.lacksPushRulesFeature() {
		c.skipped = "not in this tier"
	}
	return c
}

func (p *page) describeSettings(project action.JSON) {
	p.heading("Settings")
	p.facts([]fact{
		{"Project", project.Str("path_with_namespace")},
		{"Description", project.Str("description")},
		{"Visibility", project.Str("visibility")},
		{"Archived", worded(project.Get("archived"))},
		{"Default branch", project.Str("default_branch")},
		{"Merge method", project.Str("merge_method")},
		{"Squashing", project.Str("squash_option")},
		{"Source branches are deleted on merge", worded(project.Get("remove_source_branch_after_merge"))},
		{"Job logs are public", worded(project.Get("public_jobs"))},
	})
}

// accessColumn shows whom one of a protection's lists allows.
func accessColumn(name, list string) column {
	return columnOf(name, func(protection action.JSON) string {
		return listed(mapped(protection.Items(list), textAt("access_level_description"))...)
	})
}

// covers reports whether a protection's name matches a branch. Its * spans slashes.
func covers(pattern, branch string) bool {
	withoutSlashes := strings.NewReplacer("/", " ")
	matched, _ := path.Match(withoutSlashes.Replace(pattern), withoutSlashes.Replace(branch))
	return matched
}

// hookOrigin leaves out the credentials, path and query, any of which may be the webhook's secret.
func hookOrigin(hook action.JSON) string {
	scheme, host, _ := strings.Cut(hook.Str("url"), "://")
	if end := strings.IndexAny(host, "/?#"); end >= 0 {
		host = host[:end]
	}
	if at := strings.LastIndex(host, "@"); at >= 0 {
		host = host[at+1:]
	}
	return strings.ToLower(scheme) + "://" + host
}

func isInsecureHook(hook action.JSON) bool {
	return !strings.HasPrefix(hookOrigin(hook), "https://") || !hook.Bool("enable_ssl_verification")
}

func hookEvents(hook action.JSON) string {
	var events []string
	for name, value := range hook.Members() {
		if event, isEvent := strings.CutSuffix(name, "_events"); isEvent && value.Bool("") {
			events = append(events, event)
		}
	}
	return listed(events...)
}

// pushRulesSet returns the name and value of each rule that is in force.
func pushRulesSet(rules action.JSON) []row {
	var set []row
	for name, value := range rules.Members() {
		isRule := !slices.Contains([]string{"id", "project_id", "created_at"}, name)
		isOff := slices.Contains([]string{"", "false", "0"}, value.Str(""))
		if isRule && !isOff {
			set = append(set, row{name, worded(value)})
		}
	}
	return set
}
