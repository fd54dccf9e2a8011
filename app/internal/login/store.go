package login

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

const (
	extension   = ".json"
	damagedMark = ".damaged-"
	// lockTimeout outlasts another process's refresh.
	lockTimeout = 2 * time.Minute
	lockRetry   = 20 * time.Millisecond
)

// Store is a folder with one file for each instance. It touches the disk only
// when asked, and is safe for use by many goroutines and processes.
type Store struct {
	// Dir is made at the first Save. Without it the store is empty.
	Dir string
	// Keyring holds the secrets. Where it is nil or fails, the files do.
	Keyring Keyring
	// FilesOnly makes Save pass the keyring over. Earlier logins are still read from it.
	FilesOnly bool
	// Environ is the environment in which glab runs.
	Environ []string

	// refreshing is read-locked from the spending of a refresh token until its successor is stored.
	refreshing sync.RWMutex
}

// Path returns the file of an instance's login, or "" if the store has no folder.
func (s *Store) Path(instance string) string {
	if s.Dir == "" {
		return "" // A relative path would lie in whatever repository is open.
	}
	return filepath.Join(s.Dir, url.QueryEscape(instance)+extension)
}

// Instances lists those that have a login, also a damaged one. It opens no login.
func (s *Store) Instances() ([]string, error) {
	files, err := os.ReadDir(s.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var instances []string
	for _, file := range files {
		instance, _ := url.QueryUnescape(strings.TrimSuffix(file.Name(), extension))
		isAddress := strings.HasPrefix(instance, "https://") || strings.HasPrefix(instance, "http://")
		if isAddress && filepath.Base(s.Path(instance)) == file.Name() {
			instances = append(instances, instance)
		}
	}
	return instances, err
}

// Find returns the login of an instance, without asking the keyring.
func (s *Store) Find(instance string) (Login, error) {
	r, err := s.read(instance)
	return r.Login, err
}

// Save stores a login in place of the instance's earlier one, and returns it as
// stored. It keeps a copy of a damaged file, and refuses to replace a newer format.
func (s *Store) Save(ctx context.Context, login Login, secret Secret) (Login, error) {
	unlock, err := s.lock(ctx, login.Instance)
	if err != nil {
		return Login{}, err
	}
	defer unlock()
	login.ID, login.InKeyring = rand.Text(), false
	if login.Kind == Glab {
		secret = Secret{}
	}
	if flaw := (record{formatVersion, login, secret}).flaw(login.Instance); flaw != "" {
		return Login{}, errors.New("the login cannot be stored: " + flaw)
	}
	earlier, err := s.read(login.Instance)
	if errors.Is(err, ErrDamaged) {
		path := s.Path(login.Instance)
		err = os.Rename(path, path+damagedMark+login.ID)
	}
	if err != nil && !errors.Is(err, ErrNone) {
		return Login{}, err
	}
	login.InKeyring = s.Keyring != nil && !s.FilesOnly && login.Kind != Glab
	if login, err = s.write(ctx, login, secret); err != nil {
		return Login{}, err
	}
	_ = s.forgetSecret(ctx, earlier.Login) // The new login stands, even if the old secret stays behind.
	return login, nil
}

// Wait returns when no refresh is under way. A process that exits during one loses its login.
func (s *Store) Wait() {
	s.refreshing.Lock()
	defer s.refreshing.Unlock()
}

func (s *Store) read(instance string) (record, error) {
	path := s.Path(instance)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return record{}, fmt.Errorf("%w for %s", ErrNone, instance)
	}
	if err != nil {
		return record{}, err
	}
	defer file.Close()
	r, err := decode(file, instance)
	switch {
	case errors.Is(err, ErrNewer):
		err = fmt.Errorf("%s: %w. Upgrade this program", path, err)
	case errors.Is(err, ErrDamaged):
		err = fmt.Errorf("%s: %w. %s, which keeps a copy of the file", path, err, signInAgain(instance))
	}
	return r, err
}

// secret returns the record's own, or the one that the keyring holds for it.
func (s *Store) secret(ctx context.Context, r record) (secret Secret, err error) {
	if !r.InKeyring {
		return r.Secret, nil
	}
	text, err := "", errors.New("none is in use")
	if s.Keyring != nil {
		text, err = s.Keyring.Get(ctx, r.account())
	}
	if err == nil && (json.Unmarshal([]byte(text), &secret) != nil || secret.Token == "") {
		err = errors.New("its entry is damaged")
	}
	if err != nil {
		return Secret{}, fmt.Errorf("the keyring did not give the token for %s (%w). Unlock it, or sign in again. "+
			"%s, with --no-keyring to keep the token in a file", r.Instance, err, signInAgain(r.Instance))
	}
	return secret, nil
}

// write needs the lock. It puts the secret in the keyring if the login asks for
// that and the keyring takes it, and else in the file.
func (s *Store) write(ctx context.Context, login Login, secret Secret) (Login, error) {
	r := record{Login: login, Secret: secret}
	if login.InKeyring {
		entry, err := json.Marshal(secret)
		if r.InKeyring = err == nil && s.Keyring.Set(ctx, login.account(), string(entry)) == nil; r.InKeyring {
			r.Secret = Secret{}
		} else if ctx.Err() != nil {
			return Login{}, ctx.Err()
		}
	}
	return r.Login, s.writeFile(r)
}

// writeFile needs the lock.
func (s *Store) writeFile(r record) error {
	text, err := r.encode()
	if err != nil {
		return err
	}
	path := s.Path(r.Instance)
	// A new file is private, and a replacement takes the mode of the old one.
	if err := os.Chmod(path, 0o600); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(text))
}

func (s *Store) forgetSecret(ctx context.Context, login Login) error {
	if !login.InKeyring || s.Keyring == nil {
		return nil
	}
	return s.Keyring.Delete(ctx, login.account())
}

// lock keeps other writers of the instance's login out. The system frees it when its holder dies.
func (s *Store) lock(ctx context.Context, instance string) (unlock func(), err error) {
	if s.Dir == "" {
		return nil, errors.New("there is no home folder to keep logins in. Set GITLAB_MCP_LOGIN_DIR")
	}
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	lock := flock.New(strings.TrimSuffix(s.Path(instance), extension) + ".lock")
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return nil, fmt.Errorf("%s could not be locked: %w", lock.Path(), err)
	}
	return func() { _ = lock.Unlock() }, nil
}
