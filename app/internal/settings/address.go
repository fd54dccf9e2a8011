package settings

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
)

// DefaultURL is the instance of those who name none.
const DefaultURL = "https://gitlab.com"

// webURL reads an address as people type or paste it. The path has no final slash.
func webURL(text string) (origin, path string, err error) {
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	_, afterScheme, _ := strings.Cut(text, "://")
	if authority, _, _ := strings.Cut(afterScheme, "/"); strings.Contains(authority, "@") {
		return "", "", errors.New("the address must not hold a user or password. " +
			"Write it like https://gitlab.example.com")
	}
	u, err := url.Parse(text)
	if err != nil || usualPorts[u.Scheme] == "" || !hasPlainHost(u) || strings.Contains(u.Path, " ") {
		return "", "", errors.New("it is not a web address such as https://gitlab.example.com")
	}
	host := strings.TrimSuffix(strings.ToLower(u.Host), usualPorts[u.Scheme])
	return u.Scheme + "://" + host, strings.TrimRight(u.EscapedPath(), "/"), nil
}

var usualPorts = map[string]string{"http": ":80", "https": ":443"}

// hasPlainHost is false for what net/url lets through, such as a variable that was not expanded.
func hasPlainHost(u *url.URL) bool {
	if u.Hostname() == "" || strings.HasSuffix(u.Host, ":") || strings.ContainsAny(u.Host, `"'<>;$%`) {
		return false
	}
	return u.Port() == "" || isPort(u.Port())
}

// instanceURL returns the root of an instance, which may lie below a sub-path.
func instanceURL(text string) (string, error) {
	origin, path, err := webURL(text)
	if err != nil {
		return "", err
	}
	if origin == DefaultURL || origin == "https://www.gitlab.com" {
		return DefaultURL, nil
	}
	for _, below := range []string{"/api/v4/", "/api/graphql/", "/users/sign_in/", "/dashboard/"} {
		if at := strings.Index(strings.ToLower(path)+"/", below); at >= 0 {
			path = strings.TrimRight(path[:at], "/")
		}
	}
	if strings.Contains(path+"/", "/-/") || strings.HasSuffix(path, ".git") {
		return "", fmt.Errorf("it is the address of a project or a page. Give the instance alone, probably %s", origin)
	}
	return origin + path, nil
}

func publicURL(text string) (string, error) {
	origin, path, err := webURL(text)
	return origin + path, err
}

func webOrigin(text string) (string, error) {
	if text == "*" {
		return text, nil
	}
	origin, _, err := webURL(text)
	return origin, err
}

func addressRange(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.Prefix(address.BitLen())
	}
	network, err := netip.ParsePrefix(text)
	if err != nil {
		return network, fmt.Errorf("%q is neither an IP address nor a range such as 10.0.0.0/8", text)
	}
	return network.Masked(), nil
}

// IsSocket reports whether a listening address is the path of a unix socket.
func IsSocket(address string) bool { return strings.ContainsAny(address, `/\`) }

func listenAddress(field *string) value {
	return single(field, "ADDRESS", func(text string) (string, error) {
		if isPort(text) {
			return ":" + text, nil
		}
		_, port, err := net.SplitHostPort(text)
		if strings.Contains(text, "://") || !IsSocket(text) && (err != nil || !isPort(port)) {
			return "", fmt.Errorf("%q is not an address such as :8080, 127.0.0.1:8080 or /run/gitlab-mcp.sock", text)
		}
		return text, nil
	})
}

func isPort(text string) bool {
	_, err := strconv.ParseUint(text, 10, 16)
	return err == nil
}
