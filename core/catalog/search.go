package catalog

import (
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/lookup"
)

var searchActions = []action.Action{
	{ID: "search.code", Tool: "gitlab_search_code", Route: "GET /search",
		Summary: "Search source code (grep) for text in the files of a project, or of a group or all projects with advanced search", View: blobHitView, Next: list{"repository.file_get"},
		Params: searchIn("blobs"), Or: list{projectSearch, groupSearch}, Run: lookup.SearchContent},
	{ID: "search.commits", Tool: "gitlab_search_commits", Route: "GET /search",
		Summary: "Search commit messages in a project, or in a group or all projects with advanced search", View: commitHitView, Next: list{"repository.commit_get"},
		Params: searchIn("commits"), Or: list{projectSearch, groupSearch}, Run: lookup.SearchContent},
	{ID: "search.issues", Tool: "gitlab_search_issues", Route: "GET /search",
		Summary: "Search issues by words in their title or description, in a project, a group or everywhere", View: issuableHitView, Next: list{"issue.get"},
		Params: append(searchIn("issues"), lookup.IssueFilters...), Or: list{projectSearch, groupSearch}, Run: lookup.SearchIssuables},
	{ID: "search.merge_requests", Tool: "gitlab_search_merge_requests", Route: "GET /search",
		Summary: "Search merge requests by words in their title or description, in a project, a group or everywhere", View: issuableHitView, Next: list{"merge_request.get"},
		Params: append(searchIn("merge_requests"), lookup.MergeRequestFilters...), Or: list{projectSearch, groupSearch}, Run: lookup.SearchIssuables},
	{ID: "search.milestones", Tool: "gitlab_search_milestones", Route: "GET /search",
		Summary: "Search milestones by title or description, in a project, a group or everywhere", View: milestoneView,
		Params: searchIn("milestones"), Or: list{projectSearch, groupSearch}},
	{ID: "search.notes", Tool: "gitlab_search_notes", Route: "GET /projects/{project_id}/search",
		Summary: "Search the comments on a project's issues, merge requests and commits", View: noteHitView, Params: searchIn("notes")},
	{ID: "search.projects", Tool: "gitlab_search_projects", Route: "GET /search",
		Summary: "Search for projects (repositories) by name or description, in a group or everywhere", View: projectView, Next: list{"project.get"},
		Params: searchIn("projects"), Or: list{groupSearch}},
	{ID: "search.snippets", Tool: "gitlab_search_snippets", Route: "GET /search",
		Summary: "Search snippets by title", View: snippetHitView, Params: searchIn("snippet_titles")},
	{ID: "search.users", Tool: "gitlab_search_users", Route: "GET /search",
		Summary: "Search for people by name or username, in a project, a group or everywhere", View: userView, Next: list{"user.get"},
		Params: searchIn("users"), Or: list{projectSearch, groupSearch}},
	{ID: "search.wiki", Tool: "gitlab_search_wiki", Route: "GET /search",
		Summary: "Search the text of wiki pages in a project, or in a group or all projects with advanced search", View: blobHitView, Next: list{"wiki.get"},
		Params: searchIn("wiki_blobs"), Or: list{projectSearch, groupSearch}, Run: lookup.SearchContent},
	{ID: "search.groups", Tool: "gitlab_search_all_groups", Route: "GET /search", Since: "19.7",
		Summary: "Run the global search with its groups scope, everywhere or below one group", View: groupView, Next: list{"group.get"},
		Params: searchIn("groups"), Or: list{groupSearch}},
	{ID: "search.glql", Tool: "gitlab_search_glql", Kind: read, Route: "POST /glql",
		Summary: "Run a GitLab Query Language (GLQL) query, as embedded views do", View: wholeView,
		Params: params{{Name: "glql_yaml", Doc: "The view as YAML, with the keys query, fields, limit and project or group"}}},
	{ID: "search.semantic_code", Tool: "gitlab_search_semantic_code", Tier: premium, Route: "GET /projects/{project_id}/search/semantic",
		Summary: "Search a project's code by meaning, with a question in plain words (needs GitLab Duo)", View: wholeView,
		Params: params{{Name: "query", Wire: "q", Required: true, Doc: "What the code does, in plain words"}}},
}

const (
	groupSearch   = "GET /groups/{group_id}/search"
	projectSearch = "GET /projects/{project_id}/search"
)

// searchFilters are the filters that only some scopes of the one search route heed.
var searchFilters = [][2]string{
	{"confidential", "issues"}, {"type", "issues"}, {"state", "issues merge_requests"}, {"search_fields", "issues merge_requests"},
	{"author_username", "issues merge_requests"}, {"label_name", "issues merge_requests"},
	{"source_branch", "merge_requests"}, {"target_branch", "merge_requests"},
	{"regex", "blobs"}, {"exclude_forks", "blobs"}, {"num_context_lines", "blobs"},
}

func searchIn(scope string) params {
	all := params{{Name: "query", Wire: "search", Required: true}, {Name: "scope", Hidden: true, Default: scope}}
	for _, filter := range searchFilters {
		if !slices.Contains(strings.Fields(filter[1]), scope) {
			all = append(all, action.Param{Name: filter[0], Hidden: true})
		}
	}
	return all
}

var (
	blobHitView    = &action.View{List: "project_id group_id path ref startline data"}
	commitHitView  = &action.View{List: "project_id short_id title author_name committed_date"}
	noteHitView    = &action.View{List: "id noteable_type noteable_iid author.username created_at body"}
	snippetHitView = &action.View{List: "id title file_name project_id author.username updated_at web_url"}
	// issuableHitView names the project by number, because older versions give a hit no reference.
	issuableHitView = &action.View{List: "iid references.full project_id title state author.username labels source_branch target_branch updated_at"}
)
