package mcp_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

// addressEntry returns the tool and arguments that run an entry on a surface.
func addressEntry(surface mcp.Surface, entry *core.Entry, args action.Args) (string, action.JSON) {
	if surface == mcp.Individual || surface == mcp.Meta && entry.MetaTool == entry.Tool {
		return entry.Tool, action.Marshal(args)
	}
	return address(surface, entry.ID, action.Marshal(args))
}

func TestNoWriteOfTheCatalogPassesAGuard(t *testing.T) {
	writes := []action.Kind{action.Write, action.Destructive}
	for _, guard := range []struct {
		name, scope string
		policy      core.Options
		kinds       []action.Kind
		confirm     bool
		// says shows that it was the guard that stopped a call, and not a bad argument.
		says string
		// slack allows for workflows that find nothing to write in the made-up
		// answers. Only safe mode lets them run that far.
		slack int
	}{
		{name: "read-only", policy: core.Options{ReadOnly: true, SafeMode: true}, kinds: writes, confirm: true,
			says: "Options.ReadOnly"},
		{name: "safe", policy: core.Options{SafeMode: true}, kinds: writes, confirm: true, says: `"status":"blocked"`,
			slack: 15},
		{name: "read_api", scope: "read_api", kinds: writes, confirm: true, says: "read_api"},
		{name: "unconfirmed", kinds: writes[1:], says: "confirm: true"},
	} {
		for _, surface := range surfaces {
			t.Run(guard.name+"/"+string(surface), func(t *testing.T) {
				t.Parallel()
				port := &walk.GitLab{Answer: func(sent walk.Sent) *core.Response {
					if sent.Route() == "GET /personal_access_tokens/self" {
						return walk.Respond(200, `{"scopes":[`+action.Marshal(cmp.Or(guard.scope, "api"))+`]}`)
					}
					return nil
				}}
				w := world{
					policy:     guard.policy,
					connection: new(port.Connection()),
					options:    mcp.Options{Surface: surface},
				}.start(t)
				client := wire{}
				if guard.confirm {
					client = wire{capabilities: `{"elicitation":{}}`, answer: fillIn}
				}
				c, called := w.dial(t, client), 0
				var unguarded []string
				for _, entry := range w.engine.Entries() {
					if !slices.Contains(guard.kinds, entry.Kind) || surface == mcp.Individual && entry.Tool == "" {
						continue
					}
					called++
					result := c.call(addressEntry(surface, entry,
						walk.Required(entry).With(action.Args{"confirm": guard.confirm})))
					if !strings.Contains(string(result), guard.says) {
						unguarded = append(unguarded, entry.ID+": "+result.Str(text))
					}
				}
				for _, sent := range port.Sent() {
					if sent.IsWrite() {
						t.Errorf("%s reached the port", sent.Route())
					}
				}
				if called < 150 || len(unguarded) > guard.slack {
					t.Errorf("of %d calls, these ended before the guard: %.200q", called, unguarded)
				}
			})
		}
	}
}

// fillIn accepts any form, with a value for each required field.
func fillIn(form action.JSON) action.JSON {
	content := action.JSON("{}")
	for _, name := range form.Items("requestedSchema.required") {
		content = content.With(name.Str(""),
			cmp.Or(form.Get("requestedSchema.properties."+name.Str("")+".enum.0"), `"sample"`))
	}
	return `{"action":"accept","content":` + content + `}`
}
