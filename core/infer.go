package core

import (
	"context"
	"fmt"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// infer sets the parameters that have an Infer, both in the arguments that the
// result repeats and in those that are sent, and returns what it says of them.
func (e *env) infer(ctx context.Context, shown, resolved action.Args) (notices []string, err error) {
	for _, p := range e.entry.spec().Params {
		if p.Infer == nil {
			continue
		}
		found, err := p.Infer(ctx, e, resolved)
		if err != nil {
			return nil, err
		}
		if found.Value == nil {
			continue
		}
		if found.Guess {
			guess := fmt.Sprintf("%s If that is meant, give %s=%v.", found.Notice, p.Name, found.Value)
			if err := e.run.gate.guessed(guess); err != nil {
				return nil, err
			}
		}
		shown[p.Name], resolved[p.Name] = found.Value, found.Value
		notices = append(notices, found.Notice)
	}
	return notices, nil
}
