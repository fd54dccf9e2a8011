package repo

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/rewrite"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/reference"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// SubmoduleUses lists what Submodules and SubmoduleFile call.
var SubmoduleUses = []string{"repository.file_get", "repository.tree"}

// SubmoduleFileParams are the parameters of SubmoduleFile.
var SubmoduleFileParams = append([]action.Param{
	{Name: "project_id", Type: action.String, Required: true},
	{Name: "submodule_path", Type: action.String, Required: true, Doc: "Folder of the submodule in this repository"},
	{Name: "file_path", Type: action.String, Required: true, Doc: "Path of the file inside the submodule"},
	Ref,
}, content.Params...)

// maxTreePages bounds the search for a submodule among the entries of its folder.
const maxTreePages = 20

type submodule struct {
	Name   string `json:"name"`
	Path   string `json:"path"`
	URL    string `json:"url"`
	Branch string `json:"branch,omitempty"`
	// Project is set when the submodule is on this GitLab.
	Project string `json:"project,omitempty"`
	Commit  string `json:"commit_sha,omitempty"`
	Note    string `json:"note,omitempty"`
}

// Submodules lists the submodules with the commits that they are pinned to.
func Submodules(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	modules, err := declared(ctx, env, args)
	if err == nil {
		err = locate(ctx, env, args, modules)
	}
	return action.Output{Value: action.Marshal(modules)}, err
}

// SubmoduleFile reads a file of a submodule at its pinned commit.
func SubmoduleFile(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	modules, err := declared(ctx, env, args)
	if err != nil {
		return action.Output{}, err
	}
	wanted := path.Clean("/" + args.Str("submodule_path"))[1:]
	at := slices.IndexFunc(modules, func(m submodule) bool { return m.Path == wanted })
	if at < 0 {
		return action.Output{}, core.Errorf(core.NotFound,
			"No submodule is at %q. repository.list_submodules shows the %d that there are.", wanted, len(modules))
	}
	if err := locate(ctx, env, args, modules[at:at+1]); err != nil {
		return action.Output{}, err
	}
	module := modules[at]
	switch {
	case module.Project == "":
		return action.Output{}, core.Errorf(core.Invalid,
			"The submodule at %q is not on this GitLab. repository.list_submodules shows its URL.", wanted)
	case module.Note != "":
		return action.Output{}, core.Errorf(core.Invalid,
			"The submodule at %q cannot be read. %s", wanted, module.Note)
	case module.Commit == "":
		return action.Output{}, core.Errorf(core.NotFound, ".gitmodules names %q, but no commit is pinned there.",
			wanted)
	}
	pinned := action.Args{"project_id": module.Project, "ref": module.Commit, "submodule_path": nil}
	out, err := show(ctx, env, "repository.file_get", args.With(pinned))
	if out.Value.Str("ref") == module.Commit {
		out.Value = out.Value.With("project", module.Project)
	}
	return out, err
}

// declared reads .gitmodules, which a repository without submodules lacks.
func declared(ctx context.Context, env action.Env, args action.Args) ([]submodule, error) {
	where := args.Only("project_id", "ref")
	const name = ".gitmodules"
	file, err := rewrite.ReadFile(ctx, env, name, "repository.file_get", where.With(action.Args{"file_path": name}))
	if core.ErrorCode(err) == core.NotFound { // unless the project or the ref is what is missing
		_, err = env.Call(ctx, "repository.tree", where.With(action.Args{"per_page": 1}))
	}
	return parseModules(content.WithoutMark(file.Bytes)), err
}

func parseModules(text string) []submodule {
	modules := []submodule{}
	current := &submodule{}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			current = &submodule{}
			parts := strings.Split(line, `"`)
			if len(parts) > 2 && strings.EqualFold(strings.TrimSpace(parts[0]), "[submodule") {
				modules = append(modules, submodule{Name: parts[1]})
				current = &modules[len(modules)-1]
			}
			continue
		}
		switch key, value, _ := strings.Cut(line, "="); strings.ToLower(strings.TrimSpace(key)) {
		case "path":
			current.Path = strings.TrimSuffix(configValue(value), "/")
		case "url":
			current.URL = configValue(value)
		case "branch":
			current.Branch = configValue(value)
		}
	}
	return slices.DeleteFunc(modules, func(m submodule) bool { return m.Path == "" })
}

// configValue removes the quotes or the comment from a value of git's config syntax.
func configValue(text string) string {
	if quoted, ok := strings.CutPrefix(strings.TrimSpace(text), `"`); ok {
		value, _, _ := strings.Cut(quoted, `"`)
		return value
	}
	if comment := strings.IndexAny(text, "#;"); comment >= 0 {
		text = text[:comment]
	}
	return strings.TrimSpace(text)
}

// locate fills in the project and the commit of each submodule.
func locate(ctx context.Context, env action.Env, args action.Args, modules []submodule) error {
	var parent string
	if slices.ContainsFunc(modules, func(m submodule) bool { return strings.HasPrefix(m.URL, ".") }) {
		project, err := env.Call(ctx, workflow.ProjectRoute, args.Only("project_id"))
		if err != nil {
			return err
		}
		parent = project.Value.Str("path_with_namespace")
	}
	folders := map[string]action.Output{}
	for i := range modules {
		module := &modules[i]
		if strings.HasPrefix(module.URL, ".") {
			module.Project = strings.TrimSuffix(path.Join("/", parent, module.URL)[1:], ".git")
		} else if strings.Contains(module.URL, ":") { // to git, a bare path is on the local disk
			module.Project, _ = reference.Remote(module.URL, env.BaseURL())
		}
		folder, _ := path.Split(module.Path)
		if _, read := folders[folder]; !read {
			where := args.Only("project_id", "ref")
			where["path"], where["per_page"] = strings.TrimSuffix(folder, "/"), 100
			entries, err := workflow.Pages(ctx, env, "repository.tree", where, maxTreePages)
			if err != nil && core.ErrorCode(err) != core.NotFound {
				return err
			}
			folders[folder] = entries
		}
		for _, entry := range folders[folder].Value.Items("") {
			if entry.Str("path") == module.Path && entry.Str("type") == "commit" {
				module.Commit = entry.Str("id")
			}
		}
		if module.Commit == "" && folders[folder].Page != nil {
			module.Note = "Its commit is unknown, because its folder has more entries than are searched."
		}
	}
	return nil
}
