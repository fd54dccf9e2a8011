package versions

import (
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/openapi"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

// date is the version that brought a parameter, or without one the route.
type date struct{ parameter, version string }

// dates holds versions.txt by route. It is read here apart from the engine, and
// compared with what reaches GitLab.
type dates map[string][]date

func readDates(t *testing.T) dates {
	text, err := os.ReadFile("../../core/internal/facts/versions.txt")
	if err != nil {
		t.Fatal(err)
	}
	all := dates{}
	var routes []string
	var wasIndented bool
	for line := range strings.Lines(string(text)) {
		words := strings.Fields(strings.ReplaceAll(line, "or later", ""))
		if len(words) == 0 || line[0] == '#' {
			continue
		}
		indented := !strings.HasPrefix(line, words[0])
		switch {
		case indented:
			all.add(routes, words[0], words[1:])
		case wasIndented:
			routes = []string{strings.Join(words, " ")}
		default:
			routes = append(routes, strings.Join(words, " "))
		}
		wasIndented = indented
	}
	return all
}

func (d dates) add(routes []string, version string, parameters []string) {
	if len(parameters) == 0 {
		parameters = []string{""}
	}
	for _, route := range routes {
		for _, parameter := range parameters {
			d[openapi.Key(route)] = append(d[openapi.Key(route)], date{parameter, version})
		}
	}
}

// routesOf returns the dated routes that the entry can send.
func (d dates) routesOf(entry *core.Entry) []string {
	requests := entry.Requests()
	var routes []string
	for _, route := range slices.Concat(requests.Choice, requests.Always, requests.Sometimes) {
		if key := openapi.Key(route); d[key] != nil {
			routes = append(routes, key)
		}
	}
	return routes
}

func (d dates) concerned(entries []*core.Entry) []*core.Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(entry *core.Entry) bool {
		return entry.AliasOf != "" || d.routesOf(entry) == nil
	})
}

// newerThan names what a request of the entry holds that the version lacks.
func (d dates) newerThan(version string, entry *core.Entry, sent walk.Sent) []string {
	var facts []string
	for _, route := range d.routesOf(entry) {
		if fits(route, sent) {
			facts = append(facts, d.newerOn(route, version, sent)...)
		}
	}
	return facts
}

func (d dates) newerOn(route, version string, sent walk.Sent) []string {
	var facts []string
	for _, date := range d[route] {
		if older(version, date.version) && (date.parameter == "" || carries(sent, date.parameter)) {
			facts = append(facts, strings.TrimSpace(route+" "+date.parameter))
		}
	}
	return facts
}

func fits(route string, sent walk.Sent) bool {
	matches, _ := path.Match(strings.ReplaceAll(route, "{}", "*"), sent.Route())
	return matches
}

var undoBrackets = strings.NewReplacer("[]", "", "[", ".", "]", "")

// carries reports whether a request has the parameter, whose name may be dotted.
func carries(sent walk.Sent, parameter string) bool {
	var names []string
	for name := range sent.Query {
		names = append(names, name)
	}
	if sent.Upload != nil {
		for name := range sent.Upload.Form {
			names = append(names, name)
		}
	}
	return sent.Body.Has(parameter) || slices.ContainsFunc(names, func(name string) bool {
		return strings.HasPrefix(undoBrackets.Replace(name)+".", parameter+".")
	})
}
