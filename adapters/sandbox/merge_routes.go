package sandbox

import (
	"net/http"
	"regexp"
	"sync"
)

// reviewRoutes is the part of routes that reviewing, merging and backporting need.
func reviewRoutes() map[string]handler {
	return map[string]handler{
		"GET projects repository/merge_base": findMergeBase,
		"POST commits cherry_pick":           cherryPick,
		"PUT merge_requests rebase":          rebase,
		"GET merge_requests":                 getMergeRequest,
		"GET merge_requests blocks":          listBlocks,
		"GET merge_requests related_issues":  relatedIssues,
		"GET issues links":                   func(*node, record) (any, error) { return []record{}, nil },

		"POST merge_requests draft_notes/bulk_publish":            publishReview,
		"POST merge_requests cancel_auto_merge":                   cancelAutoMerge,
		"POST merge_requests cancel_merge_when_pipeline_succeeds": cancelMergeWhenPipelineSucceeds,
	}
}

// getMergeRequest adds what lib/api/merge_requests.rb gives only on request.
func getMergeRequest(n *node, p record) (any, error) {
	asked := record{}
	if p.flag("include_rebase_in_progress") {
		asked["rebase_in_progress"] = false
	}
	if _, head := n.span(); p.flag("include_diverged_commits_count") {
		asked["diverged_commits_count"] = len(between(head, n.parent.tip(n.text("target_branch"))))
	}
	return n.show().with(asked), nil
}

// listBlocks is a paid route, which the Community Edition lacks.
func listBlocks(n *node, _ record) (any, error) {
	if !n.site.pose.HiddenPlan {
		return nil, errUnknownRoute
	}
	return []record{}, nil
}

var issueMention = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\B#(\d+)`) })

func relatedIssues(n *node, _ record) (any, error) {
	mentions := issueMention().FindAllStringSubmatch(n.text("title")+" "+n.text("description"), -1)
	return where(n.parent.own("issues"), "iid", each(mentions, func(match []string) string { return match[1] })...), nil
}

const noAutoMerge = "Can't cancel the automatic merge"

func cancelAutoMerge(n *node, _ record) (any, error) {
	if !n.data.flag("merge_when_pipeline_succeeds") {
		return nil, refuse(http.StatusConflict, noAutoMerge)
	}
	n.data["merge_when_pipeline_succeeds"] = false
	return n, nil
}

// cancelMergeWhenPipelineSucceeds answers 201 even when it fails.
func cancelMergeWhenPipelineSucceeds(n *node, p record) (any, error) {
	if !n.data.flag("merge_when_pipeline_succeeds") {
		return record{"status": "error", "message": noAutoMerge, "http_status": http.StatusNotAcceptable}, nil
	}
	_, err := cancelAutoMerge(n, p)
	return record{"status": "success"}, err
}
