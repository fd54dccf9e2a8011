package core

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// diagnosis is the code of a failure, and what to make of it.
type diagnosis struct {
	code Code
	hint string
}

// statuses gives the usual meaning of each HTTP status.
var statuses = map[int]diagnosis{
	400: {Invalid, "Check the parameters against the action's schema."},
	401: {Unauthenticated, "The token is wrong, expired, revoked or meant for another instance"},
	403: {Forbidden, "The user's role, the token's scopes or the licence tier do not allow it, or the feature is off."},
	404: {NotFound, "Check the identifiers. GitLab also answers 404 for what this user or token may not see, " +
		"and for features that its version or tier lacks."},
	405: {Conflict, "Its present state does not allow this, or the project has moved."},
	406: {Conflict, "Its present state does not allow this."},
	409: {Conflict, "It already exists or has changed: read it again."},
	412: {Conflict, "It has changed: read it again."},
	413: {Invalid, "The request is larger than GitLab or its proxy takes."},
	422: {Invalid, "GitLab understood the request and could not carry it out."},
	429: {RateLimited, "Wait before trying again."},
}

// longestError bounds what is read of a failure's body.
const longestError = 64 << 10

// checkStatus returns nil for a success. Otherwise it closes the body and says
// what went wrong with the request, given as method and path.
func (l *link) checkStatus(ctx context.Context, response *Response, sent string) error {
	status, header := response.Status, response.Header
	// GitLab itself sends HTML only as a file to download.
	isPage := strings.Contains(header["content-type"], "text/html") && header["content-disposition"] == ""
	if status/100 == 2 && (!isPage || status == 204) || status == 304 {
		return nil
	}
	start, _ := io.ReadAll(io.LimitReader(response.Body, longestError))
	response.Body.Close()
	body, isJSON := parseJSON(string(start))
	isPage = !isJSON && (isPage || strings.HasPrefix(string(body), "<"))

	failure := &Error{Status: status, Reason: cmp.Or(body.Str("error"), body.Str("error_code"))}
	said := ""
	if !isPage {
		said = complaint(body, isJSON)
	}
	found, usual := statuses[status]
	switch {
	case isPage && status < 500 && status != 429 && status != 413:
		found = diagnosis{Unavailable, fmt.Sprintf("A web page came instead of the API, so a login gateway or proxy "+
			"answered, or %s is wrong. %s can pass a gateway's credentials.", l.names.URL, l.names.Headers)}
	case !usual:
		found = diagnosis{Unavailable, "GitLab or a proxy in front of it is failing."}
	case status == 401 && sent != "GET /user" && l.tokenWorks(ctx):
		found = diagnosis{Forbidden,
			"The token is valid, so here 401 means that this user may not do it, or has done it already."}
	case status == 401:
		found.hint += ": check it and " + l.names.URL + "."
	case status == 429:
		if seconds, err := strconv.Atoi(header["retry-after"]); err == nil {
			failure.RetryAfter = time.Duration(seconds) * time.Second
			found.hint = fmt.Sprintf("Try again in %d s.", seconds)
		}
	}
	hint := cmp.Or(hintForReason(body, said, sent), found.hint)
	if said != "" {
		said = ": " + strings.TrimSuffix(said, ".")
	}
	failure.Code = found.code
	failure.Message = fmt.Sprintf("%s answered %d to %.200s%s. %s", l.host(), status, sent, said, hint)
	return failure
}

// complaint is what GitLab said, in one line.
func complaint(body action.JSON, isJSON bool) string {
	switch {
	case !isJSON:
		return messages(action.Marshal(string(body)))
	case body.Has("error") && !body.Has("message"):
		return strings.TrimSpace(messages(body.Get("error")) + " " + messages(body.Get("error_description")))
	}
	return messages(body)
}

// hintForReason explains the "error" members that say more than the status, or returns "".
func hintForReason(body action.JSON, said, sent string) string {
	const unknownRoute = "The route itself is unknown: this version or edition of GitLab may lack it."
	switch reason := body.Str("error"); {
	case reason == "insufficient_scope":
		return fmt.Sprintf("The token needs one of these scopes: %.100s.", cmp.Or(body.Str("scope"), "api"))
	case reason == notGranted && strings.Contains(said, "permissions: ["):
		return "Use a fine-grained token that adds that permission."
	case reason == notGranted:
		return "GitLab names no permission to add, so this may take a classic token."
	case reason == "404 Not Found" && strings.Contains(sent, "%2F"):
		return unknownRoute + " If numeric IDs work and paths do not, a proxy is decoding %2F."
	case reason == "404 Not Found":
		return unknownRoute
	}
	return ""
}

// tokenWorks asks GitLab whether it still knows the token, because it also
// answers 401 to a valid one that may not approve or merge.
func (l *link) tokenWorks(ctx context.Context) bool {
	_, err := l.get(ctx, &Request{Method: "GET", Path: "/user"})
	return err == nil || ErrorCode(err) == Forbidden
}

// messages flattens any of GitLab's error shapes into one short line.
func messages(value action.JSON) string {
	if value.Has("message") {
		return messages(value.Get("message"))
	}
	var parts []string
	for name, member := range value.Members() {
		if text := messages(member); text != "" {
			parts = append(parts, strings.TrimPrefix(name+" "+text, "base "))
		}
	}
	for _, item := range value.Items("") {
		parts = append(parts, messages(item))
	}
	line := strings.Join(strings.Fields(cmp.Or(value.Str(""), strings.Join(slices.Compact(parts), ", "))), " ")
	return fmt.Sprintf("%.500s", line)
}
