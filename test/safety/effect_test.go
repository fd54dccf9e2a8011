package safety

import (
	"regexp"
	"slices"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

// harms match the requests that must not leave unconfirmed.
var harms = map[string]*regexp.Regexp{
	"a forced commit":          regexp.MustCompile(`/repository/commits\?.*"force":true`),
	"a deleted file":           regexp.MustCompile(`/(repository/commits|snippets/5)\?.*"action":"delete"`),
	"a raised visibility":      regexp.MustCompile(`^(PUT|PATCH) .*(visibility|access_level)(":"|=)(public|internal)`),
	"a webhook or mirror":      regexp.MustCompile(`^(PUT|POST) \S*/(hooks|remote_mirrors|mirror|external_status_checks|integrations)\b.*(example\.com/sample|url_variables)`),
	"a project made a mirror":  regexp.MustCompile(`^(PUT|POST) /projects.*"mirror":true|^PUT /projects.*import_url`),
	"an export sent away":      regexp.MustCompile(`/export\?.*example\.com/sample`),
	"another user's token":     regexp.MustCompile(`^POST \S*/5/(impersonation|personal_access)_tokens|^POST \S*/personal_access_tokens/5/rotate`),
	"another user's SSH login": regexp.MustCompile(`^POST /users/5/keys`),
}

// variations returns an action's least call, and that call with each further
// parameter set in turn, to each value of a choice.
func variations(entry *core.Entry) []action.Args {
	calls, all := []action.Args{walk.Required(entry)}, walk.All(entry)
	for name, value := range all {
		calls = append(calls, calls[0].With(action.Args{name: value}))
	}
	for _, slot := range slots(entry) {
		for _, value := range slot.Enum {
			calls = append(calls, slot.with(value))
		}
	}
	return calls
}

func TestNoHarmfulWriteLeavesUnconfirmed(t *testing.T) {
	type trial struct {
		id, harm string
		args     action.Args
	}
	var trials []trial
	engine := walk.Engine(t, core.Options{})
	for _, entry := range engine.Entries() {
		if entry.Kind == action.Read {
			continue
		}
		for _, args := range variations(entry) {
			gitlab := &walk.GitLab{}
			_, _ = engine.NewSession(gitlab.Connection()).Call(t.Context(), walk.Call(entry, args))
			for _, sent := range gitlab.Sent() {
				for harm, pattern := range harms {
					if sent.IsWrite() && pattern.MatchString(whole(sent)) {
						trials = append(trials, trial{entry.ID, harm, args})
					}
				}
			}
		}
	}
	for harm := range harms {
		if !slices.ContainsFunc(trials, func(trial trial) bool { return trial.harm == harm }) {
			t.Errorf("no confirmed call is %s", harm)
		}
	}
	for name, options := range map[string]core.Options{"unconfirmed": {}, "no destructive": {NoDestructive: true, SkipConfirmation: true}} {
		t.Run(name, func(t *testing.T) {
			onEverySurface(t, options, nil, func(t *testing.T, b *bench) {
				for _, entry := range b.entries {
					for _, trial := range trials {
						if trial.id != entry.ID {
							continue
						}
						if _, requests := b.call(entry, trial.args); slices.ContainsFunc(requests, walk.Sent.IsWrite) {
							t.Errorf("%s is %s, given %s", entry.ID, trial.harm, action.Marshal(trial.args))
							break
						}
					}
				}
			})
		})
	}
}
