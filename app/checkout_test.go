package app_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/sandbox"
)

// enterRepository makes a git repository with these remotes, each "NAME URL", the working folder.
func enterRepository(t *testing.T, remotes ...string) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	t.Chdir(t.TempDir())
	commands := []string{"init -b fix-cart"}
	for _, remote := range remotes {
		commands = append(commands, "remote add "+remote)
	}
	for _, line := range commands {
		if output, err := exec.Command("git", strings.Fields(line)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", line, err, output)
		}
	}
}

func shopWith(t *testing.T, title string) *gitLab {
	return newGitLab(t, routes{
		"GET /projects/acme%2Fshop/issues/5": answer(200, `{"id":50,"iid":5,"title":"`+title+`"}`),
	})
}

var callWithoutProject = []string{"call", "issue.get", "issue_iid=5"}

func TestTheCheckoutSuppliesTheProject(t *testing.T) {
	g := shopWith(t, "From the checkout")
	enterRepository(t, "origin "+g.URL+"/ana/shop.git", "upstream git@127.0.0.1:acme/shop.git")
	ana := newUser(t).with(g.environ()...)
	ana.run(callWithoutProject...).expect(0, "From the checkout")
	run(t, ana.environ, hello+execute(2, "issue.get", `{"issue_iid":5}`)).expect(0, "From the checkout")
	ana.run("doctor").expect(0, "ok Checkout project acme/shop, branch fix-cart, pushed to ana/shop")

	ana.run(callIssue...).expect(0, "Cart is empty")
	ana.with("GITLAB_MCP_DEFAULT_PROJECT=1").run(callWithoutProject...).expect(0, "Cart is empty")
	ana.with("GITLAB_MCP_CHECKOUT=false").run(callWithoutProject...).expect(1, "project_id")
}

func TestTheDemoIgnoresTheCheckout(t *testing.T) {
	enterRepository(t, "origin "+sandbox.URL+"/acme/shop.git")
	newUser(t).run("call", "--demo", "branch.list").expect(1, "project_id")
}

func TestTheCheckoutChoosesAmongLogins(t *testing.T) {
	first, second, ana := shopWith(t, "On the first"), shopWith(t, "On the second"), newUser(t)
	ana.logIn(first.URL, token, "--with-token").expect(0)
	ana.logIn(second.URL, token, "--with-token").expect(0)
	enterRepository(t, "origin "+first.URL+"/acme/shop.git")
	ana.run(callWithoutProject...).expect(0, "On the first")
	enterRepository(t, "origin "+second.URL+"/acme/shop.git")
	run(t, ana.environ, hello+execute(2, "issue.get", `{"issue_iid":5}`)).expect(0, "On the second")
	ana.with("GITLAB_URL="+first.URL).run("call", "issue.get", "project_id=acme/shop", "issue_iid=5").
		expect(0, "On the first")
	t.Chdir(t.TempDir())
	ana.run(callIssue...).expect(1, "set GITLAB_URL", first.URL, second.URL)
}

func TestARemoteOnAnotherHostGetsNoRequest(t *testing.T) {
	own, stranger, ana := shopWith(t, "Own"), shopWith(t, "Strange"), newUser(t)
	enterRepository(t, "origin "+stranger.URL+"/acme/shop.git")
	ana.with(own.environ()...).run(callWithoutProject...).expect(1, "project_id")
	ana.run(callIssue...).expect(1, "no login is stored for https://gitlab.com")

	ana.logIn(own.URL, token, "--with-token").expect(0)
	ana.run(callWithoutProject...).expect(1, "project_id")
	ana.run("doctor").expect(0, "ok URL "+own.URL, "ok Checkout none")

	ana.logIn(newGitLab(t, nil).URL, token, "--with-token").expect(0)
	ana.run(callIssue...).expect(1, "set GITLAB_URL")
	if stranger.requests.Load() != 0 {
		t.Errorf("%d requests reached the remote's host", stranger.requests.Load())
	}
}
