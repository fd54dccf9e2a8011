package mcp

import (
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// powers are the most that a tool can do under the operator's settings. The token
// plays no part: it is learned late and can be replaced, while a client approves
// calls by the hints that it saw at the start.
type powers struct {
	writes, destroys, savesFiles bool
}

func (s *surface) findPowers(t *tool) (most powers) {
	entries := t.entries
	if t.style == executes {
		entries = s.engine.Entries()
	}
	// This session never asks GitLab, and GitLab.com is where every action exists.
	anyone := s.engine.NewSession(core.Connection{URL: "https://gitlab.com"})
	for _, entry := range entries {
		if reason := anyone.WithheldSoFar(entry); reason != nil && !reason.Callable {
			continue
		}
		most.writes = most.writes || entry.Kind != action.Read
		most.destroys = most.destroys || entry.Kind == action.Destructive
		most.savesFiles = most.savesFiles || entry.SavesFiles
		if most.destroys {
			break // No hint could be stronger.
		}
	}
	return most
}

// effects says whether a call of the tool can change anything, in GitLab or on
// disk, and whether it can destroy. A call is held to the first.
func (s *surface) effects(session *core.Session, t *tool) (changes, destroys bool) {
	t.powersOnce.Do(func() { t.powers = s.findPowers(t) })
	writesToDisk := t.powers.savesFiles && canSave(session)
	return t.powers.writes || writesToDisk, t.powers.destroys
}

func canSave(session *core.Session) bool {
	setting := session.Setting()
	return setting.LocalFiles && !setting.ReadOnly
}

func (s *surface) hints(session *core.Session, t *tool) *sdk.ToolAnnotations {
	changes, destroys := s.effects(session, t)
	return &sdk.ToolAnnotations{
		Title:           t.title(), // Before 2025-06-18 a tool had its title only here.
		ReadOnlyHint:    !changes,
		IdempotentHint:  !changes,
		DestructiveHint: &destroys,
		OpenWorldHint:   new(t.style != finds),
	}
}
