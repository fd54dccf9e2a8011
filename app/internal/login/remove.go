package login

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
)

// Removal is what Remove did.
type Removal struct {
	// Login is zero if its file was damaged.
	Login Login
	// Leftover is why the token may live on, in GitLab or in the keyring.
	Leftover error
}

// Remove deletes an instance's login, with the copies of damaged ones, and
// revokes an OAuth token through the client. The login goes even if GitLab
// cannot be reached. A newer format is left alone.
func (s *Store) Remove(ctx context.Context, instance string, client *http.Client) (Removal, error) {
	if _, err := s.read(instance); errors.Is(err, ErrNone) {
		return Removal{}, err
	}
	unlock, err := s.lock(ctx, instance)
	if err != nil {
		return Removal{}, err
	}
	defer unlock()
	r, err := s.read(instance)
	removal := Removal{Login: r.Login}
	switch {
	case errors.Is(err, ErrDamaged):
		removal.Leftover = errors.New("its file was damaged, so its token could not be revoked")
	case err != nil:
		return Removal{}, err
	case r.Kind == OAuth:
		if err := s.revoke(ctx, r.Login, client); err != nil {
			removal.Leftover = fmt.Errorf("its token was not revoked: %w", err)
		}
	}
	if ctx.Err() != nil {
		return Removal{}, ctx.Err()
	}
	if err := s.forgetSecret(ctx, r.Login); err != nil {
		removal.Leftover = errors.Join(removal.Leftover, fmt.Errorf("its token is still in the keyring: %w", err))
	}
	return removal, s.removeFiles(instance)
}

// revoke refreshes an expired token first. GitLab's OAuth library, in the
// versions that revoke only a live token, would answer 200 and leave its refresh token working.
func (s *Store) revoke(ctx context.Context, login Login, client *http.Client) error {
	secret, err := s.fresh(ctx, login.Instance, client, "")
	if errors.Is(err, errEnded) {
		return nil
	}
	if err != nil {
		return err
	}
	return Application{Instance: login.Instance, ClientID: login.ClientID, Client: client}.Revoke(ctx, secret)
}

// removeFiles also takes what a killed write left, whose name adds digits to the login's.
func (s *Store) removeFiles(instance string) error {
	files, err := os.ReadDir(s.Dir)
	for _, file := range files {
		ending, ours := strings.CutPrefix(file.Name(), filepath.Base(s.Path(instance)))
		isCopy := strings.HasPrefix(ending, damagedMark) && !strings.HasSuffix(ending, extension)
		if ours && (isCopy || strings.Trim(ending, "0123456789") == "") {
			err = errors.Join(err, os.Remove(filepath.Join(s.Dir, file.Name())))
		}
	}
	return err
}
