package login

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"
)

// glabInterval spares the requests of one call a process each.
const glabInterval = 10 * time.Second

// Source supplies the token of one instance's login, whichever is stored at the time.
type Source struct {
	store    *Store
	instance string
	client   *http.Client

	mu sync.Mutex
	// secret belongs to seen, and saves asking the keyring or glab while the file stays the same.
	seen   record
	secret Secret
	asked  time.Time
}

// Source reads nothing yet. The client reaches the instance, to refresh an OAuth token.
func (s *Store) Source(instance string, client *http.Client) *Source {
	return &Source{store: s, instance: instance, client: client}
}

// Token returns the token to send, and renews one that is about to expire or is
// the rejected one. It fits rest.Credential's Current.
func (s *Source) Token(ctx context.Context, rejected string) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, err := s.store.read(s.instance)
	if errors.Is(err, ErrNone) {
		return "", fmt.Errorf("%w. %s", err, signInAgain(s.instance))
	}
	if err != nil {
		return "", err
	}
	known := r.Login == s.seen.Login && r.Secret.Token == s.seen.Secret.Token
	if known && s.secret.usable(rejected) && (r.Kind != Glab || time.Since(s.asked) < glabInterval) {
		return s.secret.Token, nil
	}
	secret, err := s.load(ctx, r, rejected)
	if err != nil {
		return "", err
	}
	if secret.Token == rejected {
		return "", rejection(r.Login)
	}
	s.seen, s.secret, s.asked = r, secret, time.Now()
	return secret.Token, nil
}

func rejection(login Login) error {
	if login.Kind == Glab {
		return fmt.Errorf("%s rejects glab's token. Run `glab auth login` in a terminal", login.Instance)
	}
	return fmt.Errorf("the stored token has expired or was revoked. %s", signInAgain(login.Instance))
}

func (s *Source) load(ctx context.Context, r record, rejected string) (Secret, error) {
	if r.Kind == Glab {
		return AskGlab(ctx, r.Login, s.store.Environ)
	}
	secret, err := s.store.secret(ctx, r)
	if err != nil || r.Kind != OAuth || secret.usable(rejected) {
		return secret, err
	}
	unlock, err := s.store.lock(ctx, s.instance)
	if err != nil {
		return Secret{}, err
	}
	defer unlock()
	return s.store.fresh(ctx, s.instance, s.client, rejected)
}

// fresh needs the lock. It reads the login again, as whoever held the lock
// before may have spent the refresh token, and refreshes only if nobody has.
func (s *Store) fresh(ctx context.Context, instance string, client *http.Client, rejected string) (Secret, error) {
	r, err := s.read(instance)
	if err != nil {
		return Secret{}, err
	}
	old, err := s.secret(ctx, r)
	if err != nil || r.Kind != OAuth || old.usable(rejected) {
		return old, err
	}
	// A refresh token works once, so find out first whether its successor can be kept.
	if err := s.writeFile(r); err != nil {
		return Secret{}, fmt.Errorf("the login was not refreshed, as it could not be stored: %w", err)
	}
	s.refreshing.RLock()
	defer s.refreshing.RUnlock()
	// For the same reason, a caller who gives up must not stop it halfway.
	ctx = context.WithoutCancel(ctx)
	secret, err := Application{Instance: instance, ClientID: r.ClientID, Client: client}.refresh(ctx, old)
	if err != nil {
		if old.Token != rejected && time.Now().Before(old.Expiry) {
			return old, nil
		}
		return Secret{}, err
	}
	_, err = s.write(ctx, r.Login, secret)
	return secret, err
}
