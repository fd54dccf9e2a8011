package login

import (
	"context"
	"errors"
	"time"

	"github.com/zalando/go-keyring"
)

// Keyring keeps secrets by the name of an account.
type Keyring interface {
	Get(ctx context.Context, account string) (string, error)
	Set(ctx context.Context, account, secret string) error
	// Delete succeeds if there is no such account.
	Delete(ctx context.Context, account string) error
}

// SystemKeyring is macOS's Keychain, Windows's Credential Manager or the Secret Service on D-Bus.
type SystemKeyring struct{}

const (
	keyringService = "gitlab-mcp-server"
	// keyringTimeout is long enough to type the password that unlocks it.
	keyringTimeout = time.Minute
)

// Get implements Keyring.
func (SystemKeyring) Get(ctx context.Context, account string) (string, error) {
	return await(ctx, func() (string, error) { return keyring.Get(keyringService, account) })
}

// Set implements Keyring.
func (SystemKeyring) Set(ctx context.Context, account, secret string) error {
	_, err := await(ctx, func() (string, error) { return "", keyring.Set(keyringService, account, secret) })
	return err
}

// Delete implements Keyring.
func (SystemKeyring) Delete(ctx context.Context, account string) error {
	_, err := await(ctx, func() (string, error) { return "", keyring.Delete(keyringService, account) })
	if errors.Is(err, keyring.ErrNotFound) {
		return nil
	}
	return err
}

// await stops waiting for a keyring whose prompt nobody answers, which the library cannot.
func await(ctx context.Context, ask func() (string, error)) (string, error) {
	type answer struct {
		text string
		err  error
	}
	answered := make(chan answer, 1)
	go func() {
		text, err := ask()
		answered <- answer{text, err}
	}()
	select {
	case a := <-answered:
		return a.text, a.err
	case <-time.After(keyringTimeout):
		return "", errors.New("the keyring did not answer within a minute")
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// account is new with every sign-in, so that replacing the file switches the
// login and its secret in one step. It ties the secret to its instance.
func (l Login) account() string { return l.Instance + "#" + l.ID }
