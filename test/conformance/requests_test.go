package conformance

import (
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

// trial is one call of the walk.
type trial struct {
	entry *core.Entry
	sent  []walk.Sent
	err   error
}

// TestWalk calls each action with its required parameters, and then with all.
func TestWalk(t *testing.T) {
	t.Parallel()
	engine := walk.Engine(t, core.Options{})
	var trials []trial
	for _, entry := range engine.Entries() {
		for _, args := range []action.Args{walk.Required(entry), walk.All(entry)} {
			gitlab := &walk.GitLab{}
			_, err := engine.NewSession(gitlab.Connection()).Call(t.Context(), walk.Call(entry, args))
			trials = append(trials, trial{entry, gitlab.Sent(), err})
		}
	}
	t.Run("RunsAsDeclared", func(t *testing.T) { runsAsDeclared(t, trials) })
	t.Run("FitsOpenAPI", func(t *testing.T) { fitsOpenAPI(t, trials) })
}

func runsAsDeclared(t *testing.T, trials []trial) {
	found := findings{}
	for _, trial := range trials {
		id, requests := trial.entry.ID, trial.entry.Requests()
		declared := slices.Concat(requests.Choice, requests.Always, requests.Sometimes)
		if trial.err != nil {
			found.add(id, "fails: %.300s", trial.err)
		} else if len(trial.sent) == 0 && !slices.ContainsFunc(declared, walk.IsProbe) {
			found.add(id, "sends nothing")
		}
		for _, sent := range trial.sent {
			fits := func(route string) bool {
				_, ok := matchRoute(route, sent.Route())
				return ok
			}
			if !slices.ContainsFunc(declared, fits) {
				found.add(id, "sends %s, which is not among its Requests", sent.Route())
			}
			if trial.entry.Kind == action.Read && sent.IsWrite() {
				found.add(id, "is a read and sends %s", sent.Route())
			}
		}
	}
	found.report(t)
}

func fitsOpenAPI(t *testing.T, trials []trial) {
	spec, found, checked := loadSpec(t), findings{}, 0
	for _, trial := range trials {
		for _, sent := range trial.sent {
			if sent.IsGraphQL() {
				continue
			}
			checked++
			for _, fault := range spec.validate(sent.Request) {
				found.add(trial.entry.ID, "%s (%s)", fault, sent.Route())
			}
		}
	}
	t.Logf("validated %d requests", checked)
	found.report(t)
}

func TestValidationCatchesFaults(t *testing.T) {
	t.Parallel()
	spec := loadSpec(t)
	create := func(body action.JSON) core.Request {
		return core.Request{Method: "POST", Path: "/projects/5/issues", Body: body}
	}
	list := func(name string, values ...string) core.Request {
		return core.Request{Method: "GET", Path: "/projects/5/issues", Query: map[string][]string{name: values}}
	}
	for want, request := range map[string]core.Request{
		"no such route":          {Method: "GET", Path: "/projects/5/issuez"},
		`"titel" is unsupported`: create(`{"title":"a","titel":"a"}`),
		`"title" is missing`:     create(""),
		`want "boolean"`:         create(`{"title":"a","confidential":"maybe"}`),
		"state: enum":            list("state", "open"),
		`"color" is unsupported`: list("not[color]", "red"),
		"iids: type":             list("iids", "1", "2"),
		"pipeline_id: type":      {Method: "GET", Path: "/projects/5/pipelines/main"},
	} {
		if got := strings.Join(spec.validate(request), "\n"); !strings.Contains(got, want) {
			t.Errorf("%s %s: faults %q lack %q", request.Method, request.Path, got, want)
		}
	}
}
