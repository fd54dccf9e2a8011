package facts

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

//go:embed versions.txt
var versionTable string

// history has the version that brought each parameter of one route, by its
// dotted name, and under wholeRoute the version that brought the route.
type history map[string]string

const wholeRoute = ""

var histories = sync.OnceValue(func() map[string]history { return parseVersions(versionTable) })

// parseVersions reads the format that versions.txt describes.
func parseVersions(text string) map[string]history {
	byRoute := map[string]history{}
	var block []history
	var blockIsDated bool
	for line := range strings.Lines(text) {
		words := strings.Fields(strings.Replace(line, " or later", "", 1))
		switch {
		case len(words) == 0 || words[0][0] == '#':
		case line[0] == '\t' || line[0] == ' ':
			blockIsDated = true
			for _, h := range block {
				h.add(words[0], words[1:])
			}
		default:
			if blockIsDated {
				block, blockIsDated = nil, false
			}
			key := Key(strings.Join(words, " "))
			if byRoute[key] == nil {
				byRoute[key] = history{}
			}
			block = append(block, byRoute[key])
		}
	}
	return byRoute
}

func (h history) add(version string, names []string) {
	if len(names) == 0 {
		h[wholeRoute] = version
	}
	for _, name := range names {
		h[name] = version
	}
}

// date sets Since on params and their fields, whose dotted names start with prefix.
func (h history) date(prefix string, params []action.Param) {
	for i := range params {
		p := &params[i]
		if p.In != "path" {
			p.Since = h[prefix+p.Name]
		}
		h.date(prefix+p.Name+".", p.Fields)
		if p.Items != nil {
			h.date(prefix+p.Name+".", p.Items.Fields)
		}
	}
}

// Since returns the version of GitLab that brought a route, or "" for a route
// that is not known to be newer than 16.0.
func Since(route string) string { return histories()[Key(route)][wholeRoute] }
