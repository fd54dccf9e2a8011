package sandbox

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// findMergeBase follows lib/api/repositories.rb.
func findMergeBase(project *node, p record) (any, error) {
	refs := p.list("refs")
	if len(refs) < 2 {
		return nil, refuse(http.StatusBadRequest, "Provide at least 2 refs")
	}
	var base *node
	for _, ref := range refs {
		commit, err := project.resolve(ref)
		if err != nil {
			return nil, refuse(http.StatusBadRequest, "Could not find ref: "+ref)
		}
		base = mergeBase(cmp.Or(base, commit), commit)
	}
	return base, nil
}

// replayOn returns the files of onto with what a commit did to its first parent.
func (n *node) replayOn(onto map[string]string) (files map[string]string, clean bool) {
	var before map[string]string
	if parent := n.firstParent(); parent != nil {
		before = parent.files
	}
	return mergeTrees(before, onto, n.files)
}

// cherryPick follows lib/api/commits.rb and app/services/commits/change_service.rb.
func cherryPick(commit *node, p record) (any, error) {
	if err := p.require("branch"); err != nil {
		return nil, err
	}
	project := commit.parent
	tip := project.tip(p.text("branch"))
	if tip == nil {
		return nil, notFound("Branch")
	}
	files, clean := commit.replayOn(tip.files)
	if !clean || maps.Equal(files, tip.files) {
		failure := record{"message": "Commit cherry-pick failed", "error_code": "conflict"}
		if clean {
			failure["error_code"] = "empty"
		}
		return nil, &reply{status: http.StatusBadRequest, body: failure}
	}
	if p.flag("dry_run") {
		return &reply{status: http.StatusOK, body: record{"dry_run": "success"}}, nil
	}
	message := strings.TrimSpace(commit.text("message")) + "\n\n(cherry picked from commit " + commit.text("id") + ")"
	picked := project.addCommit(cmp.Or(p.text("message"), message), files, tip)
	picked.set(commit.data.pick("author_name author_email"))
	project.push(p.text("branch"), picked)
	return picked, nil
}

// rebase follows lib/api/merge_requests.rb: the answer is always that it has
// begun, and the outcome is on the merge request.
func rebase(n *node, _ record) (any, error) {
	project := n.parent
	head, tip := project.tip(n.text("source_branch")), project.tip(n.text("target_branch"))
	if head == nil || tip == nil {
		return nil, refuse(http.StatusForbidden, "403 Forbidden - Source branch does not exist")
	}
	begun := &reply{status: http.StatusAccepted, body: record{"rebase_in_progress": true}}
	n.data["merge_error"] = nil
	if len(between(head, tip)) == 0 {
		return begun, nil
	}
	commits := keep(between(tip, head), func(commit *node) bool { return len(commit.parents) < 2 })
	slices.Reverse(commits)
	trees := []map[string]string{tip.files}
	for i, commit := range commits {
		files, clean := commit.replayOn(trees[i])
		if !clean {
			n.data["merge_error"] = "Rebase failed: Rebase locally, resolve all conflicts, then push the branch."
			return begun, nil
		}
		trees = append(trees, files)
	}
	for i, commit := range commits {
		if !maps.Equal(trees[i], trees[i+1]) {
			tip = project.addCommit(commit.text("message"), trees[i+1], tip)
			tip.set(commit.data.pick("author_name author_email"))
		}
	}
	project.push(n.text("source_branch"), tip)
	return begun, nil
}
