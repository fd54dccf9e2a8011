package wiring

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/plaintext"
)

const (
	// tokenCommandTimeout is long enough to unlock a password manager.
	tokenCommandTimeout = 2 * time.Minute
	maxTokenTextBytes   = 1 << 20
)

// runTokenCommand puts no output into an error or a log, as any of it may be secret.
func (p *Program) runTokenCommand(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, tokenCommandTimeout)
	defer cancel()
	command := shell(ctx, p.Settings.TokenCommand)
	command.Env = p.Environ
	// An agent that the command starts may keep its output open.
	command.WaitDelay = time.Second
	output, err := command.Output()
	if err != nil && (command.ProcessState == nil || !command.ProcessState.Success()) {
		cause := cmp.Or(ctx.Err(), err)
		return "", fmt.Errorf("GITLAB_MCP_TOKEN_COMMAND failed (%w). Run it in a terminal to see why", cause)
	}
	token, err := ReadToken(bytes.NewReader(output))
	if err != nil {
		return "", fmt.Errorf("GITLAB_MCP_TOKEN_COMMAND printed no token: %w", err)
	}
	return token, nil
}

// ReadToken takes the first line that is not blank, where password managers put
// the secret, without the quotes that cmd.exe's echo leaves around it.
func ReadToken(input io.Reader) (string, error) {
	text, err := plaintext.Read(input, maxTokenTextBytes)
	if err != nil {
		return "", err
	}
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	token := strings.Trim(strings.TrimSpace(line), `"'`)
	switch {
	case token == "":
		return "", errors.New("the text is empty")
	case !utf8.ValidString(token) || strings.ContainsFunc(token, unicode.IsControl):
		return "", errors.New("its first line is not plain text")
	case strings.ContainsFunc(token, unicode.IsSpace):
		return "", errors.New("its first line has more than one word")
	}
	return token, nil
}
