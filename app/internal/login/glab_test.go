package login

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// fakeGlab follows gitlab-org/cli's internal/commands/auth/login/helper.go,
// whose token comes from GITLAB_TOKEN before its own store.
const fakeGlab = `#!/bin/sh
[ "$*" = "auth git-credential get" ] || exit 2
read -r protocol; read -r host
echo 'capability[]=authtype'
case "$protocol $host" in
"protocol=https host=git.test:8443")
	read -r token < "$0.token"
	printf 'oauth_refresh_token=secret-refresh\nusername=oauth2\npassword=%s\n' "${GITLAB_TOKEN:-$token}" ;;
"protocol=https host=ci.test")
	printf 'username=gitlab-ci-token\npassword=secret-job\n' ;;
*)
	echo secret; echo secret >&2; exit 1 ;;
esac
`

func TestGlabIsAskedAndNothingOfItsIsKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the fake is for sh")
	}
	program := filepath.Join(t.TempDir(), "glab")
	if err := os.WriteFile(program, []byte(fakeGlab), 0o700); err != nil {
		t.Fatal(err)
	}
	keyring := newKeyring()
	store := &Store{Dir: t.TempDir(), Keyring: keyring, Environ: []string{"GITLAB_TOKEN=for-another-host"}}
	source := func(instance, program string) *Source {
		must(store.Save(t.Context(), Login{Instance: instance, Kind: Glab, Program: program}, Secret{Token: "secret"}))
		return store.Source(instance, nil)
	}

	own := source("https://git.test:8443/gitlab", program)
	overwrite(t, program+".token", "secret-1\n")
	expectToken(t, own, "secret-1")
	overwrite(t, program+".token", "secret-2\n")
	if token, err := own.Token(t.Context(), "secret-1"); token != "secret-2" {
		t.Errorf("after a rejection, got %q, %v", token, err)
	}
	_, err := own.Token(t.Context(), "secret-2")
	expectError(t, err, "rejects glab's token", "glab auth login")
	overwrite(t, program+".token", "secret-3\n")
	own.asked = own.asked.Add(-glabInterval)
	expectToken(t, own, "secret-3")
	if len(keyring.entries) != 0 || strings.Contains(onDisk(store), "secret") {
		t.Errorf("kept %v and %s", keyring.entries, onDisk(store))
	}

	for word, source := range map[string]*Source{
		"glab auth login --hostname other.test": source("https://other.test", program),
		"no user's token":                       source("https://ci.test", program),
		"could not be started":                  source("https://gone.test", program+"-gone"),
	} {
		_, err := source.Token(t.Context(), "")
		expectError(t, err, word)
	}
}
