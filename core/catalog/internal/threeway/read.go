package threeway

import (
	"context"
	"io"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// ReadAction is what Read calls. List it in MayUse.
const ReadAction = "repository.file_raw"

// The routes that find what to compare.
const (
	CompareRoute   = "GET /projects/{project_id}/repository/compare"
	MergeBaseRoute = "GET /projects/{project_id}/repository/merge_base"
)

const (
	// MaxFiles is how many files one call compares by their content.
	MaxFiles = 50

	maxFileBytes = 1 << 20
	readsAtOnce  = 8
)

// Version is a file at a commit. One without a Path stands for no file.
type Version struct{ Ref, Path string }

// File is the content of a Version.
type File struct {
	Text   string
	Exists bool
	// TooLarge is set instead of Text.
	TooLarge bool
}

// Withheld says why files cannot be compared by lines, or returns "".
func Withheld(files ...File) string {
	const sniffed = 8000 // as far as Git looks for a zero byte
	for _, file := range files {
		switch {
		case file.TooLarge:
			return "too large"
		case strings.Contains(file.Text[:min(len(file.Text), sniffed)], "\x00"):
			return "binary"
		}
	}
	return ""
}

// Read fetches versions side by side, each of them once.
func Read(ctx context.Context, env action.Env, project string, versions []Version) (map[Version]File, error) {
	files := map[Version]File{}
	var wanted []Version
	for _, version := range versions {
		if _, listed := files[version]; !listed && version.Path != "" {
			files[version], wanted = File{}, append(wanted, version)
		}
	}
	type outcome struct {
		file File
		err  error
	}
	outcomes := workflow.Map(wanted, readsAtOnce, func(version Version) outcome {
		file, err := readOne(ctx, env, project, version)
		if err == nil {
			err = env.Hold(ctx, len(file.Text))
		}
		return outcome{file, err}
	})
	for i, read := range outcomes {
		if read.err != nil {
			return nil, read.err
		}
		files[wanted[i]] = read.file
	}
	return files, nil
}

func readOne(ctx context.Context, env action.Env, project string, version Version) (File, error) {
	args := action.Args{"project_id": project, "file_path": version.Path, "ref": version.Ref, "lfs": false}
	body, err := env.Open(ctx, ReadAction, args)
	if workflow.Status(err) == 404 {
		return File{}, nil
	}
	if err != nil {
		return File{}, err
	}
	defer body.Close()
	content, err := io.ReadAll(io.LimitReader(body, maxFileBytes+1))
	if err != nil {
		return File{}, core.Errorf(core.Unavailable, "Reading %q broke off: %v.", version.Path, err)
	}
	if len(content) > maxFileBytes {
		return File{Exists: true, TooLarge: true}, nil
	}
	return File{Text: string(content), Exists: true}, nil
}
