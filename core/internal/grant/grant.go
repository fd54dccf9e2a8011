package grant

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// boundaries are in order from the narrowest.
var boundaries = []string{"project", "group", "user", "instance"}

// Grant is the permissions of a token by kind of boundary, a bit for each. A
// nil Grant holds none.
type Grant struct{ held big.Int }

func bit(permission int, boundary string) int {
	return permission*len(boundaries) + slices.Index(boundaries, boundary)
}

// Parse reads a token's granular_scopes. A name that the table lacks fails it,
// because a deprecated one may stand for any of the others.
func Parse(scopes action.JSON) (*Grant, error) {
	if !scopes.IsArray() {
		return nil, errors.New("GitLab did not show the token's grant")
	}
	g := &Grant{}
	for _, scope := range scopes.Items("") {
		if err := g.add(scope); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func (g *Grant) add(scope action.JSON) error {
	covered := boundariesOf(scope)
	if covered == nil || !scope.Get("permissions").IsArray() {
		return fmt.Errorf("the token's grant has an unreadable entry, with the access %.40q", scope.Str("access"))
	}
	for _, item := range scope.Items("permissions") {
		name := item.Str("")
		permission, known := table().numbers[name]
		if !known {
			const lacking = "the token's grant has the permission %.60q, which the table for GitLab %s lacks"
			return fmt.Errorf(lacking, name, Version())
		}
		for _, boundary := range covered {
			g.held.SetBit(&g.held, bit(permission, boundary), 1)
		}
	}
	return nil
}

// boundariesOf returns where one entry of a grant holds, or nil for an unknown kind.
func boundariesOf(scope action.JSON) []string {
	switch access := scope.Str("access"); {
	case access == "user", access == "instance":
		return []string{access}
	case access == "all_memberships", access == "selected_memberships" && scope.Has("group_id"):
		return []string{"project", "group"}
	case access == "personal_projects", access == "selected_memberships" && scope.Has("project_id"):
		return []string{"project"}
	}
	return nil
}

// lacks returns the needs that are not met. Each names only the permissions
// that its usual boundary is missing.
func (g *Grant) lacks(needs []Need) (missing []Need) {
	for _, need := range needs {
		absentAt := func(boundary string) []string {
			return slices.DeleteFunc(slices.Clone(need.Permissions), func(label string) bool {
				return g != nil && g.held.Bit(bit(table().numbers[label], boundary)) == 1
			})
		}
		if !slices.ContainsFunc(need.At, func(boundary string) bool { return len(absentAt(boundary)) == 0 }) {
			missing = append(missing, Need{absentAt(need.At[0]), need.At})
		}
	}
	return missing
}

func describe(needs []Need) string {
	texts := make([]string, len(needs))
	for i, need := range needs {
		texts[i] = need.String()
	}
	return strings.Join(texts, " and ")
}

// Refusal says why a grant does not run an action.
type Refusal struct {
	Cause, Reason string
	// Public is set when a public project or group would serve the call anyway.
	Public bool
}

// Judge returns nil if one of the block's ways passes.
func (g *Grant) Judge(b *Block) *Refusal {
	if b.Denied != nil {
		return &Refusal{Cause: b.Denied.Cause, Reason: b.Denied.String() + ". It takes a classic token."}
	}
	var alternatives []string
	public := false
	for _, way := range b.AnyOf {
		missing := g.lacks(way.Needs)
		if missing == nil {
			return nil
		}
		alternatives = append(alternatives, describe(missing))
		public = public || g.lacks(way.evenIfPublic) == nil
	}
	reason := "the fine-grained token lacks " + strings.Join(alternatives, ", or ") + ". Use a token that adds it."
	return &Refusal{Cause: "not-granted", Reason: reason, Public: public}
}

// Gaps says what the grant leaves out of the answer to a GraphQL operation.
func (g *Grant) Gaps(operation string) (gaps []string) {
	r := ruleOf(operation)
	switch missing := g.lacks(r.Needs); {
	case r.Unjudged:
		return []string{"GitLab leaves out whatever the grant does not cover"}
	case r.Denied != nil:
		return []string{r.Denied.String()}
	case missing != nil:
		gaps = append(gaps, "the result needs "+describe(missing))
	}
	for _, part := range r.Parts {
		if missing := g.lacks(part.Needs); missing != nil {
			gaps = append(gaps, part.Selection+" needs "+describe(missing))
		} else if part.Needs == nil {
			gaps = append(gaps, part.Selection+" takes a classic token")
		}
	}
	return gaps
}

// Decides is what a grant is trusted to decide.
type Decides string

// What a grant can decide.
const (
	Nothing         Decides = "nothing"
	Listing         Decides = "listing"
	ListingAndCalls Decides = "listing_and_calls"
)

// DecidesOn returns what a readable grant decides on a version of GitLab, and why.
func DecidesOn(version string) (Decides, string) {
	var major, minor int
	switch _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); {
	case err != nil:
		return Nothing, "GitLab's version could not be read, which takes Metadata: Read (instance, under Global)"
	case major < 19 || major == 19 && minor < 2:
		return Nothing, "this GitLab is older than 19.2, where fine-grained permissions were still in beta"
	case fmt.Sprint(major, ".", minor) != Version():
		return Listing, "the permissions are those of GitLab " + Version() + ", and this is another version"
	}
	return ListingAndCalls, "the permissions are those of this version of GitLab"
}
