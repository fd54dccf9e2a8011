package mcp

import (
	"fmt"
	"log/slog"
	"strings"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	maxPairs     = 32
	maxHalfBytes = 256
	// A text may double, or grow by this much where that is more.
	minGrowth = 512
)

// Substitutions rewrite listed titles and descriptions, for gateways that
// reject some characters. The zero value changes nothing.
type Substitutions struct{ pairs []pair }

type pair struct{ old, new string }

// ParseSubstitutions reads "old=new" pairs between commas, to be applied in
// order. A backslash escapes a comma, an equals sign or a backslash. Spaces count.
func ParseSubstitutions(text string) (Substitutions, error) {
	var pairs []pair
	var halves []string
	var half []byte
	for i := 0; text != "" && i <= len(text); i++ {
		switch {
		case i == len(text) || text[i] == ',':
			if len(halves) != 1 || halves[0] == "" {
				return Substitutions{}, fmt.Errorf(
					`pair %d is not old=new with some old text (write \, and \= for those characters)`, len(pairs)+1)
			}
			pairs, halves, half = append(pairs, pair{halves[0], string(half)}), nil, nil
		case text[i] == '=':
			halves, half = append(halves, string(half)), nil
		case text[i] != '\\':
			half = append(half, text[i])
		case i+1 < len(text) && strings.IndexByte(`,=\`, text[i+1]) >= 0:
			i++
			half = append(half, text[i])
		default:
			return Substitutions{}, fmt.Errorf(`pair %d has an unknown escape: only \, \= and \\ exist`, len(pairs)+1)
		}
		if len(half) > maxHalfBytes {
			return Substitutions{}, fmt.Errorf("pair %d has a half of more than %d bytes", len(pairs)+1, maxHalfBytes)
		}
		if len(pairs) > maxPairs {
			return Substitutions{}, fmt.Errorf("there are more than %d pairs", maxPairs)
		}
	}
	return Substitutions{pairs}, nil
}

// apply returns the text unchanged, and false, when a step would make it too long.
func (s Substitutions) apply(text string) (string, bool) {
	limit := len(text) + max(len(text), minGrowth)
	rewritten := text
	for _, p := range s.pairs {
		if len(rewritten)+strings.Count(rewritten, p.old)*(len(p.new)-len(p.old)) > limit {
			return text, false
		}
		rewritten = strings.ReplaceAll(rewritten, p.old, p.new)
	}
	return rewritten, true
}

// rewriter applies substitutions to listings. A nil one does nothing.
type rewriter struct {
	Substitutions
	warnTooLong func()
}

func newRewriter(substitutions Substitutions, logger *slog.Logger) *rewriter {
	if len(substitutions.pairs) == 0 {
		return nil
	}
	logger.Warn("listed descriptions are rewritten by GITLAB_MCP_DESCRIPTION_SUBSTITUTIONS",
		"pairs", len(substitutions.pairs))
	return &rewriter{substitutions, sync.OnceFunc(func() {
		logger.Warn("GITLAB_MCP_DESCRIPTION_SUBSTITUTIONS would make some texts too long, " +
			"so those are served as they are")
	})}
}

func (w *rewriter) rewrite(texts ...*string) {
	for _, text := range texts {
		var ok bool
		if *text, ok = w.apply(*text); !ok {
			w.warnTooLong()
		}
	}
}

// tool changes a tool in place, once, before it is cached.
func (w *rewriter) tool(t *sdk.Tool) {
	if w == nil {
		return
	}
	w.rewrite(&t.Title, &t.Description, &t.Annotations.Title)
	t.InputSchema = w.schema(t.InputSchema.(action.JSON))
	if output, ok := t.OutputSchema.(action.JSON); ok {
		t.OutputSchema = w.schema(output)
	}
}

// schema follows the structure, so that a parameter named "title", or a default
// that has a "description", stays as it is.
func (w *rewriter) schema(schema action.JSON) action.JSON {
	return mapMembers(schema, func(keyword string, value action.JSON) action.JSON {
		switch keyword {
		case "title", "description":
			text := value.Str("")
			w.rewrite(&text)
			return action.Marshal(text)
		case "items":
			return w.schema(value)
		case "properties":
			return mapMembers(value, func(_ string, property action.JSON) action.JSON {
				return w.schema(property)
			})
		case "anyOf":
			choices := value.Items("")
			for i, choice := range choices {
				choices[i] = w.schema(choice)
			}
			return action.Marshal(choices)
		}
		return value
	})
}

// listing rewrites copies of the items in a list of resources or prompts.
func (w *rewriter) listing(result sdk.Result) {
	if w == nil {
		return
	}
	switch result := result.(type) {
	case *sdk.ListResourcesResult:
		result.Resources = editAll(result.Resources, func(r *sdk.Resource) { w.rewrite(&r.Title, &r.Description) })
	case *sdk.ListResourceTemplatesResult:
		result.ResourceTemplates = editAll(result.ResourceTemplates, func(t *sdk.ResourceTemplate) {
			w.rewrite(&t.Title, &t.Description)
		})
	case *sdk.ListPromptsResult:
		result.Prompts = editAll(result.Prompts, func(p *sdk.Prompt) {
			w.rewrite(&p.Title, &p.Description)
			p.Arguments = editAll(p.Arguments, func(a *sdk.PromptArgument) { w.rewrite(&a.Title, &a.Description) })
		})
	}
}
