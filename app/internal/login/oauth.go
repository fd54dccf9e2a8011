package login

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"gitlab.com/gitlab-org/api/client-go/v3/gitlaboauth2"
	"golang.org/x/oauth2"
)

const (
	// RedirectURI is the one to register. GitLab accepts it on any port.
	RedirectURI = "http://127.0.0.1/callback"
	// anyPort is RedirectURI on the port that happens to be free.
	anyPort = "http://127.0.0.1:0/callback"

	approvalTimeout = 10 * time.Minute
	requestTimeout  = time.Minute
)

var errEnded = errors.New("the login has expired or was revoked")

// Application is an OAuth application on an instance, which is not confidential.
type Application struct {
	Instance, ClientID string
	// Scope is what a sign-in asks for.
	Scope string
	// Client reaches the instance, and must not follow redirects.
	Client *http.Client
}

// SignIn runs the authorization code flow with PKCE. It calls show with the page
// that the user must open on this computer, and waits for them.
func (a Application) SignIn(ctx context.Context, show func(page string)) (Secret, error) {
	ctx, cancel := a.within(ctx, approvalTimeout)
	defer cancel()
	callback := gitlaboauth2.NewLocalCallbackServer(a.config(), func(page string) error {
		show(page)
		return nil
	})
	return a.issued(callback.GetToken(ctx))
}

// SignInOnDevice runs the device flow. It calls show with a page that the user
// can open anywhere and the code to enter there, and waits for them.
func (a Application) SignInOnDevice(ctx context.Context, show func(page, code string)) (Secret, error) {
	ctx, cancel := a.within(ctx, approvalTimeout)
	defer cancel()
	device, err := a.config().DeviceAuth(ctx)
	if err != nil {
		return Secret{}, fmt.Errorf("%w. The device flow needs GitLab 17.3, and an application that allows it",
			a.explain(err))
	}
	show(device.VerificationURI, device.UserCode)
	return a.issued(a.config().DeviceAccessToken(ctx, device))
}

// Revoke ends a token that has not expired, and its refresh token with it.
func (a Application) Revoke(ctx context.Context, secret Secret) error {
	ctx, cancel := a.within(ctx, requestTimeout)
	defer cancel()
	form := strings.NewReader(url.Values{"client_id": {a.ClientID}, "token": {secret.Token}}.Encode())
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, a.Instance+"/oauth/revoke", form)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := a.Client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %d", a.Instance, response.StatusCode)
	}
	return nil
}

func (a Application) refresh(ctx context.Context, old Secret) (Secret, error) {
	ended := fmt.Errorf("%w. %s, with --client-id %s", errEnded, signInAgain(a.Instance), a.ClientID)
	if old.RefreshToken == "" {
		return Secret{}, ended
	}
	ctx, cancel := a.within(ctx, requestTimeout)
	defer cancel()
	token, err := a.config().TokenSource(ctx, &oauth2.Token{RefreshToken: old.RefreshToken}).Token()
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refusal.ErrorCode == "invalid_grant" {
		return Secret{}, ended
	}
	return a.issued(token, err)
}

func (a Application) config() *oauth2.Config {
	config := gitlaboauth2.NewOAuth2Config(a.Instance, a.ClientID, anyPort, strings.Fields(a.Scope))
	// Left to find the style out, the library would send a refresh token twice.
	config.Endpoint.AuthStyle = oauth2.AuthStyleInParams
	return config
}

// within also hands the library its client, which it takes from the context.
func (a Application) within(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithValue(ctx, oauth2.HTTPClient, a.Client), limit)
}

func (a Application) issued(token *oauth2.Token, err error) (Secret, error) {
	if err != nil {
		return Secret{}, a.explain(err)
	}
	expiry := token.Expiry.UTC().Truncate(time.Second)
	return Secret{Token: token.AccessToken, RefreshToken: token.RefreshToken, Expiry: expiry}, nil
}

var refusalHints = map[string]string{
	"invalid_client": "check the client ID, and that the application is not confidential",
	"invalid_scope":  "give the application the scope api, and read_api for --read-only",
	"access_denied":  "the request was denied",
	"expired_token":  "the code was not entered in time",
}

// explain leaves out the answer's text, in which a proxy may echo the request.
func (a Application) explain(err error) error {
	refusal, refused := errors.AsType[*oauth2.RetrieveError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("the OAuth exchange with %s was not finished in time", a.Instance)
	case !refused:
		return err
	}
	hint := cmp.Or(refusalHints[refusal.ErrorCode], "check the address, or try again later")
	answer := strings.TrimSpace(fmt.Sprintf("%d %.30s", refusal.Response.StatusCode, refusal.ErrorCode))
	return fmt.Errorf("%s answered the OAuth request with %s: %s", a.Instance, answer, hint)
}
