package oauthproxy

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"net/http"
	"sync"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageStyle string
)

var pages = sync.OnceValue(func() *template.Template {
	style := func() template.CSS { return template.CSS(pageStyle) }
	return template.Must(template.New("").Funcs(template.FuncMap{"style": style}).Parse(pageSource))
})

// contentPolicy allows our own style and nothing else. It leaves form-action
// open, which browsers would also apply to GitLab's redirects.
var contentPolicy = sync.OnceValue(func() string {
	sum := sha256.Sum256([]byte(pageStyle))
	return "default-src 'none'; base-uri 'none'; frame-ancestors 'none'; " +
		"style-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
})

// consentPage is what the user decides on.
type consentPage struct {
	Client, GitLab, Scope  string
	Redirect, RedirectHost string
	Writes, Local          bool
	// Form is the sealed authorization, to be posted to Action.
	Action, Form string
}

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
			show(w, failed.status, "failure", failed)
		}
	}
}

func show(w http.ResponseWriter, status int, name string, data any) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_ = pages().ExecuteTemplate(w, name, data) // Only a browser that has left makes it fail.
}
