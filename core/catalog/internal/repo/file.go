// Package repo holds the repository actions that need code.
package repo

import (
	"context"
	"io"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/rewrite"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
)

// The routes of a file. RawFileRoute alone gives the stored bytes: the route
// without /raw converts text to UTF-8, and holds it whole inside JSON.
const (
	RawFileRoute    = "GET /projects/{project_id}/repository/files/{file_path}/raw"
	FileExistsRoute = "HEAD /projects/{project_id}/repository/files/{file_path}"
)

// Ref is the version of a file to read.
var Ref = action.Param{
	Name: "ref", Type: action.String, Default: "HEAD", Doc: "Branch, tag or commit. HEAD is the default branch",
}

// The parameters of File and Blob.
var (
	FileParams = append([]action.Param{Ref, {Name: "lfs", Hidden: true}}, content.Params...)
	BlobParams = content.Params
)

// File shows a file: its metadata, and its content as lines or as an image.
func File(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := show(ctx, env, "", args)
	if err == nil && env.Shown() {
		rememberShown(env, args.Str("project_id"), args.Str("file_path"), out.Value.Str("blob_id"))
	}
	return out, err
}

// Blob is File for a blob's ID.
func Blob(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	return show(ctx, env, "", args)
}

func show(ctx context.Context, env action.Env, target string, args action.Args) (action.Output, error) {
	const metadataBytes = 500
	query, err := content.NewQuery(ctx, args, env.Room()-metadataBytes, env.Mask)
	if err != nil {
		return action.Output{}, core.Errorf(core.Invalid, "%v.", err)
	}
	if !env.Nested() {
		query.Memory = env
	}
	stream, err := env.Open(ctx, target, args)
	if err != nil {
		return action.Output{}, err
	}
	defer stream.Close()
	counted := &counter{Reader: stream}
	out, err := query.Read(counted)
	if err != nil {
		return action.Output{}, rewrite.BrokenOff(err)
	}
	if query.IsInsideJSON() {
		return out, nil
	}
	// Headers do not carry every name faithfully, so the call's own are used.
	file := stream.Metadata.With("encoding", nil)
	for name, value := range action.Marshal(args.Only("file_path", "ref", "sha")).Members() {
		file = file.With(name, value)
	}
	if counted.ended {
		file = file.With("size", counted.size)
	}
	for name, value := range out.Value.Members() {
		file = file.With(name, value)
	}
	out.Value = file
	if isLFSPointer(file.Str("content")) {
		out.Notices = append(out.Notices, "This is a Git LFS pointer. repository.file_raw gives the content.")
	}
	return out, nil
}

func isLFSPointer(text string) bool {
	return strings.HasPrefix(text, "version https://git-lfs.github.com/spec/")
}

// counter measures a stream.
type counter struct {
	io.Reader
	size  int
	ended bool
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.size, c.ended = c.size+n, err == io.EOF
	return n, err
}
