package mcp

import (
	"cmp"
	"crypto/rand"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/internal/seal"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const stateLifetime = 10 * time.Minute

// requestState is what a client carries between the rounds of a call.
type requestState struct {
	Answers map[string]action.Answer
	// Asked is the key of the question that the next round may answer.
	Asked   string
	Expires time.Time
}

// sealer encrypts a state so that it opens only with the same key and binding.
type sealer struct{ box seal.Box[action.JSON] }

func newSealer(key string, fallbacks []string) sealer {
	return sealer{seal.New[action.JSON]("request state", cmp.Or(key, rand.Text()), fallbacks...)}
}

func (s sealer) seal(state requestState, binding []byte) string {
	return s.box.Seal(action.Marshal(state), string(binding))
}

func (s sealer) open(text string, binding []byte) (state requestState, ok bool) {
	opened, ok := s.box.Open(text, string(binding))
	ok = ok && opened.Decode(&state) == nil // Decode keeps numbers exact.
	return state, ok
}
