package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// toolResult gives a result in the forms that the operator chose. A picture
// comes with either.
func (s *Server) toolResult(ctx context.Context, r *request, result *core.Result) *sdk.CallToolResult {
	answer := &sdk.CallToolResult{Content: []sdk.Content{}}
	if s.options.ResultFormat != FormatJSON {
		answer.Content = append(answer.Content, textBlock(result.Text, result.Shape))
	}
	if s.options.ResultFormat != FormatText {
		answer.StructuredContent = result.Value
	}
	if image := result.Image; image != nil {
		answer.Content = append(answer.Content, &sdk.ImageContent{MIMEType: image.MIMEType, Data: image.Data})
	}
	if s.options.EmbedResources && result.ResourceURI != "" {
		// The result is whole without the resource, so one that fails or is too long is left out.
		resource, err := s.resource(ctx, r, result.ResourceURI)
		if err == nil && len(resource.Contents[0].Text) <= s.engine.MaxResultBytes() {
			answer.Content = append(answer.Content, &sdk.EmbeddedResource{Resource: resource.Contents[0]})
		}
	}
	return answer
}

func textBlock(text string, shape core.Shape) *sdk.TextContent {
	priority := 0.8
	switch shape {
	case core.List:
		priority = 0.4
	case core.Detail:
		priority = 0.6
	}
	return &sdk.TextContent{Text: text, Annotations: forAssistant(priority)}
}

func forAssistant(priority float64) *sdk.Annotations {
	return &sdk.Annotations{Audience: []sdk.Role{"assistant"}, Priority: priority}
}
