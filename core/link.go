package core

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flight"
)

// link is one credential's line to GitLab. Every request leaves through do or operate.
type link struct {
	url     string
	rest    REST
	graphQL GraphQL
	names   *OptionNames
	quota   quota
	// share is the credential's part of what the process has in flight.
	share, process *flight.Pool
}

func (l *link) do(ctx context.Context, request *Request) (*Response, error) {
	return l.inTurn(ctx, func() (*Response, error) { return l.rest.Do(ctx, request) })
}

func (l *link) operate(ctx context.Context, operation *Operation) (*Response, error) {
	if l.graphQL == nil {
		return nil, Errorf(Unavailable, "This session has no GraphQL port.")
	}
	return l.inTurn(ctx, func() (*Response, error) { return l.graphQL.Do(ctx, operation) })
}

// get makes one of the engine's own reads.
func (l *link) get(ctx context.Context, request *Request) (action.Output, error) {
	response, err := l.do(ctx, request)
	if err != nil {
		return action.Output{}, l.failedRead(err)
	}
	if err := l.checkStatus(ctx, response, request.Method+" "+request.Path); err != nil {
		return action.Output{Status: response.Status}, err
	}
	defer response.Body.Close()
	out, err := readJSON(response, 0)
	out.Status = response.Status
	return out, l.failedRead(err)
}

func (l *link) host() string {
	if address, err := url.Parse(l.url); err == nil && address.Host != "" {
		return address.Host
	}
	return "GitLab"
}

func (l *link) isDotCom() bool {
	address, err := url.Parse(l.url)
	return err == nil && strings.EqualFold(address.Hostname(), "gitlab.com")
}

// portFailure returns a copy of the *Error in err, or words a plain error as one.
func (l *link) portFailure(err error) (failure Error, coded bool) {
	if found, ok := errors.AsType[*Error](err); ok {
		return *found, true
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return Error{Code: Timeout, Message: "The call ran out of time (" + l.names.Deadline + ")."}, false
	}
	return Error{Code: Unavailable, Message: "The exchange with GitLab broke off: " + err.Error() + "."}, false
}

// failedRead gives a code to the failure of one of the engine's own reads.
func (l *link) failedRead(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	failure, _ := l.portFailure(err)
	if failure.Code == OutcomeUnknown {
		failure.Code = Unavailable
	}
	return &failure
}
