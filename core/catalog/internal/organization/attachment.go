package organization

import (
	"context"
	"net/url"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
)

var uploadLink = lazy.Regexp(`(?:^|/)uploads/([0-9a-f]+)/([^\s/?#"'<>)]+)`)

// DownloadAttachment takes the secret and file name from link, which may be a
// path, a URL or the Markdown around either.
func DownloadAttachment(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if !args.Has("link") {
		return env.Send(ctx, args)
	}
	if match := uploadLink().FindStringSubmatch(args.Str("link")); match != nil {
		if name, err := url.PathUnescape(match[2]); err == nil {
			return env.Send(ctx, args.With(action.Args{"secret": match[1], "filename": name}))
		}
	}
	return action.Output{}, core.Errorf(core.Invalid,
		"link must contain /uploads/SECRET/FILENAME, as in the Markdown of the description or comment.")
}
