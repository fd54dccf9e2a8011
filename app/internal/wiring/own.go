package wiring

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/localfs"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/rest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/login"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/settings"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// takesLogins reports whether the settings leave the credential to the stored logins.
func (p *Program) takesLogins() bool { return !p.Settings.Demo && p.Settings.TokenOrigin == "" }

// UsesLogin reports whether no token is set, and a stored login can stand in for one.
func (p *Program) UsesLogin() bool {
	if !p.takesLogins() {
		return false
	}
	stored, _ := p.Logins.Instances()
	if urls := p.Settings.URLs; len(urls) > 0 {
		return slices.Contains(stored, urls[0])
	}
	return len(stored) > 0
}

// ownURL returns the instance that stdio and the terminal talk to. A token from
// the settings goes where they say, and so the checkout has no say in it.
func (p *Program) ownURL(ctx context.Context) (string, error) {
	if !p.takesLogins() || len(p.Settings.URLs) > 0 {
		return p.Settings.URL()
	}
	stored, _ := p.Logins.Instances() // Reading the login reports what is wrong with its folder.
	if len(stored) == 1 {
		return stored[0], nil
	}
	if len(stored) > 1 && p.Settings.Checkout {
		if url, ok := p.folder.Instance(ctx, stored); ok {
			return url, nil
		}
	}
	return settings.DefaultURL, nil
}

// OwnConnection is that of the person who started the program: their token or
// login, or else the demo, with their files and their checkout. It sends nothing.
func (p *Program) OwnConnection(ctx context.Context) (core.Connection, error) {
	url, err := p.ownURL(ctx)
	if err != nil && !p.Settings.Demo {
		return core.Connection{}, err
	}
	return p.connectTo(url)
}

func (p *Program) connectTo(url string) (connection core.Connection, _ error) {
	s := p.Settings
	if s.Demo {
		connection = Demo()
	} else {
		instance, err := p.Instance(url)
		if err != nil {
			return core.Connection{}, err
		}
		connection = Connect(url, instance, p.credential(url, instance))
		if s.Checkout {
			connection.Checkout = p.folder.On(url)
		}
	}
	connection.Files = localfs.Files{
		WorkDir: p.folder.Dir, Home: s.Home, TempDir: os.TempDir(),
		UploadDirs: s.UploadDirs, DownloadDirs: s.DownloadDirs,
	}
	return connection, nil
}

func (p *Program) credential(url string, instance *rest.Instance) rest.Credential {
	s := p.Settings
	switch {
	case s.TokenCommand != "":
		return rest.Credential{Fetch: p.runTokenCommand}
	case !p.takesLogins():
		return rest.Credential{Token: cmp.Or(s.Token, s.JobToken), Job: s.JobToken != ""}
	}
	source := p.Logins.Source(url, instance.HTTPClient())
	return rest.Credential{Current: func(ctx context.Context, rejected string) (string, error) {
		token, err := source.Token(ctx, rejected)
		if errors.Is(err, login.ErrNone) {
			err = fmt.Errorf("%w. %s", err, p.otherWays())
		}
		return token, err
	}}
}

// otherWays says what else helps someone who has no login for the instance.
func (p *Program) otherWays() string {
	if stored, _ := p.Logins.Instances(); len(stored) > 0 {
		return "Or set GITLAB_URL to an instance that has one: " + strings.Join(stored, ", ")
	}
	return "Name your own instance there, if it is another. Or set GITLAB_TOKEN to an access token with the api " +
		"scope (read_api to only read). To try the server without GitLab, start it with --demo."
}
