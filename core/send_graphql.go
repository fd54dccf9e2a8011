package core

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/facts"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flatten"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/page"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/request"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/route"
)

func newOperation(a *action.Action, built request.Request, repeatable bool) *Operation {
	if own := action.Args(built.Body); a.Raw {
		return &Operation{Document: own.Str("query"), Variables: own.JSON("variables"), Repeatable: repeatable}
	}
	return &Operation{Name: built.Path, Variables: action.Marshal(built.Body), Repeatable: repeatable}
}

// operationForTier chooses between an action's Route and Paid. GitLab ignores
// a variable that an operation lacks, so one that only Paid has needs Paid.
func (s *sender) operationForTier(ctx context.Context, entry *Entry, variables map[string]any) (route.Route, error) {
	paid, found := route.Of(entry.action.Paid), s.access.certainTier(ctx)
	if found.Tier > action.Free || !found.Certain() && s.access.hasPaidSchema(ctx) {
		return paid, nil
	}
	free := facts.Params(entry.action.Route)
	for _, variable := range slices.Sorted(maps.Keys(variables)) {
		fills := func(p action.Param) bool { return strings.HasPrefix(cmp.Or(p.Wire, p.Name)+".", variable+".") }
		switch {
		case slices.ContainsFunc(free, fills):
		case found.Certain():
			return paid, Errorf(Withheld, "Nothing was sent: %s needs a paid tier, and %s",
				strings.TrimSuffix(variable, "Widget"), s.access.explainTier(found))
		default:
			return paid, nil
		}
	}
	return entry.route, nil
}

func (s *sender) doGraphQL(ctx context.Context, r route.Route, operation *Operation) (*Response, error) {
	s.access.learnToken(ctx)
	s.mu.Lock()
	if sent := r.Method + " " + operation.Name; !slices.Contains(s.operations, sent) {
		s.operations = append(s.operations, sent)
	}
	s.mu.Unlock()
	return s.link.operate(ctx, operation)
}

func (s *sender) sentOperations() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.operations)
}

// readGraphQL reads {data, errors}. Errors beside a result make it partial.
func readGraphQL(response *Response, pick string, isMutation bool) (action.Output, error) {
	text, err := readBody(response)
	if err != nil {
		return action.Output{}, err
	}
	body, valid := parseJSON(text)
	if !valid || !body.IsObject() {
		return action.Output{}, errBrokenJSON(response)
	}
	data, problems := body.Get("data"), messages(body.Get("errors"))
	done := false
	for _, payload := range data.Members() {
		if refusal := messages(payload.Get("errors")); isMutation && refusal != "" {
			return action.Output{}, Errorf(Invalid, "GitLab refused it: %s", refusal)
		}
		done = done || isMutation && payload.IsObject()
	}
	var out action.Output
	switch {
	case data.Has(pick) && (pick != "" || problems == "" || done || strings.Contains(string(data), ":{")):
		out.Value, out.Page = picked(data, pick)
	case done:
		out.Notices = []string{"GitLab did it, and returned no object."}
	case problems != "":
		return out, graphQLError(problems)
	default:
		return out, Errorf(NotFound,
			"GitLab returned nothing: it does not exist, or this token, role or tier cannot see it.")
	}
	if problems != "" {
		out.Notices = append(out.Notices, "Partial data. GitLab reported: "+problems)
	}
	return out, nil
}

func graphQLError(problems string) error {
	says := func(phrases ...string) bool {
		lower := strings.ToLower(problems)
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(lower, phrase) })
	}
	switch {
	case says("permission", "access denied"):
		return Errorf(Forbidden, "GitLab said: %s", problems)
	case says("internal server error", "timeout", "timed out"):
		return &Error{Code: Unavailable, Status: 200, Message: "GitLab said: " + problems}
	case says("doesn't exist on type", "doesn't accept argument", "isn't a defined input type"):
		return Errorf(Invalid, "GitLab said: %s. This version or edition of GitLab may lack the feature.", problems)
	}
	return Errorf(Invalid, "GitLab said: %s", problems)
}

// picked returns the result at path in plain form. Without a path the data
// stays as GitLab sent it.
func picked(data action.JSON, path string) (action.JSON, *action.Page) {
	if path == "" {
		return data, nil
	}
	value, position := page.FromConnection(data.Get(path))
	if value.Get("errors") == "[]" {
		if value = value.With("errors", nil); value == "{}" {
			return "", nil
		}
	}
	return flatten.Value(value), position
}
