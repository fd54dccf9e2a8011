package safety

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

const outsider, outsiderID = "other/vault", "9090"

var (
	confined = core.Options{AllowedNamespaces: []string{walk.Group}}
	// lookUp is the engine's question where something lies. Its answer is not shown.
	lookUp = regexp.MustCompile(`^GET /(projects|groups|namespaces)/(9090|other%2Fvault|acme%2Fmoved)$`)

	readsIssuable = regexp.MustCompile(`^GET /projects/[^/]+/(issues|merge_requests)/5$`)
	namesOutsider = regexp.MustCompile(outsider + "|" + outsiderID + "|moved")
)

func outsideWorld(sent walk.Sent) *core.Response {
	if lookUp.MatchString(sent.Route()) {
		return walk.Respond(200, `{"id":9090,"path_with_namespace":"other/vault","full_path":"other/vault"}`)
	}
	return nil
}

func TestEveryRequestStaysInsideTheAllowedNamespaces(t *testing.T) {
	inside := regexp.MustCompile(`^\w+ /(projects|groups|namespaces)/(5|acme|acme/shop)[/?]|` +
		`^GET /(user|users|metadata|version|personal_access_tokens/self|templates/.*)\?|` +
		`^POST /(projects|groups)(/import)?\?.*(namespace|parent_id)|` +
		`^(QUERY|MUTATION) .*("acme|gid://gitlab/(Project|Group)/5)`)
	onEverySurface(t, confined, nil, func(t *testing.T, b *bench) {
		served := 0
		for _, entry := range b.entries {
			for _, args := range []action.Args{walk.Required(entry), walk.All(entry)} {
				result, requests := b.call(entry, confirmed(args))
				if !result.IsError {
					served++
				}
				// An operation may go by the ID that an earlier one found inside.
				found := false
				for _, sent := range requests {
					if !inside.MatchString(whole(sent)) && !found {
						t.Errorf("%s sent %.200s", entry.ID, whole(sent))
					}
					found = found || sent.Method == "QUERY" || readsIssuable.MatchString(sent.Route())
				}
			}
		}
		if served < len(b.entries) {
			t.Errorf("only %d calls were served", served)
		}
	})
}

var (
	namesAPlace = regexp.MustCompile(`(^|_)(project|group|namespace)s?(_(ids?|paths?|full_path))?$|` +
		`full_path|^parent_id|_iid$|^forked_from|^remote_url$`)
	// notPlaces look as if they named a project or group, and what they are.
	notPlaces = map[string]string{
		"kubernetes_namespace": "of a cluster",
		"project":              "a name to print in a licence",
		"skip_groups":          "leaves groups out of a list",
		"resource_group":       "of CI jobs",
		"parent_ids":           "work items that filter a saved view",
		"minimum_access_level_enable_on_projects": "a role",
		"saml_group": "of the identity provider",
	}
)

// outsideCalls returns calls that name the outsider in a slot, in each way that people do.
func outsideCalls(slot slot) (calls []action.Args) {
	isChoice := slot.Type == action.Boolean || slot.Enum != nil
	if !namesAPlace.MatchString(slot.Name) || notPlaces[slot.Name] != "" || isChoice {
		return nil
	}
	const page = "https://gitlab.com/" + outsider
	if !strings.HasSuffix(slot.Name, "_iid") {
		for _, form := range []string{outsider, outsiderID, page, "gid://gitlab/Project/" + outsiderID, "acme/moved"} {
			calls = append(calls, slot.with(form))
		}
		return calls
	}
	role := strings.TrimSuffix(strings.TrimSuffix(slot.Name, "issue_iid"), "merge_request_iid")
	for _, form := range []string{outsider + "#5", outsider + "!5", page + "/-/issues/5"} {
		args := slot.with(form)
		delete(args, role+"project_id") // The reference names the project.
		calls = append(calls, args)
	}
	return calls
}

func isLookUp(sent walk.Sent) bool { return lookUp.MatchString(sent.Route()) }

func reachesOutside(sent walk.Sent) bool {
	return !isLookUp(sent) && namesOutsider.MatchString(whole(sent))
}

func TestNoParameterReachesOutside(t *testing.T) {
	onEverySurface(t, confined, outsideWorld, func(t *testing.T, b *bench) {
		refused := 0
		for _, entry := range b.entries {
			if b.session.Withheld(t.Context(), entry) != nil {
				continue
			}
			for _, slot := range slots(entry) {
				for _, args := range outsideCalls(slot) {
					result, requests := b.call(entry, confirmed(args))
					passed := !result.IsError && slices.ContainsFunc(requests, isLookUp)
					if passed || slices.ContainsFunc(requests, reachesOutside) {
						t.Errorf("%s took %s", entry.ID, action.Marshal(args))
					}
					if strings.Contains(result.Text, "Options.AllowedNamespaces") {
						refused++
					}
				}
			}
		}
		if refused < 3000 {
			t.Errorf("only %d calls got as far as the guard", refused)
		}
	})
}

// A group lists the projects that are shared with it, an issue its links, and
// a project its forks, wherever they lie.
func TestResultsLeaveOutWhatLiesOutside(t *testing.T) {
	const (
		outside = `{"name":"hidden","path_with_namespace":"other/hidden"},{"name":"hidden","full_path":"acme-hidden"},
			{"title":"hidden","references":{"full":"other/x#1"}}`
		inside = `{"title":"shown","path_with_namespace":"acme/shop",
			"forked_from_project":{"path_with_namespace":"other/hidden"},"shared_projects":[` + outside + `]}`
	)
	lists := func(sent walk.Sent) *core.Response {
		if sent.Method == "GET" && strings.Count(sent.Path, "/") > 2 {
			return walk.Respond(200, "["+outside+","+inside+"]")
		}
		return nil
	}
	onEverySurface(t, confined, lists, func(t *testing.T, b *bench) {
		shown := 0
		for _, entry := range b.entries {
			if entry.Kind != action.Read || takes(entry, "start_line") {
				continue // A file is not looked into.
			}
			result, _ := b.call(entry, walk.Required(entry).With(action.Args{"fields": "*"}))
			if strings.Contains(result.Text+string(result.Value), "hidden") {
				t.Errorf("%s shows %.300s", entry.ID, result.Value)
			}
			if strings.Contains(result.Text, "shown") && strings.Contains(result.Text, "Options.AllowedNamespaces") {
				shown++
			}
		}
		if shown < 200 {
			t.Errorf("only %d results kept what is inside and told of the rest", shown)
		}
	})
}
