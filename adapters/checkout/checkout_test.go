package checkout_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/checkout"
)

const (
	instance = "https://git.test"
	origin   = "remote add origin https://git.test/acme/shop.git"
	fork     = "remote add origin https://git.test/ana/shop.git; remote add upstream https://git.test/acme/shop.git"
	commit   = "-c user.name=Ana -c user.email=ana@example.com commit --allow-empty -m first"
)

// newRepository runs real git, without the settings of whoever runs the test.
func newRepository(t *testing.T, commands string) *checkout.Folder {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	folder := &checkout.Folder{Dir: t.TempDir(), Environ: []string{"HOME=" + t.TempDir(), "GIT_CONFIG_NOSYSTEM=1"}}
	git(t, folder, "init -b main; "+commands)
	return folder
}

func git(t *testing.T, folder *checkout.Folder, commands string) {
	t.Helper()
	for line := range strings.SplitSeq(commands, ";") {
		command := exec.Command("git", strings.Fields(line)...)
		command.Dir, command.Env = folder.Dir, folder.Environ
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", line, err, output)
		}
	}
}

func expect(t *testing.T, folder *checkout.Folder, want string) {
	t.Helper()
	got := "nothing"
	if at, ok := folder.On(instance).Locate(t.Context()); ok {
		got = fmt.Sprintf("%s from %s:%s", at.Project, at.PushProject, at.Branch)
	}
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLocate(t *testing.T) {
	const tracksUpstream = "; checkout -b fix; config branch.fix.remote upstream; config branch.fix.merge refs/heads/"
	for _, test := range []struct{ name, commands, want string }{
		{"before the first commit", origin, "acme/shop from acme/shop:main"},
		{"ssh", "remote add origin git@git.test:acme/web/shop.git", "acme/web/shop from acme/web/shop:main"},
		{"detached", origin + ";" + commit + "; checkout --detach", "acme/shop from acme/shop:"},
		{"a tag of the same name", origin + ";" + commit + "; tag main", "acme/shop from acme/shop:main"},
		{"partial clone", origin + "; config remote.origin.partialclonefilter blob:none",
			"acme/shop from acme/shop:main"},
		{"fork", fork + "; checkout -b Fix/v1.2", "acme/shop from ana/shop:Fix/v1.2"},
		{"started from upstream", fork + tracksUpstream + "main", "acme/shop from ana/shop:fix"},
		{"pushed to upstream", fork + tracksUpstream + "fix", "acme/shop from acme/shop:fix"},
		{
			"pushed under another name", fork + tracksUpstream + "cart; config push.default upstream",
			"acme/shop from acme/shop:cart",
		},
		{
			"pushDefault", origin + "; remote add mine https://git.test/ana/shop; config remote.pushDefault mine",
			"acme/shop from ana/shop:main",
		},
		{
			"pushRemote as a URL", origin + "; config branch.main.pushRemote https://git.test/bo/shop.git",
			"acme/shop from bo/shop:main",
		},
		{"pushurl", origin + "; remote set-url --push origin https://git.test/ana/shop",
			"acme/shop from ana/shop:main"},
		{
			"insteadOf", "remote add origin work:acme/shop; config --global url.https://git.test/.insteadOf work:",
			"acme/shop from acme/shop:main",
		},
		{
			"insteadOf to a mirror", origin + "; config url.https://mirror.test/.insteadOf https://git.test/",
			"acme/shop from acme/shop:main",
		},
		{"upstream elsewhere", origin + "; remote add upstream https://other.test/b/c",
			"acme/shop from acme/shop:main"},
		{
			"origin elsewhere", "remote add origin https://other.test/b/c; remote add lab https://git.test/acme/shop",
			"acme/shop from acme/shop:main",
		},
		{"no telling which", "remote add a https://git.test/a/shop; remote add b https://git.test/b/shop", "nothing"},
		{"another host", "remote add origin https://other.test/acme/shop.git", "nothing"},
		{"no remote", "status", "nothing"},
	} {
		t.Run(test.name, func(t *testing.T) { expect(t, newRepository(t, test.commands), test.want) })
	}
}

func TestWorktreesSubfoldersAndAChangingBranch(t *testing.T) {
	worktree := filepath.Join(t.TempDir(), "other")
	folder := newRepository(t, fork+";"+commit+"; worktree add -b cart "+worktree)
	below := filepath.Join(worktree, "src")
	if err := os.Mkdir(below, 0o700); err != nil {
		t.Fatal(err)
	}
	expect(t, &checkout.Folder{Dir: below, Environ: folder.Environ}, "acme/shop from ana/shop:cart")
	expect(t, folder, "acme/shop from ana/shop:main")
	git(t, folder, "checkout -b next")
	expect(t, folder, "acme/shop from ana/shop:next")
}

func TestOutsideARepositoryAndWithoutGit(t *testing.T) {
	expect(t, &checkout.Folder{Dir: t.TempDir()}, "nothing")
	folder := newRepository(t, origin)
	t.Chdir(folder.Dir)
	expect(t, &checkout.Folder{}, "nothing")
	t.Setenv("PATH", t.TempDir())
	expect(t, folder, "nothing")
}

func TestSSHAlias(t *testing.T) {
	ssh, err := exec.LookPath("ssh")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("it needs ssh and sh")
	}
	// ssh does not look for its settings in HOME, so a script points the real one at them.
	bin := t.TempDir()
	for name, text := range map[string]string{
		"config": "Host work\n  HostName Git.Test\n",
		"ssh":    fmt.Sprintf("#!/bin/sh\nexec '%s' -F '%s/config' \"$@\"\n", ssh, bin),
	} {
		if err := os.WriteFile(filepath.Join(bin, name), []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	expect(t, newRepository(t, "remote add origin git@work:acme/shop.git"), "acme/shop from acme/shop:main")
	expect(t, newRepository(t, "remote add origin git@home:acme/shop.git"), "nothing")
}

func TestRemotesChooseOnlyAmongTheGivenInstances(t *testing.T) {
	instances := []string{"https://gitlab.com", "https://git.test", "https://git.test/lab", "https://git.test:8443"}
	for commands, want := range map[string]string{
		origin + "; remote add upstream https://gitlab.com/acme/shop":                      "https://git.test",
		"remote add origin https://other.test/a/b; remote add upstream git@gitlab.com:a/b": "https://gitlab.com",
		"remote add origin https://git.test/lab/acme/shop":                                 "https://git.test/lab",
		"remote add origin https://git.test:8443/acme/shop":                                "https://git.test:8443",
		"remote add a https://gitlab.com/a/shop; remote add b https://gitlab.com/b/shop":   "https://gitlab.com",
		"remote add a https://gitlab.com/a/shop; remote add b https://git.test/b/shop":     "",
		"remote add origin git@git.test:acme/shop":                                         "",
		"remote add origin https://other.test/acme/shop":                                   "",
	} {
		if got, ok := newRepository(t, commands).Instance(t.Context(), instances); got != want || ok != (want != "") {
			t.Errorf("%s: got %q, want %q", commands, got, want)
		}
	}
}
