// Package conformance checks the whole catalog against what we did not write:
// GitLab's OpenAPI documents, its API pages and the table of actions that
// users already call. What may differ, and why, is in exceptions.txt.
package conformance

import (
	_ "embed"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/openapi"
)

//go:embed exceptions.txt
var exceptions string

// findings collects what one check has against each action.
type findings map[string]bool

func (f findings) add(id, format string, args ...any) { f[id+" "+fmt.Sprintf(format, args...)] = true }

// report fails the test for each finding that the test's section of
// exceptions.txt does not excuse, and for each line there that excuses nothing.
func (f findings) report(t *testing.T) {
	t.Helper()
	left, section := maps.Clone(f), ""
	for line := range strings.Lines(exceptions) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			section = strings.Trim(line, "[]")
			continue
		}
		ids, excused, ok := strings.Cut(line, ": ")
		if !ok || line[0] == '#' || section != t.Name() {
			continue
		}
		for pattern := range strings.FieldsSeq(ids) {
			used := false
			for finding := range f {
				id, text, _ := strings.Cut(finding, " ")
				if ok, _ := path.Match(pattern, id); ok && regexp.MustCompile(excused).MatchString(text) {
					used = true
					delete(left, finding)
				}
			}
			if !used {
				t.Errorf("exceptions.txt: %s no longer needs %q", pattern, excused)
			}
		}
	}
	for _, finding := range slices.Sorted(maps.Keys(left)) {
		t.Error(finding)
	}
}

// matchRoute returns the values of the template's variables in a route that
// was sent, and whether it fits.
func matchRoute(template, sent string) ([]string, bool) {
	want, have := strings.Split(template, "/"), strings.Split(sent, "/")
	var values []string
	for i, segment := range want {
		if strings.HasPrefix(segment, "{+") && len(have) > len(want) {
			end := i + 1 + len(have) - len(want)
			have = slices.Replace(have, i, end, strings.Join(have[i:end], "/"))
		}
		if i >= len(have) {
			return nil, false
		}
		if strings.Contains(segment, "{") {
			if ok, _ := path.Match(strings.ReplaceAll(openapi.Key(segment), "{}", "*"), strings.ReplaceAll(have[i], "/", "")); !ok {
				return nil, false
			}
			values = append(values, have[i])
		} else if segment != have[i] {
			return nil, false
		}
	}
	return values, len(want) == len(have)
}
