package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/rest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/login"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/settings"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
)

// signIn is one run of the login command. It talks on stderr, and prints the outcome on stdout.
type signIn struct {
	*wiring.Program
	flags    settings.Login
	url      string
	instance *rest.Instance
}

func logIn(ctx context.Context, p *wiring.Program, _ []string) error {
	s := &signIn{Program: p, flags: p.Settings.Login}
	if err := s.checkFlags(); err != nil {
		return err
	}
	if err := s.chooseInstance(); err != nil {
		return err
	}
	// What cannot be stored is better refused before the user makes a token.
	_, earlier := p.Logins.Find(s.url)
	if errors.Is(earlier, login.ErrNewer) {
		return earlier
	}
	account, secret, err := s.obtain(ctx)
	if err == nil {
		account.User, err = s.check(ctx, secret.Token)
	}
	if err == nil {
		account, err = p.Logins.Save(ctx, account, secret)
	}
	if err != nil {
		return errors.New(printable(strings.TrimSuffix(err.Error(), ".")) + ". Nothing was stored")
	}
	if errors.Is(earlier, login.ErrDamaged) {
		fmt.Fprintf(p.Stderr, "The earlier login was damaged. A copy of it is in %s.\n", p.Logins.Dir)
	}
	return s.report(account)
}

func (s *signIn) checkFlags() error {
	flags := s.flags
	ways := slices.DeleteFunc([]bool{flags.WithToken, flags.ClientID != "", flags.FromGlab}, func(given bool) bool {
		return !given
	})
	switch {
	case s.Settings.Demo:
		return settings.UsageError("the demo needs no login")
	case len(ways) > 1:
		return settings.UsageError("give only one of --with-token, --client-id and --from-glab")
	case flags.Device && flags.ClientID == "":
		return settings.UsageError("--device needs the --client-id of an OAuth application")
	case len(ways) == 0 && !wiring.IsTerminal(s.Stdin):
		return settings.UsageError("stdin is no terminal to ask on. To pipe a token in, add --with-token")
	}
	return nil
}

// chooseInstance never looks at the checkout, and does not guess for someone who
// uses another instance than the default: the token would go to the wrong one.
func (s *signIn) chooseInstance() error {
	stored, err := s.Logins.Instances()
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(stored, func(url string) bool { return url == settings.DefaultURL })
	if len(s.Settings.URLs) == 0 && len(others) > 0 {
		return settings.UsageError("name the instance with --gitlab-url, such as " +
			strings.Join(others, ", ") + " or " + settings.DefaultURL)
	}
	if s.url, err = s.Settings.URL(); err != nil {
		return err
	}
	s.instance, err = s.Instance(s.url)
	return err
}

func (s *signIn) scope() string {
	if s.Settings.Engine.ReadOnly {
		return "read_api"
	}
	return "api"
}

// obtain gets a token in the way that the flags ask for.
func (s *signIn) obtain(ctx context.Context) (account login.Login, secret login.Secret, err error) {
	account = login.Login{Instance: s.url, Kind: login.AccessToken}
	switch {
	case s.flags.FromGlab:
		account.Kind = login.Glab
		if account.Program, err = exec.LookPath("glab"); err != nil {
			return account, secret, errors.New("glab was not found on the PATH. Install it, or leave out --from-glab")
		}
		secret, err = login.AskGlab(ctx, account, s.Environ)
	case s.flags.ClientID != "":
		account.Kind, account.ClientID = login.OAuth, s.flags.ClientID
		secret, err = s.authorize(ctx)
	case wiring.IsTerminal(s.Stdin):
		secret.Token, err = s.askForToken(ctx)
	default:
		secret.Token, err = readToken(ctx, s.Stdin)
	}
	return account, secret, err
}

func (s *signIn) authorize(ctx context.Context) (login.Secret, error) {
	application := login.Application{
		Instance: s.url, ClientID: s.flags.ClientID, Scope: s.scope(), Client: s.instance.HTTPClient(),
	}
	if s.flags.Device {
		return application.SignInOnDevice(ctx, func(page, code string) {
			fmt.Fprint(s.Stderr, printable("On any device, enter the code "+code+" at:\n\n  "+page+"\n\n"))
		})
	}
	return application.SignIn(ctx, func(page string) {
		s.showPage("Approve the sign-in in a browser on this computer:", page)
		fmt.Fprintf(s.Stderr, "The application needs the redirect URI %s. Over ssh, use --device.\n", login.RedirectURI)
	})
}

// check asks GitLab whether the token is of use, and returns its user if it may be read.
func (s *signIn) check(ctx context.Context, token string) (user string, _ error) {
	gitlab := s.instance.Client(rest.Credential{Token: token})
	user, err := identify(ctx, gitlab, "/user")
	if err != nil {
		return "", err
	}
	self, err := get(ctx, gitlab, ownTokenPath)
	if scopes := scopesOf(self.body); err == nil && self.status == http.StatusOK && !reachesAPI(scopes) {
		return "", fmt.Errorf("the token needs the api or read_api scope, and has %s", strings.Join(scopes, ", "))
	}
	return user, nil
}

func (s *signIn) report(account login.Login) error {
	outcome := "Signed in to " + s.url
	if account.User != "" {
		outcome += " as @" + printable(account.User)
	}
	_, err := fmt.Fprintf(s.Stdout, "%s, with %s.\n", outcome, describeLogin(s.Logins, account))
	if origin := s.Settings.TokenOrigin; origin != "" {
		fmt.Fprintf(s.Stderr, "%s wins over a login. Remove it to use this one.\n", origin)
	}
	fmt.Fprintf(s.Stderr, "To add the server to an MCP client, run: %s config CLIENT --write\n", wiring.Name)
	return err
}

// describeLogin says what sort of token a login has, and where.
func describeLogin(store *login.Store, account login.Login) string {
	token := "an access token"
	if account.Kind == login.OAuth {
		token = "an OAuth token"
	}
	switch {
	case account.Kind == login.Glab:
		return "the token that glab keeps"
	case account.InKeyring:
		return token + " in the system's keyring"
	}
	return token + " in " + store.Path(account.Instance)
}
