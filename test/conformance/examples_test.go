package conformance

import (
	"net/http"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/openapi"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

// TestDocumentedExamplesRender answers each action's own route with each
// example response on GitLab's API pages.
func TestDocumentedExamplesRender(t *testing.T) {
	t.Parallel()
	endpoints, err := openapi.Endpoints(specs.Dir(t))
	if err != nil {
		t.Fatal(err)
	}
	examples := map[string][]action.JSON{}
	for _, endpoint := range endpoints {
		key := openapi.Key(endpoint.Method + " " + endpoint.Path)
		for _, example := range endpoint.Examples {
			examples[key] = append(examples[key], action.JSON(example))
		}
	}
	engine, found, rendered := walk.Engine(t, core.Options{}), findings{}, 0
	for _, a := range catalog.Actions() {
		entry, _ := engine.Entry(a.ID)
		for _, example := range examples[openapi.Key(a.Route)] {
			var served bool
			gitlab := &walk.GitLab{Answer: func(sent walk.Sent) *core.Response {
				if _, ok := matchRoute(a.Route, sent.Route()); !ok {
					return nil
				}
				served = true
				return walk.Respond(http.StatusOK, example)
			}}
			call := walk.Call(entry, walk.Required(entry))
			result, err := engine.NewSession(gitlab.Connection()).Call(t.Context(), call)
			switch {
			case !served:
				continue
			case err != nil:
				found.add(a.ID, "fails: %.200s", err)
			default:
				checkView(found, a.ID, firstItem(example.Get(a.Pick)), result)
			}
			rendered++
		}
	}
	t.Logf("rendered %d examples", rendered)
	if rendered < 500 {
		t.Errorf("only %d examples reached an action, want about 550 or more", rendered)
	}
	found.report(t)
}

func firstItem(value action.JSON) action.JSON {
	if value.IsArray() {
		return value.Get("0")
	}
	return value
}

// checkView wants some value of the body in the result, and one of the body's
// names in both of its forms.
func checkView(found findings, id string, body action.JSON, result *core.Result) {
	values := leaves(body)
	shown := map[string]bool{}
	for _, value := range leaves(result.Value.With("next_steps", nil).With("pagination", nil)) {
		shown[value] = true
	}
	var anyShown, hasName, nameShown bool
	for _, value := range values {
		anyShown = anyShown || shown[value]
	}
	for _, field := range []string{"name", "title", "username", "path", "path_with_namespace", "tag_name"} {
		if name := body.Str(field); name != "" {
			hasName = true
			inText := strings.Contains(strings.ReplaceAll(result.Text, `\`, ""), strings.TrimSpace(name))
			nameShown = nameShown || shown[name] && inText
		}
	}
	switch {
	case len(values) > 0 && !anyShown:
		found.add(id, "shows nothing of %.120s", body)
	case hasName && !nameShown:
		found.add(id, "shows no name in %.160s", result.Value)
	}
}

// leaves returns the text of every scalar that is not null or empty.
func leaves(value action.JSON) []string {
	var texts []string
	for _, item := range value.Items("") {
		texts = append(texts, leaves(item)...)
	}
	for _, member := range value.Members() {
		texts = append(texts, leaves(member)...)
	}
	if text := value.Str(""); text != "" {
		texts = append(texts, text)
	}
	return texts
}
