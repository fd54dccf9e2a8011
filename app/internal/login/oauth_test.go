package login

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/issuer"
)

// signedIn returns a store whose OAuth token ends after lifetime.
func signedIn(t *testing.T, gitlab *issuer.GitLab, lifetime time.Duration, keyring Keyring) (*Store, issuer.Pair) {
	store, pair := &Store{Dir: t.TempDir(), Keyring: keyring}, gitlab.Issue(lifetime)
	login := Login{Instance: gitlab.URL, Kind: OAuth, ClientID: issuer.ClientID}
	must(store.Save(t.Context(), login, Secret{pair.Access, pair.Refresh, pair.Expiry}))
	return store, pair
}

func expectWorking(t *testing.T, gitlab *issuer.GitLab, store *Store, rejected string, want issuer.Counts) string {
	t.Helper()
	token, err := store.Source(gitlab.URL, gitlab.Client()).Token(t.Context(), rejected)
	if !gitlab.Accepts(token) || gitlab.Counts() != want {
		t.Errorf("got %q, %v after %+v, want a live token after %+v", token, err, gitlab.Counts(), want)
	}
	return token
}

func TestSignInWithPKCE(t *testing.T) {
	gitlab := issuer.New(t)
	application := Application{Instance: gitlab.URL, ClientID: issuer.ClientID, Scope: "api", Client: gitlab.Client()}
	secret := must(application.SignIn(t.Context(), func(page string) {
		query := must(url.Parse(page)).Query()
		if query.Get("scope") != "api" || query.Get("code_challenge_method") != "S256" {
			t.Errorf("the page is %s", page)
		}
		if response, err := gitlab.Client().Get(page); err == nil {
			response.Body.Close()
		}
	}))
	if !gitlab.Accepts(secret.Token) || secret.RefreshToken == "" || time.Until(secret.Expiry) < time.Hour {
		t.Errorf("got %+v", secret)
	}
}

func TestSignInOnADevice(t *testing.T) {
	t.Parallel()
	gitlab := issuer.New(t)
	application := Application{Instance: gitlab.URL, ClientID: issuer.ClientID, Scope: "api", Client: gitlab.Client()}
	var shown string
	secret := must(application.SignInOnDevice(t.Context(), func(page, code string) { shown = page + " " + code }))
	if !gitlab.Accepts(secret.Token) || shown != gitlab.URL+"/oauth/device "+issuer.UserCode {
		t.Errorf("got %+v after showing %q", secret, shown)
	}
	application.ClientID = "mistyped"
	_, err := application.SignInOnDevice(t.Context(), nil)
	expectError(t, err, "invalid_client", "check the client ID")
}

func TestRefreshOnlyWhenExpiringOrRejected(t *testing.T) {
	for _, keyring := range []Keyring{nil, newKeyring()} {
		gitlab := issuer.New(t)
		store, _ := signedIn(t, gitlab, expiryMargin/2, keyring)
		token := expectWorking(t, gitlab, store, "", issuer.Counts{Refreshes: 1, Live: 1})
		expectWorking(t, gitlab, store, "", issuer.Counts{Refreshes: 1, Live: 1})
		expectWorking(t, gitlab, store, token, issuer.Counts{Refreshes: 2, Live: 1})
		// Another process hears late that the same token was rejected.
		expectWorking(t, gitlab, store, token, issuer.Counts{Refreshes: 2, Live: 1})
	}
}

func TestARefreshOutlivesItsCaller(t *testing.T) {
	gitlab := issuer.New(t)
	store, _ := signedIn(t, gitlab, -time.Hour, nil)
	ctx, cancel := context.WithCancel(t.Context())
	waited := make(chan string)
	gitlab.Refreshed = func() {
		cancel()
		go func() {
			store.Wait()
			waited <- must(store.read(gitlab.URL)).Secret.Token
		}()
	}
	must(store.Source(gitlab.URL, gitlab.Client()).Token(ctx, ""))
	if !gitlab.Accepts(<-waited) {
		t.Error("Wait returned before the new token was stored")
	}
}

func TestAKeyringThatFailsDuringARefreshLosesNothing(t *testing.T) {
	gitlab, keyring := issuer.New(t), newKeyring()
	store, _ := signedIn(t, gitlab, -time.Hour, keyring)
	gitlab.Refreshed = func() { keyring.broken = errors.New("locked") }
	expectWorking(t, gitlab, store, "", issuer.Counts{Refreshes: 1, Live: 1})
	expectWorking(t, gitlab, store, "", issuer.Counts{Refreshes: 1, Live: 1})
}

func TestAFailedRefreshKeepsTheLoginAndQuotesNothing(t *testing.T) {
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		http.Error(w, string(body), http.StatusBadGateway)
	}))
	defer echo.Close()
	down := &http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(must(url.Parse(echo.URL)))}}

	gitlab := issuer.New(t)
	store, pair := signedIn(t, gitlab, expiryMargin-time.Second, nil)
	source := store.Source(gitlab.URL, down)
	expectToken(t, source, pair.Access)
	_, err := source.Token(t.Context(), pair.Access)
	expectError(t, err, "502")
	expectWorking(t, gitlab, store, "", issuer.Counts{Refreshes: 1, Live: 1})
}

func TestARevokedLoginSaysHowToSignIn(t *testing.T) {
	gitlab := issuer.New(t)
	store, pair := signedIn(t, gitlab, time.Hour, nil)
	application := Application{Instance: gitlab.URL, ClientID: issuer.ClientID, Client: gitlab.Client()}
	if err := application.Revoke(t.Context(), Secret{Token: pair.Access}); err != nil {
		t.Fatal(err)
	}
	_, err := store.Source(gitlab.URL, gitlab.Client()).Token(t.Context(), pair.Access)
	expectError(t, err, "revoked", "login --gitlab-url "+gitlab.URL, "--client-id "+issuer.ClientID)
	if gitlab.Counts().Replays != 1 {
		t.Errorf("got %+v", gitlab.Counts())
	}
}

func TestRemoveRevokesAlsoAfterExpiry(t *testing.T) {
	for _, lifetime := range []time.Duration{time.Hour, -time.Hour} {
		gitlab, keyring := issuer.New(t), newKeyring()
		store, _ := signedIn(t, gitlab, lifetime, keyring)
		removal := must(store.Remove(t.Context(), gitlab.URL, gitlab.Client()))
		if removal.Leftover != nil || gitlab.Counts().Live != 0 || onDisk(store) != "" || len(keyring.entries) != 0 {
			t.Errorf("%s: left %v, %+v, %q and %v", lifetime, removal, gitlab.Counts(), onDisk(store), keyring.entries)
		}
	}
}

func TestRemoveSaysWhenItCouldNotRevoke(t *testing.T) {
	gitlab := issuer.New(t)
	store, _ := signedIn(t, gitlab, time.Hour, nil)
	offline := &http.Client{Transport: &http.Transport{
		Proxy: func(*http.Request) (*url.URL, error) { return nil, errors.New("offline") },
	}}
	expectError(t, must(store.Remove(t.Context(), gitlab.URL, offline)).Leftover, "not revoked", "offline")
	if strings.Contains(onDisk(store), issuer.SecretPrefix) {
		t.Error("the token is still stored")
	}
}
