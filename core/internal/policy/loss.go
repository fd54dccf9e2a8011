package policy

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/secret"
)

// Losses judges the arguments that a caller gave a write for what they would
// destroy by accident. It words each loss that consent can allow, and its error
// is for one that it cannot.
func Losses(spec *param.Spec, args action.Args) (harms []string, err error) {
	const leaveOut = " (to keep what is there, leave the blank out)"
	changes := spec.Changes(args)
	if changes.Emptied != nil {
		harms = append(harms, "empties "+strings.Join(changes.Emptied, " and ")+leaveOut)
	}
	if changes.Cleared != nil && len(changes.Cleared)+len(changes.Emptied)+changes.Others > 1 {
		harms = append(harms, "clears "+strings.Join(changes.Cleared, " and ")+leaveOut)
	}

	// A new comment or issue may quote a placeholder, since it replaces nothing.
	mayReplace := spec.Updates() || spec.Action.Raw
	named := map[string]bool{}
	for _, p := range placeholdersIn("", map[string]any(args), nil) {
		switch {
		case p.isSecret:
			return nil, fmt.Errorf("%s holds the mask and not the secret (%s), and writing it would destroy the "+
				"real value. Leave it out, or give the whole real one", p.name, p.placeholder)
		case (mayReplace || p.goesIntoFile) && !named[p.name]:
			named[p.name] = true
			harms = append(harms, fmt.Sprintf("writes the placeholder %s into %s, where what it stands for is lost "+
				"(edits, where an action has them, keep it)", p.placeholder, p.name))
		}
	}
	return harms, nil
}

// placed is a placeholder in an argument.
type placed struct {
	name, placeholder string
	// isSecret is set if the argument is a secret, or a URL with one in it.
	isSecret bool
	// goesIntoFile is set for a file or page, and for a suggestion, which one click commits.
	goesIntoFile bool
}

// placeholdersIn searches a value, which is the member name of parent.
func placeholdersIn(name string, value any, parent action.Args) (found []placed) {
	// The code that makes an edit carries its placeholders over.
	if name == "old_text" || name == "new_text" || param.IsCircumstance(name) {
		return nil
	}
	switch value := value.(type) {
	case map[string]any:
		for _, member := range slices.Sorted(maps.Keys(value)) {
			found = append(found, placeholdersIn(member, value[member], value)...)
		}
	case []any:
		for _, item := range value {
			found = append(found, placeholdersIn(name, item, parent)...)
		}
	case string:
		if param.HoldsContent(name) && parent.Str("encoding") == "base64" {
			if decoded, err := base64.StdEncoding.DecodeString(value); err == nil {
				value = string(decoded)
			}
		}
		if placeholder := secret.Placeholder(value); placeholder != "" {
			_, suggested, _ := strings.Cut(value, "```suggestion")
			inFile := param.HoldsContent(name) || name == "suggestion" || secret.Placeholder(suggested) != ""
			found = append(found, placed{name, placeholder, isSecret(name, value, placeholder), inFile})
		}
	}
	return found
}

func isSecret(name, text, placeholder string) bool {
	if param.HoldsSecret(name) || strings.HasSuffix(name, "url") {
		return true
	}
	// This mask stands only for a whole value, or for a part of a URL.
	rest := strings.TrimSpace(strings.ReplaceAll(text, placeholder, ""))
	isURL := strings.Contains(rest, "://") && !strings.ContainsAny(rest, " \n")
	return secret.IsValueMask(placeholder) && (rest == "" || isURL)
}
