package login

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

const instance = "https://git.test"

// fakeKeyring is for one goroutine at a time.
type fakeKeyring struct {
	entries map[string]string
	reads   int
	broken  error
}

func newKeyring() *fakeKeyring { return &fakeKeyring{entries: map[string]string{}} }

func (k *fakeKeyring) Get(_ context.Context, account string) (string, error) {
	k.reads++
	return k.entries[account], k.broken
}

func (k *fakeKeyring) Set(_ context.Context, account, secret string) error {
	if k.broken == nil {
		k.entries[account] = secret
	}
	return k.broken
}

func (k *fakeKeyring) Delete(_ context.Context, account string) error {
	if k.broken == nil {
		delete(k.entries, account)
	}
	return k.broken
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func saveToken(t *testing.T, store *Store, instance, token string) Login {
	t.Helper()
	return must(store.Save(t.Context(), Login{Instance: instance, Kind: AccessToken}, Secret{Token: token}))
}

func expectToken(t *testing.T, source *Source, want string) {
	t.Helper()
	if got, err := source.Token(t.Context(), ""); got != want {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}

func expectError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v, want %q and no secret", err, word)
		}
	}
}

func overwrite(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// onDisk returns the content of all the store's files.
func onDisk(store *Store) (all string) {
	for _, file := range must(os.ReadDir(store.Dir)) {
		all += string(must(os.ReadFile(filepath.Join(store.Dir, file.Name()))))
	}
	return all
}

// The fixtures are what users have on disk. Never change them: add those of the next version.
func TestFormatVersion1(t *testing.T) {
	const account = "https://keyring.test#CCCCCCCCCCCCCCCCCCCCCCCCCC"
	keyring := newKeyring()
	keyring.entries[account] = `{"token":"kept-access","refresh_token":"kept-refresh","expiry":"2999-01-01T00:00:00Z"}`
	store := &Store{Dir: "testdata/v1", Keyring: keyring}
	expectToken(t, store.Source("https://token.test", nil), "sample-token")
	expectToken(t, store.Source("https://oauth.test:8443/gitlab", nil), "sample-access")
	expectToken(t, store.Source("https://keyring.test", nil), "kept-access")
	instances := must(store.Instances())
	if len(instances) != 4 {
		t.Errorf("got %q", instances)
	}
	for _, instance := range instances {
		fixture := strings.ReplaceAll(string(must(os.ReadFile(store.Path(instance)))), "\r\n", "\n")
		if written := must(must(store.read(instance)).encode()); string(written) != fixture {
			t.Errorf("%s is written as %s", instance, written)
		}
	}
}

func TestWithoutAKeyringTheFileIsPrivate(t *testing.T) {
	store := &Store{Dir: filepath.Join(t.TempDir(), "a", "logins"), Keyring: &fakeKeyring{broken: errors.New("no bus")}}
	saveToken(t, store, instance, "first")
	if err := os.Chmod(store.Path(instance), 0o644); err != nil {
		t.Fatal(err)
	}
	if saveToken(t, store, instance, "second").InKeyring {
		t.Error("the login claims to be in the keyring")
	}
	expectToken(t, store.Source(instance, nil), "second")
	modes := fmt.Sprint(must(os.Stat(store.Dir)).Mode(), must(os.Stat(store.Path(instance))).Mode())
	if modes != "drwx------ -rw-------" && runtime.GOOS != "windows" {
		t.Errorf("the modes are %s", modes)
	}
}

func TestKeyringHoldsTheOnlyCopyAndIsAskedOnce(t *testing.T) {
	keyring := newKeyring()
	store := &Store{Dir: t.TempDir(), Keyring: keyring}
	saveToken(t, store, instance, "secret-1")
	saveToken(t, store, instance, "secret-2")
	source := store.Source(instance, nil)
	expectToken(t, source, "secret-2")
	expectToken(t, source, "secret-2")
	if len(keyring.entries) != 1 || keyring.reads != 1 || strings.Contains(onDisk(store), "secret") {
		t.Errorf("the keyring is %+v, and the disk has %s", keyring, onDisk(store))
	}

	keyring.broken = errors.New("locked")
	_, err := store.Source(instance, nil).Token(t.Context(), "")
	expectError(t, err, "(locked)", "--no-keyring")

	keyring.broken = nil
	if removal := must(store.Remove(t.Context(), instance, nil)); removal.Leftover != nil || len(keyring.entries) != 0 {
		t.Errorf("left %v and %v", removal.Leftover, keyring.entries)
	}
}

func TestASourceFollowsLoginAndLogout(t *testing.T) {
	for _, keyring := range []Keyring{nil, newKeyring()} {
		store := &Store{Dir: t.TempDir(), Keyring: keyring}
		source := store.Source(instance, nil)
		_, err := source.Token(t.Context(), "")
		expectError(t, err, "login --gitlab-url "+instance)
		for _, token := range []string{"first", "second"} {
			saveToken(t, store, instance, token)
			expectToken(t, source, token)
		}
		must(store.Remove(t.Context(), instance, nil))
		expectToken(t, source, "")
	}
}

func TestALoginGoesToNoOtherInstance(t *testing.T) {
	store := &Store{Dir: t.TempDir()}
	saveToken(t, store, instance, "secret")
	for _, other := range []string{"http://git.test", instance + ":8443", instance + "/lab", instance + ".other.test"} {
		if _, err := store.Source(other, nil).Token(t.Context(), ""); !errors.Is(err, ErrNone) {
			t.Errorf("%s: got %v", other, err)
		}
		overwrite(t, store.Path(other), string(must(os.ReadFile(store.Path(instance)))))
		_, err := store.Source(other, nil).Token(t.Context(), "")
		expectError(t, err, "another instance")
	}
}

func TestAStoreWithoutAFolderIgnoresTheWorkingOne(t *testing.T) {
	t.Chdir("testdata/v1")
	store := new(Store)
	if _, err := store.Find("https://token.test"); !errors.Is(err, ErrNone) || must(store.Instances()) != nil {
		t.Errorf("got %v", err)
	}
	_, err := store.Save(t.Context(), Login{Instance: instance, Kind: AccessToken}, Secret{Token: "t"})
	expectError(t, err, "GITLAB_MCP_LOGIN_DIR")
}

func TestANewerFormatIsRefusedAndLeftAlone(t *testing.T) {
	const newer = `{"version": 2, "instance": ["https://git.test"], "secret": "sealed"}`
	store := &Store{Dir: t.TempDir()}
	overwrite(t, store.Path(instance), newer)
	_, reading := store.Source(instance, nil).Token(t.Context(), "")
	_, saving := store.Save(t.Context(), Login{Instance: instance, Kind: AccessToken}, Secret{Token: "t"})
	_, removing := store.Remove(t.Context(), instance, nil)
	for _, err := range []error{reading, saving, removing} {
		expectError(t, err, "newer version", "format 2", "Upgrade", store.Path(instance))
	}
	if onDisk(store) != newer {
		t.Errorf("the store now holds %s", onDisk(store))
	}
}

func TestADamagedFileLosesNothing(t *testing.T) {
	const other = "https://other.test"
	store := &Store{Dir: t.TempDir()}
	saveToken(t, store, other, "untouched")
	saveToken(t, store, instance, "secret")
	whole := string(must(os.ReadFile(store.Path(instance))))
	damages := []string{
		"", "null", "[]", "\x00\x00\x00", whole[:len(whole)-8], whole + whole, strings.Repeat(" ", 1<<17) + whole,
		strings.Replace(whole, `"version": 1,`, "", 1), strings.Replace(whole, `"token": "secret"`, `"token": 7`, 1),
	}
	for _, damaged := range damages {
		overwrite(t, store.Path(instance), damaged)
		_, err := store.Source(instance, nil).Token(t.Context(), "")
		expectError(t, err, "damaged", store.Path(instance), "login --gitlab-url")
		expectToken(t, store.Source(other, nil), "untouched")

		kept := store.Path(instance) + damagedMark + saveToken(t, store, instance, "new").ID
		expectToken(t, store.Source(instance, nil), "new")
		if string(must(os.ReadFile(kept))) != damaged {
			t.Errorf("no copy was kept of %.40q", damaged)
		}
	}
	if instances := must(store.Instances()); !slices.Equal(instances, []string{instance, other}) {
		t.Errorf("got %q", instances)
	}
	must(store.Remove(t.Context(), instance, nil))
	if left := onDisk(store); strings.Contains(left, instance) || !strings.Contains(left, "untouched") {
		t.Errorf("logout left %s", left)
	}
}

func TestAFileAsEditorsSaveIt(t *testing.T) {
	store := &Store{Dir: t.TempDir()}
	saveToken(t, store, instance, "token")
	text := strings.ReplaceAll(string(must(os.ReadFile(store.Path(instance)))), "\n", "\r\n")
	utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
	for _, saved := range []string{text, "\ufeff" + text, utf16} {
		overwrite(t, store.Path(instance), saved)
		expectToken(t, store.Source(instance, nil), "token")
	}
}

func TestWhatIsEncodedIsDecoded(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(1, 2)), []rune("a\"\\<\n\x00ñ{}")
	text := func() (text string) {
		for range 1 + random.IntN(20) {
			text += string(alphabet[random.IntN(len(alphabet))])
		}
		return text
	}
	for range 500 {
		want := record{
			Version: formatVersion,
			Login:   Login{ID: text(), Instance: text(), Kind: OAuth, User: text(), ClientID: text()},
			Secret:  Secret{Token: text(), RefreshToken: text(), Expiry: time.Unix(random.Int64N(1<<33), 0).UTC()},
		}
		if got, err := decode(bytes.NewReader(must(want.encode())), want.Instance); got != want {
			t.Fatalf("%+v came back as %+v, %v", want, got, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(must(os.ReadFile((&Store{Dir: "testdata/v1"}).Path("https://token.test"))))
	f.Fuzz(func(t *testing.T, file []byte) {
		r, err := decode(bytes.NewReader(file), "https://token.test")
		refused := errors.Is(err, ErrDamaged) || errors.Is(err, ErrNewer)
		if !refused && (err != nil || r.Version != 1 || r.Instance != "https://token.test") {
			t.Errorf("got %+v, %v", r, err)
		}
	})
}
