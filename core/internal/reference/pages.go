package reference

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
)

// page is one of GitLab's web routes, from its config/routes, and the actions
// that show it in a project and in a group.
//
// A pattern is a regular expression for what follows "/-/". In it #x is a
// number, :x a segment up to a dot, and *x any text. Unless it ends in *x or $,
// more segments or a format such as .diff may follow. The first match wins.
type page struct{ pattern, project, group string }

var pages = []page{
	{"issues/(incident/)?#issue", "issue.get", ""},
	{"work_items/views/#saved_view_id", "issue.work_item_saved_view_get", ""},
	{"work_items/#work_item", "issue.work_item_get", ""},
	{"(issues|work_items)/new", "issue.create", ""},
	{"(issues|incidents)", "issue.list", "issue.list_group"},
	{"work_items", "issue.work_item_list", ""},
	{"epics/#epic", "group.epic_get", ""},
	{"epics", "group.epic_list", ""},
	{"epic_boards/#board_id", "group.epic_board_get", ""},
	{"epic_boards", "group.epic_board_list", ""},
	{"boards/#board_id", "project.board_get", "group.group_board_get"},
	{"boards", "project.board_list", "group.group_board_list"},
	{"milestones/#milestone_iid", "project.milestone_get", "group.group_milestone_get"},
	{"milestones", "project.milestone_list", "group.group_milestone_list"},
	{"labels/#label_id", "project.label_get", "group.group_label_get"},
	{"labels", "project.label_list", "group.group_label_list"},
	{"(cadences|iterations)", "issue.iteration_list_project", "issue.iteration_list_group"},

	{"merge_requests/#merge_request_iid/diffs", "mr_review.changes_get", ""},
	{"merge_requests/#merge_request_iid/commits", "merge_request.commits", ""},
	{"merge_requests/#merge_request_iid/pipelines", "merge_request.pipelines", ""},
	{"merge_requests/#merge_request_iid", "merge_request.get", ""},
	{"merge_requests/new", "merge_request.create", ""},
	{"merge_requests", "merge_request.list", "merge_request.list_group"},

	{"pipelines/(*ref/)?latest$", "pipeline.latest", ""},
	{"pipelines/#pipeline_id/test_report", "pipeline.test_report", ""},
	{"pipelines/#pipeline_id/failures", "pipeline.diagnose", ""},
	{"pipelines/#pipeline_id/builds", "job.list", ""},
	{"pipelines/#pipeline_id", "pipeline.get", ""},
	{"pipelines", "pipeline.list", ""},
	{"pipeline_schedules/#schedule_id", "pipeline.schedule_get", ""},
	{"pipeline_schedules", "pipeline.schedule_list", ""},
	{"jobs/artifacts/*ref/(raw|file)/*artifact_path", "job.download_single_artifact_by_ref", ""},
	{"jobs/artifacts/*ref/(download|browse)", "job.download_artifacts", ""},
	{"jobs/#job_id/artifacts/(raw|file|external_file)/*artifact_path", "job.download_single_artifact", ""},
	{"jobs/#job_id/artifacts/browse(/*path)?$", "job.artifact_tree", ""},
	{"jobs/#job_id/artifacts", "job.artifacts", ""},
	{"(jobs|builds)/#job_id", "job.trace", ""},
	{"(jobs|builds|artifacts)", "job.list_project", ""},
	{"environments/#environment_id/deployments", "environment.deployment_list", ""},
	{"environments/#environment_id", "environment.get", ""},
	{"environments", "environment.list", ""},
	{"runners/#runner_id", "runner.get", ""},
	{"runners", "runner.list_project", "runner.list_group"},
	{"(settings/ci_cd|variables)", "ci_variable.list", "ci_variable.group_list"},
	{"feature_flags_user_lists/#user_list_iid", "feature_flags.ff_user_list_get", ""},
	{"feature_flags", "feature_flags.feature_flag_list", ""},

	{"(blob|raw|edit)/*file", "repository.file_get", ""},
	{"blame/*file", "repository.file_blame", ""},
	{"(tree|new|find_file)/*folder", "repository.tree", ""},
	{"tree", "repository.tree", ""},
	{"commits/*folder", "repository.commit_list", ""},
	{"commit/:sha", "repository.commit_get", ""},
	{"network/*branch", "repository.commit_list", ""},
	{"commits?", "repository.commit_list", ""},
	{"graphs", "repository.contributors", ""},
	{`compare/*from\.\.\.*to`, "repository.compare", ""},
	{`compare/*from(?P<straight>\.\.)*to`, "repository.compare", ""},
	{"compare", "repository.compare", ""},
	{`archive/*sha/[^/]+?\.(?P<format>zip|tar|tar\.gz|tar\.bz2)$`, "repository.archive", ""},
	{"branches", "branch.list", ""},
	{"protected_branches", "branch.list_protected", ""},
	{"protected_tags", "tag.list_protected", ""},
	{"tags(/new)?$", "tag.list", ""},
	{"tags/*tag", "tag.get", ""},
	{"releases/permalink/latest", "release.get_latest", ""},
	{`releases(/new|\.atom)?$`, "release.list", "group.release_list"},
	{"releases/*tag(/edit|/downloads/.+|/evidences/.+)?$", "release.get", ""},

	{"wikis(/pages|/new|/git_access|/templates)?$", "wiki.list", "group.wiki_list"},
	{"wikis/*slug(/edit|/history|/diff|/raw)?$", "wiki.get", "group.wiki_get"},
	{"snippets/#snippet_id/raw/(?P<ref>[^/]+)/*file_name", "snippet.project_file_content", "snippet.file_content"},
	{"snippets/#snippet_id/raw", "snippet.project_content", "snippet.content"},
	{"snippets/#snippet_id", "snippet.project_get", "snippet.get"},
	{"snippets", "snippet.project_list", "snippet.list"},
	{"uploads/:secret/*filename", "project.upload_download", "group.upload_download"},
	{"packages/#package_id", "package.get", ""},
	{"packages", "package.list", "package.group_list"},
	{"container_registr(y|ies)/#repository_id", "package.registry_get", ""},
	{"container_registr(y|ies)", "package.registry_list_project", "package.registry_list_group"},
	{"security/vulnerabilities/#finding", "vulnerability.get", ""},
	{"security/(vulnerability_report|vulnerabilities|dashboard)", "vulnerability.list", ""},

	{"(project|group)_members", "project.members", "group.members"},
	{"hooks/#hook_id/hook_logs", "project.hook_events", "group.hook_events"},
	{"hooks/#hook_id", "project.hook_get", "group.hook_get"},
	{"hooks", "project.hook_list", "group.hook_list"},
	{"deploy_keys", "access.deploy_key_list_project", ""},
	{"settings/access_tokens", "access.token_project_list", "access.token_group_list"},
	{"settings/integrations/:slug", "project.integration_get", "project.integration_get_group"},
	{"settings/integrations", "project.integration_list", "project.integration_list_group"},
	{"forks", "project.list_forks", ""},
	{"starrers", "project.list_starrers", ""},
	{"(edit|settings|details|)", "project.get", "group.get"},
}

// sitePages lie outside projects and groups. Their patterns are for the whole path.
var sitePages = []page{
	{pattern: "dashboard/(issues|work_items)", project: "issue.list_all"},
	{pattern: "dashboard/merge_requests", project: "merge_request.list_global"},
	{pattern: "dashboard/todos", project: "user.todo_list"},
	{pattern: "(dashboard|explore)/snippets", project: "snippet.list"},
	{pattern: "(dashboard|explore)/groups", project: "group.list"},
	{pattern: "(dashboard|explore)", project: "project.list"},
	{pattern: "users/(?P<user_id>[^/]+)", project: "user.get"},
	{pattern: "search$", project: "search.projects"},
}

// searches gives the action for each scope of the search page.
var searches = map[string]string{
	"blobs": "search.code", "commits": "search.commits", "issues": "search.issues", "work_items": "search.issues",
	"merge_requests": "search.merge_requests", "milestones": "search.milestones", "notes": "search.notes",
	"wiki_blobs": "search.wiki", "users": "search.users", "snippet_titles": "search.snippets",
}

// threads gives the action that shows a comment's thread on a page.
var threads = map[string]string{
	"issue.get": "issue.discussion_get", "issue.work_item_get": "issue.discussion_get",
	"merge_request.get": "mr_review.discussion_get", "mr_review.changes_get": "mr_review.discussion_get",
	"repository.commit_get": "repository.commit_discussion_get", "snippet.project_get": "snippet.discussion_get",
	"group.epic_get": "group.epic_note_get",
}

// place is where a page lies.
type place int

const (
	inProject place = iota
	inGroup
	onSite
)

var (
	patternVariable = lazy.Regexp(`[#:*][a-z_]+`)
	variableForms   = map[byte]string{'#': `\d+`, ':': `[^/.]+`, '*': `.+?`}
)

// compiled holds the expression of each pattern that has been tried.
var compiled sync.Map

func (p page) expression() *regexp.Regexp {
	if known, ok := compiled.Load(p.pattern); ok {
		return known.(*regexp.Regexp)
	}
	ending := `(?:[/.].*)?$`
	text := patternVariable().ReplaceAllStringFunc(p.pattern, func(name string) string {
		if name[0] == '*' && strings.HasSuffix(p.pattern, name) {
			ending = "$"
		}
		return "(?P<" + name[1:] + ">" + variableForms[name[0]] + ")"
	})
	expression := regexp.MustCompile("^" + text + ending)
	compiled.Store(p.pattern, expression)
	return expression
}

// readPage sets what the escaped path of a page says, and reports whether it is a known one.
func (r *Reference) readPage(path string, where place, query url.Values) bool {
	table := pages
	if where == onSite {
		table = sitePages
	}
	for _, p := range table {
		match := p.expression().FindStringSubmatch(path)
		if match == nil {
			continue
		}
		if r.Action = p.project; where == inGroup {
			r.Action = cmp.Or(p.group, p.project)
		}
		for i, variable := range p.expression().SubexpNames() {
			switch {
			case variable == "" || match[i] == "":
			case variable == "file" || variable == "folder":
				r.readTree(match[i], variable == "file", query.Get("ref_type"))
			case variable == "straight":
				r.set(variable, "true")
			default:
				r.set(variable, unescape(match[i]))
			}
		}
		return true
	}
	return false
}

// unescape decodes a piece of a path that url.Parse has checked.
func unescape(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}
