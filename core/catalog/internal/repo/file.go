// Package repo holds the repository actions that need code.
package repo

import (
	"bytes"
	"context"
	"encoding/json"
	"io"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
)

// maxAnswer bounds a file that comes as base64 inside JSON, which is held whole.
const maxAnswer = 32 << 20

// The parameters of the actions that show a file.
var (
	StartLine = action.Param{Name: "start_line", Type: action.Integer, Local: true, Doc: "First line to show, from 1"}
	EndLine   = action.Param{Name: "end_line", Type: action.Integer, Local: true, Doc: "Last line to show"}
	Ref       = action.Param{Name: "ref", Type: action.String, Default: "HEAD", Doc: "Branch, tag or commit. HEAD is the default branch"}
)

// File shows a file or a blob: its metadata, and its decoded content as lines
// or as an image.
func File(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	return show(ctx, env, "", args)
}

func show(ctx context.Context, env action.Env, target string, args action.Args) (action.Output, error) {
	file, data, err := fetch(ctx, env, target, args)
	if err != nil {
		return action.Output{}, err
	}
	out, err := content.Read(bytes.NewReader(data), args, env.Room()-len(file))
	for name, value := range out.Value.Members() {
		file = file.With(name, value)
	}
	out.Value = file
	if bytes.HasPrefix(data, []byte("version https://git-lfs.github.com/spec/")) {
		out.Notices = append(out.Notices, "This is a Git LFS pointer. repository.file_raw with lfs=true gives the content.")
	}
	return out, err
}

// fetch returns the metadata and the bytes of a file or a blob.
func fetch(ctx context.Context, env action.Env, target string, args action.Args) (action.JSON, []byte, error) {
	stream, err := env.Open(ctx, target, args)
	if err != nil {
		return "", nil, err
	}
	defer stream.Close()
	answer, err := io.ReadAll(io.LimitReader(stream, maxAnswer+1))
	if len(answer) > maxAnswer {
		return "", nil, core.Errorf(core.Invalid, "The file is over 24 MiB. repository.file_raw reads lines of it or saves it.")
	}
	var decoded struct{ Content []byte }
	if err == nil {
		err = json.Unmarshal(answer, &decoded)
	}
	if err != nil {
		return "", nil, core.Errorf(core.Unavailable, "The answer is not a whole file from GitLab (%v). Try again.", err)
	}
	return action.JSON(answer).With("content", nil).With("encoding", nil), decoded.Content, nil
}
