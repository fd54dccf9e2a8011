package rewrite

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/textedit"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/secret"
)

// Text returns stored with the edits made. What names the text in messages.
//
// Edits are matched against the text as a result shows it, so they can quote a
// placeholder and cannot spell out what it hides. A placeholder that they carry
// over turns back into the stored bytes.
func Text(ctx context.Context, env action.Env, what, stored string, edits []textedit.Edit) (string, error) {
	if err := new(textedit.Work).Add(stored, edits); err != nil {
		return "", err
	}
	shown := env.Mask(stored)
	masked := make([]textedit.Edit, len(edits))
	for i, edit := range edits {
		masked[i] = textedit.Edit{Old: env.Mask(edit.Old), New: edit.New}
	}
	edited, err := textedit.Apply(ctx, shown, masked)
	if err == nil && shown != stored {
		edited, err = unmask(edited, shown, stored)
	}
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil:
		return "", refusal(what, err)
	}
	var harm action.Effect
	if stray := strayPlaceholder(edited, stored); stray != "" {
		harm = action.Effect{Harm: action.Overwrites, What: fmt.Sprintf(
			"a piece of %s with the placeholder %s as plain text, and not with what that stands for", what, stray)}
	} else if strings.TrimSpace(edited) == "" && strings.TrimSpace(stored) != "" {
		harm = action.Effect{Harm: action.Clears, What: "all of " + what}
	} else {
		return edited, nil
	}
	return edited, env.Consent(harm)
}

func refusal(what string, cause error) error {
	return core.Errorf(core.Invalid, "Nothing was changed. In %s: %v.", what, cause)
}

// unmask takes each line that no edit touched from stored, and puts back what
// the placeholders in the others stand for. Masking keeps the number of lines.
func unmask(edited, shown, stored string) (string, error) {
	original := map[string]string{}
	var hiding strings.Builder
	rest := stored
	for line := range strings.SplitSeq(shown, "\n") {
		var storedLine string
		storedLine, rest, _ = strings.Cut(rest, "\n")
		if line == storedLine && secret.Placeholder(line) == "" {
			continue
		}
		if other, seen := original[line]; seen && other != storedLine {
			return "", errors.New("two lines look alike and differ in what is masked, so it cannot be edited safely")
		}
		original[line] = storedLine
		hiding.WriteString(storedLine + "\n")
	}
	lines := strings.Split(edited, "\n")
	var touched []int
	var toRestore []string
	for i, line := range lines {
		if storedLine, untouched := original[line]; untouched {
			lines[i] = storedLine
		} else if secret.Placeholder(line) != "" {
			touched, toRestore = append(touched, i), append(toRestore, line)
		}
	}
	restored := strings.Split(secret.Restore(strings.Join(toRestore, "\n"), hiding.String()), "\n")
	for n, i := range touched {
		lines[i] = restored[n]
	}
	return strings.Join(lines, "\n"), nil
}

// strayPlaceholder returns a placeholder that edited has more often than stored, or "".
func strayPlaceholder(edited, stored string) string {
	spare := map[string]int{}
	for _, placeholder := range secret.Placeholders(stored) {
		spare[placeholder]++
	}
	for _, placeholder := range secret.Placeholders(edited) {
		if spare[placeholder]--; spare[placeholder] < 0 {
			return placeholder
		}
	}
	return ""
}
