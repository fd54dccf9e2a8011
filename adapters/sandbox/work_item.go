package sandbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// The sandbox's work items are its issues. It answers the paid operations in any
// pose, as the engine sends them only where it was told of a paid tier.

// statuses are GitLab's default ones, from doc/user/work_items/status.md. A status's ID is its place from 1.
var statuses = []struct{ name, state string }{
	{"To do", "opened"}, {"In progress", "opened"}, {"Done", "closed"}, {"Won't do", "closed"}, {"Duplicate", "closed"},
}

const statusesSince = "18.2"

func statusID(index int) string {
	return fmt.Sprint("gid://gitlab/WorkItems::Statuses::SystemDefined::Status/", index+1)
}

// status is the one that was set, unless the issue was closed or reopened since.
func (n *node) status() (name string) {
	for _, status := range statuses {
		if status.state == n.text("state") && (name == "" || status.name == n.private.text("status")) {
			name = status.name
		}
	}
	return name
}

func workItem(n *node, paid, detailed bool) record {
	person := func(user record) record { return record{"id": globalID("User", user), "username": user["username"]} }
	label := func(title string) record { return record{"title": title} }
	var milestone record
	if m := asRecord(n.data["milestone"]); m != nil {
		milestone = record{"id": globalID("Milestone", m), "title": m["title"]}
	}
	widgets := []record{
		{"assignees": record{"nodes": each(n.data.records("assignees"), person)}},
		{"labels": record{"nodes": each(n.data.texts("labels"), label)}},
		{"milestone": milestone},
		{"startDate": n.data["start_date"], "dueDate": n.data["due_date"]},
	}
	if detailed {
		widgets = append(widgets, n.data.pick("description"))
	}
	if paid && !n.site.pose.before(statusesSince) {
		widgets = append(widgets, record{"status": record{"name": n.status()}})
	}
	state := "OPEN"
	if n.text("state") == "closed" {
		state = "CLOSED"
	}
	return n.data.pick("title confidential").with(record{
		"id": globalID("WorkItem", n.data), "iid": n.text("iid"), "state": state, "widgets": widgets,
		"createdAt": n.data["created_at"], "updatedAt": n.data["updated_at"], "closedAt": n.data["closed_at"],
		"webUrl": n.data["web_url"], "reference": n.show().text("references.full"),
		"workItemType": record{"name": "Issue"}, "author": asRecord(n.data["author"]).pick("username"),
	})
}

// namespaceAt returns the project or group at the variable fullPath, and its field at the root.
func namespaceAt(root *node, variables record) (_ *node, field string) {
	if project := root.find("projects", variables.text("fullPath")); project != nil {
		return project, "project"
	}
	return root.find("groups", variables.text("fullPath")), "group"
}

// atWorkItem answers with what show makes of the item that the variables name.
func atWorkItem(root *node, variables record, show func(*node) record) (record, error) {
	namespace, _ := namespaceAt(root, variables)
	if namespace == nil {
		return record{"namespace": nil}, nil
	}
	var item record
	if issue := last(byKey(namespace.own("issues"), variables.text("workItemIid"))); issue != nil {
		item = show(issue)
	}
	return record{"namespace": record{"workItem": item}}, nil
}

func getWorkItem(paid bool) resolver {
	return func(root *node, variables record) (record, error) {
		return atWorkItem(root, variables, func(n *node) record { return workItem(n, paid, true) })
	}
}

func allowedStatuses(root *node, variables record) (record, error) {
	var allowed []record
	for i, status := range statuses {
		allowed = append(allowed, record{"id": statusID(i), "name": status.name})
	}
	return atWorkItem(root, variables, func(*node) record {
		widgets := []record{{"allowedStatuses": allowed}}
		return record{"workItemType": record{"name": "Issue", "widgetDefinitions": widgets}}
	})
}

// listFilters maps the variables of a list to the parameters of the REST one.
var listFilters = map[string]string{
	"state": "state", "search": "search", "labels": "labels", "milestone": "milestone", "confidential": "confidential",
	"authorUsername": "author_username", "assigneeUsernames": "assignee_username",
	"createdAfter": "created_after", "createdBefore": "created_before",
	"updatedAfter": "updated_after", "updatedBefore": "updated_before",
}

// listWorkItems answers under a field, or for "" under project or group.
func listWorkItems(field string, paid bool) resolver {
	return func(root *node, variables record) (record, error) {
		namespace, own := namespaceAt(root, variables)
		if namespace == nil {
			return record{cmp.Or(field, own): nil}, nil
		}
		filters := record{}
		for name, value := range variables {
			if filter := listFilters[name]; filter != "" {
				filters[filter] = value
			} else if !slices.Contains([]string{"fullPath", "first", "after", "types", "includeDescendants"}, name) {
				return nil, lacks("the option " + name + " for work items")
			}
		}
		issues := namespace.own("issues")
		if variables.flag("includeDescendants") {
			issues = namespace.all("issues")
		}
		if variables.has("types") && !slices.Contains(variables.texts("types"), "ISSUE") {
			issues = nil
		}
		items := each(query(issues, filters), func(issue record) record {
			return workItem(last(where(issues, "id", issue.text("id"))), paid, false)
		})
		return record{cmp.Or(field, own): record{"workItems": connection(items, variables)}}, nil
	}
}

func findLabels(root *node, variables record) (record, error) {
	namespace, field := namespaceAt(root, variables)
	if namespace == nil {
		return record{field: nil}, nil
	}
	similar := func(label *node) bool { return containsFold(label.text("name"), variables.text("title")) }
	labels := each(keep(namespace.inherited("labels"), similar), func(label *node) record {
		return record{"id": globalID("Label", label.data), "title": label.data["name"]}
	})
	return record{field: record{"labels": record{"nodes": labels}}}, nil
}

func updateWorkItem(paid bool) resolver {
	return func(root *node, variables record) (record, error) {
		issue := last(where(root.all("issues"), "id", plainID(variables.text("workItemId"))))
		if issue == nil {
			return nil, errNotAvailable
		}
		changes, err := issue.changesIn(variables)
		if err != nil {
			return nil, err
		}
		if err := issue.write(changes, false); err != nil {
			refused := record{"errors": []string{err.Error()}, "workItem": nil}
			return record{"workItemUpdate": refused}, nil //nolint:nilerr // A mutation's errors are data.
		}
		if changes.has("status") {
			issue.private["status"] = changes["status"]
		}
		return record{"workItemUpdate": record{"errors": []string{}, "workItem": workItem(issue, paid, false)}}, nil
	}
}

// changesIn turns the variables of an update into the parameters of the REST one.
func (n *node) changesIn(variables record) (record, error) {
	inputs := record{}
	for name, value := range variables {
		if strings.HasSuffix(name, "Widget") {
			inputs = inputs.with(asRecord(value))
		} else {
			inputs[name] = value
		}
	}
	ids := func(name string) []string { return each(inputs.texts(name), plainID) }
	labels := func(name string) []string {
		found := where(n.parent.inherited("labels"), "id", ids(name)...)
		return each(found, func(l *node) string { return l.text("name") })
	}
	changes := record{}
	for name, value := range inputs {
		switch name {
		case "workItemId", "status":
		case "title", "confidential", "description":
			changes[name] = value
		case "startDate", "dueDate":
			changes[strings.TrimSuffix(name, "Date")+"_date"] = value
		case "stateEvent":
			changes["state_event"] = strings.ToLower(inputs.text(name))
		case "assigneeIds":
			changes["assignee_ids"] = ids(name)
		case "milestoneId":
			changes["milestone_id"] = ids(name)
		case "addLabelIds", "removeLabelIds":
			changes[strings.TrimSuffix(name, "LabelIds")+"_labels"] = labels(name)
		default:
			return nil, lacks("the field " + name + " of work items")
		}
	}
	// A status also closes or reopens the item.
	for i, status := range statuses {
		if statusID(i) == inputs.text("status") {
			changes["status"], changes["state_event"] = status.name, "reopen"
			if status.state == "closed" {
				changes["state_event"] = "close"
			}
		}
	}
	return changes, nil
}
