package repo

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
)

// BlameParams are the parameters of Blame.
var BlameParams = []action.Param{
	Ref, content.StartLine, content.EndLine, {Name: "range", Doc: "The same as start_line and end_line"},
}

// pastAnyEnd stands for the last line: GitLab wants both ends, and Git stops at the file's.
const pastAnyEnd = 100_000_000

// Blame gives each run of lines as numbered code, with the title of its commit.
func Blame(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	given := args.JSON("range")
	first := cmp.Or(args.Int("start_line"), given.Int("start"), 1)
	last := cmp.Or(args.Int("end_line"), given.Int("end"), pastAnyEnd)
	if first < 1 || last < first {
		return action.Output{}, core.Errorf(core.Invalid,
			"Lines count from 1, and end_line cannot come before start_line.")
	}
	if first > 1 || last < pastAnyEnd {
		args["range"] = action.Args{"start": first, "end": last}
	}
	out, err := env.Send(ctx, args)
	if err != nil {
		return out, err
	}
	runs, number := []action.JSON{}, first
	for _, run := range out.Value.Items("") {
		var code []string
		for _, line := range run.Items("lines") {
			code, number = append(code, fmt.Sprintf("%d: %s", number, line.Str(""))), number+1
		}
		commit := run.Get("commit")
		title, _, _ := strings.Cut(strings.TrimSpace(commit.Str("message")), "\n")
		commit = commit.With("title", strings.TrimSpace(title))
		runs = append(runs, run.With("commit", commit).With("code", strings.Join(code, "\n")))
	}
	out.Value = action.Marshal(runs)
	return out, nil
}
