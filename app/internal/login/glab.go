package login

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// glabTimeout is long enough to unlock glab's keyring.
const glabTimeout = 2 * time.Minute

// glabOverrides are the variables whose token glab gives out for any host.
var glabOverrides = []string{"GITLAB_TOKEN", "GITLAB_ACCESS_TOKEN", "OAUTH_TOKEN"}

// AskGlab returns the token that the login's Program has for its instance.
// It asks as git does, which names the host and makes glab refresh its own
// token. The refresh token in the answer is dropped: spending it would sign glab out.
func AskGlab(ctx context.Context, login Login, environ []string) (Secret, error) {
	address, err := url.Parse(login.Instance)
	if err != nil {
		return Secret{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, glabTimeout)
	defer cancel()
	command := exec.CommandContext(ctx, login.Program, "auth", "git-credential", "get")
	command.Stdin = strings.NewReader("protocol=" + address.Scheme + "\nhost=" + address.Host + "\n\n")
	command.Env = slices.DeleteFunc(append([]string{}, environ...), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(glabOverrides, strings.ToUpper(name))
	})
	// In a repository, glab would read that repository's own settings.
	command.Dir = filepath.VolumeName(login.Program) + string(filepath.Separator)
	command.WaitDelay = time.Second
	mend := "Run `glab auth login --hostname " + address.Host + "` in a terminal"
	// None of the output goes into an error, as any of it may be secret.
	output, err := command.Output()
	if command.ProcessState == nil {
		return Secret{}, fmt.Errorf("glab could not be started (%w). %s", err, signInAgain(login.Instance))
	}
	if !command.ProcessState.Success() {
		return Secret{}, fmt.Errorf("glab gave no token for %s (%w). %s", address.Host, cmp.Or(ctx.Err(), err), mend)
	}
	answer := map[string]string{}
	for line := range strings.Lines(string(output)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		answer[name] = value
	}
	if answer["password"] == "" || answer["username"] == "gitlab-ci-token" {
		return Secret{}, fmt.Errorf("glab has no user's token for %s. %s", address.Host, mend)
	}
	return Secret{Token: answer["password"]}, nil
}
