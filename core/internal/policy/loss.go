package policy

import (
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/reference"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/secret"
)

// Losses judges the arguments that a caller gave a write for what they would
// destroy by accident. It words each loss that consent can allow, and its error
// is for one that it cannot.
func Losses(_ *param.Spec, args action.Args) (harms []string, err error) {
	param.Walk("", args, func(name, text string) {
		mask := secret.Placeholder(text)
		masked := mask != "" && (strings.TrimSpace(text) == mask || reference.IsURL(text))
		if masked {
			err = fmt.Errorf("%s holds the mask and not the secret, and writing it would destroy the real value. "+
				"Leave it out, or give the real one", name)
		}
	})
	return nil, err
}
