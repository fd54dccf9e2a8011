// Package live has a read-only pass over a real instance, which only
// "make test-live" runs, and a rehearsal of it on the sandbox.
package live

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/clock"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/graphql"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
)

// sources say where identifiers are found: in the first item of an action's
// answer, as parameter=field.
var sources = [][2]string{
	{"user.current", "user_id=id"},
	{"project.get", "ref=default_branch branch_name=default_branch from=default_branch to=default_branch"},
	{"issue.list", "issue_iid=iid"},
	{"merge_request.list", "merge_request_iid=iid"},
	{"repository.commit_list", "sha=id"},
	{"pipeline.list", "pipeline_id=id"},
	{"job.list", "job_id=id"},
	{"tag.list", "tag_name=name"},
	{"project.label_list", "label_id=id"},
	{"project.milestone_list", "milestone_iid=iid"},
	{"environment.list", "environment_id=id"},
	{"wiki.list", "slug=slug"},
}

// The outcomes that are not an error code.
const (
	answered = "answered"
	unfilled = "skipped: no value for a parameter"
	costly   = "skipped: waits, downloads or is charged for"
)

// report holds the actions by outcome. It has nothing of GitLab's answers but
// the messages of faults.
type report struct {
	project  string
	outcomes map[string][]string
	faults   []string
}

func (r report) String() string {
	text := "Read-only pass over " + r.project + "\n"
	for _, outcome := range slices.Sorted(maps.Keys(r.outcomes)) {
		text += fmt.Sprintf("%5d %s\n", len(r.outcomes[outcome]), outcome)
	}
	return text + "Not found: " + strings.Join(r.outcomes[string(core.NotFound)], " ")
}

// ports is one credential's way to an instance.
type ports interface {
	core.REST
	graphql.Poster
}

// pass calls every read for which it finds arguments in one project: the one
// named, or else the user's most recently active one.
func pass(ctx context.Context, url string, client ports, project string, pause time.Duration) (report, error) {
	engine, err := core.NewEngine(catalog.Actions(), core.Options{ReadOnly: true})
	if err != nil {
		return report{}, err
	}
	connection := core.Connection{URL: url, REST: client, GraphQL: graphql.New(client), Clock: clock.System{}}
	session := engine.NewSession(connection)
	known, err := discover(ctx, session, project)
	if err != nil {
		return report{}, err
	}
	r := report{project: known.Str("project_id"), outcomes: map[string][]string{}}
	for _, entry := range engine.Entries() {
		if entry.Kind != action.Read || entry.AliasOf != "" {
			continue
		}
		args, outcome := fill(entry, known)
		if outcome == answered {
			time.Sleep(pause)
			_, err := session.Call(ctx, core.Call{Action: entry.ID, Args: args})
			switch code := core.ErrorCode(err); code {
			case "":
			case core.Withheld, core.Forbidden, core.NotFound, core.Conflict: // as tier, role and state decide
				outcome = string(code)
			default:
				outcome, r.faults = string(code), append(r.faults, err.Error())
			}
		}
		r.outcomes[outcome] = append(r.outcomes[outcome], entry.ID)
	}
	return r, nil
}

func discover(ctx context.Context, session *core.Session, project string) (action.Args, error) {
	first := func(id string, args action.Args) (action.JSON, error) {
		out, err := session.Read(ctx, id, args)
		if out.Value.IsArray() {
			return out.Value.Get("0"), err
		}
		return out.Value, err
	}
	id, args := "project.get", action.Args{"project_id": project}
	if project == "" {
		id, args = "project.list", action.Args{"membership": true, "order_by": "last_activity_at", "per_page": 1}
	}
	found, err := first(id, args)
	if err != nil {
		return nil, err
	}
	path := found.Str("path_with_namespace")
	if path == "" {
		return nil, fmt.Errorf("this user is a member of no project: name one in %s", projectSetting)
	}
	known := action.Args{"project_id": path, "project_path": path, "project_full_path": path, "full_path": path}
	if group := found.Str("namespace.full_path"); found.Str("namespace.kind") == "group" {
		known["group_id"], known["group_path"] = group, group
	}
	for _, source := range sources {
		entry, ok := session.Engine().Entry(source[0])
		if !ok {
			return nil, fmt.Errorf("%s is no action", source[0])
		}
		args, _ := fill(entry, known)
		item, _ := first(entry.ID, args) // The pass reports a failure of this action.
		for pair := range strings.FieldsSeq(source[1]) {
			if name, field, _ := strings.Cut(pair, "="); item.Str(field) != "" {
				known[name] = item.Str(field)
			}
		}
	}
	tree, _ := session.Read(ctx, "repository.tree", known.Only("project_id"))
	for _, item := range tree.Value.Items("") {
		if item.Str("type") == "blob" {
			known["file_path"] = item.Str("path")
		}
	}
	return known, nil
}

// fill returns an action's arguments, and answered unless it has to be skipped.
func fill(entry *core.Entry, known action.Args) (args action.Args, outcome string) {
	args, outcome = action.Args{}, answered
	for _, p := range entry.Params() {
		switch needed := p.Required || len(entry.AnyOf) > 0 && slices.Contains(entry.AnyOf[0], p.Name); {
		case p.Name == "output_path" || p.Name == "timeout_seconds" || strings.HasPrefix(entry.ID, "orbit."):
			return nil, costly
		case p.Name == "per_page":
			args[p.Name] = 2
		case needed && len(p.Enum) > 0:
			args[p.Name] = p.Enum[0]
		case needed && p.Name == "query" && strings.HasPrefix(entry.ID, "search."):
			args[p.Name] = "test"
		case needed && !known.Has(p.Name):
			outcome = unfilled
		case needed, p.Name == "project_id" && strings.HasPrefix(entry.ID, "search."):
			args[p.Name] = known[p.Name]
		}
	}
	return args, outcome
}

const projectSetting = "GITLAB_LIVE_PROJECT"
