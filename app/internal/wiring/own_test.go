package wiring

import (
	"io"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/login"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/settings"
)

// Nothing is sent here: a connection is only built.
func TestOwnInstance(t *testing.T) {
	const company, other = "https://company.test", "https://other.test"
	for _, test := range []struct {
		variable  string
		logins    []string
		want      string
		usesLogin bool
	}{
		{"", nil, settings.DefaultURL, false},
		{"", []string{company}, company, true},
		{"", []string{company, settings.DefaultURL}, settings.DefaultURL, true},
		{"GITLAB_URL=" + other, []string{company}, other, false},
		{"GITLAB_URL=" + other, []string{company, other}, other, true},
		{"GITLAB_TOKEN=t", []string{company}, settings.DefaultURL, false},
		{"GITLAB_MCP_TOKEN_COMMAND=c", []string{company}, settings.DefaultURL, false},
		{"GITLAB_MCP_JOB_TOKEN=t", []string{company}, settings.DefaultURL, false},
	} {
		home := t.TempDir()
		t.Chdir(home)
		loaded, err := settings.Load(settings.Input{
			Args: []string{"--no-keyring"}, Environ: []string{"HOME=" + home, test.variable},
			Transports: []string{"stdio"},
		})
		if err != nil {
			t.Fatal(err)
		}
		p := NewProgram(Process{Stderr: io.Discard}, loaded, Build{})
		for _, url := range test.logins {
			account := login.Login{Instance: url, Kind: login.AccessToken}
			if _, err := p.Logins.Save(t.Context(), account, login.Secret{Token: "t"}); err != nil {
				t.Fatal(err)
			}
		}
		connection, err := p.OwnConnection(t.Context())
		if connection.URL != test.want || p.UsesLogin() != test.usesLogin {
			t.Errorf("%+v: got %s, %t, %v", test, connection.URL, p.UsesLogin(), err)
		}
	}
}
