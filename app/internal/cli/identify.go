package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	ownTokenPath = "/personal_access_tokens/self"
	// notGranted is the error with which GitLab asks for a fine-grained permission.
	notGranted     = "insufficient_granular_scope"
	maxAnswerBytes = 1 << 20
)

var errRefused = errors.New("GitLab refuses the token")

type answer struct {
	status int
	body   action.JSON
}

// get goes around the engine, whose policy must not hide what is wrong.
func get(ctx context.Context, gitlab core.REST, path string) (answer, error) {
	response, err := gitlab.Do(ctx, &core.Request{Method: http.MethodGet, Path: path, Repeatable: true})
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
	return answer{response.Status, action.JSON(strings.TrimSpace(string(body)))}, err
}

// identify asks path who the token belongs to. The user is "" for a fine-grained
// token that may not ask. An error wraps errRefused if GitLab itself said no.
func identify(ctx context.Context, gitlab core.REST, path string) (user string, _ error) {
	got, err := get(ctx, gitlab, path)
	status, body := got.status, got.body
	refused := status == http.StatusUnauthorized || status == http.StatusForbidden
	reason := cmp.Or(body.Str("error_description"), body.Str("message"), body.Str("error"))
	switch {
	case err != nil:
		return "", err
	case status == http.StatusTooManyRequests || status >= 500:
		return "", fmt.Errorf("GitLab, or a proxy before it, answered %d. Try again later", status)
	case !body.IsObject() || !refused && !body.Has("id"):
		return "", fmt.Errorf("the answer (%d) is not from GitLab's API. GITLAB_URL must be the instance's root, not "+
			"a group or project. A sign-in gateway needs its credentials in GITLAB_MCP_EXTRA_HEADERS", status)
	case status == http.StatusUnauthorized:
		return "", fmt.Errorf("%w (%s). It is mistyped, expired, revoked or from another instance", errRefused, reason)
	case status == http.StatusForbidden && body.Str("error") != notGranted:
		return "", fmt.Errorf("%w (%s). It needs the api or read_api scope and an active account", errRefused, reason)
	}
	return body.Str("username"), nil
}

func scopesOf(token action.JSON) (scopes []string) {
	for _, scope := range token.Items("scopes") {
		scopes = append(scopes, scope.Str(""))
	}
	return scopes
}

func reachesAPI(scopes []string) bool {
	return slices.Contains(scopes, "api") || slices.Contains(scopes, "read_api") || slices.Contains(scopes, "granular")
}

func tokenPage(url string) string { return url + "/-/user_settings/personal_access_tokens" }
