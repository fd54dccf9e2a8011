// Package publish holds the package and release actions that make several
// writes. None can be undone as a whole, so a failure says what was done.
package publish

import (
	"cmp"
	"context"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// ReleaseRoute is how AndLink checks the release before it uploads.
const ReleaseRoute = "GET /projects/{project_id}/releases/{tag_name}"

var linkTypes = []string{"other", "runbook", "image", "package"}

var linkParam = action.Param{Type: action.Object, Fields: []action.Param{
	{Name: "name", Type: action.String, Required: true},
	{Name: "url", Type: action.String, Required: true},
	{Name: "direct_asset_path", Type: action.String},
	{Name: "link_type", Type: action.String, Enum: linkTypes},
}}

// LinksParams are the parameters of Links.
var LinksParams = []action.Param{
	{Name: "project_id", Type: action.String, Required: true},
	{Name: "tag_name", Type: action.String, Required: true},
	{Name: "links", Type: action.Array, Required: true, Doc: "The links to add, in order", Items: &linkParam},
}

// Links adds several links to a release.
func Links(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	links := args.JSON("links").Items("")
	if len(links) == 0 {
		return action.Output{}, core.Errorf(core.Invalid, "links is empty. Give at least one, with a name and a url.")
	}
	names := make([]string, len(links))
	for i, link := range links {
		names[i] = link.Str("name")
	}
	return inTurn(names, func(i int) (action.Output, error) {
		link := args.Only("project_id", "tag_name")
		for name, value := range links[i].Members() {
			link[name] = value
		}
		return env.Call(ctx, "release.link_create", link)
	})
}

// AndLinkParams are the parameters that AndLink has beside those of an upload.
var AndLinkParams = []action.Param{
	{Name: "tag_name", Type: action.String, Required: true, Local: true, Doc: "Tag of the release that gets the link"},
	{Name: "link_name", Type: action.String, Local: true, Doc: "Text of the link. The default is file_name"},
	{Name: "link_type", Type: action.String, Local: true, Enum: linkTypes, Default: "package"},
	{Name: "select", Hidden: true},
}

// AndLink uploads a file to a generic package and links it from a release.
func AndLink(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	release := args.Only("project_id", "tag_name")
	if _, err := env.Call(ctx, ReleaseRoute, release); err != nil {
		return action.Output{}, workflow.Explain(err, "Nothing was uploaded, because the release could not be read.")
	}
	upload := args.With(action.Args{"tag_name": nil, "link_name": nil, "link_type": nil})
	file, err := env.Call(ctx, "package.publish", upload)
	if err != nil {
		return action.Output{}, err
	}
	address := downloadAddress(env.BaseURL(), upload)
	link, err := env.Call(ctx, "release.link_create", release.With(action.Args{
		"name": cmp.Or(args.Str("link_name"), args.Str("file_name")), "url": address, "link_type": args["link_type"],
	}))
	if err != nil {
		return action.Output{}, workflow.Explain(err,
			"The file was uploaded, so do not send it again. Only the link to %s remains, for release.link_create.",
			address)
	}
	return action.Output{Value: file.Value.With("link", link.Value)}, nil
}

// downloadAddress returns where an upload to a generic package is served.
func downloadAddress(baseURL string, upload action.Args) string {
	segments := []string{
		upload.Str("project_id"), "packages", "generic", upload.Str("package_name"), upload.Str("package_version"),
	}
	filePath := path.Join(upload.Str("path"), upload.Str("file_name"))
	segments = append(segments, strings.Split(filePath, "/")...)
	address := baseURL + "/api/v4/projects"
	for _, segment := range segments {
		address += "/" + url.PathEscape(segment)
	}
	return address
}

// DirectoryParams are the parameters of Directory.
var DirectoryParams = []action.Param{
	{Name: "project_id", Type: action.String, Required: true},
	{Name: "package_name", Type: action.String, Required: true},
	{Name: "package_version", Type: action.String, Required: true},
	{Name: "directory_path", Type: action.String, Required: true,
		Doc: "Local folder whose files are uploaded, without its subfolders"},
	{Name: "include_pattern", Type: action.String, Default: "*",
		Doc: "Upload only the files whose name matches, such as *.tar.gz"},
	{Name: "status", Type: action.String, Enum: []string{"default", "hidden"},
		Doc: "hidden keeps the package out of lists"},
}

// Directory uploads the files of a local folder to one generic package.
func Directory(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	pattern := args.Str("include_pattern")
	if _, err := path.Match(pattern, ""); err != nil {
		return action.Output{}, core.Errorf(core.Invalid,
			"include_pattern %q is not a file pattern such as *.zip.", pattern)
	}
	all, err := env.ListFiles(args.Str("directory_path"))
	if err != nil {
		return action.Output{}, err
	}
	var files, names []string
	for _, file := range slices.Sorted(slices.Values(all)) {
		name := file[strings.LastIndexAny(file, `/\`)+1:]
		if wanted, _ := path.Match(pattern, name); wanted {
			files, names = append(files, file), append(names, name)
		}
	}
	if files == nil {
		return action.Output{}, core.Errorf(core.Invalid,
			"None of the %d files in the folder matches %q.", len(all), pattern)
	}
	target := args.Only("project_id", "package_name", "package_version", "status")
	return inTurn(names, func(i int) (action.Output, error) {
		return env.Call(ctx, "package.publish", target.With(action.Args{"file_name": names[i], "file_path": files[i]}))
	})
}

// inTurn makes one write for each name and stops at the first failure.
func inTurn(names []string, write func(i int) (action.Output, error)) (action.Output, error) {
	done := make([]action.JSON, len(names))
	for i := range names {
		out, err := write(i)
		if err != nil {
			return action.Output{}, workflow.Explain(err,
				"Stopped at %q. Done: %q. Not tried: %q.", names[i], names[:i], names[i+1:])
		}
		done[i] = out.Value
	}
	return action.Output{Value: action.Marshal(done)}, nil
}
