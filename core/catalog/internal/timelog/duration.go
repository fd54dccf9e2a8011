package timelog

import (
	"context"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// GitLab takes each of these without complaint, for another time than people mean.
var (
	// clockTime is 1:30, which it reads as 90 seconds.
	clockTime = lazy.Regexp(`^(-?\d+):(\d\d)$`)
	// bareMinutes is 1h30, which it reads as 31 hours.
	bareMinutes = lazy.Regexp(`(?i)(\d\s*(?:h|hrs?|hours?))\s*(\d+)$`)
	// decimalComma is 1,5h, which it reads as 6 hours.
	decimalComma = lazy.Regexp(`(\d),(\d\d?(?:\D|$))`)

	bareNumber = lazy.Regexp(`^-?[\d.]+$`)
)

// spellOut returns a duration in a form that GitLab reads as it was meant.
func spellOut(duration string) string {
	duration = decimalComma().ReplaceAllString(duration, "${1}.${2}")
	duration = clockTime().ReplaceAllString(duration, "${1}h ${2}m")
	duration = bareMinutes().ReplaceAllString(duration, "${1} ${2}m")
	return bareNumber().ReplaceAllString(duration, "${0}h")
}

// withDuration runs send with the duration spelled out, and says if that changed it.
func withDuration(ctx context.Context, env action.Env, args action.Args, send action.Func) (action.Output, error) {
	given := strings.TrimSpace(args.Str("duration"))
	meant := spellOut(given)
	out, err := send(ctx, env, args.With(action.Args{"duration": meant}))
	if meant != given {
		out.Notices = append(out.Notices, fmt.Sprintf("duration %.40q is %.40s.", given, meant))
	}
	return out, err
}

// Estimate sets the time estimate.
func Estimate(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	return withDuration(ctx, env, args, workflow.Send)
}
