package oauthproxy

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html"
	"io"
	"net/http"
	"strings"
	"sync"
)

var (
	//go:embed pages/head.html
	pageHead string
	//go:embed pages/style.css
	pageStyle string
	//go:embed pages/consent.html
	consentPage string
	//go:embed pages/failure.html
	failurePage string
)

// contentPolicy allows our own style and nothing else. It leaves form-action
// open, which browsers would also apply to GitLab's redirects.
var contentPolicy = sync.OnceValue(func() string {
	sum := sha256.Sum256([]byte(pageStyle))
	return "default-src 'none'; base-uri 'none'; frame-ancestors 'none'; " +
		"style-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
})

// page serves an endpoint that a browser visits.
func page(serve func(http.ResponseWriter, *http.Request) *failure) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Cache-Control", "no-store")
		header.Set("Content-Security-Policy", contentPolicy())
		header.Set("X-Frame-Options", "DENY")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		if failed := serve(w, r); failed != nil {
			show(w, failed.status, failurePage, blanks{"description": failed.Description, "code": failed.Code})
		}
	}
}

// showConsent shows what the user decides on. The form is the sealed authorization.
func (p *Proxy) showConsent(w http.ResponseWriter, c client, asked authorization, form string) {
	redirect := parseRedirect(asked.Redirect)
	destination, origin := redirect.Hostname(), "a service that you trust at that address"
	if isLoopback(redirect) {
		destination, origin = "A program on this computer", "a program that you trust"
	}
	access := "Read"
	if asked.Scope == writeScope {
		access = "Read and change"
	}
	show(w, http.StatusOK, consentPage, blanks{
		"client":      cmp.Or(c.Name, "(no name)"),
		"destination": destination,
		"redirect":    asked.Redirect,
		"origin":      origin,
		"access":      access,
		"scope":       asked.Scope,
		"gitlab":      p.options.GitLabURL,
		"action":      p.issuer + authorizePath,
		"form":        form,
	})
}

// blanks are the texts of a page's {name} marks, which stand only in an element's
// text or a quoted attribute.
type blanks map[string]string

// show escapes every text, and fills the marks in one pass, so that a text is
// never read for more. html/template calls methods by name, which would keep
// the linker from dropping any unused method of the whole binary.
func show(w http.ResponseWriter, status int, body string, texts blanks) {
	var pairs []string
	for name, text := range texts {
		pairs = append(pairs, "{"+name+"}", html.EscapeString(text))
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, pageHead+"<style>"+pageStyle+"</style>\n"+strings.NewReplacer(pairs...).Replace(body))
}
