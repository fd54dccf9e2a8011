package workflow

import (
	"context"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/parallel"
)

// Read is one of several independent reads, and then its outcome.
type Read struct {
	Target string
	Args   action.Args

	action.Output
	Err error
}

// Together makes the reads at the same time. One failure does not stop the rest.
func Together(ctx context.Context, env action.Env, reads ...*Read) {
	Each(reads, len(reads), func(read *Read) {
		read.Output, read.Err = call(ctx, env, read.Target, read.Args)
	})
}

// Map returns what do gives for each item, in the items' order, working on
// atOnce of them at a time. A panic moves to the caller, where it fails the
// call and not the process.
func Map[In, Out any](items []In, atOnce int, do func(In) Out) []Out {
	return parallel.Map(items, atOnce, do)
}

// Each is Map for work that has no result.
func Each[T any](items []T, atOnce int, do func(T)) { parallel.Each(items, atOnce, do) }
