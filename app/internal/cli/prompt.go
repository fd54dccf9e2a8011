package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"

	"github.com/pkg/browser"
	"golang.org/x/term"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
)

// askForToken needs stdin to be a terminal.
func (s *signIn) askForToken(ctx context.Context) (string, error) {
	if !s.flags.WithToken {
		prefilled := url.Values{"name": {wiring.Name}, "scopes": {s.scope()}}
		s.showPage("Create a token with the "+s.scope()+" scope at:", tokenPage(s.url)+"?"+prefilled.Encode())
	}
	terminal := int(s.Stdin.(*os.File).Fd())
	before, err := term.GetState(terminal)
	if err != nil {
		return "", err
	}
	// After Ctrl-C, the read is left waiting with the echo off.
	defer func() { _ = term.Restore(terminal, before) }()
	fmt.Fprintf(s.Stderr, "Paste the token for %s (it stays hidden): ", s.url)
	defer fmt.Fprintln(s.Stderr)
	typed, err := untilCancelled(ctx, func() ([]byte, error) { return term.ReadPassword(terminal) })
	if err != nil {
		return "", err
	}
	return readToken(ctx, bytes.NewReader(typed))
}

func readToken(ctx context.Context, input io.Reader) (string, error) {
	token, err := untilCancelled(ctx, func() (string, error) { return wiring.ReadToken(input) })
	if err != nil {
		return "", fmt.Errorf("no token was given: %w", err)
	}
	return token, nil
}

// untilCancelled lets Ctrl-C end a read of stdin, which nothing interrupts.
func untilCancelled[T any](ctx context.Context, read func() (T, error)) (none T, _ error) {
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, errors.New("interrupted")
	}
}

// showPage prints a page's address, and opens it for someone who sits at a terminal.
func (s *signIn) showPage(purpose, page string) {
	fmt.Fprintf(s.Stderr, "%s\n\n  %s\n\n", purpose, page)
	if s.flags.NoBrowser || !wiring.IsTerminal(s.Stdin) {
		return
	}
	// Without a stream of its own, a browser neither garbles the prompt nor dies with our pipe.
	browser.Stdout, browser.Stderr = nil, nil
	// Some browsers return only when they are closed. If none opens, the address is there to copy.
	go func() { _ = browser.OpenURL(page) }()
}
