package reference

import (
	"net/url"
	"strings"
)

// IsRemote reports whether text is meant as a git remote that is no web address.
// The path of a project holds no colon.
func IsRemote(text string) bool {
	return strings.Contains(text, ":") && !IsURL(text) && !strings.HasPrefix(text, "gid://")
}

// Remote returns the project's path in a git remote, which is a URL, host:path
// or a bare path, or "" if it cannot be read. If the remote is not on the
// instance at base, the result is its host instead.
func Remote(remote, base string) (path, otherHost string) {
	instance, baseErr := url.Parse(base)
	address, err := url.Parse(asURL(strings.Trim(remote, around)))
	if err != nil || baseErr != nil {
		return "", ""
	}
	host, ours := strings.ToLower(address.Hostname()), strings.ToLower(instance.Hostname())
	isWeb := address.Scheme == "http" || address.Scheme == "https"
	switch {
	case address.Scheme == "":
		path = strings.TrimPrefix(address.Path, instance.Hostname()+"/")
	case host != ours && (isWeb || host != "ssh."+ours && host != "altssh."+ours):
		return "", host
	case isWeb:
		path = strings.TrimPrefix(address.Path, instance.Path+"/")
	default: // SSH paths do not include the instance's sub-path
		path = address.Path
	}
	path, _, _ = strings.Cut(path, "/-/")
	return gitSuffix().ReplaceAllString(strings.Trim(path, "/"), ""), ""
}

// asURL rewrites git+https://host/path, user@host:path and [user@host:port]:path.
func asURL(remote string) string {
	colon := strings.LastIndexByte(remote, ':')
	if colon < 0 || strings.Contains(remote, "://") {
		return strings.TrimPrefix(remote, "git+")
	}
	host, path := remote[:colon], strings.TrimPrefix(remote[colon+1:], "/")
	if isIPv6 := strings.Count(host, ":") > 1; !isIPv6 {
		host = strings.NewReplacer("[", "", "]", "").Replace(host)
	}
	return "ssh://" + host + "/" + path
}
