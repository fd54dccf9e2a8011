package grants

import (
	_ "embed"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

//go:embed unlisted.txt
var unlistedText string

// unchecked is the verdict on what GitLab lets pass whatever the grant.
const unchecked = "unchecked"

// unlisted explains what we send and GitLab's tables lack.
type unlisted struct {
	verdicts map[string]string
	// used holds the patterns that matched, and unexplained the names that none did.
	used, unexplained map[string]bool
}

func parseUnlisted(text string) *unlisted {
	u, verdict := &unlisted{map[string]string{}, map[string]bool{}, map[string]bool{}}, ""
	for line := range strings.Lines(text) {
		switch pattern := strings.TrimSpace(line); {
		case pattern == "" || line[0] == '#':
		case line[0] == '\t':
			u.verdicts[pattern] = verdict
		default:
			verdict, _, _ = strings.Cut(line, ": ")
		}
	}
	return u
}

func (u *unlisted) verdict(name string) string {
	for _, pattern := range slices.Sorted(maps.Keys(u.verdicts)) {
		if matches, _ := path.Match(pattern, name); matches {
			u.used[pattern] = true
			return u.verdicts[pattern]
		}
	}
	u.unexplained[name] = true
	return ""
}

func errUnlisted(name string) error {
	return fmt.Errorf("%s is in none of GitLab's tables of permissions: say why in cmd/gen/grants/unlisted.txt", name)
}

func (u *unlisted) faults() (faults []error) {
	for _, name := range slices.Sorted(maps.Keys(u.unexplained)) {
		faults = append(faults, errUnlisted(name))
	}
	for _, pattern := range slices.Sorted(maps.Keys(u.verdicts)) {
		if !u.used[pattern] {
			faults = append(faults, fmt.Errorf("unlisted.txt no longer needs %s", pattern))
		}
	}
	return faults
}
