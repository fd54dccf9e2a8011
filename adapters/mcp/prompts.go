package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/prompt"
)

// offeredPrompts returns the prompts of the request's caller.
func (s *Server) offeredPrompts(ctx context.Context, r *request) []prompt.Prompt {
	if s.options.Minimal {
		return nil
	}
	return prompt.List(ctx, r.Session)
}

func (s *Server) listPrompts(ctx context.Context, r *request) (sdk.Result, error) {
	if params := r.GetParams().(*sdk.ListPromptsParams); params != nil && params.Cursor != "" {
		return nil, errCursor()
	}
	result := &sdk.ListPromptsResult{Cacheable: private, Prompts: []*sdk.Prompt{}}
	for _, p := range s.offeredPrompts(ctx, r) {
		listed := &sdk.Prompt{Name: p.Name, Title: p.Title, Description: p.Description, Icons: icons}
		for _, a := range p.Arguments {
			argument := &sdk.PromptArgument{Name: a.Name, Description: a.Description, Required: a.Required}
			listed.Arguments = append(listed.Arguments, argument)
		}
		result.Prompts = append(result.Prompts, listed)
	}
	return result, nil
}

func (s *Server) getPrompt(ctx context.Context, r *request) (sdk.Result, error) {
	if s.options.Minimal {
		return nil, invalidParams("This server has no prompts, because GITLAB_MCP_CAPABILITY_SURFACE is minimal.")
	}
	params := r.GetParams().(*sdk.GetPromptParams)
	text, err := prompt.Get(ctx, r.Session, params.Name, params.Arguments)
	if core.ErrorCode(err) != core.UnknownAction {
		r.action = params.Name
	}
	if err != nil {
		return nil, err
	}
	message := &sdk.PromptMessage{Role: "user", Content: textBlock(text, core.Detail)}
	return &sdk.GetPromptResult{Messages: []*sdk.PromptMessage{message}}, nil
}
