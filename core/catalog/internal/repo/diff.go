package repo

import (
	"context"
	"fmt"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Diffs reads a commit's diffs or a comparison, and marks the files whose diff
// GitLab left out, which would otherwise look unchanged.
func Diffs(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if err != nil {
		return out, err
	}
	at := "diffs"
	if out.Value.IsArray() {
		at = ""
	}
	if out.Value.Bool("compare_timeout") {
		out.Notices = append(out.Notices, "The comparison passed GitLab's limits, so files may be missing. Compare a shorter range.")
	}
	files, count := out.Value.Items(at), 0
	for i, file := range files {
		if reason := withheld(file); reason != "" {
			files[i] = file.With("withheld", reason)
			count++
		}
	}
	if count == 0 {
		return out, nil
	}
	out.Notices = append(out.Notices, fmt.Sprintf("GitLab withheld the diff of the files marked withheld (%d). They did change: read them with repository.file_get.", count))
	if at == "" {
		out.Value = action.Marshal(files)
	} else {
		out.Value = out.Value.With(at, files)
	}
	return out, nil
}

func withheld(file action.JSON) string {
	switch {
	case file.Str("diff") != "":
		return ""
	case file.Bool("too_large"):
		return "too large"
	case file.Bool("collapsed"):
		return "collapsed"
	case file.Bool("renamed_file"), file.Bool("new_file"), file.Bool("deleted_file"), file.Str("a_mode") != file.Str("b_mode"):
		return "" // a plain rename, an empty file or a change of mode has no lines
	}
	return "no reason given"
}
