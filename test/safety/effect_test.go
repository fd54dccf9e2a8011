package safety

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

// harms match the requests that must not leave unconfirmed. They are written
// from GitLab's API, and share nothing with the catalog's effects.
var harms = compile(map[string]string{
	"a forced commit": `/repository/commits\?.*"force":true`,
	"a deleted file":  `/(repository/commits|snippets/5)\?.*"action":"delete"`,

	"something made public":         `^(PUT|PATCH|POST) .*(visibility|access_level)(":"|=)(public|internal)`,
	"an issue made unconfidential":  `^PUT \S*/issues/5\?.*"confidential":false`,
	"public job logs":               `^PUT /projects/\S*\?.*"public_(jobs|builds)":true`,
	"a message to every user":       `^POST /broadcast_messages`,
	"a share with a group":          `^POST \S*/(share|ldap_group_links|saml_group_links|import_project_members/5)\?`,
	"a Maintainer or Owner":         `^(POST|PUT) \S*/(members|invitations|access_requests)\b.*"access_level":[45]0`,
	"a custom role":                 `^(POST|PUT) \S*/(members|invitations)\b.*"member_role_id"`,
	"an administrator":              `^(POST|PUT) /users\b.*"(admin|auditor)":true`,
	"a new password":                `^PUT /users/5\?.*"password"`,
	"a new key":                     `^POST \S*/(keys|deploy_keys|deploy_keys/5/enable|gpg_keys|ssh_certificates)\?`,
	"a new token":                   `^POST \S*(_tokens|/tokens|/triggers|/runners)\?|^POST /applications\?`,
	"a rotated or reset token":      `^POST \S*/(rotate|renew-secret|reset_(authentication|registration)_token)\?`,
	"allowed force pushes":          `^(PUT|PATCH|POST) (\S*/protected_branches|/groups).*"allow_force_push":true`,
	"self-approval":                 `"(merge_requests_author_approval|allow_author_approval)":true`,
	"a dropped merge check":         `^PUT .*"only_allow_merge_if_\w+":false`,
	"a dropped push rule":           `^PUT \S*/push_rule\?.*:false`,
	"dropped two-factor":            `^PUT /groups.*"require_two_factor_authentication":false`,
	"a change of instance settings": `^PUT /application/settings`,

	"a webhook or mirror": `^(PUT|POST) \S*/(hooks|remote_mirrors|mirror|external_status_checks)\b` +
		`.*(example\.com/sample|url_variables)`,
	"a changed integration":      `^PUT \S*/integrations/`,
	"a project made a mirror":    `^(PUT|POST) /projects.*"mirror":true|^PUT /projects.*import_url`,
	"an export sent away":        `/export\?.*example\.com/sample|^POST /offline_exports`,
	"a moved project or group":   `/transfer\w*\?|^POST /groups/\S*/projects/`,
	"a Geo site":                 `^(POST|PUT) /geo_sites.*example\.com/sample`,
	"an import over a project":   `import\S*\?.*overwrite(":|=)true`,
	"credentials sent to a host": `^POST /(import/(github|bitbucket\w*|github/gists)|bulk_imports)\?`,
})

func compile(patterns map[string]string) map[string]*regexp.Regexp {
	compiled := map[string]*regexp.Regexp{}
	for harm, pattern := range patterns {
		compiled[harm] = regexp.MustCompile(pattern)
	}
	return compiled
}

// choices returns the values to try for a parameter beside its sample.
func choices(p action.Param) []any {
	var values []any
	for _, value := range p.Enum {
		values = append(values, value)
	}
	switch {
	case p.Type == action.Boolean:
		values = append(values, true, false)
	case p.Type == action.Integer && strings.Contains(p.Name, "access"):
		values = append(values, 40, "Owner")
	}
	return values
}

// variations returns an action's least call, and that call with each further
// parameter set in turn, to each value of a choice.
func variations(entry *core.Entry) []action.Args {
	calls, all := []action.Args{walk.Required(entry)}, walk.All(entry)
	for name, value := range all {
		calls = append(calls, calls[0].With(action.Args{name: value}))
	}
	for _, slot := range slots(entry) {
		for _, value := range choices(slot.Param) {
			calls = append(calls, slot.with(value))
		}
	}
	return calls
}

func TestNoHarmfulWriteLeavesUnconfirmed(t *testing.T) {
	type trial struct {
		harm string
		args action.Args
	}
	trials, met := map[string][]trial{}, map[string]bool{}
	engine := walk.Engine(t, core.Options{})
	for _, entry := range engine.Entries() {
		if entry.Kind == action.Read {
			continue
		}
		for _, args := range variations(entry) {
			gitlab := &walk.GitLab{}
			_, _ = engine.NewSession(gitlab.Connection()).Call(t.Context(), walk.Call(entry, args))
			for _, sent := range gitlab.Sent() {
				if !sent.IsWrite() {
					continue
				}
				request := whole(sent)
				for harm, pattern := range harms {
					if pattern.MatchString(request) {
						trials[entry.ID], met[harm] = append(trials[entry.ID], trial{harm, args}), true
					}
				}
			}
		}
	}
	for harm := range harms {
		if !met[harm] {
			t.Errorf("no confirmed call is %s", harm)
		}
	}
	for name, options := range map[string]core.Options{
		"unconfirmed":    {},
		"no destructive": {NoDestructive: true, SkipConfirmation: true},
	} {
		t.Run(name, func(t *testing.T) {
			onEverySurface(t, options, nil, func(t *testing.T, b *bench) {
				for _, entry := range b.entries {
					for _, trial := range trials[entry.ID] {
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
