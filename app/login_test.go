package app_test

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/zalando/go-keyring"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/login"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/issuer"
)

var callIssue = []string{"call", "issue.get", "project_id=1", "issue_iid=5"}

func TestLoginThenCallThenLogout(t *testing.T) {
	t.Parallel()
	g, ana := newGitLab(t, nil), newUser(t)
	ana.logIn(g.URL+"/api/v4/", token, "--with-token").
		expect(0, "Signed in to "+g.URL+" as @ana, with an access token in "+ana.logins.Path(g.URL))
	ana.run(callIssue...).expect(0, "Cart is empty")
	ana.run("doctor").expect(0, g.URL+", from the stored logins", "@ana, from the login with an access token in")
	ana.run("logout").expect(0, "Signed out of "+g.URL, "until you revoke it")
	ana.with("GITLAB_URL="+g.URL).run(callIssue...).expect(1, "login --gitlab-url "+g.URL)
	ana.run("logout").expect(1, "no login is stored")
}

// It is not parallel, as the library's fake keyring has no lock.
func TestLoginPrefersTheKeyring(t *testing.T) {
	keyring.MockInit() // Other tests leave entries in it.
	g, ana := newGitLab(t, nil), newUser(t)
	run(t, ana.environ, token, "login", "--with-token", "--gitlab-url", g.URL).expect(0, "in the system's keyring")
	if file, _ := os.ReadFile(ana.logins.Path(g.URL)); strings.Contains(string(file), token) {
		t.Errorf("the token is in the file too: %s", file)
	}
	ana.run(callIssue...).expect(0, "Cart is empty")
	ana.logIn(g.URL, token, "--with-token").expect(0, ana.logins.Path(g.URL))
	if accounts, err := keyring.ListUsers("gitlab-mcp-server"); len(accounts) > 0 || err != nil {
		t.Errorf("the keyring keeps %q, %v", accounts, err)
	}
}

func TestATokenAsPeoplePipeIt(t *testing.T) {
	t.Parallel()
	g := newGitLab(t, nil)
	for _, piped := range []string{"\ufeff" + token + "\r\n", "\n \"" + token + "\" \nlogin: ana",
		utf16(token + "\r\n")} {
		newUser(t).logIn(g.URL, piped, "--with-token").expect(0, "@ana")
	}
}

func TestAFailedLoginKeepsTheEarlierOne(t *testing.T) {
	t.Parallel()
	g, ana := newGitLab(t, nil), newUser(t)
	ana.logIn(g.URL, token, "--with-token").expect(0)
	for piped, cause := range map[string]string{
		"": "empty", "mistyped": "refuses the token (401", "${MY_PAT}": "placeholder",
		utf16(token)[2:]:  "not plain text",
		"Bearer " + token: "more than one word", strings.Repeat("a", 2<<20): "too long",
	} {
		ana.logIn(g.URL, piped, "--with-token").expect(1, cause, "Nothing was stored")
	}
	ana.logIn(g.URL+"/acme", token, "--with-token").expect(1, "instance's root")
	ana.run(callIssue...).expect(0, "Cart is empty")
}

func TestARejectedLoginSaysHowToSignInAgain(t *testing.T) {
	t.Parallel()
	g, ana := newGitLab(t, nil), newUser(t)
	account := login.Login{Instance: g.URL, Kind: login.AccessToken}
	if _, err := ana.logins.Save(t.Context(), account, login.Secret{Token: "expired-token"}); err != nil {
		t.Fatal(err)
	}
	ana.run(callIssue...).expect(1, "has expired or was revoked", "login --gitlab-url "+g.URL)
	ana.run("doctor").expect(1, "ok Connection", "FAIL Token from the login", "has expired or was revoked")
}

func TestLoginChecksWhatTheTokenMayDo(t *testing.T) {
	t.Parallel()
	narrow := newGitLab(t, routes{"GET /personal_access_tokens/self": answer(200, `{"scopes":["read_user"]}`)})
	newUser(t).logIn(narrow.URL, token, "--with-token").expect(1, "api or read_api scope, and has read_user")
	refused := answer(403, `{"error":"insufficient_granular_scope"}`)
	fineGrained := newGitLab(t, routes{"GET /user": refused, "GET /personal_access_tokens/self": refused})
	newUser(t).logIn(fineGrained.URL, token, "--with-token").expect(0, "Signed in to "+fineGrained.URL+", with")
}

func TestLoginUsage(t *testing.T) {
	t.Parallel()
	g, ana := newGitLab(t, nil), newUser(t)
	ana.logIn(g.URL, token).expect(2, "--with-token")
	ana.logIn(g.URL, token, "--with-token", token).expect(2, "usage: login", "never an argument")
	ana.logIn(g.URL, token, "--with-token", "--from-glab").expect(2, "only one")
	ana.logIn(g.URL, token, "--device").expect(2, "--client-id")
	ana.logIn(g.URL, token, "--with-token", "--demo").expect(2, "demo")

	// With nothing on stdin, no request could leave even if the instance were guessed.
	ana.logIn(g.URL, token, "--with-token").expect(0)
	ana.run("login", "--no-keyring", "--with-token").expect(2, "--gitlab-url, such as "+g.URL)
	ana.logIn(newGitLab(t, nil).URL, token, "--with-token").expect(0)
	ana.run("logout").expect(2, "name one of these", g.URL)
}

func TestATokenInTheEnvironmentWins(t *testing.T) {
	t.Parallel()
	g, ana := newGitLab(t, nil), newUser(t)
	ana = ana.with("GITLAB_URL="+g.URL, "GITLAB_TOKEN=expired-token")
	ana.logIn(g.URL, token, "--with-token").expect(0, "GITLAB_TOKEN in the environment wins over a login")
	ana.run(callIssue...).expect(1, "The token is wrong")
	ana.run("doctor").expect(1, "GITLAB_TOKEN in the environment, which wins over the stored login")
}

func TestAPlaceholderIsCalledOne(t *testing.T) {
	t.Parallel()
	for _, placeholder := range []string{"${MY_PAT}", "YOUR_GITLAB_TOKEN"} {
		g := newGitLab(t, nil)
		environ := g.environ("GITLAB_TOKEN=" + placeholder)
		run(t, environ, hello+getIssue(2)).expect(0, `"isError":true`, "is a placeholder")
		if g.requests.Load() != 0 {
			t.Errorf("%s was sent", placeholder)
		}
		run(t, environ, "", "doctor").expect(1, "ok Connection", "FAIL Token from GITLAB_TOKEN in", "is a placeholder")
	}
}

func TestADamagedOrNewerLoginIsNamed(t *testing.T) {
	t.Parallel()
	g, ana := newGitLab(t, nil), newUser(t)
	ana.logIn(g.URL, token, "--with-token").expect(0)
	path := ana.logins.Path(g.URL)
	write(t, path, `{"version": 1, "secret": {"token": "`+token)
	ana.run(callIssue...).expect(1, path, "damaged")
	ana.run("doctor").expect(1, "FAIL Token", path, "damaged")
	ana.logIn(g.URL, token, "--with-token").expect(0, "A copy of it")
	write(t, path, `{"version": 2}`)
	ana.logIn(g.URL, token, "--with-token").expect(1, "newer version")
	run(t, ana.environ, hello+listTools).expect(0, "gitlab_find_action")
}

func TestOAuthFromLoginToLogout(t *testing.T) {
	t.Parallel()
	gitlab, ana := issuer.New(t), newUser(t)
	program := ana.start("login", "--no-keyring", "--gitlab-url", gitlab.URL, "--client-id", issuer.ClientID,
		"--read-only")
	page := lineWith(t, program.stderr, "/oauth/authorize")
	response, err := gitlab.Client().Get(page)
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	lineWith(t, program.stdout, "as @ana, with an OAuth token")
	if status := <-program.status; status != 0 || !strings.Contains(page, "scope=read_api") {
		t.Errorf("exit status %d after %s", status, page)
	}
	ana.run("call", "user.current").expect(0, "ana")
	ana.run("logout").expect(0, "is revoked")
	if counts := gitlab.Counts(); counts != (issuer.Counts{}) {
		t.Errorf("got %+v", counts)
	}
}

func TestDeviceLogin(t *testing.T) {
	t.Parallel()
	gitlab := issuer.New(t)
	newUser(t).logIn(gitlab.URL, "", "--client-id", issuer.ClientID, "--device").
		expect(0, "code "+issuer.UserCode+" at: "+gitlab.URL+"/oauth/device", "as @ana")
}

func TestACallRefreshesATokenThatGitLabRejects(t *testing.T) {
	t.Parallel()
	gitlab, ana := issuer.New(t), newUser(t)
	pair := gitlab.Issue(-time.Hour)
	account := login.Login{Instance: gitlab.URL, Kind: login.OAuth, ClientID: issuer.ClientID}
	secret := login.Secret{Token: pair.Access, RefreshToken: pair.Refresh, Expiry: time.Now().Add(time.Hour)}
	if _, err := ana.logins.Save(t.Context(), account, secret); err != nil {
		t.Fatal(err)
	}
	ana.run("call", "user.current").expect(0, "ana")
	ana.run("call", "user.current").expect(0, "ana")
	if counts := gitlab.Counts(); counts != (issuer.Counts{Refreshes: 1, Live: 1}) {
		t.Errorf("got %+v", counts)
	}
}

func TestLoginFromGlab(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the fake is for sh")
	}
	g, ana, bin := newGitLab(t, nil), newUser(t), t.TempDir()
	t.Setenv("PATH", bin)
	ana.logIn(g.URL, "", "--from-glab").expect(1, "glab", "not found")
	write(t, filepath.Join(bin, "glab"), "#!/bin/sh\necho password="+token)
	ana.logIn(g.URL, "", "--from-glab").expect(0, "@ana, with the token that glab keeps")
	t.Setenv("PATH", t.TempDir())
	ana.run(callIssue...).expect(0, "Cart is empty")
	ana.run("logout").expect(0, "glab stays signed in")
}

func TestARunningServerFollowsTheLogins(t *testing.T) {
	t.Parallel()
	const reader = "glpat-only-reads"
	g := newGitLab(t, routes{
		"GET /user": answer(200, `{"id":1,"username":"ana"}`),
		"GET /personal_access_tokens/self": func(w http.ResponseWriter, r *http.Request) {
			scope := map[string]string{"Bearer " + reader: "read_api", "Bearer " + token: "api"}
			answer(200, `{"scopes":["`+scope[r.Header.Get("Authorization")]+`"]}`)(w, r)
		},
		"POST /projects/1/issues": answer(201, `{"id":60,"iid":6,"title":"Made it"}`),
	})
	other, ana := newGitLab(t, nil), newUser(t)
	server := ana.start("--log-level=error")
	_, _ = io.WriteString(server.stdin, hello)
	create := func(want string) {
		t.Helper()
		_, _ = io.WriteString(server.stdin, execute(2, "issue.create", `{"project_id":1,"title":"Made it"}`))
		if got := lineWith(t, server.stdout, `"id":2`); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	create("gitlab-mcp-server login")
	ana.logIn(g.URL, reader, "--with-token").expect(0)
	create("read_api")
	ana.logIn(g.URL, token, "--with-token").expect(0)
	create("Made it")

	ana.logIn(other.URL, token, "--with-token").expect(0)
	ana.run("logout", "--gitlab-url", g.URL).expect(0)
	before := other.requests.Load()
	create("no login is stored for " + g.URL)
	if other.requests.Load() != before {
		t.Error("the server moved to another instance")
	}
	server.stdin.Close()
	<-server.status
}
