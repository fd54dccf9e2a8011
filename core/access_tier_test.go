package core_test

import (
	"sync"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	premiumRead  = "project.push_rule_get"
	ultimateRead = "dependency.list"
	inProject    = `{"project_id":1}`
)

func (b *bench) listed(id string) bool {
	entry, _ := b.session.Engine().Entry(id)
	return b.session.Withheld(b.t.Context(), entry) == nil
}

func TestACertainTierRefuses(t *testing.T) {
	b := permissive(t, core.Options{})
	b.On("GET /license", 200, `{"plan":"starter"}`).On("GET /namespaces", 200, `[{"plan":"ultimate"}]`)
	var calls sync.WaitGroup
	for range 20 {
		calls.Go(func() { _, _ = b.try(ultimateRead, inProject) })
	}
	calls.Wait()
	b.call(premiumRead, inProject)
	b.fails(ultimateRead, inProject, core.Withheld, "from the license")
	b.fails("orbit.status", `{}`, core.Withheld, "GitLab.com")
	if n := b.count("GET /license"); n != 1 {
		t.Errorf("read the licence %d times", n)
	}

	b = permissive(t, core.Options{})
	b.On("GET /license", 404, `{"error":"404 Not Found"}`).On("GET /metadata", 200, `{"enterprise":false}`)
	b.fails(premiumRead, inProject, core.Withheld, "Community Edition")

	b = permissive(t, core.Options{Tier: new(action.Free)})
	b.fails(premiumRead, inProject, core.Withheld, "Options.Tier is set to free")
}

// ee/lib/ee/api/entities/namespace.rb shows a plan only to those who may
// administer the namespace, so a Developer sees just their own free one.
func TestAGuessedTierNeverRefuses(t *testing.T) {
	b := permissive(t, core.Options{})
	b.On("GET /license", 403, `{"message":"403 Forbidden"}`).On("GET /metadata", 200, `{"enterprise":true}`)
	b.On("GET /namespaces", 200, `[{"kind":"user","plan":"free"},{"kind":"group","full_path":"acme"}]`)
	b.call(premiumRead, inProject)
	b.call(ultimateRead, inProject)
	if n := b.count("GET /namespaces"); n != 0 {
		t.Errorf("a call waited for %d reads of a guess that cannot refuse it", n)
	}
	if b.listed(premiumRead) {
		t.Error("listings go by the guess")
	}
	found, err := b.session.Find(t.Context(), premiumRead, 1)
	if err != nil || found.Value.Str("results.0.needs_tier") != "premium" || found.Value.Has("results.0.withheld") {
		t.Errorf("search gave %v, %v", found, err)
	}
	b.On("GET /projects/1/push_rule", 404, `{"message":"404 Not Found"}`)
	b.fails(premiumRead, inProject, core.NotFound, "needs the premium tier")

	b = permissive(t, core.Options{ReadOnly: true})
	b.On("GET /license", 403, `{}`).On("GET /namespaces", 200, `[]`)
	b.fails("project.push_rule_delete", inProject, core.Withheld, "read-only")
}

func TestAFailedGuessIsTriedAgain(t *testing.T) {
	b := permissive(t, core.Options{})
	b.On("GET /license", 403, `{}`).On("GET /namespaces", 502, ``)
	if b.listed(ultimateRead) {
		t.Error("listed without a plan")
	}
	b.On("GET /namespaces", 200, `[{"plan":"silver"},{"plan":"opensource"},{"plan":"default"}]`, "x-next-page", "2")
	b.clock.Advance(time.Minute)
	if !b.listed(ultimateRead) || b.count("GET /namespaces") != 2 {
		t.Errorf("read the namespaces %d times, want to stop at Ultimate", b.count("GET /namespaces"))
	}
}
