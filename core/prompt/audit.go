package prompt

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const workflowReads = "project.label_list project.milestone_list template.project_template_list"

var auditPrompts = []definition{{
	name: "audit_project_workflow", title: "Workflow audit", arguments: "project_id*", reads: workflowReads, build: auditWorkflow,
	description: "Audit a project's labels, milestones and issue and merge request templates (up to 100 of each) for gaps such as missing descriptions and due dates.",
	task:        "Report the gaps in labels, milestones and templates, the most useful to close first. Propose the missing descriptions and templates.",
}, {
	name: "audit_project_full", title: "Full project audit", arguments: "project_id*", build: auditProject,
	reads:       "project.get branch.list_protected project.members project.hook_list project.push_rule_get " + workflowReads,
	description: "Score and audit a project's settings, branch protection, access, labels, active milestones, templates, webhooks and push rules (up to 100 in each list).",
	task:        "Write the audit, opening with the score. For each failed check, and any other risk that you see, say why it matters and which setting fixes it. Put security first.",
}}

// judge makes a check that counts only if its data was read.
func judge(name string, weight int, d *data, passed bool) check {
	return check{name, weight, passed, when(d.err != nil, notRead)}
}

// judgeAll passes a list in which no item is at fault, and skips an empty one.
func judgeAll(name string, weight int, d *data, atFault func(action.JSON) bool) check {
	c := judge(name, weight, d, !slices.ContainsFunc(d.items, atFault))
	c.skipped = cmp.Or(c.skipped, when(len(d.items) == 0, "there are none"))
	return c
}

type practices struct{ labels, milestones, issueTemplates, mergeTemplates *data }

func (r *report) readWorkflow(milestones filter) practices {
	templates := func(what, kind string) *data {
		return r.list("the "+what+" templates", "template.project_template_list", filter{"template_type": kind})
	}
	return practices{r.labels(), r.list("the milestones", "project.milestone_list", milestones.With(filter{"include_ancestors": false})), templates("issue", "issues"), templates("merge request", "merge_requests")}
}

func lacksDescription(item action.JSON) bool { return strings.TrimSpace(item.Str("description")) == "" }

func lacksDueDate(item action.JSON) bool { return !item.Has("due_date") }

func (r *report) describeWorkflow(w practices, milestonesTitle string) {
	r.section("Labels", w.labels, "Label=name|Color=color|Description=description|Open issues=open_issues_count|Open merge requests=open_merge_requests_count")
	r.section(milestonesTitle, w.milestones, "Title|State|Start=start_date|Due")
	r.section("Issue templates", w.issueTemplates, "Template=name")
	r.section("Merge request templates", w.mergeTemplates, "Template=name")
}

func auditWorkflow(r *report) error {
	w := r.readWorkflow(nil)
	err := r.need(w.labels, w.milestones, w.issueTemplates, w.mergeTemplates)
	named := func(d *data, nameField string) string {
		return d.count() + when(len(d.items) > 0, " ("+listed(each(d.items, field(nameField))...)+")")
	}
	present := func(d *data) string { return cmp.Or(when(d.count() == "0", "MISSING"), d.count()) }
	active := w.milestones.having("state", "active")
	r.heading("Gaps")
	r.facts("Labels", present(w.labels), "Labels without a description", named(w.labels.where(lacksDescription), "name"),
		"Active milestones without a due date", named(active.where(lacksDueDate), "title"), "Overdue milestones", named(active.where(r.isOverdue), "title"),
		"Issue templates", present(w.issueTemplates), "Merge request templates", present(w.mergeTemplates))
	r.describeWorkflow(w, "Milestones")
	return err
}

func auditProject(r *report) error {
	project, rules, members := r.get("the project", "project.get", nil), r.list("the protected branches", "branch.list_protected", nil), r.list("the members", "project.members", nil)
	hooks, pushRules := r.list("the webhooks", "project.hook_list", nil), r.get("the push rules", "project.push_rule_get", nil)
	w := r.readWorkflow(filter{"state": "active"})
	if err := r.need(project); err != nil {
		return err
	}
	if core.ErrorCode(pushRules.err) == core.NotFound {
		pushRules.err = nil // older versions answer so where none were ever set
	}
	p, pushing := project.Value, pushRulesSet(pushRules.Value)
	// GitLab shows merge settings only to some users.
	setting := func(name, path string) check { return check{name, 2, p.Bool(path), when(!p.Has(path), notRead)} }
	guards := rules.where(func(rule action.JSON) bool { return covers(rule.Str("name"), p.Str("default_branch")) })
	protection := judge("The default branch is protected", 3, rules, len(guards.items) > 0)
	protection.skipped = cmp.Or(protection.skipped, when(!p.Has("default_branch"), "there is none"))
	r.scorecard([]check{
		judge("The project has a description", 1, project, !lacksDescription(p)),
		setting("Merging needs a passing pipeline", "only_allow_merge_if_pipeline_succeeds"),
		setting("Merging needs all threads resolved", "only_allow_merge_if_all_discussions_are_resolved"),
		protection,
		judgeAll("No protected branch allows force push", 3, rules, func(rule action.JSON) bool { return rule.Bool("allow_force_push") }),
		judgeAll("No blocked or deactivated account is a member", 2, members, func(m action.JSON) bool { return m.Str("state") != "active" }),
		judge("Two or more members can maintain it", 1, members, len(members.where(func(m action.JSON) bool { return isActive(m) && m.Int("access_level") >= 40 }).items) >= 2),
		judgeAll("Labels have descriptions", 1, w.labels, lacksDescription),
		judgeAll("Active milestones have a due date that has not passed", 1, w.milestones, func(m action.JSON) bool { return lacksDueDate(m) || r.isOverdue(m) }),
		judge("There is an issue template", 1, w.issueTemplates, len(w.issueTemplates.items) > 0),
		judge("There is a merge request template", 1, w.mergeTemplates, len(w.mergeTemplates.items) > 0),
		judgeAll("Webhooks use HTTPS and verify it", 2, hooks, func(h action.JSON) bool {
			return !strings.HasPrefix(origin(h.Str("url")), "https://") || !h.Bool("enable_ssl_verification")
		}),
		judge("Push rules are set", 1, pushRules, len(pushing) > 0),
	})
	r.heading("Settings")
	r.facts("Project", p.Str("path_with_namespace"), "Description", p.Str("description"), "Visibility", p.Str("visibility"), "Archived", p.Get("archived"),
		"Default branch", p.Str("default_branch"), "Merge method", p.Str("merge_method"), "Squashing", p.Str("squash_option"),
		"Source branches are deleted on merge", p.Get("remove_source_branch_after_merge"), "Job logs are public", p.Get("public_jobs"))
	if r.open("Protected branches ("+rules.count()+")", rules) {
		who := func(rule action.JSON, levels string) string {
			return listed(each(rule.Items(levels), field("access_level_description"))...)
		}
		r.grid("Branch|Can push|Can merge|Force push", each(rules.items, func(rule action.JSON) row {
			return row{rule.Str("name"), who(rule, "push_access_levels"), who(rule, "merge_access_levels"), rule.Bool("allow_force_push")}
		}))
	}
	r.section("Members", members, "Username=username|Role|State|Expires=expires_at")
	r.section("Groups with access", &data{items: p.Items("shared_with_groups")}, "Group=group_full_path|Role|Expires=expires_at")
	r.describeWorkflow(w, "Active milestones")
	if r.open("Webhooks ("+hooks.count()+")", hooks) {
		r.grid("Host|Verifies TLS|Status|Events", each(hooks.items, func(h action.JSON) row {
			return row{origin(h.Str("url")), h.Bool("enable_ssl_verification"), h.Str("alert_status"), hookEvents(h)}
		}))
	}
	if r.open("Push rules", pushRules) {
		r.grid("Rule|Value", pushing)
	}
	return nil
}

// covers reports whether a protection's name matches a branch. Its * spans slashes.
func covers(rule, branch string) bool {
	flat := strings.NewReplacer("/", " ")
	matched, _ := path.Match(flat.Replace(rule), flat.Replace(branch))
	return matched
}

// origin leaves out a webhook's credentials, path and query, any of which may be its secret.
func origin(address string) string {
	scheme, rest, _ := strings.Cut(address, "://")
	host := rest[:strings.IndexAny(rest+"/", "/?#")]
	return strings.ToLower(scheme) + "://" + host[strings.LastIndex(host, "@")+1:]
}

func hookEvents(hook action.JSON) string {
	var events []string
	for name, value := range hook.Members() {
		if event, ok := strings.CutSuffix(name, "_events"); ok && value == "true" {
			events = append(events, event)
		}
	}
	return listed(events...)
}

func pushRulesSet(rules action.JSON) (set []row) {
	for name, value := range rules.Members() {
		if text := value.Str(""); !slices.Contains([]string{"id", "project_id", "created_at"}, name) && !slices.Contains([]string{"", "false", "0"}, text) {
			set = append(set, row{name, value})
		}
	}
	return set
}
