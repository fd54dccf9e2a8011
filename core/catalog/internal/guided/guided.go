// Package guided creates things by asking the user: a form, then a confirmation.
package guided

import (
	"context"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// maxShown bounds the characters of a value that the confirmation repeats.
const maxShown = 200

// Flow asks for fields and, once the user confirms, passes them to the plain
// action that creates the thing.
func Flow(thing, plain string, fields ...action.Param) action.Func {
	return func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
		subject := thing
		if args.Has("project_id") {
			subject += " in " + args.Str("project_id")
		}
		env.Progress(1, 3, "Asking for the details")
		form, err := env.Ask(ctx, action.Question{Key: "details", Message: "New " + subject, Fields: fields})
		if err != nil || !form.Accepted {
			return stopped(plain, err)
		}
		values, summary := args.Only("project_id"), "Create this "+subject+"?"
		for _, field := range fields {
			if text := form.Values.Str(field.Name); strings.TrimSpace(text) != "" {
				values[field.Name] = form.Values[field.Name]
				if shown := []rune(text); len(shown) > maxShown {
					text = string(shown[:maxShown]) + "..."
				}
				summary += fmt.Sprintf("\n%s: %s", field.Name, strings.Join(strings.Fields(text), " "))
			}
		}
		env.Progress(2, 3, "Asking for confirmation")
		confirmation, err := env.Ask(ctx, action.Question{Key: "create", Message: summary})
		if err != nil || !confirmation.Accepted {
			return stopped(plain, err)
		}
		env.Progress(3, 3, "Creating the "+thing)
		return env.Call(ctx, plain, values)
	}
}

func stopped(plain string, err error) (action.Output, error) {
	switch {
	case err == nil:
		err = core.Errorf(core.Unconfirmed,
			"Nothing was created: the form was declined, by the user or by a client that did not show it.")
	case core.ErrorCode(err) == core.Unconfirmed: // nobody can be asked, which confirm does not mend
		err = core.Errorf(core.Unavailable, "This client cannot show forms.")
	case core.ErrorCode(err) == core.Internal:
		return action.Output{}, err // the asker's own, which may suspend the call
	}
	return action.Output{}, workflow.Explain(err, "%s does the same without a form.", plain)
}
