package reference

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
)

// maxAddress bounds an address, in bytes. Web servers take no more.
const maxAddress = 8 << 10

var (
	// byNumber matches the links of uploads and of the API, and /projects/42.
	byNumber = lazy.Regexp(`^(?:-/(project|group)/(\d+)|(?:api/v4/)?(project)s/(\d+))(?:/(.*))?$`)
	inAPI    = lazy.Regexp(`^api/v4/(project|group)s/([^/]+)(?:/(.*))?$`)
	webIDE   = lazy.Regexp(`^-/ide/project/([^/]+/.+?)` +
		`(?:/(?:edit|tree|blob)(?:/(.+?)(?:/-(?:/(.*))?)?)?|/(merge_requests/\d+).*)?$`)
	// unscoped matches the pages that have no "/-/" in front, or had none before
	// GitLab 12. A name that a project can have too counts only with a number.
	unscoped = lazy.Regexp(`^([^/]+/.+?)/` +
		`((?:blob|raw|blame|tree|commits|wikis|edit|builds|container_registry)(?:/.*)?` +
		`|(?:issues|merge_requests|pipelines|snippets|environments|milestones)/\d+(?:[/.].*)?` +
		`|(?:commit|uploads)/[0-9a-f]{7,64}(?:[/.].*)?|compare/.+\.\..+)$`)
	gitSuffix = lazy.Regexp(`(?:\.wiki)?\.git(?:/info/.*)?$|\.atom$`)
	fragment  = lazy.Regexp(`^(?:note_(\d+)|L(\d+)(?:-L?(\d+))?)$`)
)

// reserved are the first segments that GitLab gives to no group or user.
var reserved = []string{
	"admin", "api", "dashboard", "explore", "help", "oauth", "profile", "search", "uploads", "users",
}

// IsURL reports whether text is meant as a web address.
func IsURL(text string) bool {
	text = strings.TrimLeft(text, around)
	start := strings.ToLower(text[:min(len(text), len("https://"))])
	return start == "https://" || strings.HasPrefix(start, "http://")
}

// around is what may stand on either side of a pasted address.
const around = " \t\r\n<>\"'`"

// Complete returns the URL for an address on the instance at base that lacks
// its scheme or its host, and any other text as it is.
func Complete(text, base string) string {
	scheme, site, _ := strings.Cut(base, "://")
	switch {
	case strings.HasPrefix(text, "/-/"):
		return base + text
	case strings.HasPrefix(text, site+"/") && strings.ContainsAny(site, ".:") && strings.Count(text, "/") > 1:
		return scheme + "://" + text
	}
	return text
}

// URL reads a web address of the instance at base.
func URL(text, base string) (Reference, error) {
	address, path, err := locate(text, base)
	if err != nil {
		return Reference{}, err
	}
	query, queryErr := url.ParseQuery(address.RawQuery)
	found := Reference{Address: address.String()}
	if queryErr != nil {
		found.Unused = append(found.Unused, "a part of the query")
	}
	if holder, iid := sidePanel(query.Get("show")); holder != "" && iid != "" {
		// The filters are those of the list behind the panel.
		found.Namespace, query = holder, nil
		found.readPage("work_items/"+url.PathEscape(iid), inProject, nil)
	} else {
		found.readPath(path, query)
	}
	if found.Action == "search.projects" {
		found.Action = cmp.Or(searches[query.Get("scope")], found.Action)
		query.Del("scope")
	}
	found.readQuery(query)
	found.readFragment(address.Fragment, strings.HasPrefix(path, "groups/"))
	return found, nil
}

// locate returns an address without its credentials, and its escaped path below the instance.
func locate(text, base string) (address *url.URL, path string, err error) {
	if len(text) > maxAddress {
		return nil, "", fmt.Errorf("the URL is longer than %d bytes", maxAddress)
	}
	if address, err = url.Parse(strings.Trim(text, around)); err != nil {
		// The wrapper repeats the URL, password and all.
		return nil, "", fmt.Errorf("the URL cannot be read: %w", errors.Unwrap(err))
	}
	instance, err := url.Parse(base)
	if err != nil {
		return nil, "", fmt.Errorf("the instance's URL cannot be read: %w", err)
	}
	path, inside := strings.CutPrefix(address.EscapedPath()+"/", strings.TrimRight(instance.EscapedPath(), "/")+"/")
	if !inside || site(address) != site(instance) {
		return nil, "", fmt.Errorf("the URL is on %s, but this server talks to %s", address.Host, base)
	}
	address.User = nil
	return address, strings.Trim(path, "/"), nil
}

func site(address *url.URL) string {
	host := strings.ToLower(address.Host)
	return strings.TrimSuffix(strings.TrimSuffix(host, ":443"), ":80")
}

func (r *Reference) readPath(path string, query url.Values) {
	namespace, page, where := split(path)
	r.Namespace = unescape(namespace)
	r.Numbered = isNumber(namespace) && (byNumber().MatchString(path) || inAPI().MatchString(path))
	if r.readPage(page, where, query) {
		return
	}
	r.Unused = append(r.Unused, fmt.Sprintf("the page %.60s", page))
	r.readPage("", min(where, inGroup), query)
}

// split returns the project or group of a path, and its page there.
func split(path string) (namespace, page string, where place) {
	places := map[string]place{"project": inProject, "group": inGroup}
	if match := byNumber().FindStringSubmatch(path); match != nil {
		return match[2] + match[4], match[5], places[match[1]+match[3]]
	}
	if match := inAPI().FindStringSubmatch(path); match != nil {
		return match[2], match[3], places[match[1]]
	}
	if match := webIDE().FindStringSubmatch(path); match != nil {
		return match[1], cmp.Or(match[4], pageOfIDE(match[2], match[3])), inProject
	}
	if first, _, _ := strings.Cut(path, "/"); slices.Contains(reserved, first) {
		return "", path, onSite
	}
	path, isGroup := strings.CutPrefix(path, "groups/")
	namespace, page, scoped := strings.Cut("/"+path+"/", "/-/")
	if match := unscoped().FindStringSubmatch(path); !scoped && match != nil {
		namespace, page = match[1], match[2]
	}
	namespace = gitSuffix().ReplaceAllString(strings.Trim(namespace, "/"), "")
	if isGroup || !strings.Contains(namespace, "/") {
		where = inGroup
	}
	return namespace, strings.TrimSuffix(page, "/"), where
}

// pageOfIDE returns the page for what the Web IDE has open. Its address says where the ref ends.
func pageOfIDE(ref, path string) string {
	ref = strings.ReplaceAll(ref, "/", "%2F")
	switch {
	case ref == "":
		return ""
	case path == "":
		return "tree/" + ref
	}
	return "blob/" + ref + "/" + path
}

func (r *Reference) readFragment(text string, isGroup bool) {
	match := fragment().FindStringSubmatch(text)
	switch {
	case text == "":
	case match == nil:
		r.Unused = append(r.Unused, fmt.Sprintf("#%.60s", text))
	case match[1] != "":
		if isGroup && r.Action == "issue.work_item_get" {
			r.Action = "group.epic_get"
		}
		r.Note, r.Action = match[1], cmp.Or(threads[r.Action], r.Action)
		r.set("note_id", r.Note)
	default:
		r.set("start_line", match[2])
		r.set("end_line", cmp.Or(match[3], match[2]))
	}
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
