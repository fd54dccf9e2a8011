// Package checkout reads the project and the branch from the git repository in
// which the user works. It runs git, so that worktrees, includes and insteadOf
// mean what they mean to git. It sends no request.
//
// A repository may be a stranger's. So its remotes only choose among instances
// that the caller names, and never supply an address.
package checkout

import (
	"context"
	"slices"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Folder is a working folder, which need not be in a repository. It is read
// anew for each question, and is safe for concurrent use.
type Folder struct {
	Dir string
	// Environ is the environment of git and ssh. Nil is this process's.
	Environ []string

	// sshHosts remembers the host for which an ssh alias stands.
	sshHosts sync.Map
}

// Instance returns the one of the instances that the repository's remotes point
// to, preferring that of origin. An instance is a web address without a final slash.
func (f *Folder) Instance(ctx context.Context, instances []string) (string, bool) {
	repository := f.read(ctx)
	place := f.choose(ctx, repository, []string{"origin", "upstream"}, instances)
	return place.instance, place.instance != ""
}

// On returns the folder as core.Connection's Checkout for one instance.
// Remotes on any other host are ignored.
func (f *Folder) On(instance string) Locator { return Locator{f, instance} }

// Locator finds a Folder's project on one instance.
type Locator struct {
	folder   *Folder
	instance string
}

// Locate reports false outside a repository, without git, and when no remote is
// on the instance or several are and none is upstream or origin.
func (l Locator) Locate(ctx context.Context) (action.Location, bool) {
	f, instances := l.folder, []string{l.instance}
	repository := f.read(ctx)
	project := f.choose(ctx, repository, []string{"upstream", "origin"}, instances).project
	if project == "" {
		return action.Location{}, false
	}
	location := action.Location{Project: project, PushProject: project, Branch: repository.pushedBranch()}
	for _, remote := range repository.pushRemotes() {
		if place := f.find(ctx, repository.pushURLs(remote), instances); place.project != "" {
			location.PushProject = place.project
			break
		}
	}
	return location, true
}

// choose returns the place of the first preferred remote that has one, or else
// the one on which the other remotes agree.
func (f *Folder) choose(ctx context.Context, r repository, preferred, instances []string) place {
	for _, remote := range preferred {
		if found := f.find(ctx, r.fetchURLs(remote), instances); found.project != "" {
			return found
		}
	}
	var agreed place
	for remote := range r.fetch {
		switch found := f.find(ctx, r.fetchURLs(remote), instances); {
		case found.project == "" || found == agreed:
		case agreed.instance == "":
			agreed = found
		case agreed.instance == found.instance:
			agreed.project = ""
		default:
			return place{}
		}
	}
	return agreed
}

// find returns the place of the first URL that is on one of the instances.
func (f *Folder) find(ctx context.Context, urls, instances []string) place {
	for _, text := range slices.Compact(urls) {
		remote, ok := parseRemote(text)
		if !ok {
			continue
		}
		found := remote.among(instances)
		if found.project == "" && remote.ssh {
			remote.host = f.sshHost(ctx, remote.host)
			found = remote.among(instances)
		}
		if found.project != "" {
			return found
		}
	}
	return place{}
}
