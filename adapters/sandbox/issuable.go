package sandbox

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
)

// issuableType is GitLab's name for the class of an issue or merge request.
func (n *node) issuableType() string {
	if n.kind.name == "issues" {
		return "Issue"
	}
	return "MergeRequest"
}

func (n *node) reference() string {
	if n.kind.name == "issues" {
		return "#" + n.text("iid")
	}
	return "!" + n.text("iid")
}

// saveIssuable applies what issues and merge requests share. Like GitLab, it
// skips unknown people and milestones without a word.
func saveIssuable(n *node, p record, created bool) error {
	if strings.TrimSpace(n.text("title")) == "" {
		return refuse(http.StatusBadRequest, record{"title": []string{"can't be blank"}})
	}
	n.relabel(p)
	if p.has("milestone_id") {
		if milestone := last(byKey(n.parent.inherited("milestones"), p.text("milestone_id"))); milestone != nil {
			n.data["milestone"] = milestone.data
		} else if p.number("milestone_id") == 0 {
			n.data["milestone"] = nil
		}
	}
	if p.has("assignee_id") || p.has("assignee_ids") {
		n.appoint("assignees", append(p.list("assignee_ids"), p.list("assignee_id")...), "assigned")
	}
	if p.has("reviewer_ids") && n.data.has("reviewers") {
		n.appoint("reviewers", p.list("reviewer_ids"), "review_requested")
	}
	switch change := p.text("state_event") + " " + n.text("state"); {
	case created:
		n.event("opened", n.issuableType(), nil)
	case change == "close opened":
		n.close()
	case change == "reopen closed":
		n.set(record{"state": "opened", "closed_at": nil, "closed_by": nil})
		n.event("reopened", n.issuableType(), nil)
	}
	return nil
}

func (n *node) close() {
	n.set(record{"state": "closed", "closed_at": n.now(), "closed_by": n.site.user.data, "updated_at": n.now()})
	n.event("closed", n.issuableType(), nil)
}

func (n *node) relabel(p record) {
	labels := n.data.texts("labels")
	if p.has("labels") {
		labels = p.list("labels")
	}
	stays := func(name string) bool { return !slices.Contains(p.list("remove_labels"), name) }
	labels = keep(append(labels, p.list("add_labels")...), stays)
	slices.Sort(labels)
	n.data["labels"] = slices.Compact(labels)
	for _, name := range n.data.texts("labels") {
		if len(where(n.parent.inherited("labels"), "name", name)) == 0 {
			n.parent.add("labels", record{"name": name})
		}
	}
}

// appoint replaces the people in a role. Only the first user's to-dos are kept,
// as nobody else signs in.
func (n *node) appoint(role string, ids []string, action string) {
	users := n.site.root.own("users")
	me := users[0].text("id")
	if slices.Contains(ids, me) && !slices.Contains(n.data.texts(role+".id"), me) {
		n.site.root.add("todos", record{
			"action_name": action, "target_type": n.issuableType(), "target": n.data, "target_url": n.data["web_url"],
			"body":    n.data["title"],
			"project": n.parent.data.pick("id name name_with_namespace path path_with_namespace"),
		})
	}
	n.data[role] = shown(where(users, "id", ids...))
}

func showIssuable(n *node) record {
	var assignee record
	if people := n.data.records("assignees"); len(people) > 0 {
		assignee = people[0]
	}
	short := n.reference()
	return record{
		"assignee": assignee, "user_notes_count": len(n.all("notes")),
		"references": record{"short": short, "relative": short, "full": n.parent.text("path_with_namespace") + short},
	}
}

func participants(n *node, _ record) (any, error) {
	ids := slices.Concat(n.data.texts("author.id"), n.data.texts("assignees.id"), n.data.texts("reviewers.id"))
	for _, note := range n.all("notes") {
		ids = append(ids, note.text("author.id"))
	}
	return where(n.site.root.own("users"), "id", ids...), nil
}

func comment(n *node, p record) (any, error) {
	thread, err := n.create("discussions", p.pick("body internal").with(record{"individual_note": true}))
	if err != nil {
		return nil, err
	}
	return last(thread.own("notes")), nil
}

func saveDiscussion(n *node, p record, created bool) error {
	if !created {
		if err := p.require("resolved"); err != nil {
			return err
		}
		return n.resolveThread(p.flag("resolved"))
	}
	if err := n.parent.checkPosition(asRecord(p["position"])); err != nil {
		return err
	}
	n.set(record{"id": digest("thread " + n.text("id")), "individual_note": p.flag("individual_note")})
	n.private["position"] = p["position"]
	_, err := n.create("notes", p)
	return err
}

func (n *node) resolveThread(resolved bool) error {
	notes := where(n.own("notes"), "resolvable", "true")
	if len(notes) == 0 {
		return refuse(http.StatusForbidden, "403 Forbidden")
	}
	for _, note := range notes {
		note.set(record{"resolved": resolved, "resolved_by": nil, "resolved_at": nil})
		if resolved {
			note.set(record{"resolved_by": n.site.user.data, "resolved_at": n.now()})
		}
	}
	return nil
}

func showDiscussion(n *node) record { return record{"notes": shown(n.own("notes"))} }

func saveNote(n *node, p record, created bool) error {
	thread, subject := n.parent, n.parent.parent
	if !created {
		if p.has("resolved") {
			return thread.resolveThread(p.flag("resolved"))
		}
		return nil
	}
	n.set(record{
		"noteable_id": subject.data["id"], "noteable_iid": subject.data["iid"], "noteable_type": subject.issuableType(),
	})
	if len(thread.own("notes")) > 1 {
		thread.data["individual_note"] = false
	}
	if !thread.data.flag("individual_note") {
		n.data["type"] = "DiscussionNote"
		if subject.kind.name == "merge_requests" {
			n.set(record{"resolvable": true, "resolved": thread.own("notes")[0].data.flag("resolved")})
		}
	}
	if position := asRecord(thread.private["position"]); len(position) > 0 {
		n.set(record{"type": "DiffNote", "position": record{"old_line": nil, "new_line": nil}.with(position)})
	}
	subject.touch()
	noteType := cmp.Or(n.text("type"), "Note")
	n.event("commented on", noteType, record{"target_title": subject.data["title"], "note": n.data})
	return nil
}

func deleteNote(n *node, _ record) (any, error) {
	n.deleted = true
	n.parent.deleted = len(n.parent.own("notes")) == 0
	return nil, nil
}

func saveDraft(n *node, p record, created bool) error {
	if reply := p.text("in_reply_to_discussion_id"); created && reply != "" {
		if n.parent.find("discussions", reply) == nil {
			return notFound("Discussion")
		}
		n.data["discussion_id"] = reply
	}
	n.set(record{"author_id": n.site.user.data["id"], "merge_request_id": n.parent.data["id"]})
	return n.parent.checkPosition(asRecord(p["position"]))
}

func publishDraft(n *node, _ record) (_ any, err error) {
	note := record{"body": n.data["note"], "position": n.data["position"]}
	if thread := n.parent.find("discussions", n.text("discussion_id")); thread == nil {
		_, err = n.parent.create("discussions", note)
	} else if _, err = thread.create("notes", note); err == nil && n.data.flag("resolve_discussion") {
		err = thread.resolveThread(true)
	}
	n.deleted = err == nil
	return nil, err
}

func publishDrafts(n *node, p record) (any, error) {
	for _, draft := range n.own("draft_notes") {
		if _, err := publishDraft(draft, p); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func issueStatistics(n *node, p record) (any, error) {
	count := func(state string) int { return len(query(n.all("issues"), p.with(record{"state": state}))) }
	counts := record{"all": count("all"), "closed": count("closed"), "opened": count("opened")}
	return record{"statistics": record{"counts": counts}}, nil
}
