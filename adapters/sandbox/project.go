package sandbox

import (
	"cmp"
	"net/http"
	"path"
	"strings"
	"time"
)

func currentUser(root *node, _ record) (any, error) {
	user := root.site.user
	private := record{"email": user.email(), "is_admin": false, "bot": false, "can_create_project": true}
	return user.data.with(private), nil
}

func (n *node) email() string { return n.text("username") + "@example.com" }

// namespace describes a group or a user as the owner of projects.
func (n *node) namespace() record {
	name := cmp.Or(n.text("full_path"), n.text("username"))
	return n.data.pick("id name web_url").with(record{
		"path": name, "full_path": name, "kind": strings.TrimSuffix(n.kind.name, "s"), "parent_id": nil,
	})
}

func listNamespaces(root *node, _ record) (any, error) {
	return each(append(root.own("groups"), root.site.user), func(n *node) record {
		return n.namespace().with(root.site.pose.plan())
	}), nil
}

func getNamespace(root *node, p record) (any, error) {
	if owner := cmp.Or(root.find("groups", p.text("*")), root.find("users", p.text("*"))); owner != nil {
		return owner.namespace(), nil
	}
	return nil, notFound("Namespace")
}

func saveGroup(n *node, p record, _ bool) error {
	if p.text("parent_id") != "" {
		return lacks("subgroups")
	}
	slug := n.text("path")
	n.set(record{"full_path": slug, "full_name": n.data["name"], "web_url": URL + "/groups/" + slug})
	return nil
}

func createProject(root *node, p record) (any, error) {
	owner := root.site.user
	if id := p.text("namespace_id"); id != "" && id != owner.text("id") {
		if owner = root.find("groups", id); owner == nil {
			return nil, notFound("Namespace")
		}
	}
	name := cmp.Or(p.text("name"), p.text("path"))
	slug := cmp.Or(p.text("path"), strings.ToLower(strings.Join(strings.Fields(name), "-")))
	project, err := owner.create("projects", p.with(record{"name": name, "path": slug}))
	if err != nil || !p.flag("initialize_with_readme") {
		return project, err
	}
	_, err = createCommit(project, record{
		"branch": cmp.Or(p.text("default_branch"), "main"), "commit_message": "Initial commit",
		"actions": []record{{"action": "create", "file_path": "README.md", "content": "# " + name + "\n"}},
	})
	return project, err
}

func saveProject(n *node, _ record, _ bool) error {
	namespace := n.parent.namespace()
	full := namespace.text("path") + "/" + n.text("path")
	n.set(record{
		"namespace": namespace, "path_with_namespace": full,
		"name_with_namespace": namespace.text("name") + " / " + n.text("name"),
		"web_url":             URL + "/" + full, "http_url_to_repo": URL + "/" + full + ".git",
		"ssh_url_to_repo": "git@" + path.Base(URL) + ":" + full + ".git",
	})
	return nil
}

func showProject(n *node) record {
	open := where(n.own("issues"), "state", "opened")
	return record{"empty_repo": len(n.own("branches")) == 0, "open_issues_count": len(open)}
}

func deleteLater(n *node, _ record) (any, error) {
	n.deleted = true
	return &reply{status: http.StatusAccepted, body: record{"message": "202 Accepted"}}, nil
}

func saveMember(n *node, p record, created bool) error {
	if !created {
		return nil
	}
	user := n.site.root.find("users", cmp.Or(p.text("user_id"), p.text("username")))
	if user == nil {
		return notFound("User")
	}
	n.set(user.data)
	return n.checkUnique()
}

func inheritedMember(n *node, p record) (any, error) {
	if member := last(byKey(n.inherited("members"), p.text("*"))); member != nil {
		return member, nil
	}
	return nil, notFound("")
}

func saveLabel(n *node, p record, _ bool) error {
	n.set(record{"name": cmp.Or(p.text("new_name"), n.text("name")), "is_project_label": n.project() != nil})
	return n.checkUnique()
}

func showLabel(n *node) record {
	count := func(kind, state string) int {
		return len(where(where(n.site.counted.all(kind), "labels", n.text("name")), "state", state))
	}
	if n.site.counted == nil {
		return nil
	}
	return record{
		"open_issues_count": count("issues", "opened"), "closed_issues_count": count("issues", "closed"),
		"open_merge_requests_count": count("merge_requests", "opened"),
	}
}

func saveMilestone(n *node, p record, _ bool) error {
	n.data[strings.TrimSuffix(n.parent.kind.name, "s")+"_id"] = n.parent.data["id"]
	n.data["web_url"] = n.parent.text("web_url") + "/-/milestones/" + n.text("iid")
	switch p.text("state_event") {
	case "close":
		n.data["state"] = "closed"
	case "activate":
		n.data["state"] = "active"
	}
	return nil
}

func showMilestone(n *node) record {
	due := n.text("due_date")
	return record{"expired": due != "" && due < n.now()[:len(time.DateOnly)]}
}

func projectMilestones(n *node, p record) (any, error) {
	if p.flag("include_ancestors") || p.flag("include_parent_milestones") {
		return n.inherited("milestones"), nil
	}
	return n.own("milestones"), nil
}

func inMilestone(kind string) handler {
	return func(n *node, _ record) (any, error) {
		return where(n.parent.all(kind), "milestone.id", n.text("id")), nil
	}
}

// saveWiki derives the slug from a title, so a bare title moves a nested page to the top.
func saveWiki(n *node, p record, _ bool) error {
	if title := p.text("title"); title != "" {
		n.set(record{"slug": strings.ReplaceAll(title, " ", "-"), "title": path.Base(title)})
	}
	return n.checkUnique()
}

func listWikis(n *node, p record) (any, error) {
	pages := shown(n.own("wikis"))
	if !p.flag("with_content") {
		pages = each(pages, func(page record) record { return page.pick("format slug title") })
	}
	return &reply{status: http.StatusOK, body: pages}, nil
}

func saveSnippet(n *node, p record, _ bool) error {
	files := p.records("files")
	if len(files) > 1 {
		return lacks("snippets of several files")
	}
	for _, file := range files {
		n.set(record{"file_name": file["file_path"], "content": cmp.Or(file.text("content"), n.text("content"))})
	}
	return nil
}

func saveDeployment(n *node, p record, created bool) error {
	if !created {
		return nil
	}
	commit, err := n.parent.resolve(cmp.Or(p.text("sha"), p.text("ref")))
	if err != nil {
		return err
	}
	environment := last(where(n.parent.own("environments"), "name", p.text("environment")))
	if environment == nil {
		environment = n.parent.add("environments", record{"name": p["environment"], "slug": p["environment"]})
	}
	n.set(record{"sha": commit.data["id"], "environment": environment.data})
	return nil
}

// event records what the user did to an entity.
func (n *node) event(action, targetType string, more record) {
	n.project().data["last_activity_at"] = n.now()
	author := n.site.user.data
	fields := record{"action_name": action, "author_id": author["id"], "author_username": author["username"]}
	if targetType != "" {
		fields = fields.with(record{
			"target_type": targetType, "target_title": n.data["title"],
			"target_id": n.data["id"], "target_iid": n.data["iid"],
		})
	}
	n.project().add("events", fields.with(more))
}

func userEvents(n *node, _ record) (any, error) {
	user := cmp.Or(n.up("users"), n.site.user)
	return where(n.site.root.all("events"), "author_id", user.text("id")), nil
}

func finishTodos(root *node, _ record) (any, error) {
	for _, todo := range root.own("todos") {
		todo.data["state"] = "done"
	}
	return nil, nil
}

func search(n *node, p record) (any, error) {
	if err := p.require("scope", "search"); err != nil {
		return nil, err
	}
	switch scope := p.text("scope"); scope {
	case "projects", "groups", "issues", "merge_requests", "milestones":
		return n.all(scope), nil
	case "users":
		return n.site.root.all(scope), nil
	case "snippet_titles":
		return n.all("snippets"), nil
	case "blobs", "wiki_blobs", "commits", "notes":
		if n.project() == nil {
			return nil, badParameter("Scope supported only with advanced search or exact code search")
		}
		if !strings.HasSuffix(scope, "blobs") {
			return n.all(scope), nil
		}
		return searchFiles(n, p), nil
	}
	return nil, badParameter("scope does not have a valid value")
}
