package resource

import (
	"net/url"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/yosida95/uritemplate/v3"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	scheme = "gitlab://"
	// maxURIBytes leaves room for Git's longest path with every byte encoded.
	maxURIBytes = 16 << 10
)

// URI returns the URI of the resource that holds the one object which an action
// reads with these arguments, or "". It is made for core.Options.ResourceURI.
func URI(actionID string, args action.Args) string {
	for i := range table {
		if d := &table[i]; d.action == actionID && !d.isList && !args.Has(d.unless) {
			return d.expand(args)
		}
	}
	return ""
}

// templates holds each uri of the table, parsed on first use.
var templates = sync.OnceValue(func() map[string]*uritemplate.Template {
	parsed := make(map[string]*uritemplate.Template, len(table))
	for _, d := range table {
		parsed[d.uri] = uritemplate.MustNew(d.uri)
	}
	return parsed
})

func (d *definition) template() *uritemplate.Template { return templates()[d.uri] }

// parameterOf returns the name by which actions know a template's variable.
func parameterOf(variable string) string {
	switch variable {
	case "path":
		return "file_path"
	case "branch":
		return "branch_name"
	}
	return variable
}

// expand returns "" when a variable has no value. The library's Expand is of no
// use here: it encodes code points instead of UTF-8, and leaves # and ? in a path.
func (d *definition) expand(args action.Args) string {
	uri := d.uri
	for _, variable := range d.template().Varnames() {
		value := encode(args.Str(parameterOf(variable)))
		if value == "" {
			return ""
		}
		uri = strings.Replace(uri, "{"+variable+"}", value, 1)
		uri = strings.Replace(uri, "{+"+variable+"}", strings.ReplaceAll(value, "%2F", "/"), 1)
	}
	return uri
}

// encode escapes all but the unreserved characters.
func encode(value string) string { return strings.ReplaceAll(url.QueryEscape(value), "+", "%20") }

// match returns a URI's resource and its arguments, each decoded once, or nil.
func match(uri string) (*definition, action.Args) {
	uri, ok := normalize(uri)
	if !ok {
		return nil, nil
	}
	for i := range table {
		if args := table[i].bind(uri); args != nil {
			return &table[i], args
		}
	}
	return nil, nil
}

// normalize gives a URI as people type it the strict spelling that a template matches.
func normalize(typed string) (uri string, ok bool) {
	typed = strings.TrimSuffix(strings.TrimSpace(typed), "/")
	typedScheme, path, _ := strings.Cut(typed, "://")
	if len(typed) > maxURIBytes || !strings.EqualFold(typedScheme+"://", scheme) {
		return "", false
	}
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		// What does not decode was not encoded, such as the label "100%".
		if decoded, err := url.PathUnescape(segment); err == nil {
			segment = decoded
		}
		if segment == "" || !utf8.ValidString(segment) || strings.ContainsFunc(segment, unicode.IsControl) {
			return "", false
		}
		segments[i] = encode(segment)
	}
	return scheme + strings.Join(segments, "/"), true
}

// bind returns the arguments in a normalized URI, or nil if it is another resource's.
func (d *definition) bind(uri string) action.Args {
	// The expression has a group for each variable. Template.Match allocates for each character.
	groups := d.template().Regexp().FindStringSubmatch(uri)
	if groups == nil {
		return nil
	}
	args := action.Args{}
	for i, variable := range d.template().Varnames() {
		value, _ := url.PathUnescape(groups[i+1]) // It was encoded by normalize.
		if variable == "path" && slices.Contains(strings.Split(value, "/"), "") {
			return nil
		}
		args[parameterOf(variable)] = value
	}
	return args
}
