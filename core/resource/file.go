package resource

import (
	"context"
	"path"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	fileAction   = "repository.file_get"
	maxFileBytes = 1 << 20
)

// readFile asks for the size first, so that a large file is never downloaded only to be dropped.
func readFile(ctx context.Context, session *core.Session, args action.Args) (action.Output, error) {
	out, err := session.Read(ctx, "repository.file_metadata", args)
	// Any other failure says nothing of the file: that action may be excluded,
	// and GitLab refuses a HEAD without a reason.
	if code := core.ErrorCode(err); code == core.RateLimited || code == core.Timeout {
		return out, err
	}
	if out.Value.Int("size") <= maxFileBytes {
		out, err = session.Read(ctx, fileAction, args)
	}
	if err != nil {
		return out, err
	}
	filePath := args.Str("file_path") // Headers do not carry every name faithfully.
	truncated := out.Value.Int("size") > maxFileBytes
	out.Value = out.Value.With("file_path", filePath).With("file_name", path.Base(filePath))
	out.Value = out.Value.With("truncated", truncated)
	if truncated {
		out.Value = out.Value.With("content", nil)
	} else if out.Value.Bool("binary") {
		out.Value = out.Value.With("content", "")
	}
	return out, nil
}
