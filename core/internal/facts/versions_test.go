package facts

import (
	"maps"
	"regexp"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

func datesOf(prefix string, params []action.Param, dates history) {
	for _, p := range params {
		if p.Since != "" {
			dates[prefix+p.Name] = p.Since
		}
		datesOf(prefix+p.Name+".", p.Fields, dates)
		if p.Items != nil {
			datesOf(prefix+p.Name+".", p.Items.Fields, dates)
		}
	}
}

func TestEveryVersionDatesAFact(t *testing.T) {
	supported := regexp.MustCompile(`^(16\.([1-9]|1[01])|1[78]\.([0-9]|1[01])|19\.[0-7])$`)
	for route, want := range histories() {
		if _, known := index()[route]; !known || len(want) == 0 {
			t.Errorf("%s is no route of the facts, or has no version", route)
			continue
		}
		got := history{wholeRoute: Since(route)}
		datesOf("", Params(route), got)
		for name, version := range want {
			if !supported.MatchString(version) {
				t.Errorf("%s: %s is no release from 16.1 to 19.7", route, version)
			}
			if got[name] != version {
				t.Errorf("%s has no parameter %s", route, name)
			}
		}
	}
}

func TestParseVersions(t *testing.T) {
	got := parseVersions("# Cats\r\nGET /cats/{id}\r\nGET /dogs\r\n\t17.1\r\n\t18.2 or later age not.color\r\n\r\n" +
		"GET /dogs\n    19.0 breed\n")
	want := map[string]history{
		"GET /cats/{}": {wholeRoute: "17.1", "age": "18.2", "not.color": "18.2"},
		"GET /dogs":    {wholeRoute: "17.1", "age": "18.2", "not.color": "18.2", "breed": "19.0"},
	}
	if !maps.EqualFunc(got, want, maps.Equal) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzParseVersions(f *testing.F) {
	f.Add("GET /cats/{id}\n\t17.1 or later age\n")
	f.Fuzz(func(t *testing.T, text string) {
		for route, dates := range parseVersions(text) {
			if route == "" || dates == nil {
				t.Errorf("%q has the versions %v", route, dates)
			}
		}
	})
}
