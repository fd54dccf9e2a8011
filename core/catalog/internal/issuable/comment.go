package issuable

import (
	"context"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// onlyCommands is GitLab's status for a text that holds nothing but quick actions.
const onlyCommands = 202

// Comment posts a comment. For text that holds only quick actions, GitLab
// saves none and answers with what it ran.
func Comment(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	wantsInternal := args.Bool("internal") || args.Bool("confidential")
	switch {
	case err != nil:
		return out, explainBlank(args, err)
	case out.Status == onlyCommands:
		out.Notices = append(out.Notices, "GitLab ran the quick actions and saved no comment. Do not send it again.")
	case wantsInternal && out.Value.Get("internal") == "false":
		out.Notices = append(out.Notices, "The comment is NOT internal: this role cannot write those, so GitLab "+
			"posted it for every reader. Tell the user, and delete it if it must not be seen.")
	}
	return out, nil
}

// EditComment changes a comment's text. GitLab deletes one that is left with only quick actions.
func EditComment(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if err == nil && out.Status == onlyCommands {
		out.Notices = append(out.Notices,
			"GitLab ran the quick actions and deleted the comment, as the new text held nothing else.")
	}
	return out, explainBlank(args, err)
}

// explainBlank is for older releases, which run the quick actions in a thread,
// take them out of the text, and then refuse what is left as blank.
func explainBlank(args action.Args, err error) error {
	startsWithCommand := strings.HasPrefix(strings.TrimSpace(args.Str("body")), "/")
	if startsWithCommand && workflow.Status(err) == 400 && strings.Contains(err.Error(), "can't be blank") {
		return workflow.Explain(err, "This GitLab says so after running a text of only quick actions. "+
			"They have probably run: check before sending them again.")
	}
	return err
}
