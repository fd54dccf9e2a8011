package param

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
)

// Names of the parameters that the engine itself reads.
const (
	Fields        = "fields"
	ContinueFrom  = "continue_from"
	Cursor        = "cursor"
	FilePath      = "file_path"
	ContentBase64 = "content_base64"
	Filename      = "filename"
	OutputPath    = "output_path"
	Overwrite     = "overwrite"
	MilestoneIID  = "milestone_iid"
	MilestoneID   = "milestone_id"
)

// engineParams returns what the engine adds to the facts of the action's routes.
func (s *Spec) engineParams() []action.Param {
	local := func(name string, kind action.Type, doc string) action.Param {
		return action.Param{Name: name, Type: kind, Doc: doc, Local: true}
	}
	a := s.Action
	fields := local(Fields, action.Array, `Dotted paths to show instead of the default view, or ["*"] for all`)
	fields.Items = &action.Param{Type: action.String}
	added := []action.Param{fields}
	if a.Kind == action.Read {
		added = append(added, local(ContinueFrom, action.String, "From the next_call of a cut result"))
	}
	if s.Find("per_page") != nil && s.Route().IsGraphQL() {
		added = append(added, action.Param{Name: "per_page", Default: "20"})
	} else if s.Find("per_page") != nil {
		added = append(added, local(Cursor, action.String, "The next_cursor of the previous page, if it gave one"))
	}
	if id := s.Find(MilestoneID); id != nil && id.In == "path" {
		iid := local(MilestoneIID, action.Integer, "Milestone number, as in its web URL")
		iid.Required = true
		added = append(added, iid, action.Param{Name: MilestoneID, Hidden: true})
	}
	if a.Upload != "" {
		added = append(added,
			local(FilePath, action.String, "Local file to upload (stdio only). Give this or content_base64"),
			local(ContentBase64, action.String, "The file's bytes in base64"),
			local(Filename, action.String, "Name for the file in GitLab, with its extension"))
	}
	if a.Download {
		added = append(added,
			local(OutputPath, action.String,
				"Local path to save to (stdio only). Without it text and images come inline"),
			local(Overwrite, action.Boolean, "Replace a file that is already at output_path"))
		added = append(added, content.Params...)
	}
	return added
}
