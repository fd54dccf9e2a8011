// Package conformance checks the whole catalog against what we did not write:
// GitLab's OpenAPI documents, its API pages and the table of actions that
// users already call. What may differ, and why, is in the folder exceptions.
package conformance

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/openapi"
)

//go:embed exceptions/*.txt
var exceptionFiles embed.FS

// exception excuses the findings that match, for the actions that match.
type exception struct {
	file, actions string
	finding       *regexp.Regexp
}

// exceptionsOf returns those that stand under the test's name, in any file.
func exceptionsOf(t *testing.T) []exception {
	files, _ := fs.Glob(exceptionFiles, "exceptions/*.txt")
	var exceptions []exception
	for _, file := range files {
		text, err := exceptionFiles.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		section := ""
		for line := range strings.Lines(string(text)) {
			line = strings.TrimSpace(line)
			if strings.HasPrefix(line, "[") {
				section = strings.Trim(line, "[]")
			}
			patterns, finding, ok := strings.Cut(line, ": ")
			if !ok || line[0] == '#' || section != t.Name() {
				continue
			}
			for pattern := range strings.FieldsSeq(patterns) {
				exceptions = append(exceptions, exception{file, pattern, regexp.MustCompile(finding)})
			}
		}
	}
	return exceptions
}

// findings collects what one check has against each action.
type findings map[string]bool

func (f findings) add(id, format string, args ...any) { f[id+" "+fmt.Sprintf(format, args...)] = true }

// report fails the test for each finding that no exception excuses, and for
// each of its exceptions that excuses nothing.
func (f findings) report(t *testing.T) {
	t.Helper()
	left := maps.Clone(f)
	for _, e := range exceptionsOf(t) {
		used := false
		for finding := range f {
			id, text, _ := strings.Cut(finding, " ")
			if ok, _ := path.Match(e.actions, id); ok && e.finding.MatchString(text) {
				used = true
				delete(left, finding)
			}
		}
		if !used {
			t.Errorf("%s: %s no longer needs %q", e.file, e.actions, e.finding)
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
			pattern := strings.ReplaceAll(openapi.Key(segment), "{}", "*")
			if ok, _ := path.Match(pattern, strings.ReplaceAll(have[i], "/", "")); !ok {
				return nil, false
			}
			values = append(values, have[i])
		} else if segment != have[i] {
			return nil, false
		}
	}
	return values, len(want) == len(have)
}
