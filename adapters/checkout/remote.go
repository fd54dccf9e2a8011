package checkout

import (
	"net/url"
	"slices"
	"strings"
)

// remote is a git URL without its user and password.
type remote struct {
	// host is in lower case, and port is "" for the scheme's usual one.
	host, port, path string
	ssh              bool
}

// place is a project on an instance.
type place struct{ instance, project string }

const nameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"

// parseRemote reads the web and ssh forms of git-fetch(1), and no local path.
func parseRemote(text string) (remote, bool) {
	if !strings.Contains(text, "://") {
		text = fromSCP(text)
	}
	address, err := url.Parse(text)
	if err != nil || address.RawQuery != "" || address.Fragment != "" {
		return remote{}, false
	}
	r := remote{host: strings.ToLower(address.Hostname()), path: strings.Trim(address.Path, "/")}
	switch address.Scheme {
	case "ssh", "git+ssh", "ssh+git":
		r.ssh = true
	case "http":
		r.port = portUnless("80", address)
	case "https":
		r.port = portUnless("443", address)
	default:
		return remote{}, false
	}
	if r.host == "www.gitlab.com" {
		r.host = "gitlab.com"
	}
	return r, r.host != "" && r.host[0] != '-' && strings.Trim(r.host, nameCharacters+":") == ""
}

func portUnless(usual string, address *url.URL) string {
	if address.Port() == usual {
		return ""
	}
	return address.Port()
}

// fromSCP turns user@host:path into a URL. Brackets hold an IPv6 address or, as
// older GitLabs print it, [user@host:port].
func fromSCP(text string) string {
	if host, path, ok := strings.Cut(text, "]:"); ok {
		if inner, ok := strings.CutPrefix(host, "["); ok && strings.Count(inner, ":") < 2 {
			return "ssh://" + inner + "/" + path
		}
		return "ssh://" + host + "]/" + path
	}
	host, path, ok := strings.Cut(text, ":")
	if !ok || strings.ContainsAny(host, `/\`) {
		return ""
	}
	return "ssh://" + host + "/" + path
}

// among returns the remote's place on one of the instances. The longest root
// wins. Over ssh, instances that share a host cannot be told apart.
func (r remote) among(instances []string) place {
	var found place
	for _, instance := range instances {
		project := r.projectOn(instance)
		switch {
		case project == "":
		case found.project == "" || len(project) < len(found.project):
			found = place{instance, project}
		case len(project) == len(found.project):
			return place{}
		}
	}
	return found
}

// projectOn returns the project's full path, or "" if the remote is none of the instance's projects.
func (r remote) projectOn(instance string) string {
	root, ok := parseRemote(instance)
	path := r.path
	switch {
	case !ok:
		return ""
	case r.ssh:
		// The port is ssh's own, and the path does not hold the instance's root.
		ok = slices.Contains([]string{root.host, "ssh." + root.host, "altssh." + root.host}, r.host)
	case r.host != root.host || r.port != root.port:
		return ""
	case root.path != "":
		path, ok = strings.CutPrefix(path, root.path+"/")
	}
	if path = strings.TrimSuffix(path, ".git"); !ok || !isProjectPath(path) {
		return ""
	}
	return path
}

// isProjectPath is false for the repositories of wikis and snippets too.
func isProjectPath(path string) bool {
	names := strings.Split(path, "/")
	isBad := func(name string) bool {
		return strings.Trim(name, ".-") == "" || strings.Trim(name, nameCharacters) != ""
	}
	if len(names) < 2 || slices.ContainsFunc(names, isBad) {
		return false
	}
	isSnippet := names[len(names)-2] == "snippets" && strings.Trim(names[len(names)-1], "0123456789") == ""
	return !isSnippet && !strings.HasSuffix(path, ".wiki")
}
