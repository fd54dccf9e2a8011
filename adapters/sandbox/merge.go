package sandbox

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"sync"
)

var (
	draftTitle = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^\s*(draft:|\[draft\]|\(draft\))`)
	})
	closingPhrase = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?) #(\d+)`)
	})
)

func saveMergeRequest(n *node, p record, created bool) error {
	if created {
		n.set(record{"source_branch": p["source_branch"]})
		siblings := n.parent.openFrom(n.text("source_branch"))
		for _, other := range where(siblings, "target_branch", n.text("target_branch")) {
			if other != n {
				return refuse(http.StatusConflict,
					[]string{"Another open merge request already exists for this source branch: " + other.reference()})
			}
		}
	}
	for _, side := range []string{"source_branch", "target_branch"} {
		if p.has(side) && n.parent.tip(n.text(side)) == nil {
			return refuse(http.StatusBadRequest, record{side: []string{"does not exist"}})
		}
	}
	if n.text("source_branch") == n.text("target_branch") {
		return refuse(http.StatusBadRequest,
			record{"branch_conflict": []string{"You can't use same project/branch for source and target"}})
	}
	if err := saveIssuable(n, p, created); err != nil {
		return err
	}
	draft := draftTitle().MatchString(n.text("title"))
	n.set(record{"draft": draft, "work_in_progress": draft})
	if p.has("remove_source_branch") {
		n.data["force_remove_source_branch"] = p.flag("remove_source_branch")
	}
	if p.has("target_branch") {
		n.addVersion()
	}
	return nil
}

// openFrom returns a project's open merge requests from a branch.
func (n *node) openFrom(branch string) []*node {
	return where(where(n.own("merge_requests"), "state", "opened"), "source_branch", branch)
}

// addVersion points a merge request at the tips of its branches.
func (n *node) addVersion() {
	head, start := n.parent.tip(n.text("source_branch")), n.parent.tip(n.text("target_branch"))
	if head == nil || start == nil {
		return
	}
	refs := record{
		"base_sha": mergeBase(start, head).text("id"), "start_sha": start.text("id"), "head_sha": head.text("id"),
	}
	n.set(record{"diff_refs": refs, "sha": refs["head_sha"], "updated_at": n.now()})
	n.add("versions", record{
		"base_commit_sha": refs["base_sha"], "start_commit_sha": refs["start_sha"],
		"head_commit_sha": refs["head_sha"], "merge_request_id": n.data["id"],
	})
}

// span returns the commits that a merge request or one of its versions compares.
func (n *node) span() (base, head *node) {
	version := cmp.Or(n.up("versions"), last(n.own("versions")))
	commit := func(field string) *node { return n.project().find("commits", version.text(field)) }
	return commit("base_commit_sha"), commit("head_commit_sha")
}

func showVersion(n *node, _ record) (any, error) {
	return n.data.with(record{"commits": shown(between(n.span())), "diffs": diffs(n.span())}), nil
}

func mergeRequestChanges(n *node, _ record) (any, error) {
	return n.show().with(record{"changes": diffs(n.span()), "overflow": false}), nil
}

func (n *node) pipelines() []*node {
	commits := each(between(n.span()), func(commit *node) string { return commit.text("id") })
	return where(where(n.parent.topPipelines(), "sha", commits...), "ref", n.text("source_branch"))
}

// mergedTree returns the files after merging, and false on a conflict.
func (n *node) mergedTree() (map[string]string, bool) {
	_, head := n.span()
	target := n.parent.tip(n.text("target_branch"))
	if target == nil {
		return nil, false
	}
	return mergeTrees(mergeBase(target, head).files, target.files, head.files)
}

func showMergeRequest(n *node) record {
	base, head := n.span()
	open, pipeline := n.text("state") == "opened", last(n.pipelines()).show()
	_, clean := n.mergedTree()
	threadsBlock := n.parent.data.flag("only_allow_merge_if_all_discussions_are_resolved") &&
		len(where(n.all("notes"), "resolved", "false")) > 0
	needsPipeline := n.parent.data.flag("only_allow_merge_if_pipeline_succeeds")
	status := "mergeable"
	switch {
	case !open:
		status = "not_open"
	case base == head:
		status = "commits_status"
	case n.data.flag("draft"):
		status = "draft_status"
	case !clean:
		status = "conflict"
	case threadsBlock:
		status = "discussions_not_resolved"
	case needsPipeline && unfinished(pipeline):
		status = "ci_still_running"
	case needsPipeline && pipeline.text("status") != "success":
		status = "ci_must_pass"
	}
	coarse := "can_be_merged"
	if open && !clean {
		coarse = "cannot_be_merged"
	}
	return showIssuable(n).with(record{
		"detailed_merge_status": status, "merge_status": coarse, "has_conflicts": open && !clean,
		"head_pipeline": pipeline, "blocking_discussions_resolved": !threadsBlock,
		"squash_on_merge": n.data.flag("squash"), "user_notes_count": len(where(n.all("notes"), "system", "false")),
		"changes_count": strconv.Itoa(len(changes(base, head))), "user": record{"can_merge": true},
	})
}

func (n *node) checkSHA(p record) error {
	if sha := p.text("sha"); sha != "" && sha != n.text("sha") {
		return refuse(http.StatusConflict, "SHA does not match HEAD of source branch: "+n.text("sha"))
	}
	return nil
}

func merge(n *node, p record) (any, error) {
	state, project := n.show(), n.parent
	status := state.text("detailed_merge_status")
	auto := p.flag("auto_merge") || p.flag("merge_when_pipeline_succeeds")
	later := auto && unfinished(asRecord(state["head_pipeline"]))
	if status != "mergeable" && (!later || status != "ci_still_running") {
		return nil, refuse(http.StatusMethodNotAllowed, "405 Method Not Allowed")
	}
	if err := n.checkSHA(p); err != nil {
		return nil, err
	}
	n.set(record{"merge_when_pipeline_succeeds": later, "merge_user": n.site.user.data, "updated_at": n.now()})
	if later {
		n.private["merge"] = p
		return n, nil
	}
	source, target := n.text("source_branch"), n.text("target_branch")
	files, _ := n.mergedTree()
	base, head := n.span()
	if p.flag("squash") || n.data.flag("squash") {
		head = project.addCommit(cmp.Or(p.text("squash_commit_message"), n.text("title")), head.files, base)
		n.set(record{"squash": true, "squash_commit_sha": head.data["id"]})
	}
	message := fmt.Sprintf("Merge branch '%s' into '%s'\n\n%s\n\nSee merge request %s",
		source, target, n.text("title"), state.text("references.full"))
	commit := project.addCommit(cmp.Or(p.text("merge_commit_message"), message), files, project.tip(target), head)
	n.set(record{
		"state": "merged", "merged_at": n.now(), "merged_by": n.site.user.data, "merge_commit_sha": commit.data["id"],
	})
	project.push(target, commit)
	n.event("accepted", "MergeRequest", nil)
	for _, issue := range where(n.closes(), "state", "opened") {
		if target == project.text("default_branch") {
			issue.close()
		}
	}
	remove := p.flag("should_remove_source_branch") || n.data.flag("force_remove_source_branch")
	if branch := project.find("branches", source); branch != nil && remove {
		branch.deleted = !branch.show().flag("protected")
	}
	return n, nil
}

// closes returns the issues that a merge request's description says it closes.
func (n *node) closes() []*node {
	phrases := closingPhrase().FindAllStringSubmatch(n.text("description"), -1)
	iids := each(phrases, func(match []string) string { return match[1] })
	return where(n.parent.own("issues"), "iid", iids...)
}

func closedBy(issue *node, _ record) (any, error) {
	closesIt := func(n *node) bool { return slices.Contains(n.closes(), issue) }
	return keep(issue.parent.own("merge_requests"), closesIt), nil
}

func commitMergeRequests(commit *node, _ record) (any, error) {
	return keep(commit.parent.own("merge_requests"), func(n *node) bool {
		return n.text("merge_commit_sha") == commit.text("id") || slices.Contains(between(n.span()), commit)
	}), nil
}
