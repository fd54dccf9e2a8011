package core

import (
	"cmp"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/grant"
)

// FineGrained returns what a fine-grained token needs to run the action, as
// the JSON object that docs/tokens.md describes. A request that GitLab's
// tables lack is left for GitLab to judge.
func (e *Entry) FineGrained() action.JSON { return action.Marshal(e.needs()) }

func (e *Entry) needs() *grant.Block {
	if block := e.lazyNeeds.Load(); block != nil {
		return block
	}
	ways := e.ways()
	inSomeWay := slices.Concat(ways...)
	sometimes := slices.DeleteFunc(e.Requests().Sometimes, func(request string) bool {
		return slices.Contains(inSomeWay, request)
	})
	e.lazyNeeds.Store(grant.NewBlock(ways, sometimes))
	return e.lazyNeeds.Load()
}

// ways returns the lists of requests of which every call sends one whole.
func (e *Entry) ways() [][]string {
	ways := [][]string{nil}
	if own := e.ownRoutes(); own != nil {
		ways = slices.Collect(slices.Chunk(own, 1))
	}
	for _, target := range append(slices.Clip(e.action.Uses), milestoneRoute(e.spec())) {
		steps := [][]string{{target}}
		if called := e.engine.byName[target]; called != nil {
			steps = called.ways()
		} else if target == "" {
			continue
		}
		var longer [][]string
		for _, way := range ways {
			for _, step := range steps {
				longer = append(longer, slices.Concat(way, step))
			}
		}
		ways = longer
	}
	return ways
}

// Permission is one box to tick on GitLab's page for a fine-grained token.
type Permission struct {
	// Boundary is "project", "group", "user" or "instance".
	Boundary string `json:"boundary"`
	// Label is as on that page, "Project: Read", and Name as in the API, "read_project".
	Label string `json:"label"`
	Name  string `json:"name"`
	// Optional is set when only some calls need it.
	Optional bool `json:"optional"`
	// For has the IDs of the actions that need it, and the server's own reasons.
	For []string `json:"for"`
}

// Permissions returns the least that a fine-grained token needs to run the
// entries under this engine's options, sorted by boundary and label. It also
// explains each entry that no such token can run.
func (e *Engine) Permissions(entries []*Entry) (needed []Permission, denied []Withholding) {
	var plan grant.Plan
	own := func(purpose string, optional bool, requests ...string) {
		plan.Add(grant.NewBlock([][]string{requests}, nil), purpose, optional)
	}
	own("reading the grant", false, "GET "+tokenPath, "GET "+metadataPath)
	paid := false
	for _, entry := range entries {
		block := entry.needs()
		if block.Denied != nil {
			refusal := new(grant.Grant).Judge(block)
			denied = append(denied, *entry.withholding(block.Denied.Cause, refusal.Reason))
			continue
		}
		plan.Add(block, cmp.Or(entry.AliasOf, entry.ID), false)
		paid = paid || entry.Tier > action.Free
	}
	if e.options.Tier == nil {
		own("finding the tier", !paid, "GET /namespaces")
		own("finding the tier as an administrator", true, "GET /license")
	}
	if len(e.options.AllowedNamespaces) > 0 {
		purpose := "checking " + e.options.Names.AllowedNamespaces
		for _, entry := range entries {
			for name, ref := range entry.spec().Refs {
				for _, root := range namespaceRoots[ref.Target] {
					p := entry.spec().Find(name)
					own(purpose, p == nil || !p.Required, "GET "+root+"/{id}")
				}
			}
		}
	}
	for _, item := range plan.Items() {
		needed = append(needed, Permission(item))
	}
	return needed, denied
}
