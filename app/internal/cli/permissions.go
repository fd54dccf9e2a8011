package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/settings"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// tabs names each boundary as GitLab's token page does.
var tabs = map[string]string{
	"project":  "Group and project",
	"group":    "Group and project, with a group or all memberships selected",
	"user":     "User",
	"instance": "Global",
}

// permissions asks GitLab nothing. It fails, after printing the rest, if no
// fine-grained token can run one of the actions.
func permissions(_ context.Context, p *wiring.Program, operands []string) error {
	engine, err := wiring.NewEngine(p)
	if err != nil {
		return err
	}
	entries, named, err := choose(engine, p.Settings.Engine, operands)
	if err != nil {
		return err
	}
	needed, denied := engine.Permissions(entries)
	version := entries[0].FineGrained().Str("gitlab_version")
	if p.Settings.JSON {
		fmt.Fprintln(p.Stdout, action.Marshal(map[string]any{
			"gitlab_version": version, "permissions": needed, "denied": append([]core.Withholding{}, denied...),
		}))
	} else {
		fmt.Fprint(p.Stdout, permissionsText(version, needed, denied))
	}
	// A domain is asked for as far as it goes, and a named action outright.
	if _, refused := engine.Permissions(named); refused != nil || len(denied) == len(entries) {
		return errors.New("no fine-grained token runs all of this")
	}
	return nil
}

// choose returns the actions that the words stand for, and those of them that
// were named one by one. A domain brings what the operator's modes leave of it.
func choose(engine *core.Engine, options core.Options, operands []string) (entries, named []*core.Entry, err error) {
	separates := func(r rune) bool { return strings.ContainsRune(" ,\t\r\n\"'", r) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(strings.Join(operands, " ")), separates) {
		if entry, ok := engine.Entry(word); ok {
			entries, named = append(entries, entry), append(named, entry)
			continue
		}
		prefix, before := strings.TrimRight(strings.TrimPrefix(word, "gitlab_"), ".*")+".", len(entries)
		for _, entry := range engine.Entries() {
			if strings.HasPrefix(entry.ID, prefix) && !turnedOff(entry, options) {
				entries = append(entries, entry)
			}
		}
		if len(entries) == before {
			return nil, nil, fmt.Errorf("%.80q is no action, nor a domain with actions under these settings. "+
				"The find command gives IDs such as issue.get, whose domain is issue", word)
		}
	}
	if entries == nil {
		return nil, nil, settings.UsageError("name an action or a domain")
	}
	slices.SortFunc(entries, func(a, b *core.Entry) int { return strings.Compare(a.ID, b.ID) })
	return slices.Compact(entries), named, nil
}

func turnedOff(entry *core.Entry, options core.Options) bool {
	return options.ReadOnly && entry.Kind != action.Read ||
		options.NoDestructive && entry.Kind == action.Destructive ||
		options.Tier != nil && *options.Tier < entry.Tier
}

func permissionsText(version string, needed []core.Permission, denied []core.Withholding) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Permissions for a fine-grained token on GitLab %s. ", version)
	text.WriteString("Tick [x]. Only some calls need [ ].\n")
	width := 0
	for _, permission := range needed {
		width = max(width, len(permission.Label))
	}
	for i, permission := range needed {
		if i == 0 || needed[i-1].Boundary != permission.Boundary {
			fmt.Fprintf(&text, "\n%s\n", tabs[permission.Boundary])
		}
		box, purposes := "x", strings.Join(permission.For, ", ")
		if permission.Optional {
			box = " "
		}
		if more := len(permission.For) - 2; more > 1 {
			purposes = fmt.Sprintf("%s and %d more", strings.Join(permission.For[:2], ", "), more)
		}
		fmt.Fprintf(&text, "  [%s] %-*s  %s\n", box, width, permission.Label, purposes)
	}
	if denied != nil {
		text.WriteString("\nOut of reach\n")
	}
	for _, reason := range denied {
		fmt.Fprintf(&text, "  %s\n", reason.Message)
	}
	return text.String()
}
