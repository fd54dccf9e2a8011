// Package grant knows what GitLab asks of a fine-grained token, and judges a
// token's grant by it.
//
// A line of the table is a key, a tab and a value: the version, a permission's
// name and label, or a request and its rule as JSON.
package grant

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/facts"
)

//go:embed table_gen.tsv
var tableText string

type index struct {
	version string
	rules   map[string]action.JSON
	// numbers gives each permission's number, by its name and by its label.
	numbers map[string]int
	names   []string
}

var table = sync.OnceValue(func() *index {
	t := &index{rules: map[string]action.JSON{}, numbers: map[string]int{}}
	for line := range strings.SplitSeq(tableText, "\n") {
		switch key, value, _ := strings.Cut(line, "\t"); key {
		case "version":
			t.version = value
		case "permission":
			name, label, _ := strings.Cut(value, "\t")
			t.numbers[name], t.numbers[label] = len(t.names), len(t.names)
			t.names = append(t.names, name)
		default:
			t.rules[key] = action.JSON(value)
		}
	}
	return t
})

// Version is the minor release of GitLab that the table describes.
func Version() string { return table().version }

// Need is met by all of its permissions at one of its boundaries, of which the
// first is the usual one. Permissions are labels, such as "Project: Read".
type Need struct {
	Permissions []string `json:"permissions"`
	At          []string `json:"at"`
}

func (n Need) String() string {
	at := strings.Replace(strings.Join(n.At, " or "), "instance", "instance, under Global", 1)
	return strings.Join(n.Permissions, " and ") + " (" + at + ")"
}

// Denial says why no fine-grained token gets past a request.
type Denial struct {
	Cause   string `json:"cause"`
	Element string `json:"element"`
	Effect  string `json:"effect"`
}

func (d Denial) String() string {
	element := d.Element
	switch d.Cause {
	case "graphql-mutation-undeclared":
		element = "the GraphQL mutation " + element
	case "graphql-type-undeclared":
		element = "the GraphQL type " + element + ", and answers as if there were nothing"
	case "graphql-payload-undeclared":
		element = "the GraphQL type " + element + ", so it would make the change and not show the result"
	}
	return "GitLab " + Version() + " has no fine-grained permission for " + element
}

// Part is a piece of a GraphQL answer that comes empty unless its needs are
// met. Without needs it always does.
type Part struct {
	Selection string `json:"selection"`
	Needs     []Need `json:"needs"`
}

// rule is what GitLab asks of one request.
type rule struct {
	Needs []Need
	// Public needs are waived for a public project or group.
	Public bool
	// Unjudged requests are left to GitLab.
	Unjudged bool
	Denied   *Denial
	Parts    []Part
}

// ruleOf leaves to GitLab a request that the table lacks.
func ruleOf(request string) (r rule) {
	text, listed := table().rules[facts.Key(request)]
	if !listed {
		return rule{Unjudged: true}
	}
	if err := text.Decode(&r); err != nil {
		panic("grant: " + request + ": " + err.Error())
	}
	return r
}
