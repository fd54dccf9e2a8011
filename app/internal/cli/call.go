package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

func openSession(ctx context.Context, p *wiring.Program) (*core.Session, core.Connection, error) {
	connection, err := p.OwnConnection(ctx)
	if err != nil {
		return nil, connection, err
	}
	engine, err := wiring.NewEngine(p)
	if err != nil {
		return nil, connection, err
	}
	return engine.NewSession(connection), connection, nil
}

func find(ctx context.Context, p *wiring.Program, words []string) error {
	session, _, err := openSession(ctx, p)
	if err != nil {
		return err
	}
	result, err := session.Find(ctx, strings.Join(words, " "), p.Settings.Limit)
	return show(p, result, err)
}

func call(ctx context.Context, p *wiring.Program, operands []string) error {
	args, err := parseArgs(ctx, operands[1:], p.Stdin)
	if err != nil {
		return err
	}
	session, _, err := openSession(ctx, p)
	if err != nil {
		return err
	}
	if timeout := p.Settings.ActionTimeout; timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	meter := newMeter(p.Stderr)
	result, err := session.Call(ctx, core.Call{
		Action: operands[0], Args: args, Confirm: p.Settings.Confirm, Progress: meter,
	})
	meter.clear()
	if core.ErrorCode(err) == core.Unconfirmed {
		err = fmt.Errorf("%w In the terminal, add --confirm", err)
	}
	return show(p, result, err)
}

// show prints a result, and passes an error on to be printed on stderr.
func show(p *wiring.Program, result *core.Result, err error) error {
	if err != nil {
		if p.Settings.JSON {
			failure := map[string]any{"code": core.ErrorCode(err), "message": err.Error()}
			fmt.Fprintln(p.Stdout, action.Marshal(map[string]any{"error": failure}))
		}
		return errors.New(printable(err.Error()))
	}
	text := strings.TrimRight(result.Text, "\n")
	if p.Settings.JSON {
		text = string(result.Value)
	} else if result.Image != nil {
		text += "\n\nThe result is an image. Save it with output_path=FILE."
	}
	if wiring.IsTerminal(p.Stdout) {
		text = printable(text)
	}
	_, err = fmt.Fprintln(p.Stdout, text)
	return err
}

// printable keeps other people's text from sending commands to a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}
