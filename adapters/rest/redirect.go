package rest

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

const (
	maxRedirects = 10
	gatewayHint  = "A sign-in gateway may stand before GitLab: " +
		"give its credentials in GITLAB_MCP_EXTRA_HEADERS, or check GITLAB_URL."
)

// checkRedirect lets reads follow, to object storage for example, but with
// nothing of ours. What it stops is explained by checkArrival.
func (i *Instance) checkRedirect(next *http.Request, via []*http.Request) error {
	away := !i.isOwn(next.URL)
	// Without its token, an API request would be answered as a stranger's.
	if !isRead(via[0].Method) || len(via) >= maxRedirects || away && isAPI(next.URL) {
		return http.ErrUseLastResponse
	}
	if away || slices.ContainsFunc(via, func(hop *http.Request) bool { return !i.isOwn(hop.URL) }) {
		kept := http.Header{}
		for _, name := range []string{"User-Agent", "Range"} {
			if value := next.Header.Get(name); value != "" {
				kept.Set(name, value)
			}
		}
		next.Header = kept
	}
	return nil
}

// checkArrival fails when redirects ended anywhere but at an answer.
func (e *exchange) checkArrival(answer *http.Response) error {
	status := answer.StatusCode
	target, err := answer.Location()
	if err == nil && status/100 == 3 && status != http.StatusNotModified {
		return e.stoppedRedirect(status, target)
	}
	if wasRedirected := answer.Request.Response != nil; !wasRedirected {
		return nil
	}
	at := answer.Request.URL
	switch {
	case isWebPage(answer) && !isAPI(at):
		return e.redirectError(core.Unavailable, status, "a login or other web page, "+address(at)+". "+gatewayHint)
	case status >= 400 && !e.isOwn(at):
		e.transient = status >= 500
		return e.redirectError(core.Unavailable, status, at.Host+", which answered "+answer.Status+". "+gatewayHint)
	}
	return nil
}

// stoppedRedirect explains why a redirect was not followed.
func (e *exchange) stoppedRedirect(status int, target *url.URL) error {
	code, why := core.Unavailable, ""
	switch {
	case status == http.StatusSeeOther && !e.request.Repeatable:
		code, why = core.OutcomeUnknown, ", which was not followed."
	case !isAPI(target):
		why = ", so nothing was done. " + gatewayHint
	case !e.isOwn(target):
		why = ", where the token may not follow, so nothing was done. If that is your GitLab, set GITLAB_URL to it."
	case isRead(e.request.Method):
		why = " again and again. Check GITLAB_URL and the proxy before GitLab."
	default:
		code, why = core.Invalid, ", so nothing was done. The project or group has probably moved: use its new path."
	}
	return e.redirectError(code, status, address(target)+why)
}

func (e *exchange) redirectError(code core.Code, status int, whereTo string) error {
	message := e.base.Host + " redirected the request to " + whereTo
	return &core.Error{Code: code, Message: e.scrub(message), Status: status}
}

// isWebPage tells a page from an HTML file that is being downloaded.
func isWebPage(answer *http.Response) bool {
	isHTML := strings.HasPrefix(answer.Header.Get("Content-Type"), "text/html")
	return isHTML && answer.Header.Get("Content-Disposition") == ""
}

func (i *Instance) isOwn(u *url.URL) bool { return origin(u) == origin(i.base) }

func origin(u *url.URL) string {
	port := "443"
	if u.Scheme == "http" {
		port = "80"
	}
	return u.Scheme + "://" + strings.ToLower(u.Hostname()) + ":" + cmp.Or(u.Port(), port)
}

func isAPI(u *url.URL) bool {
	return strings.Contains(u.Path, restPrefix+"/") || strings.HasSuffix(u.Path, "/api/graphql")
}

// address leaves out the query, which may hold a signature.
func address(u *url.URL) string { return u.Scheme + "://" + u.Host + u.EscapedPath() }
