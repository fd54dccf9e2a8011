package core

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/parallel"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
)

// resolver is the second step: it turns usernames, titles and paths into the
// form that GitLab wants, and asks for each once in a call.
type resolver struct {
	link *link

	mu      sync.Mutex
	lookUps map[string]func() (action.JSON, error)
}

// lookUpsAtOnce bounds the look-ups for one parameter that are in flight.
const lookUpsAtOnce = 8

// namespaceRoots are the collections in which a path or number is looked up.
var namespaceRoots = map[param.Target][]string{
	param.Project:   {"/projects"},
	param.Group:     {"/groups"},
	param.Namespace: {"/namespaces", "/projects"},
}

// lookupRoutes returns the routes that resolve may send for an action.
func lookupRoutes(spec *param.Spec) []string {
	var routes []string
	for _, ref := range spec.Refs {
		switch {
		case ref.Form == param.AnyForm:
		case ref.Target == param.User && ref.Form == param.ByPath:
			routes = append(routes, "GET /user")
		case ref.Target == param.User:
			routes = append(routes, "GET /users", "GET /user")
		case ref.Target == param.Milestone:
			routes = append(routes, "GET /projects/{id}/milestones", "GET /groups/{id}/milestones")
		default:
			for _, root := range namespaceRoots[ref.Target] {
				routes = append(routes, "GET "+root+"/{id}")
			}
		}
	}
	return routes
}

// milestoneRoute returns the list in which a milestone_iid is found, or "".
func milestoneRoute(spec *param.Spec) string {
	if list, _, found := strings.Cut(spec.Route().Path, "/{"+param.MilestoneID+"}"); found {
		return "GET " + list
	}
	return ""
}

// resolve returns admitted arguments as GitLab wants them. Its look-ups run side by side.
func (r *resolver) resolve(ctx context.Context, spec *param.Spec, args action.Args) (action.Args, error) {
	var pending []action.Param
	for _, p := range spec.Params {
		if args.Has(p.Name) && spec.Refs[p.Name].Form != param.AnyForm {
			pending = append(pending, p)
		}
	}
	type found struct {
		value any
		err   error
	}
	results := parallel.Map(pending, len(pending), func(p action.Param) found {
		value, err := r.resolveParam(ctx, spec, p, args)
		return found{value, err}
	})
	resolved := args.With(nil)
	for i, p := range pending {
		if results[i].err != nil {
			return nil, fmt.Errorf("%s: %w", p.Name, results[i].err)
		}
		resolved[p.Name] = results[i].value
	}
	if milestoneRoute(spec) != "" {
		iid := args.Str(param.MilestoneIID)
		id, err := r.milestone(ctx, spec, args, "iid", iid, url.Values{"iids[]": {iid}})
		if err != nil {
			return nil, err
		}
		resolved[param.MilestoneID] = id
	}
	return resolved, nil
}

// resolveParam returns the JSON value of one parameter, which may name several things.
func (r *resolver) resolveParam(ctx context.Context, spec *param.Spec, p action.Param, args action.Args) (any, error) {
	ref := spec.Refs[p.Name]
	var names []string
	param.Walk("", args[p.Name], func(_, text string) {
		if ref.Target == param.User {
			names = append(names, strings.Split(text, ",")...)
		} else {
			names = append(names, text)
		}
	})
	type found struct {
		text string
		err  error
	}
	results := parallel.Map(names, lookUpsAtOnce, func(name string) found {
		text, err := r.resolveOne(ctx, spec, ref, strings.TrimSpace(name), args)
		return found{text, err}
	})
	values := make([]any, len(names))
	for i, result := range results {
		if result.err != nil {
			return nil, result.err
		}
		names[i], values[i] = result.text, result.text
		if ref.Form == param.ByNumber && param.IsNumber(result.text) {
			values[i] = json.Number(cmp.Or(strings.TrimLeft(result.text, "0"), "0"))
		}
	}
	switch {
	case p.Type == action.Array:
		return values, nil
	case len(values) == 1:
		return values[0], nil
	}
	return strings.Join(names, ","), nil
}

// wildcards are the words that GitLab's filters take in place of an ID.
var wildcards = []string{"", "none", "any", "upcoming", "started"}

func (r *resolver) resolveOne(ctx context.Context, spec *param.Spec, ref param.Ref, name string, args action.Args) (string, error) {
	username := strings.TrimPrefix(name, "@")
	switch {
	case ref.Target == param.User && strings.EqualFold(username, "me"):
		user, err := r.lookUp(ctx, "/user", nil)
		if ref.Form == param.ByPath {
			return user.Str("username"), err
		}
		return user.Str("id"), err
	case ref.Target == param.User && ref.Form == param.ByPath:
		return username, nil
	case param.IsID(name) == (ref.Form == param.ByNumber):
		return name, nil
	case ref.Target.IsNamespace():
		id, path, err := r.namespace(ctx, ref.Target, name)
		if ref.Form == param.ByPath {
			return path, err
		}
		return id, err
	case spec.Action.Kind == action.Read && slices.Contains(wildcards, strings.ToLower(name)):
		return name, nil
	case ref.Target == param.Milestone && strings.HasPrefix(name, "%") && param.IsNumber(name[1:]):
		return r.milestone(ctx, spec, args, "iid", name[1:], url.Values{"iids[]": {name[1:]}})
	case ref.Target == param.Milestone:
		return r.milestone(ctx, spec, args, "title", name, url.Values{"search": {name}, "include_ancestors": {"true"}, "per_page": {"100"}})
	}
	users, err := r.lookUp(ctx, "/users", url.Values{"username": {username}})
	if err == nil && !strings.EqualFold(users.Str("0.username"), username) {
		err = Errorf(NotFound, "no user has the username %.60q. user.list searches by name.", username)
	}
	return users.Str("0.id"), err
}

// milestone returns the ID of the milestone whose field has the given value.
func (r *resolver) milestone(ctx context.Context, spec *param.Spec, args action.Args, field, value string, query url.Values) (string, error) {
	home := spec.Home("")
	if !args.Has(home) {
		return "", Errorf(Invalid, "a milestone can be found by its %s only within a project or group. Give its ID.", field)
	}
	roots := map[param.Target][]string{param.Project: {"/projects/"}, param.Group: {"/groups/"}, param.Namespace: {"/projects/", "/groups/"}}
	for i, root := range roots[spec.Refs[home].Target] {
		milestones, err := r.lookUp(ctx, root+url.PathEscape(args.Str(home))+"/milestones", query)
		if ErrorCode(err) == NotFound && i+1 < len(roots[spec.Refs[home].Target]) {
			continue
		}
		if err != nil {
			return "", err
		}
		for _, equal := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
			for _, milestone := range milestones.Items("") {
				if equal(milestone.Str(field), value) {
					return milestone.Str("id"), nil
				}
			}
		}
		break
	}
	return "", Errorf(NotFound, "%s has no milestone with the %s %.80q. project.milestone_list and group.group_milestone_list show them.", args.Str(home), field, value)
}

// namespace returns the number and the full path of a project or group.
func (r *resolver) namespace(ctx context.Context, target param.Target, name string) (id, path string, err error) {
	if global, ok := strings.CutPrefix(name, "gid://gitlab/"); ok {
		model, number, _ := strings.Cut(global, "/")
		if name, target = number, param.Namespace; model == "Project" {
			target = param.Project
		}
	}
	if slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return strings.Trim(part, ".") == "" }) {
		return "", "", Errorf(Invalid, "%.80q is not the path of a project or group.", name)
	}
	for _, root := range namespaceRoots[target] {
		var found action.JSON
		if found, err = r.lookUp(ctx, root+"/"+url.PathEscape(name), nil); ErrorCode(err) != NotFound {
			return found.Str("id"), cmp.Or(found.Str("path_with_namespace"), found.Str("full_path")), err
		}
	}
	return "", "", err
}

// lookUp reads a route once in a call. Only identifiers are taken from it, so
// exclusions do not apply.
func (r *resolver) lookUp(ctx context.Context, path string, query url.Values) (action.JSON, error) {
	key := path + "?" + query.Encode()
	r.mu.Lock()
	read, asked := r.lookUps[key]
	if !asked {
		read = sync.OnceValues(func() (action.JSON, error) {
			out, err := r.link.get(ctx, &Request{Method: "GET", Path: path, Query: query, Repeatable: true})
			return out.Value, err
		})
		if r.lookUps == nil {
			r.lookUps = map[string]func() (action.JSON, error){}
		}
		r.lookUps[key] = read
	}
	r.mu.Unlock()
	return read()
}
