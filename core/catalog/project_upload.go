package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/organization"
)

var projectUploadActions = []action.Action{
	{ID: "project.upload_download", Tool: "gitlab_project_upload_download", Route: "GET /projects/{project_id}/uploads/{secret}/{filename}",
		Summary: "Look at a screenshot, or read or save a file, attached to an issue, merge request or comment", Download: true,
		Or: list{"GET /projects/{project_id}/uploads/{upload_id}"}, Params: attachmentLink, AnyOf: [][]string{{"link"}, {"secret", "filename"}, {"upload_id"}},
		Run: organization.DownloadAttachment},
}

// attachmentLink lets a link copied from Markdown stand for its secret and file name.
var attachmentLink = params{{Name: "link", Type: action.String, Local: true, Doc: "The link as written in a description or comment, such as /uploads/0123abcd/screen.png"}}
