package organization

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
)

// CreateGroup makes the path, which GitLab demands, from the name.
func CreateGroup(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	path := cmp.Or(args.Str("path"), slug(args.Str("name")))
	if path == "" {
		return action.Output{}, core.Errorf(core.Invalid, "A path cannot be made from the name %q. "+
			"Give path too, in ASCII letters, digits and hyphens.", args.Str("name"))
	}
	return env.Send(ctx, args.With(action.Args{"path": path}))
}

// slug joins the words of a name with hyphens. It is "" for a name that is not
// ASCII, whose letters a path would lose.
func slug(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r > '~' }) {
		return ""
	}
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '_'
	}), "-")
}

// CreateTopic uses the name as the title, which GitLab demands.
func CreateTopic(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	return env.Send(ctx, args.With(action.Args{"title": cmp.Or(args.Str("title"), args.Str("name"))}))
}

// CustomAttribute sends the route of the user, group or project that resource_type names.
func CustomAttribute(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	owner := action.Args{"user_id": nil, "group_id": nil, "project_id": nil}
	owner[args.Str("resource_type")+"_id"] = param.FullPath(args.Str("resource_id"))
	return env.Send(ctx, args.With(owner))
}

// UpdateSettings answers with only the settings that the call named, of the
// hundreds that GitLab returns.
func UpdateSettings(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if err != nil {
		return out, err
	}
	// The names are the caller's: read as paths, they could show a secret under another name.
	answered, changed := maps.Collect(out.Value.Members()), action.JSON("{}")
	var absent []string
	for name := range args.JSON("settings").Members() {
		if value := answered[name]; value != "" {
			changed = changed.With(name, value)
		} else {
			absent = append(absent, name)
		}
	}
	if absent != nil {
		out.Notices = append(out.Notices,
			fmt.Sprintf("GitLab's answer lacks %q: each is either a secret or a name that it ignored.", absent))
	}
	out.Value = changed
	return out, nil
}

// LockState fills in the lock record that Terraform itself would send.
func LockState(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	now := env.Now().UTC()
	id := cmp.Or(args.Str("ID"), fmt.Sprintf("manual-%d", now.UnixNano()))
	out, err := env.Send(ctx, args.With(action.Args{
		"ID": id, "Created": now.Format(time.RFC3339), "Operation": "manual",
		"Info": "", "Who": "", "Version": "", "Path": "",
	}))
	if err != nil {
		return out, err
	}
	out.Value = action.Marshal(action.Args{"name": args["name"], "locked": true, "ID": id})
	return out, nil
}
