// Package faults runs the whole catalog against a GitLab that misbehaves. No
// call may panic, hang, repeat a write or show the token.
package faults

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/graphql"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

// spoil rewrites a plausible answer.
type spoil func(body action.JSON, header map[string]string) action.JSON

func always(body action.JSON) spoil {
	return func(action.JSON, map[string]string) action.JSON { return body }
}

// eachValue replaces every scalar, and leaves the structure.
func eachValue(with action.JSON) spoil {
	var replace func(value any) any
	replace = func(value any) any {
		switch value := value.(type) {
		case map[string]any:
			for name, member := range value {
				value[name] = replace(member)
			}
		case []any:
			for i, item := range value {
				value[i] = replace(item)
			}
		default:
			return with
		}
		return value
	}
	return func(body action.JSON, _ map[string]string) action.JSON {
		var value any
		_ = body.Decode(&value) // A text becomes one scalar.
		return action.Marshal(replace(value))
	}
}

var spoils = map[string]spoil{
	"nothing":          always(""),
	"null":             always("null"),
	"a string":         always(`"ok"`),
	"an empty object":  always("{}"),
	"an empty list":    always("[]"),
	"a list of others": always(`[null,1,"a",[],{}]`),
	"null data":        always(`{"data":null,"errors":[null]}`),
	"nulls":            eachValue("null"),
	"empty strings":    eachValue(`""`),
	"negative numbers": eachValue("-1"),
	"huge numbers":     eachValue("1e400"),
	"lists":            eachValue("[null]"),
	"objects":          eachValue(`{"id":{}}`),
	"half a body":      func(body action.JSON, _ map[string]string) action.JSON { return body[:len(body)/2] },
	"endless pages": func(body action.JSON, header map[string]string) action.JSON {
		header["x-page"], header["x-next-page"] = "1", "1"
		header["x-total"], header["content-length"] = "-5", "99999999999"
		return action.JSON(strings.ReplaceAll(string(body), `"hasNextPage":false`, `"hasNextPage":true`))
	},
}

// mostRequests is more than any action needs. A loop ends there, as a failure.
const mostRequests = 300

// spoiler spoils every answer, or only the one with the number nth.
type spoiler struct {
	walk.GitLab
	spoil spoil
	nth   int

	count, tokenReads atomic.Int32
}

func (s *spoiler) Do(ctx context.Context, request *core.Request) (*core.Response, error) {
	response, err := s.GitLab.Do(ctx, request)
	// A session reads its token in the background, so that answer has no place in the order.
	if request.Path == "/personal_access_tokens/self" && s.tokenReads.Add(1) == 1 {
		return s.pass(1, response, err)
	}
	return s.pass(int(s.count.Add(1)), response, err)
}

func (s *spoiler) PostGraphQL(ctx context.Context, body []byte, repeatable bool) (*core.Response, error) {
	response, err := s.GitLab.PostGraphQL(ctx, body, repeatable)
	return s.pass(int(s.count.Add(1)), response, err)
}

func (s *spoiler) pass(number int, response *core.Response, err error) (*core.Response, error) {
	if number > mostRequests {
		return nil, core.Errorf(core.Internal, "a loop")
	}
	if err == nil && (s.nth == 0 || s.nth == number) {
		body, _ := io.ReadAll(response.Body)
		response.Body = io.NopCloser(strings.NewReader(string(s.spoil(action.JSON(body), response.Header))))
	}
	return response, err
}

func TestOddAnswers(t *testing.T) {
	t.Parallel()
	engine := walk.Engine(t, core.Options{IgnoreScopes: true})
	for _, entry := range engine.Entries() {
		try := func(args action.Args, name string, nth int) (requests int) {
			gitlab := &spoiler{spoil: spoils[name], nth: nth}
			connection := gitlab.Connection()
			connection.REST, connection.GraphQL = gitlab, graphql.New(gitlab)
			result, err := engine.NewSession(connection).Call(t.Context(), walk.Call(entry, args))
			if requests = int(gitlab.count.Load()); requests > mostRequests {
				err = errors.New("it loops")
			}
			if fault := judge(result, err, gitlab.Sent()); fault != "" {
				t.Errorf("%s, given %s in answer %d: %s", entry.ID, name, nth, fault)
			}
			return requests
		}
		required, all := walk.Required(entry), walk.All(entry)
		steps := try(all, "", -1)
		for name := range spoils {
			try(required, name, 0)
			// A job of several steps gets further when only one of them goes wrong.
			for nth := 1; steps > 1 && nth <= steps; nth++ {
				try(all, name, nth)
			}
		}
	}
}

// judge returns what is wrong with the outcome of a call, or "".
func judge(result *core.Result, err error, sent []walk.Sent) string {
	writes := map[string]bool{}
	for _, request := range sent {
		key := request.Route() + request.Query.Encode() + string(request.Body)
		if writes[key] {
			return "repeated " + request.Route()
		}
		writes[key] = request.IsWrite() && !request.Repeatable
	}
	switch {
	case core.ErrorCode(err) == core.Internal:
		return err.Error()
	case err != nil:
	case !json.Valid([]byte(result.Value)) || !result.Value.IsObject() || strings.TrimSpace(result.Text) == "":
		return "a broken result: " + string(result.Value)
	}
	return ""
}
