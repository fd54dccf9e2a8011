package view

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/secret"
)

// Masker hides secret fields by their names, and GitLab's tokens in any text.
// It also marks invisible characters. Applying it twice changes nothing more.
type Masker struct {
	// Off shows secrets. Invisible characters are marked all the same.
	Off bool
	// Option is the name of the setting for Off, which masks and notices give.
	Option string
	// Reveals is the field of a secret that the call itself created.
	Reveals string
	// PlainValues says that key and value pairs are not variables here.
	PlainValues bool
	// LoneValues masks a value without its key too, as a query may leave that out.
	LoneValues bool
}

// telltales are the members that give away what their object is, where the name
// of its secret does not. They hold for a raw request and inside a job too.
var (
	hookTelltales = []string{
		"enable_ssl_verification", "enableSslVerification", "push_events", "url_variables", "alert_status",
		"response_status", "responseStatus", // of one delivery
	}
	clientKeyTelltales = []string{"sentry_dsn"}
)

// signatures are the parameters of a URL that are secret although a field of that name is not.
var signatures = []string{"sig", "signature", "x-amz-signature", "x-goog-signature", "key", "code"}

var (
	urlCredentials = lazy.Regexp(`^([a-zA-Z][\w+.-]*://)[^/?#]+@`)
	urlParameter   = lazy.Regexp(`[?&][\w-]+=[^&#]+`)
	urlAfterHost   = lazy.Regexp(`^([^/]*//[^/?#]*)[/?#].+`)
)

// Apply returns the whole value, masked.
func (m Masker) Apply(value action.JSON) action.JSON {
	if value == "" {
		return value
	}
	return (&projector{Masker: m}).project(value, everything)
}

// ApplyTo is Apply for some members of each of several objects. It leaves the others out.
func (m Masker) ApplyTo(objects []action.JSON, members []string) []action.JSON {
	p, wanted := &projector{Masker: m}, new(selection).add(members, true)
	masked := make([]action.JSON, len(objects))
	for i, object := range objects {
		masked[i] = p.project(object, wanted)
	}
	return masked
}

// Output returns a whole output, masked, with notices of what was replaced.
func (m Masker) Output(out action.Output) action.Output {
	out.Value = m.Apply(out.Value)
	out.Notices = append(m.texts(out.Notices), m.notices(out.Value)...)
	return out
}

// Text returns a text with placeholders for tokens and invisible characters.
func (m Masker) Text(text string) string {
	if m.Off {
		return secret.MarkInvisible(text)
	}
	return secret.Show(text)
}

func (m Masker) texts(texts []string) (shown []string) {
	for _, text := range texts {
		shown = append(shown, m.Text(text))
	}
	return shown
}

// notices tells of the placeholders in a value that is masked already.
func (m Masker) notices(shown action.JSON) (notices []string) {
	if !m.Off && secret.HasMask(string(shown)) {
		notices = append(notices, "Secrets are masked ("+m.option()+"). Do not write a mask back.")
	}
	if secret.HasMark(string(shown)) {
		notices = append(notices, "Invisible characters, which can hide or reorder text, are shown as ⟦U+...⟧.")
	}
	return notices
}

func (m Masker) option() string { return cmp.Or(m.Option, "Options.RevealSecrets") }

func (m Masker) placeholder() string { return secret.Mask(m.option()) }

// mask returns a scalar, which is the member name of parent, or its stand-in.
func (m Masker) mask(name string, value, parent action.JSON) action.JSON {
	if len(value) <= len(`""`) || value[0] != '"' || name == m.Reveals && name != "" {
		return value
	}
	if !m.Off && m.isSecretField(name, value, parent) {
		return quote(m.placeholder())
	}
	isHook := !m.Off && isHookURL(name, parent)
	mayBeURL := !m.Off && !isProse(name) && strings.ContainsAny(string(value), "@=")
	if !isHook && !mayBeURL && !secret.MayHide(string(value)) {
		return value
	}
	text := value.Str("")
	shown := text
	if isHook {
		if host := urlAfterHost().FindStringSubmatch(shown); host != nil {
			shown = host[1] + "/" + m.placeholder()
		}
	}
	if mayBeURL {
		shown = m.maskURL(shown)
	}
	if shown = m.Text(shown); shown == text {
		return value
	}
	return action.Marshal(shown)
}

func (m Masker) isSecretField(name string, value, parent action.JSON) bool {
	switch name {
	case "value":
		return !m.PlainValues && (m.LoneValues || parent.Has("key"))
	case "public_key":
		return hasAny(parent, clientKeyTelltales)
	case "content":
		// A placeholder inside base64 would be written back unseen.
		if parent.Str("encoding") != "base64" {
			return false
		}
		decoded, _ := base64.StdEncoding.DecodeString(value.Str(""))
		return secret.HasToken(string(decoded))
	}
	return secret.IsName(name)
}

// isHookURL reports whether a field holds an address that is itself the
// credential, as with the webhooks of chat services.
func isHookURL(name string, parent action.JSON) bool {
	return name == "url" && hasAny(parent, hookTelltales) || name == "destination_url" || name == "destinationUrl"
}

func hasAny(object action.JSON, names []string) bool {
	for name := range object.Members() {
		if slices.Contains(names, name) {
			return true
		}
	}
	return false
}

// maskURL hides the credentials in a text that is one URL.
func (m Masker) maskURL(text string) string {
	if match := urlCredentials().FindStringSubmatch(text); match != nil {
		// An SSH address names its account, which is no secret.
		hasPassword := strings.Count(match[0], ":") > 1
		if scheme := match[1]; scheme != "ssh://" || hasPassword {
			text = scheme + m.placeholder() + "@" + text[len(match[0]):]
		}
	}
	if !strings.HasPrefix(text, "http") || !strings.Contains(text, "?") {
		return text
	}
	return urlParameter().ReplaceAllStringFunc(text, func(parameter string) string {
		start, _, _ := strings.Cut(parameter, "=")
		if name := strings.ToLower(start[1:]); secret.IsName(name) || slices.Contains(signatures, name) {
			return start + "=" + m.placeholder()
		}
		return parameter
	})
}

// isProse reports whether a field holds what a person wrote.
func isProse(name string) bool {
	switch name {
	case "title", "description", "body", "note", "content", "message", "diff", "data", "log", "lines", "excerpt":
		return true
	}
	return false
}
