// Package catchup gathers in one result what a person reads to catch up on an
// issue or a merge request.
package catchup

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/heads"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/merge"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/review"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

const (
	// IssueAction reads the issue itself.
	IssueAction   = "issue.get"
	issueThreads  = "issue.discussion_list"
	issueLinks    = "issue.link_list"
	issueRequests = "issue.mrs_related"

	changedFiles  = "mr_review.changes_get"
	closedIssues  = "merge_request.issues_closed"
	relatedIssues = "merge_request.related_issues"

	// mostListed bounds each list beside the discussion.
	mostListed = 30
	missing    = "Something is missing"
)

// What Issue and MergeRequest may read besides the item itself.
var (
	IssueReads        = []string{issueThreads, issueLinks, issueRequests}
	MergeRequestReads = append([]string{review.DiffsRoute, closedIssues, relatedIssues}, merge.StateReads...)
)

// What is shown of each item, as paths of action.JSON. The description comes
// before all lists, so that it is cut no sooner than when it is read alone.
const (
	sharedFields = `"reference":references.full,title,state,"author":author.username,` +
		`"assignees":assignees.#.username,labels,"milestone":milestone.title,created_at,updated_at,web_url`
	issueFields = `{` + sharedFields + `,confidential,issue_type,severity,weight,start_date,due_date,closed_at,` +
		`description}`
	requestFields = `{` + sharedFields + `,"reviewers":reviewers.#.username,draft,source_branch,target_branch,sha,` +
		`changes_count,merged_at,merge_commit_sha,description}`
)

type link struct {
	Relation  string `json:"relation"`
	Reference string `json:"reference"`
	Title     string `json:"title"`
	State     string `json:"state,omitempty"`
}

// summary is a result in the making.
type summary struct {
	value   action.JSON
	links   []link
	notices []string
}

// Issue shows an issue with its discussion, linked items and attachments.
func Issue(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	key := issuable.Key(args)
	issue := &workflow.Read{Target: IssueAction, Args: key}
	links := &workflow.Read{Target: issueLinks, Args: key}
	requests := &workflow.Read{Target: issueRequests, Args: key.With(action.Args{"per_page": mostListed})}
	threads := &workflow.Read{Target: issueThreads}
	steps := []func(){
		func() { workflow.Together(ctx, env, issue, links, requests) },
		func() { threads.Output, threads.Err = review.AllThreads(ctx, env, issueThreads, key) },
	}
	workflow.Each(steps, len(steps), func(step func()) { step() })
	if issue.Err != nil {
		return action.Output{}, issue.Err
	}
	s := summary{value: stated(issue.Value.Get(issueFields)), notices: merge.Unread(missing, threads, links, requests)}
	s.link(links, "relates_to")
	s.link(requests, "merge_request")
	return s.finish(env, issue.Value, threads.Output, issueThreads, []string{"issue.note_create", "issue.update"}), nil
}

// MergeRequest is Issue for a merge request, with its files and readiness.
func MergeRequest(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	page := issuable.Key(args).With(action.Args{"per_page": mostListed})
	files := &workflow.Read{Target: review.DiffsRoute, Args: page}
	closes := &workflow.Read{Target: closedIssues, Args: page}
	related := &workflow.Read{Target: relatedIssues, Args: page}
	state, err := merge.ReadState(ctx, env, args, files, closes, related)
	if err != nil {
		return action.Output{}, err
	}
	if merge.IsNotHere(related.Err) {
		related.Err = nil
	}
	mr := state.MergeRequest
	s := summary{value: stated(mr.Get(requestFields))}
	s.notices = slices.Concat(state.Notices, merge.Unread(missing, files, closes, related), heads.Show(env, mr))
	next := []string{changedFiles}
	if mr.Str("state") == "opened" {
		verdict := state.Verdict()
		s.value, next = s.value.With("readiness", verdict), append(next, verdict.Next()...)
	}
	if files.Value.Has("0") {
		s.value = s.value.With("files", review.FileList(files.Value))
	}
	if files.Page.Next() != nil {
		s.notices = append(s.notices,
			fmt.Sprintf("These are the first %d files. %s has all.", mostListed, changedFiles))
	}
	s.link(closes, "closes")
	s.link(related, "mentions")
	return s.finish(env, mr, state.Threads, "mr_review.discussion_list", next), nil
}

// stated drops the members that say nothing.
func stated(object action.JSON) action.JSON {
	for name, value := range object.Members() {
		if slices.Contains([]action.JSON{"null", "false", `""`, "[]", `"UNKNOWN"`}, value) {
			object = object.With(name, nil)
		}
	}
	return object
}

// link adds the items of a read that are not linked yet.
func (s *summary) link(read *workflow.Read, relation string) {
	items := read.Value.Items("")
	for _, item := range items[:min(len(items), mostListed)] {
		// Some lists lack references, and an external tracker's issues have only an ID.
		reference := cmp.Or(item.Str("references.full"), item.Str("web_url"), item.Str("id"))
		if !slices.ContainsFunc(s.links, func(l link) bool { return l.Reference == reference }) {
			s.links = append(s.links,
				link{cmp.Or(item.Str("link_type"), relation), reference, item.Str("title"), item.Str("state")})
		}
	}
	if len(items) > mostListed || read.Page.Next() != nil {
		s.notices = append(s.notices, "More items are linked. "+read.Target+" has all.")
	}
}

// finish adds the lists and the discussion. The description is never shortened
// here: should it not fit, the result is cut like any other and can be continued.
func (s *summary) finish(
	env action.Env, item action.JSON, read action.Output, all string, next []string,
) action.Output {
	description, threads := item.Str("description"), conversation(read.Value)
	if s.links != nil {
		s.value = s.value.With("linked", s.links)
	}
	if files := attachments(description, threads); files != nil {
		s.value = s.value.With("attachments", files)
		next = slices.Insert(next, 1, "project.upload_download")
	}
	shown, omitted := fit(threads, max(env.Room()-size(s.value)-size(s.notices), env.Room()/4))
	if len(shown) > 0 {
		s.value = s.value.With("discussion", shown)
	}
	if omitted > 0 {
		s.notices = append(s.notices, fmt.Sprintf(
			"Comments left out for lack of room: %d. Open threads and the newest come first. %s has all.",
			omitted, all))
	}
	if read.Page.Next() != nil {
		s.notices = append(s.notices, fmt.Sprintf(
			"The discussion is too long to read here, so its end is missing. %s has it from page=%d with per_page=100.",
			all, read.Page.NextPage))
	}
	return action.Output{Value: s.value, Notices: s.notices, Next: next}
}
