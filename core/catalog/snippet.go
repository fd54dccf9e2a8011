package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/lookup"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/rewrite"
)

// newSnippet makes a snippet private unless the caller says otherwise.
var newSnippet = params{{Name: "visibility", Default: "private"}}

// latestSnippet spares callers the name of a snippet's branch, which no field of it shows.
var latestSnippet = params{{Name: "ref", Default: "HEAD"}}

var publishesSnippet = effects{
	exposes("the snippet to people who are not signed in").If("visibility", "public"),
	exposes("the snippet to every user of the instance").If("visibility", "internal"),
}

var snippetActions = []action.Action{
	{ID: "snippet.list", Tool: "gitlab_snippet_list", Route: "GET /snippets",
		Summary: "List my own snippets (gists)", View: snippetView, Next: list{"snippet.content"}},
	{ID: "snippet.explore", Tool: "gitlab_snippet_explore", Route: "GET /snippets/public",
		Summary: "Browse the public snippets of all users", View: snippetView},
	{ID: "snippet.list_all", Tool: "gitlab_snippet_list_all", Route: "GET /snippets/all",
		Summary: "List every snippet that I can see, personal or in a project", View: snippetView},
	{ID: "snippet.get", Tool: "gitlab_snippet_get", Route: "GET /snippets/{snippet_id}",
		Summary: "Show the title, author and file names of a snippet", View: snippetView, Next: list{"snippet.content", "snippet.file_content"}},
	{ID: "snippet.content", Tool: "gitlab_snippet_content", Route: "GET /snippets/{snippet_id}/raw",
		Summary: "Read the code or text of a snippet (its first file, if it has several)", Download: true,
		Run: lookup.SnippetContent, MayUse: list{lookup.SnippetRoute}},
	{ID: "snippet.file_content", Tool: "gitlab_snippet_file_content", Route: "GET /snippets/{snippet_id}/files/{ref}/{file_name}/raw",
		Summary: "Read one file of a snippet that has several", Download: true, Params: latestSnippet},
	{ID: "snippet.create", Tool: "gitlab_snippet_create", Route: "POST /snippets",
		Summary: "Create a personal snippet (gist, paste) from code or text", View: snippetView, Params: newSnippet,
		AnyOf: [][]string{{"content", "file_name"}, {"files"}}, Next: list{"snippet.list"},
		Effects: publishesSnippet},
	{ID: "snippet.update", Tool: "gitlab_snippet_update", Route: "PUT /snippets/{snippet_id}",
		Summary: "Change the title, visibility or files of a personal snippet", View: snippetView, Next: list{"snippet.get"},
		Effects: effects{deletes("a file of the snippet").If("action", "delete"), widensVisibility},
		Run:     rewrite.Snippet, MayUse: rewrite.PersonalSnippetFiles},
	{ID: "snippet.delete", Tool: "gitlab_snippet_delete", Route: "DELETE /snippets/{snippet_id}",
		Summary: "Delete a personal snippet"},
	{ID: "snippet.project_list", Tool: "gitlab_project_snippet_list", Route: "GET /projects/{project_id}/snippets",
		Summary: "List the snippets of a project", View: snippetView, Next: list{"snippet.project_content"}},
	{ID: "snippet.project_get", Tool: "gitlab_project_snippet_get", Route: "GET /projects/{project_id}/snippets/{snippet_id}",
		Summary: "Show the title, author and file names of a project snippet", View: snippetView, Next: list{"snippet.project_content"}},
	{ID: "snippet.project_content", Tool: "gitlab_project_snippet_content", Route: "GET /projects/{project_id}/snippets/{snippet_id}/raw",
		Summary: "Read the code or text of a project snippet (its first file, if it has several)", Download: true,
		Run: lookup.SnippetContent, MayUse: list{lookup.ProjectSnippetRoute}},
	{ID: "snippet.project_create", Tool: "gitlab_project_snippet_create", Route: "POST /projects/{project_id}/snippets",
		Summary: "Create a snippet in a project from code or text", View: snippetView, Params: newSnippet,
		AnyOf: [][]string{{"content", "file_name"}, {"files"}}, Next: list{"snippet.project_list"},
		Effects: publishesSnippet},
	{ID: "snippet.project_update", Tool: "gitlab_project_snippet_update", Route: "PUT /projects/{project_id}/snippets/{snippet_id}",
		Summary: "Change the title, visibility or files of a project snippet", View: snippetView, Next: list{"snippet.project_get"},
		Effects: effects{deletes("a file of the snippet").If("action", "delete"), widensVisibility},
		Run:     rewrite.Snippet, MayUse: rewrite.ProjectSnippetFiles},
	{ID: "snippet.project_delete", Tool: "gitlab_project_snippet_delete", Route: "DELETE /projects/{project_id}/snippets/{snippet_id}",
		Summary: "Delete a snippet from a project"},

	{ID: "snippet.note_list", Tool: "gitlab_snippet_note_list", Route: "GET /projects/{project_id}/snippets/{snippet_id}/notes",
		Summary: "List the comments on a project snippet", View: noteView},
	{ID: "snippet.note_get", Tool: "gitlab_snippet_note_get", Route: "GET /projects/{project_id}/snippets/{snippet_id}/notes/{note_id}",
		Summary: "Show one comment on a project snippet", View: noteView},
	{ID: "snippet.note_create", Tool: "gitlab_snippet_note_create", Route: "POST /projects/{project_id}/snippets/{snippet_id}/notes",
		Summary: "Comment on a project snippet", View: noteView, Next: list{"snippet.note_list"},
		Effects: effects{quickActions}},
	{ID: "snippet.note_update", Tool: "gitlab_snippet_note_update", Route: "PUT /projects/{project_id}/snippets/{snippet_id}/notes/{note_id}",
		Summary: "Edit a comment on a project snippet", View: noteView, Params: params{{Name: "body", Required: true}},
		Effects: effects{quickActions}},
	{ID: "snippet.note_delete", Tool: "gitlab_snippet_note_delete", Route: "DELETE /projects/{project_id}/snippets/{snippet_id}/notes/{note_id}",
		Summary: "Delete a comment from a project snippet"},
	{ID: "snippet.discussion_list", Tool: "gitlab_list_snippet_discussions", Route: "GET /projects/{project_id}/snippets/{snippet_id}/discussions",
		Summary: "List the comment threads on a project snippet", View: discussionView},
	{ID: "snippet.discussion_get", Tool: "gitlab_get_snippet_discussion", Route: "GET /projects/{project_id}/snippets/{snippet_id}/discussions/{discussion_id}",
		Summary: "Show one thread on a project snippet with its replies", View: discussionView},
	{ID: "snippet.discussion_create", Tool: "gitlab_create_snippet_discussion", Route: "POST /projects/{project_id}/snippets/{snippet_id}/discussions",
		Summary: "Start a thread on a project snippet", View: discussionView, Next: list{"snippet.discussion_list"},
		Effects: effects{quickActions}},
	{ID: "snippet.discussion_add_note", Tool: "gitlab_add_snippet_discussion_note", Route: "POST /projects/{project_id}/snippets/{snippet_id}/discussions/{discussion_id}/notes",
		Summary: "Reply in a thread on a project snippet", View: noteView, Next: list{"snippet.discussion_get"},
		Effects: effects{quickActions}},
	{ID: "snippet.discussion_update_note", Tool: "gitlab_update_snippet_discussion_note", Route: "PUT /projects/{project_id}/snippets/{snippet_id}/discussions/{discussion_id}/notes/{note_id}",
		Summary: "Edit a reply in a thread on a project snippet", View: noteView,
		Params:  params{{Name: "body", Required: true}, {Name: "resolved", Hidden: true}},
		Effects: effects{quickActions}},
	{ID: "snippet.discussion_delete_note", Tool: "gitlab_delete_snippet_discussion_note", Route: "DELETE /projects/{project_id}/snippets/{snippet_id}/discussions/{discussion_id}/notes/{note_id}",
		Summary: "Delete a reply from a thread on a project snippet"},

	{ID: "snippet.emoji_snippet_list", Tool: "gitlab_snippet_emoji_list", Route: "GET /projects/{project_id}/snippets/{snippet_id}/award_emoji",
		Summary: "List the emoji reactions on a project snippet", View: emojiView},
	{ID: "snippet.emoji_snippet_get", Tool: "gitlab_snippet_emoji_get", Route: "GET /projects/{project_id}/snippets/{snippet_id}/award_emoji/{award_id}",
		Summary: "Show one emoji reaction on a project snippet", View: emojiView},
	{ID: "snippet.emoji_snippet_create", Tool: "gitlab_snippet_emoji_create", Route: "POST /projects/{project_id}/snippets/{snippet_id}/award_emoji",
		Summary: "React to a project snippet with an emoji", View: emojiView, Next: list{"snippet.emoji_snippet_list"}, Effects: routine},
	{ID: "snippet.emoji_snippet_delete", Tool: "gitlab_snippet_emoji_delete", Route: "DELETE /projects/{project_id}/snippets/{snippet_id}/award_emoji/{award_id}",
		Summary: "Remove my emoji reaction from a project snippet"},
	{ID: "snippet.emoji_snippet_note_list", Tool: "gitlab_snippet_note_emoji_list", Route: "GET /projects/{project_id}/snippets/{snippet_id}/notes/{note_id}/award_emoji",
		Summary: "List the emoji reactions on a snippet comment", View: emojiView},
	{ID: "snippet.emoji_snippet_note_get", Tool: "gitlab_snippet_note_emoji_get", Route: "GET /projects/{project_id}/snippets/{snippet_id}/notes/{note_id}/award_emoji/{award_id}",
		Summary: "Show one emoji reaction on a snippet comment", View: emojiView},
	{ID: "snippet.emoji_snippet_note_create", Tool: "gitlab_snippet_note_emoji_create", Route: "POST /projects/{project_id}/snippets/{snippet_id}/notes/{note_id}/award_emoji",
		Summary: "React to a snippet comment with an emoji", View: emojiView, Next: list{"snippet.emoji_snippet_note_list"}, Effects: routine},
	{ID: "snippet.emoji_snippet_note_delete", Tool: "gitlab_snippet_note_emoji_delete", Route: "DELETE /projects/{project_id}/snippets/{snippet_id}/notes/{note_id}/award_emoji/{award_id}",
		Summary: "Remove my emoji reaction from a snippet comment"},
	{ID: "snippet.project_file_content", Tool: "gitlab_project_snippet_file_content", Route: "GET /projects/{project_id}/snippets/{snippet_id}/files/{ref}/{file_name}/raw",
		Summary: "Read one file of a project snippet that has several", Download: true, Params: latestSnippet},
	{ID: "snippet.user_agent_detail", Tool: "gitlab_snippet_user_agent_detail", Route: "GET /snippets/{snippet_id}/user_agent_detail",
		Summary: "Show the IP address and browser from which a snippet was made, to investigate spam (administrators only)",
		Or:      list{"GET /projects/{project_id}/snippets/{snippet_id}/user_agent_detail"}},
}

var (
	snippetView = &action.View{
		List:   "id title file_name visibility author.username project_id updated_at web_url",
		Detail: "description files.path created_at http_url_to_repo",
	}
)
