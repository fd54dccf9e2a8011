package mcphttp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"strconv"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/clock"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/watch"
)

const (
	// signInWait is how long a request waits for GitLab's word on a new token. The
	// check goes on until signInTimeout, so that a later request finds it done.
	signInWait    = 5 * time.Second
	signInTimeout = 30 * time.Second
	// recheckWait is shorter, because a token that GitLab is silent about stays in.
	recheckWait = 2 * time.Second
	userPath    = "/user"
)

// verdict holds either a client or a refusal.
type verdict struct {
	client  *client
	refused *refusal
}

// authenticate asks GitLab about a token once, however many requests bring it.
func (h *Handler) authenticate(r *http.Request) (*client, *refusal) {
	given, refused := h.credentialOf(r.Header)
	if refused != nil {
		return nil, refused
	}
	if c := h.pool.get(given.hash); c != nil {
		return c, h.recheck(r.Context(), c)
	}
	address := h.clientAddress(r)
	signingIn := h.pool.signingIn.DoChan(given.hash, func() (any, error) {
		c, refused := h.signIn(given, address)
		return verdict{c, refused}, nil
	})
	select {
	case result := <-signingIn:
		return result.Val.(verdict).client, result.Val.(verdict).refused
	case <-time.After(signInWait):
	case <-r.Context().Done():
	}
	return nil, unavailable()
}

// recheck asks GitLab again when its word is old.
func (h *Handler) recheck(ctx context.Context, c *client) *refusal {
	if !c.claimCheck(h.options.Revalidate) {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recheckWait)
	defer cancel()
	_, refused, _ := checkToken(ctx, c.rest)
	if refused != nil {
		h.pool.remove(c, watch.CredentialRevoked)
	}
	return refused
}

func (h *Handler) signIn(given credential, address netip.Prefix) (*client, *refusal) {
	if c := h.pool.get(given.hash); c != nil {
		return c, nil
	}
	record := h.gate.record(address)
	if refused := h.gate.check(record, given.hash); refused != nil {
		return nil, refused
	}
	select {
	case record.checking <- struct{}{}:
		defer func() { <-record.checking }()
	case <-time.After(signInWait):
		return nil, unavailable()
	}
	// The checks that this one waited for may have blocked the address.
	if refused := h.gate.check(record, given.hash); refused != nil {
		return nil, refused
	}
	c, refused, err := h.newClient(given)
	switch {
	case err != nil:
		h.logger.Warn("A token could not be checked.", "instance", given.instance.URL, "error", err.Error())
		if limited, ok := errors.AsType[rateLimited](err); ok {
			return nil, refusef(http.StatusTooManyRequests, "GitLab is limiting requests, so the token could not be "+
				"checked. Try again later.").retryIn(time.Duration(limited))
		}
		return nil, unavailable()
	case refused != nil:
		if h.gate.fail(record, given.hash, refused) {
			h.logger.Warn("An address is blocked for its bad tokens. If it is a proxy's, see --trusted-proxies.",
				"address", address.String())
		}
		return nil, refused
	}
	h.pool.add(c)
	return c, nil
}

// newClient checks a token, and fails as checkToken does.
func (h *Handler) newClient(given credential) (*client, *refusal, error) {
	ctx, cancel := context.WithTimeout(context.Background(), signInTimeout)
	defer cancel()
	connection := given.instance.Connect(given.token)
	user, refused, err := checkToken(ctx, connection.REST)
	if refused != nil || err != nil {
		return nil, refused, err
	}
	info, refused, err := h.checkApplication(ctx, given)
	if refused != nil || err != nil {
		return nil, refused, err
	}
	c := &client{
		rest:      connection.REST,
		onlyReads: info.onlyReads(),
		share:     newShare(callsPerCredential, lookupsPerCredential, bodiesPerCredential*h.options.MaxBodyBytes),
		exchanges: map[string]*exchange{},
	}
	connection.Files = nil
	connection.Clock = clock.Until(h.stopping, connection.Clock)
	connection.REST = watchedREST{REST: c.rest, rejected: func() {
		c.rejected.Store(true)
		h.pool.remove(c, watch.CredentialRevoked)
	}}
	c.Caller = mcp.Caller{Session: h.engine.NewSession(connection), Credential: given.hash, User: user}
	if h.options.NewThrottle != nil {
		c.Throttle = h.options.NewThrottle()
	}
	return c, nil, nil
}

// unavailable names no cause, which is for the operator's log and not for strangers.
func unavailable() *refusal {
	return refusef(http.StatusServiceUnavailable, "GitLab is down, slow or out of this server's reach, so the token "+
		"could not be checked. Try again shortly.").retryIn(5 * time.Second)
}

func blocked() *refusal {
	return refusef(http.StatusTooManyRequests, "Too many bad tokens came from this address, so it cannot sign in "+
		"for now. Tokens that are already signed in still work.")
}

func rejectedToken() *refusal {
	return refusef(http.StatusUnauthorized, "GitLab rejects the token: it is wrong, expired, revoked or meant for "+
		"another instance.").blaming("invalid_token")
}

// rateLimited is the wait that GitLab asked for.
type rateLimited time.Duration

func (rateLimited) Error() string { return "GitLab answered 429" }

// checkToken returns a refusal if GitLab rejects the token, and an error if it
// gave no verdict. A gateway's sign-in page is none. The user is empty for a
// fine-grained token that may not read it.
func checkToken(ctx context.Context, rest core.REST) (user string, _ *refusal, _ error) {
	response, err := rest.Do(ctx, &core.Request{Method: http.MethodGet, Path: userPath, Repeatable: true})
	if core.ErrorCode(err) == core.Unauthenticated { // The port did not send it: a placeholder, for example.
		return "", refusef(http.StatusUnauthorized, "%v", err).blaming("invalid_token"), nil
	}
	if err != nil {
		return "", nil, err
	}
	defer response.Body.Close()
	var answer struct {
		ID                       action.JSON
		Username, Error, Message string
	}
	text, _ := io.ReadAll(io.LimitReader(response.Body, 1<<20))
	_ = action.JSON(text).Decode(&answer) // What is not GitLab's JSON leaves it empty.
	switch status := response.Status; {
	case status == http.StatusOK && answer.ID != "":
		return answer.Username, nil, nil
	case status == http.StatusForbidden && answer.Error == "insufficient_granular_scope":
		return "", nil, nil
	case status == http.StatusUnauthorized:
		return "", rejectedToken(), nil
	case status == http.StatusForbidden && answer.Error == "insufficient_scope":
		return "", refusef(status, "The token's scopes do not cover GitLab's API. Use one with api, or read_api to "+
			"only read. An OAuth client that registered itself with GitLab gets neither, and needs the ID of an "+
			"application that has them.").blaming(answer.Error), nil
	case status == http.StatusForbidden && answer.Message+answer.Error != "":
		return "", refusef(status, "GitLab refuses this user: %.300s", cmp.Or(answer.Message, answer.Error)), nil
	case status == http.StatusTooManyRequests:
		seconds, _ := strconv.ParseUint(response.Header["retry-after"], 10, 16)
		return "", nil, rateLimited(time.Duration(cmp.Or(seconds, 60)) * time.Second)
	}
	return "", nil, fmt.Errorf("GET %s was answered with %d and no user", userPath, response.Status)
}

// watchedREST notices that a token has stopped working. GitLab also answers 401
// to what a good token may not do, and after any 401 the engine asks for the
// user, so only that answer counts.
type watchedREST struct {
	core.REST
	rejected func()
}

func (w watchedREST) Do(ctx context.Context, request *core.Request) (*core.Response, error) {
	response, err := w.REST.Do(ctx, request)
	if err == nil && response.Status == http.StatusUnauthorized && request.Path == userPath {
		w.rejected()
	}
	return response, err
}

// Redact implements core.Redactor, if the port does.
func (w watchedREST) Redact(text string) string {
	if port, ok := w.REST.(core.Redactor); ok {
		return port.Redact(text)
	}
	return text
}
