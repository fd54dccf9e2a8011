package mcp

import (
	"cmp"
	"context"
	"slices"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	completion "github.com/gitlab-mcp-go/gitlab-mcp-server/core/complete"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/prompt"
)

// completeWait is about as long as someone who is typing will wait.
const completeWait = 5 * time.Second

// suggest answers with no values whatever goes wrong with GitLab or the rate limit.
func (s *Server) suggest(ctx context.Context, r *request) (sdk.Result, error) {
	params := r.GetParams().(*sdk.CompleteParams)
	if params.Ref == nil || params.Argument.Name == "" {
		return nil, invalidParams("A completion needs a ref and an argument's name.")
	}
	ctx, cancel := context.WithTimeout(ctx, completeWait)
	defer cancel()
	suggest := completion.Variable
	if params.Ref.Type == "ref/prompt" {
		name := params.Ref.Name
		if !slices.ContainsFunc(s.offeredPrompts(ctx, r), func(p prompt.Prompt) bool { return p.Name == name }) {
			return nil, invalidParams("Unknown prompt %.100q. prompts/list names those that this server has.", name)
		}
		suggest = completion.Argument
	}
	var found completion.Suggestions
	if r.Throttle == nil || r.Throttle() <= 0 {
		given := cmp.Or(params.Context, &sdk.CompleteContext{}).Arguments
		found = suggest(ctx, r.Session, params.Argument.Name, params.Argument.Value, given)
	}
	return &sdk.CompleteResult{Completion: sdk.CompletionResultDetails{
		Values:  append([]string{}, found.Values...),
		Total:   found.Total,
		HasMore: found.HasMore,
	}}, nil
}
