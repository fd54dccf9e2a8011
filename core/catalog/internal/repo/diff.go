package repo

import (
	"context"
	"fmt"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// maxSizeChecks bounds the requests that tell an empty new file from a withheld one.
const maxSizeChecks = 20

// CommitDiff reads a commit's diffs, and marks those that GitLab left out.
func CommitDiff(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if err != nil || !out.Value.IsArray() {
		return out, err
	}
	files := out.Value.Items("")
	out.Notices = append(out.Notices, markWithheld(ctx, env, args.Str("project_id"), args.Str("sha"), files)...)
	out.Value = array(files)
	return out, nil
}

func array(items []action.JSON) action.JSON { return action.Marshal(append([]action.JSON{}, items...)) }

// markWithheld marks the files whose diff GitLab left out, which would otherwise
// look unchanged or empty. Ref is where the new files are.
func markWithheld(ctx context.Context, env action.Env, project, ref string, files []action.JSON) (notices []string) {
	reasons := make([]string, len(files))
	var unsure []int
	for i, file := range files {
		reasons[i] = withheld(file)
		if reasons[i] == emptyOrLarge && file.Bool("new_file") && len(unsure) < maxSizeChecks {
			unsure = append(unsure, i)
		}
	}
	workflow.Each(unsure, maxSizeChecks, func(i int) {
		where := action.Args{"project_id": project, "ref": ref, "file_path": files[i].Str("new_path")}
		switch file, _ := env.Call(ctx, FileExistsRoute, where); {
		case file.Value.Int("size") > 0:
			reasons[i] = "too large"
		case file.Value.Has("size"):
			reasons[i] = ""
		}
	})
	count := 0
	for i, reason := range reasons {
		if reason != "" {
			files[i], count = files[i].With("withheld", reason), count+1
		}
	}
	if count == 0 {
		return nil
	}
	return []string{fmt.Sprintf("GitLab withheld the diff of the files marked withheld (%d). "+
		"They did change: read them with repository.file_get.", count)}
}

const emptyOrLarge = "too large, unless the file is empty"

func withheld(file action.JSON) string {
	isWhole := file.Bool("new_file") || file.Bool("deleted_file")
	switch {
	case file.Str("diff") != "":
		return ""
	case file.Bool("too_large"):
		return "too large"
	case file.Bool("collapsed"):
		return "collapsed"
	case isWhole && !file.Has("too_large"): // GitLab has flagged them only since 18.4.
		return emptyOrLarge
	case isWhole, file.Bool("renamed_file"), file.Str("a_mode") != file.Str("b_mode"):
		return "" // A plain rename, an empty file or a change of mode has no lines.
	}
	return "no reason given"
}
