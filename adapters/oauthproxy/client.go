package oauthproxy

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"
)

const (
	maxNameLength     = 80
	maxRedirectLength = 500
	maxClientIDLength = 3000
)

var grantTypes = []string{"authorization_code", "refresh_token"}

// client is a registration, and its ID is this value encoded. Anyone may
// register anything, so a seal would prove nothing, and without one the ID
// outlives every key. Whoever changes a part of it has another client.
type client struct {
	Name      string   `json:"n"`
	Redirects []string `json:"r"`
	// Salt tells apart the installations of one program.
	Salt string `json:"s"`
}

func (c client) id() string {
	text, _ := json.Marshal(c) // Strings cannot fail.
	return base64.RawURLEncoding.EncodeToString(text)
}

// parseClient holds an ID to the rules of a registration.
func parseClient(id string) (c client, ok bool) {
	text, err := base64.RawURLEncoding.DecodeString(id)
	if err != nil || len(id) > maxClientIDLength || json.Unmarshal(text, &c) != nil {
		return client{}, false
	}
	c = c.cleaned()
	return c, len(c.Redirects) > 0
}

// cleaned drops the redirects that are not allowed, and whatever in the name
// could hide or reorder the text around it.
func (c client) cleaned() client {
	words := strings.FieldsFunc(c.Name, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
	name := []rune(strings.Join(words, " "))
	c.Name = strings.TrimSpace(string(name[:min(len(name), maxNameLength)]))
	c.Redirects = slices.DeleteFunc(c.Redirects, func(text string) bool { return parseRedirect(text) == nil })
	return c
}

// fingerprint stands for a client's ID in its codes and tokens.
func fingerprint(clientID string) string {
	sum := sha256.Sum256([]byte(clientID))
	return base64.RawURLEncoding.EncodeToString(sum[:16])
}

// register follows RFC 7591. Every client is public, whatever it asks to be.
func register(r *http.Request) (any, *failure) {
	var asked struct {
		Name      string   `json:"client_name"`
		Redirects []string `json:"redirect_uris"`
	}
	if json.NewDecoder(r.Body).Decode(&asked) != nil {
		return nil, invalid("invalid_client_metadata", "Send a JSON object of up to 32 KiB with redirect_uris.")
	}
	c := client{Name: asked.Name, Redirects: asked.Redirects, Salt: rand.Text()[:12]}.cleaned()
	if len(c.Redirects) == 0 {
		return nil, invalid("invalid_redirect_uri",
			"A redirect URI must be HTTPS or on loopback, in up to 500 ASCII characters, with no user or fragment.")
	}
	if len(c.id()) > maxClientIDLength {
		return nil, invalid("invalid_client_metadata", "The redirect URIs are too long together. Register fewer.")
	}
	return map[string]any{
		"client_id":                  c.id(),
		"client_id_issued_at":        time.Now().Unix(),
		"client_name":                c.Name,
		"redirect_uris":              c.Redirects,
		"grant_types":                grantTypes,
		"response_types":             []string{"code"},
		"token_endpoint_auth_method": "none",
	}, nil
}

// parseRedirect returns nil for an address that a code may not be sent to. It
// takes only those whose host a browser and a person both read as Go does.
func parseRedirect(text string) *url.URL {
	unclear := func(r rune) bool { return r <= ' ' || r > '~' || r == '\\' || r == '#' }
	if len(text) > maxRedirectLength || strings.ContainsFunc(text, unclear) {
		return nil
	}
	address, err := url.Parse(text)
	if err != nil || !isSecure(address) || address.User != nil {
		return nil
	}
	if strings.Trim(strings.ToLower(address.Host), "abcdefghijklmnopqrstuvwxyz0123456789-_.:[]") != "" {
		return nil
	}
	return address
}

func isSecure(address *url.URL) bool {
	return address.Scheme == "https" && address.Hostname() != "" || address.Scheme == "http" && isLoopback(address)
}

func isLoopback(address *url.URL) bool {
	return address.Hostname() == "localhost" || isLoopbackIP(address)
}

func isLoopbackIP(address *url.URL) bool {
	ip, err := netip.ParseAddr(address.Hostname())
	return err == nil && ip.IsLoopback()
}

// redirect returns the address that the client asked for, or "" unless it is
// exactly a registered one. As OAuth 2.1 demands, a loopback IP address may
// come with any port, and a client with one address need not name it.
func (c client) redirect(asked string) string {
	if len(c.Redirects) == 1 {
		asked = cmp.Or(asked, c.Redirects[0])
	}
	matches := func(registered string) bool { return withoutLoopbackPort(registered) == withoutLoopbackPort(asked) }
	if parseRedirect(asked) == nil || !slices.ContainsFunc(c.Redirects, matches) {
		return ""
	}
	return asked
}

func withoutLoopbackPort(redirect string) string {
	address := parseRedirect(redirect)
	if !isLoopbackIP(address) {
		return redirect
	}
	return strings.Replace(redirect, address.Host, address.Hostname(), 1)
}
