package main

import (
	"strings"
	"sync"

	"github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

var encoding = sync.OnceValue(func() *tiktoken.Tiktoken {
	tiktoken.SetBpeLoader(loader.NewOfflineLoader())
	return must(tiktoken.GetEncoding(tiktoken.MODEL_O200K_BASE))
})

func tokens(text string) float64 { return float64(len(encoding().EncodeOrdinary(text))) }

// resultTokens counts the larger form, since a client shows the model one of the two.
func resultTokens(result action.JSON) float64 {
	return max(tokens(textOf(result)), tokens(string(result.Get("structuredContent"))))
}

func textOf(result action.JSON) string {
	var text strings.Builder
	for _, block := range result.Items("content") {
		text.WriteString(block.Str("text"))
	}
	return text.String()
}
