package mcp

import (
	"math"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// isCodex goes by what the client says of itself, which may change how one
// number is written and nothing else. The User-Agent counts only where there is
// no clientInfo, as in a legacy call on stateless HTTP.
func isCodex(r *request) bool {
	const name = "codex-mcp-client"
	if info := r.ClientInfo(); info != nil {
		return strings.HasPrefix(strings.ToLower(info.Name), name) || info.Title == "Codex"
	}
	return strings.HasPrefix(strings.ToLower(r.header().Get("User-Agent")), name+"/")
}

// roundPriorities makes every priority 0 or 1, because some builds of Codex
// reject a result that holds a fraction. Parts of a result may be shared with
// other clients' requests, so whatever changes is copied.
func roundPriorities(result sdk.Result) {
	switch result := result.(type) {
	case *sdk.CallToolResult:
		blocks := make([]sdk.Content, len(result.Content))
		for i, block := range result.Content {
			blocks[i] = roundContent(block)
		}
		result.Content = blocks
	case *sdk.GetPromptResult:
		result.Messages = editAll(result.Messages, func(m *sdk.PromptMessage) { m.Content = roundContent(m.Content) })
	case *sdk.ListResourcesResult:
		result.Resources = editAll(result.Resources, func(r *sdk.Resource) { r.Annotations = rounded(r.Annotations) })
	case *sdk.ListResourceTemplatesResult:
		result.ResourceTemplates = editAll(result.ResourceTemplates, func(t *sdk.ResourceTemplate) {
			t.Annotations = rounded(t.Annotations)
		})
	}
}

func roundContent(block sdk.Content) sdk.Content {
	switch block := block.(type) {
	case *sdk.TextContent:
		return edit(block, func(c *sdk.TextContent) { c.Annotations = rounded(c.Annotations) })
	case *sdk.ImageContent:
		return edit(block, func(c *sdk.ImageContent) { c.Annotations = rounded(c.Annotations) })
	case *sdk.EmbeddedResource:
		return edit(block, func(c *sdk.EmbeddedResource) { c.Annotations = rounded(c.Annotations) })
	}
	return block
}

func rounded(annotations *sdk.Annotations) *sdk.Annotations {
	return edit(annotations, func(a *sdk.Annotations) { a.Priority = math.Round(a.Priority) })
}

// edit returns a changed copy, or nil for nil.
func edit[T any](original *T, change func(*T)) *T {
	if original == nil {
		return nil
	}
	changed := *original
	change(&changed)
	return &changed
}

func editAll[T any](originals []*T, change func(*T)) []*T {
	changed := make([]*T, len(originals))
	for i, original := range originals {
		changed[i] = edit(original, change)
	}
	return changed
}
