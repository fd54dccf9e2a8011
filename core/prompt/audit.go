package prompt

import (
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

var auditPrompts = []definition{{
	name:  "audit_project_workflow",
	title: "Workflow audit",
	description: "Audit a project's labels, milestones and issue and merge request templates (up to 100 of each) " +
		"for gaps such as missing descriptions and due dates.",
	arguments: []argument{projectArg},
	reads:     []string{"project.label_list", "project.milestone_list", "template.project_template_list"},
	build:     auditWorkflow,
	task: "Report the gaps in labels, milestones and templates, the most useful to close first. " +
		"Propose the missing descriptions and templates.",
}, {
	name:  "audit_project_full",
	title: "Full project audit",
	description: "Score and audit a project's settings, branch protection, access, labels, active milestones, " +
		"templates, webhooks and push rules (up to 100 in each list).",
	arguments: []argument{projectArg},
	reads: []string{
		"project.get", "branch.list_protected", "project.members", "project.hook_list", "project.push_rule_get",
		"project.label_list", "project.milestone_list", "template.project_template_list",
	},
	build: auditProject,
	task: "Write the audit, opening with the score. For each failed check, and any other risk that you see, " +
		"say why it matters and which setting fixes it. Put security first.",
}}

// practices are what a project has set up to organize its work.
type practices struct{ labels, milestones, issueTemplates, mergeTemplates *reading }

// practices queues their reads. The milestones are the project's own.
func (r *report) practices(whichMilestones filter) practices {
	const listTemplates = "template.project_template_list"
	ownMilestones := whichMilestones.With(filter{"include_ancestors": false})
	return practices{
		labels:         r.labels(),
		milestones:     r.list("the milestones", "project.milestone_list", ownMilestones),
		issueTemplates: r.list("the issue templates", listTemplates, filter{"template_type": "issues"}),
		mergeTemplates: r.list("the merge request templates", listTemplates, filter{"template_type": "merge_requests"}),
	}
}

func (r *report) describePractices(p practices, milestonesTitle string) {
	r.section("Labels", p.labels,
		columnAt("Label", "name"),
		columnAt("Color", "color"),
		columnAt("Description", "description"),
		columnAt("Open issues", "open_issues_count"),
		columnAt("Open merge requests", "open_merge_requests_count"),
	)
	r.section(milestonesTitle, p.milestones, colTitle, colState, columnAt("Start", "start_date"), colDue)
	r.section("Issue templates", p.issueTemplates, columnAt("Template", "name"))
	r.section("Merge request templates", p.mergeTemplates, columnAt("Template", "name"))
}

func lacksDescription(item action.JSON) bool { return strings.TrimSpace(item.Str("description")) == "" }

func lacksDueDate(item action.JSON) bool { return !item.Has("due_date") }

func auditWorkflow(r *report) error {
	p := r.practices(nil)
	if err := r.need(p.labels, p.milestones, p.issueTemplates, p.mergeTemplates); err != nil {
		return err
	}
	active := p.milestones.having("state", "active")
	r.heading("Gaps")
	r.facts([]fact{
		{"Labels", countOrMissing(p.labels)},
		{"Labels without a description", countAndNames(p.labels.where(lacksDescription), "name")},
		{"Active milestones without a due date", countAndNames(active.where(lacksDueDate), "title")},
		{"Overdue milestones", countAndNames(active.where(r.isOverdue), "title")},
		{"Issue templates", countOrMissing(p.issueTemplates)},
		{"Merge request templates", countOrMissing(p.mergeTemplates)},
	})
	r.describePractices(p, "Milestones")
	return nil
}

func countOrMissing(d *reading) string {
	if count := d.count(); count != "0" {
		return count
	}
	return "MISSING"
}

func countAndNames(d *reading, nameField string) string {
	if len(d.items) == 0 {
		return d.count()
	}
	names := mapped(d.items, textAt(nameField))
	return d.count() + " (" + listed(names...) + ")"
}
