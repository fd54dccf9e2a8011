package checkout

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const (
	commandTimeout = 10 * time.Second
	// maxRemotes bounds the work that a stranger's repository can ask for.
	maxRemotes = 50
	configKeys = `^(branch|remote|push)\.`
)

// repository is what git says at one moment. It is zero outside a repository.
type repository struct {
	// branch is "" when HEAD is detached.
	branch string
	// fetch and push hold each remote's URL after insteadOf.
	fetch, push map[string]string
	// config holds the last value of each key about branches, remotes and pushing.
	config map[string]string
}

// read runs only commands that read the configuration and HEAD, and so start no
// hook or other program that a repository could name.
func (f *Folder) read(ctx context.Context) repository {
	if !f.inRepository() {
		return repository{}
	}
	var remotes, entries, head string
	var commands sync.WaitGroup
	commands.Go(func() { remotes = f.output(ctx, "git", "remote", "--verbose") })
	commands.Go(func() { entries = f.output(ctx, "git", "config", "--null", "--get-regexp", configKeys) })
	commands.Go(func() { head = f.output(ctx, "git", "symbolic-ref", "--quiet", "HEAD") })
	commands.Wait()

	r := repository{fetch: map[string]string{}, push: map[string]string{}, config: map[string]string{}}
	for line := range strings.Lines(remotes) {
		name, rest, _ := strings.Cut(line, "\t")
		if url, _, ok := strings.Cut(rest, " (fetch)"); ok && len(r.fetch) < maxRemotes {
			r.fetch[name] = url
		} else if url, _, ok := strings.Cut(rest, " (push)"); ok && r.push[name] == "" {
			r.push[name] = url
		}
	}
	// Git lists no remote of a repository that it refuses, such as another user's.
	if len(r.fetch) == 0 {
		return repository{}
	}
	for entry := range strings.SplitSeq(entries, "\x00") {
		key, value, _ := strings.Cut(entry, "\n")
		r.config[key] = value
	}
	if branch, ok := strings.CutPrefix(strings.TrimSpace(head), "refs/heads/"); ok {
		r.branch = branch
	}
	return r
}

// inRepository spares other folders the start of git, which on a Mac without it opens a dialog.
func (f *Folder) inRepository() bool {
	dir, err := filepath.EvalSymlinks(f.Dir)
	if f.Dir == "" || err != nil {
		return false
	}
	for dir, _ = filepath.Abs(dir); ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return true
		}
		if dir == filepath.Dir(dir) {
			return false
		}
	}
}

// output is "" when the program is missing or fails.
func (f *Folder) output(ctx context.Context, program string, args ...string) string {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env, command.WaitDelay = f.Dir, f.Environ, time.Second
	output, err := command.Output()
	if err != nil {
		return ""
	}
	return string(output)
}

// sshHost returns the host for which an alias in the user's ssh settings stands.
// With -G, ssh prints its settings and does not connect.
func (f *Folder) sshHost(ctx context.Context, alias string) string {
	if host, ok := f.sshHosts.Load(alias); ok {
		return host.(string)
	}
	host := alias
	for line := range strings.Lines(f.output(ctx, "ssh", "-G", "-o", "CanonicalizeHostname=no", "--", alias)) {
		if name, ok := strings.CutPrefix(line, "hostname "); ok {
			host = strings.ToLower(strings.TrimSpace(name))
		}
	}
	if ctx.Err() == nil {
		f.sshHosts.Store(alias, host)
	}
	return host
}

// fetchURLs ends with the URL as written, as insteadOf may lead to a mirror.
func (r repository) fetchURLs(remote string) []string {
	return []string{r.fetch[remote], r.config["remote."+remote+".url"]}
}

// pushURLs also takes a URL in place of a remote's name, as git's settings do.
func (r repository) pushURLs(remote string) []string {
	return append(append([]string{r.push[remote]}, r.fetchURLs(remote)...), remote)
}

func (r repository) branchSetting(name string) string { return r.config["branch."+r.branch+"."+name] }

// pushedBranch is the name that the branch has on GitLab.
func (r repository) pushedBranch() string {
	tracked, tracks := strings.CutPrefix(r.branchSetting("merge"), "refs/heads/")
	pushesToTracked := r.config["push.default"] == "upstream" || r.config["push.default"] == "tracking"
	pushRemote, trackedRemote := r.chosenPushRemote(), r.branchSetting("remote")
	if tracks && pushesToTracked && trackedRemote != "." && (pushRemote == "" || pushRemote == trackedRemote) {
		return tracked
	}
	return r.branch
}

func (r repository) chosenPushRemote() string {
	return cmp.Or(r.branchSetting("pushremote"), r.config["remote.pushdefault"])
}

// pushRemotes lists where the branch may be pushed, the likeliest first. A
// branch that only started from upstream/main tracks it, and is not pushed there.
func (r repository) pushRemotes() []string {
	if r.branchSetting("merge") == "refs/heads/"+r.pushedBranch() {
		return []string{r.chosenPushRemote(), r.branchSetting("remote"), "origin"}
	}
	return []string{r.chosenPushRemote(), "origin"}
}
