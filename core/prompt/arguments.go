package prompt

import (
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
)

func (d definition) params() []action.Param {
	var params []action.Param
	for word := range strings.FieldsSeq(d.arguments) {
		p := action.Param{Type: action.String}
		word, p.Required = strings.CutSuffix(word, "*")
		p.Name, p.Default, _ = strings.Cut(word, "=")
		switch p.Name {
		case "project_id":
			p.Doc = "Project ID, path (my-group/my-project) or URL"
		case "group_id":
			p.Doc = "Group ID, path (parent/child) or URL"
		case "merge_request_iid":
			p.Type, p.Doc = action.Integer, "Merge request number in its project, as in !42"
		case "username":
			if p.Doc = "GitLab username"; !p.Required {
				p.Doc += " (default: the signed-in user)"
			}
		case "days":
			p.Type, p.Doc = action.Integer, "Days to look back, a positive whole number"
		case "stale_days":
			p.Type, p.Doc = action.Integer, "Days without an update after which an item is stale"
		case "from":
			p.Doc = "Tag, branch or commit SHA to start from"
		case "to":
			p.Doc = "Tag, branch or commit SHA to end at"
		case "branch":
			p.Doc = "Release branch"
		case "target_branch":
			p.Doc = "Branch that the merge requests target"
		case "milestone":
			p.Doc = "Title of an active milestone (default: all of them)"
		case "state":
			if p.Enum = []string{"opened", "closed", "merged", "all"}; strings.HasPrefix(d.reads, "issue.") {
				p.Enum = []string{"opened", "closed", "all"}
			}
			p.Doc = "One of " + strings.Join(p.Enum, ", ")
		}
		params = append(params, p)
	}
	return params
}

// prepare takes arguments in every form that an action does.
func (d definition) prepare(arguments map[string]string, setting core.Setting) (action.Args, error) {
	given := action.Args{}
	for name, value := range arguments {
		value = strings.TrimSpace(value)
		if len(value) > 2048 {
			return nil, fmt.Errorf("%.40s is longer than 2,048 bytes", name)
		}
		if len(value) > 1 && strings.ContainsAny(value[:1], `"'`) && value[0] == value[len(value)-1] {
			value = value[1 : len(value)-1]
		}
		given[name] = value
	}
	params := d.params()
	spec := param.NewSpec(&action.Action{ID: d.name, Kind: action.Read, Params: append(d.params(),
		action.Param{Name: param.Fields, Hidden: true}, action.Param{Name: param.ContinueFrom, Hidden: true})})
	args, _, err := spec.Prepare(given, param.Setting{BaseURL: setting.URL, DefaultProject: func() (string, string) {
		return setting.DefaultProject, "In the default project " + setting.DefaultProject + "."
	}})
	if err != nil {
		return nil, err
	}
	if args.Has("username") {
		args["username"] = strings.TrimPrefix(args.Str("username"), "@")
	}
	for _, p := range params {
		switch value := args.Str(p.Name); {
		case !args.Has(p.Name):
		case p.Type == action.Integer && args.Int(p.Name) <= 0:
			return nil, fmt.Errorf("%s: wants a positive whole number, not %s", p.Name, value)
		case strings.Trim(value, ".") == "" && p.Name != "milestone", p.Name == "username" && strings.ContainsAny(value, " ,/@"):
			return nil, fmt.Errorf("%s: %.60q is not a valid name", p.Name, value)
		}
	}
	return args, nil
}
