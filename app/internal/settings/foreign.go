package settings

import (
	"errors"
	"fmt"
	"strings"
)

// restriction is a variable that limits another GitLab server, or an older one.
// It stops the start, since we would take the token beside it and ignore the limit.
type restriction struct {
	name string
	// instead names our own setting.
	instead string
	// harmless is the value, if any, that restricts nothing.
	harmless string
}

const (
	readOnly   = prefix + "READ_ONLY"
	exclusions = prefix + "EXCLUDE_TOOLS"
	namespaces = prefix + "ALLOWED_NAMESPACES"
)

var restrictions = []restriction{
	{name: "GITLAB_READ_ONLY", instead: readOnly},
	{name: "GITLAB_READ_ONLY_MODE", instead: readOnly},
	{name: "GITLAB_SAFE_MODE", instead: prefix + "SAFE_MODE"},
	{name: "EXCLUDE_TOOLS", instead: exclusions},
	{
		name: "GITLAB_PERMISSION_MODE", harmless: "full",
		instead: readOnly + "=true for readonly, or " + prefix + "NO_DESTRUCTIVE=true for modify",
	},
	{name: "GITLAB_DENIED_TOOLS_REGEX", instead: exclusions + ", which takes names and no pattern"},
	{name: "GITLAB_TOOL_POLICY_HIDDEN", instead: exclusions + ", with this server's names"},
	{name: "GITLAB_TOOL_POLICY_APPROVE", instead: prefix + "SAFE_MODE to preview writes, or " + exclusions},
	{name: "GITLAB_ALLOWED_PROJECT_IDS", instead: namespaces + ", which takes paths and no IDs"},
	{name: "GITLAB_ALLOWED_GROUPS", instead: namespaces},
}

func (all *sources) checkRestrictions() error {
	var problems []error
	for _, r := range restrictions {
		given := all.find(setting{env: r.name})
		if given.from != nowhere && !strings.EqualFold(given.text, r.harmless) {
			problems = append(problems, fmt.Errorf("%s in %s is not read, and ignoring it could leave writes on. "+
				"Replace it with %s", r.name, all[given.from].name, r.instead))
		}
	}
	return errors.Join(problems...)
}
