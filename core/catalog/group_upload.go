package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/organization"
)

var groupUploadActions = []action.Action{
	{ID: "group.upload_download", Tool: "gitlab_group_upload_download", Route: "GET /groups/{group_id}/uploads/{secret}/{filename}",
		Summary: "Look at an image, or read or save a file, attached to an epic or a group's wiki page", Download: true,
		Or: list{"GET /groups/{group_id}/uploads/{upload_id}"}, Params: attachmentLink, AnyOf: [][]string{{"link"}, {"secret", "filename"}, {"upload_id"}},
		Run: organization.DownloadAttachment},
	{ID: "group.upload", Tool: "gitlab_group_upload", Route: "POST /groups/{group_id}/uploads",
		Summary: "Upload a file to a group and get the Markdown link that attaches it to an epic", View: uploadView, Upload: "file", Effects: routine,
		Next: list{"group.group_upload_list"}},
	{ID: "group.download_avatar", Tool: "gitlab_group_download_avatar", Route: "GET /groups/{group_id}/avatar",
		Summary: "Show or save a group's avatar (logo)", Download: true},
}
