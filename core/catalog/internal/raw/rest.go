// Package raw holds the two actions whose request the caller writes. Each makes
// sure that the request only reads, and that its answer can be masked.
package raw

import (
	"context"
	"encoding/base64"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
)

var (
	// secretRoute matches the routes whose whole answer is a secret.
	secretRoute = lazy.Regexp(`(?is)/terraform/+state/|/secure_files/.*/download|^/(internal|geo/retrieve)/`)
	// credential matches the query parameters that change who is asking. Rails
	// ignores brackets around a name.
	credential = lazy.Regexp(`(?i)^\W*(sudo|((private|access|job|bearer|feed|rss)_)?token)\b`)
	escape     = lazy.Regexp(`%[[:xdigit:]]{2}`)
)

const maxAddressBytes = 4000

// Get reads the REST route in the argument "path".
func Get(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	segments, query, err := parseAddress(args.Str("path"), env.BaseURL())
	if err != nil {
		return action.Output{}, err
	}
	given, _ := args["query"].(map[string]any)
	for name, value := range given {
		if _, isList := value.([]any); isList {
			name = strings.TrimSuffix(name, "[]")
		}
		query[name] = value
	}
	// The paging arguments of a next call replace those of the first address.
	maps.DeleteFunc(query, func(name string, _ any) bool {
		return (name == "page" || name == "per_page") && args.Has(name)
	})
	for name := range query {
		if credential().MatchString(name) {
			return action.Output{}, core.Errorf(core.Invalid, "The query parameter %.40q cannot be passed: "+
				"requests are made only with the server's own credential.", name)
		}
	}
	out, err := env.Send(ctx, args.With(action.Args{"path": segments, "query": query}))
	if isConverted(out.Value) {
		out.Notices = append(out.Notices, "GitLab converted this file to UTF-8, so content is not what is stored. "+
			"repository.file_get and repository.file_edit keep its encoding.")
	}
	return out, err
}

// isConverted reports whether an answer is a file whose content is not of the stored size.
func isConverted(file action.JSON) bool {
	if file.Str("encoding") != "base64" || !file.Has("size") || !file.Has("content") {
		return false
	}
	unpadded := strings.TrimRight(file.Str("content"), "=")
	return base64.RawStdEncoding.DecodedLen(len(unpadded)) != file.Int("size")
}

// parseAddress returns the decoded segments below /api/v4, and the query, of a
// path or of a URL on the instance.
func parseAddress(address, baseURL string) (segments []string, query map[string]any, err error) {
	if address = strings.TrimSpace(address); len(address) > maxAddressBytes {
		return nil, nil, core.Errorf(core.Invalid, "path must be at most %d bytes long.", maxAddressBytes)
	}
	if api := baseURL + "/api/v4/"; len(address) >= len(api) && strings.EqualFold(address[:len(api)], api) {
		address = "/" + address[len(api):]
	}
	address, _, _ = strings.Cut(address, "#")
	path, rawQuery, _ := strings.Cut(address, "?")
	if strings.Contains(path, "://") || strings.HasPrefix(path, "//") {
		return nil, nil, core.Errorf(core.Invalid, "path must be a path below /api/v4, such as /projects/5/issues, "+
			"or a URL that starts with %s/api/v4/.", baseURL)
	}
	path = strings.TrimPrefix(strings.Trim(path, "/"), "api/v4/")
	for escaped := range strings.SplitSeq(path, "/") {
		segment, err := url.PathUnescape(escaped)
		if err != nil {
			return nil, nil, core.Errorf(core.Invalid,
				"path has a bad escape in %.80q. Write a percent sign as %%25.", escaped)
		}
		segments = append(segments, segment)
	}
	if err := checkPath(path); err != nil {
		return nil, nil, err
	}
	query, err = parseQuery(rawQuery)
	return segments, query, err
}

// checkPath judges a path as it reads after each decoding, since a proxy in
// front of GitLab may decode it once more.
func checkPath(path string) error {
	for {
		parts := strings.Split(strings.ReplaceAll(path, `\`, "/"), "/")
		if slices.Contains(parts, "") || slices.Contains(parts, ".") || slices.Contains(parts, "..") {
			return core.Errorf(core.Invalid, `path must not be empty or have an empty, "." or ".." part.`)
		}
		if secretRoute().MatchString("/" + strings.Join(parts, "/")) {
			return core.Errorf(core.Withheld, "That route answers with secrets that cannot be masked, "+
				"such as a Terraform state or a secure file, so it is not read this way.")
		}
		decoded := escape().ReplaceAllStringFunc(path, func(escaped string) string {
			character, _ := url.PathUnescape(escaped)
			return character
		})
		if decoded == path {
			return nil
		}
		path = decoded
	}
}

func parseQuery(text string) (map[string]any, error) {
	values, err := url.ParseQuery(text)
	if err != nil {
		return nil, core.Errorf(core.Invalid,
			"The query in path cannot be read: %v. Pass its parameters in query instead.", err)
	}
	query := map[string]any{}
	for key, list := range values {
		if name, isList := strings.CutSuffix(key, "[]"); isList || len(list) > 1 {
			query[name] = list
		} else {
			query[name] = list[0]
		}
	}
	return query, nil
}
