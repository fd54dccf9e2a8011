package sandbox

import (
	"cmp"
	"net/http"
	"strings"
)

// publishReview follows lib/api/draft_notes.rb. Only a reviewer has a state, and
// anyone else's is dropped without a word.
func publishReview(n *node, p record) (any, error) {
	if _, err := publishDrafts(n, p); err != nil {
		return nil, err
	}
	if p.text("note") != "" {
		if _, err := comment(n, record{"body": p["note"], "internal": p.flag("internal")}); err != nil {
			return nil, err
		}
	}
	if state := p.text("reviewer_state"); state != "" {
		n.private["review by "+n.site.user.text("id")] = state
	}
	if approval := n.myApproval(); approval != nil && p.text("reviewer_state") == "requested_changes" {
		approval.deleted = true
	}
	return nil, nil
}

// systemNote records what a user did, as GitLab does in the discussion.
func (n *node) systemNote(body string) {
	thread := n.add("discussions", record{"individual_note": true})
	thread.data["id"] = digest("thread " + thread.text("id"))
	thread.add("notes", record{"body": body, "system": true})
}

func reviewers(n *node, _ record) (any, error) {
	return each(n.data.records("reviewers"), func(user record) record {
		state := cmp.Or(n.private.text("review by "+user.text("id")), "unreviewed")
		if len(where(n.own("approvals"), "user.id", user.text("id"))) > 0 {
			state = "approved"
		}
		return record{"user": user, "state": state, "created_at": n.data["created_at"]}
	}), nil
}

func (n *node) myApproval() *node {
	return last(where(n.own("approvals"), "user.id", n.site.user.text("id")))
}

// approvals has the shape of GitLab Free, which knows no required approvals.
func (n *node) approvals() record {
	given, mine := shown(n.own("approvals")), n.myApproval() != nil
	return record{
		"approved": len(given) > 0, "approved_by": given,
		"user_has_approved": mine, "user_can_approve": !mine && n.text("state") != "merged",
	}
}

func approve(n *node, p record) (any, error) {
	if err := n.checkSHA(p); err != nil {
		return nil, err
	}
	if !n.approvals().flag("user_can_approve") {
		return nil, refuse(http.StatusUnauthorized, "401 Unauthorized")
	}
	n.add("approvals", nil)
	n.systemNote("approved this merge request")
	n.event("approved", "MergeRequest", nil)
	return n.approvals(), nil
}

func unapprove(n *node, _ record) (any, error) {
	approval := n.myApproval()
	if approval == nil {
		return nil, notFound("")
	}
	approval.deleted = true
	return n.approvals(), nil
}

// checkPosition accepts no position, or one that names a line of a version's diff.
func (n *node) checkPosition(position record) error {
	if len(position) == 0 {
		return nil
	}
	for name := range strings.FieldsSeq("base_sha start_sha head_sha position_type") {
		if position.text(name) == "" {
			return badParameter("position[" + name + "] is missing")
		}
	}
	atHead := where(n.own("versions"), "head_commit_sha", position.text("head_sha"))
	for _, version := range where(atHead, "base_commit_sha", position.text("base_sha")) {
		for _, c := range changes(version.span()) {
			inFile := c.oldPath == position.text("old_path") && c.newPath == position.text("new_path")
			oldLine, newLine := position.number("old_line"), position.number("new_line")
			if inFile && (position.text("position_type") != "text" || c.hasLine(oldLine, newLine)) {
				return nil
			}
		}
	}
	return refuse(http.StatusBadRequest,
		`400 Bad request - Note {:line_code=>["can't be blank", "must be a valid line code"]}`)
}
