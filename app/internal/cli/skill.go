package cli

import (
	"context"
	_ "embed"
	"fmt"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
)

// skillText is in the Agent Skills format. A test runs its examples.
//
//go:embed skill.md
var skillText string

func skill(_ context.Context, p *wiring.Program, _ []string) error {
	_, err := fmt.Fprint(p.Stdout, skillText)
	return err
}
