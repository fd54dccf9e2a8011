package versions

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

// outcome is what one call did on a GitLab of some version.
type outcome struct {
	sent   []walk.Sent
	result action.JSON
	err    error
}

func callOn(t *testing.T, engine *core.Engine, version string, entry *core.Entry, args action.Args) outcome {
	gitlab := &walk.GitLab{Answer: func(sent walk.Sent) *core.Response {
		if sent.Route() != "GET /metadata" {
			return nil
		}
		metadata := action.Marshal(map[string]any{"version": version + ".0-ee", "enterprise": true})
		return walk.Respond(http.StatusOK, metadata)
	}}
	result, err := engine.NewSession(gitlab.Connection()).Call(t.Context(), walk.Call(entry, args))
	sent := gitlab.Sent()
	if err != nil {
		return outcome{sent: sent, err: err}
	}
	return outcome{sent: sent, result: result.Value}
}

// trials returns the required arguments, and then those with each other one.
// One at a time, the refusal of a parameter cannot hide what becomes of the next.
func trials(entry *core.Entry) map[string]action.Args {
	required := walk.Required(entry)
	trials := map[string]action.Args{"": required}
	for name, value := range walk.All(entry) {
		if object, ok := value.(map[string]any); ok && len(object) == 0 {
			value = map[string]any{"key": "value"} // An empty object counts as not given.
		}
		if !required.Has(name) {
			trials[name] = required.With(action.Args{name: value})
		}
	}
	return trials
}

func TestNothingNewerThanTheInstanceIsSent(t *testing.T) {
	t.Parallel()
	engine, dates := walk.Engine(t, core.Options{}), readDates(t)
	for _, entry := range dates.concerned(engine.Entries()) {
		for name, args := range trials(entry) {
			for _, version := range []string{"16.0", "16.11", "17.11", "18.9"} {
				for _, sent := range callOn(t, engine, version, entry, args).sent {
					for _, fact := range dates.newerThan(version, entry, sent) {
						t.Errorf("%s with %q sends %s to %s", entry.ID, name, fact, version)
					}
				}
			}
		}
	}
}

// The newest version is sent everything, which shows that the other test can
// see what it looks for.
func TestTheNewestVersionIsRefusedNothing(t *testing.T) {
	t.Parallel()
	engine, dates := walk.Engine(t, core.Options{}), readDates(t)
	seen := map[string]bool{}
	for _, entry := range dates.concerned(engine.Entries()) {
		got := callOn(t, engine, "19.7", entry, walk.All(entry))
		if refusesForVersion(got.err) {
			t.Errorf("%s: %v", entry.ID, got.err)
		}
		for _, sent := range got.sent {
			for _, fact := range dates.newerThan("16.0", entry, sent) {
				seen[fact] = true
			}
		}
	}
	for _, want := range []string{
		"GET /projects/{}/merge_requests draft", "POST /projects/{}/issues start_date", "QUERY WorkItemTypes",
		"PUT /groups/{} ai_settings_attributes.require_sandbox", "GET /projects/{}/pipelines iids",
	} {
		if !seen[want] {
			t.Errorf("%s was never seen", want)
		}
	}
	t.Logf("saw %d dated routes and parameters", len(seen))
}

func refusesForVersion(err error) bool {
	return err != nil && strings.Contains(err.Error(), "needs GitLab")
}

// A parameter that is not sent must still count: the call is refused, filtered
// here, or not the call that it would be without the parameter.
func TestNoNewerParameterIsDropped(t *testing.T) {
	t.Parallel()
	engine, tried := walk.Engine(t, core.Options{}), 0
	for _, entry := range engine.Entries() {
		for _, p := range entry.Params() {
			if p.Since == "" || p.Older != nil && p.Older.Keep != nil {
				continue
			}
			args, ok := trials(entry)[p.Name]
			if !ok || args.Str(p.Name) == p.Default && p.Default != "" {
				continue
			}
			tried++
			without := callOn(t, engine, "16.0", entry, walk.Required(entry))
			counts := func(args action.Args) bool {
				with := callOn(t, engine, "16.0", entry, args)
				return with.err != nil || with.result != without.result || describe(with.sent) != describe(without.sent)
			}
			// True may be what the action's code chooses anyway.
			if !counts(args) && (p.Type != action.Boolean || !counts(args.With(action.Args{p.Name: false}))) {
				t.Errorf("%s drops %s, which came in %s", entry.ID, p.Name, p.Since)
			}
		}
	}
	if tried == 0 {
		t.Error("no parameter has a version")
	}
}

func describe(requests []walk.Sent) string {
	lines := map[string]bool{}
	for _, sent := range requests {
		line := fmt.Sprint(sent.Route(), sent.Query, sent.Body)
		if sent.Upload != nil {
			line += sent.Upload.Form.Encode()
		}
		lines[line] = true
	}
	return strings.Join(slices.Sorted(maps.Keys(lines)), "\n")
}
