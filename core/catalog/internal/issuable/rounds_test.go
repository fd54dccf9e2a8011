package issuable_test

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// heldREST answers nothing until it is told to.
type heldREST struct {
	core.REST

	mu   sync.Mutex
	held []chan struct{}
}

func (h *heldREST) Do(ctx context.Context, request *core.Request) (*core.Response, error) {
	turn := make(chan struct{})
	h.mu.Lock()
	h.held = append(h.held, turn)
	h.mu.Unlock()
	<-turn
	return h.REST.Do(ctx, request)
}

// rounds returns how many requests work has sent each time that it can only wait.
func (h *heldREST) rounds(work func()) (sizes []int) {
	go work()
	for {
		synctest.Wait()
		h.mu.Lock()
		round := h.held
		h.held = nil
		h.mu.Unlock()
		if round == nil {
			return sizes
		}
		sizes = append(sizes, len(round))
		for _, turn := range round {
			close(turn)
		}
	}
}

func TestCreatingWithNamesTakesTwoRoundTrips(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rest := new(coretest.REST).On("POST /projects/7/issues", 201, `{"iid":5}`)
		rest.On("GET /projects/7/milestones", 200, `[{"id":40,"title":"v2"}]`)
		rest.Handle("GET /users", func(r *core.Request) (*core.Response, error) {
			name := r.Query.Get("username")
			users := action.Marshal([]action.Args{{"id": len(name), "username": name}})
			return coretest.Respond(200, string(users)), nil
		})
		engine, err := core.NewEngine(catalog.Actions(), core.Options{IgnoreScopes: true})
		if err != nil {
			t.Fatal(err)
		}
		gitlab := &heldREST{REST: rest}
		session := engine.NewSession(core.Connection{URL: coretest.URL, REST: gitlab})
		rounds := gitlab.rounds(func() {
			args := action.Args{
				"project_id": 7, "title": "Tax", "assignee_ids": []any{"cy", "ben", "alex"}, "milestone_id": "v2",
			}
			if _, err := session.Call(t.Context(), core.Call{Action: "issue.create", Args: args}); err != nil {
				t.Error(err)
			}
		})
		if !slices.Equal(rounds, []int{4, 1}) {
			t.Fatalf("the rounds had %v requests, want four look-ups and then the write", rounds)
		}
		coretest.Has(t, string(rest.Writes()[0].Body), `"assignee_ids":[2,3,4]`, `"milestone_id":40`)
	})
}
