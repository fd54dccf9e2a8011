package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/login"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/settings"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
)

func logOut(ctx context.Context, p *wiring.Program, _ []string) error {
	url, err := instanceToLeave(p)
	if err != nil {
		return err
	}
	instance, err := p.Instance(url)
	if err != nil {
		return err
	}
	removal, err := p.Logins.Remove(ctx, url, instance.HTTPClient())
	if err != nil {
		return err
	}
	if removal.Leftover != nil {
		return fmt.Errorf("the login for %s is removed, but %s. Revoke it in your settings on GitLab, "+
			"under Applications or Access tokens", url, printable(removal.Leftover.Error()))
	}
	afterwards := map[login.Kind]string{
		login.OAuth:       "Its OAuth token is revoked.",
		login.AccessToken: "The access token works until you revoke it at " + tokenPage(url),
		login.Glab:        "glab stays signed in.",
	}
	_, err = fmt.Fprintf(p.Stdout, "Signed out of %s. %s\n", url, afterwards[removal.Login.Kind])
	return err
}

func instanceToLeave(p *wiring.Program) (string, error) {
	if p.Settings.Demo {
		return "", settings.UsageError("the demo has no login")
	}
	if len(p.Settings.URLs) > 0 {
		return p.Settings.URL()
	}
	switch stored, err := p.Logins.Instances(); {
	case err != nil:
		return "", err
	case len(stored) == 0:
		return "", errors.New("no login is stored")
	case len(stored) > 1:
		return "", settings.UsageError("name one of these with --gitlab-url: " + strings.Join(stored, ", "))
	default:
		return stored[0], nil
	}
}
