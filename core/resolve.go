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

// Limits for one parameter.
const (
	// lookUpsAtOnce bounds the look-ups in flight.
	lookUpsAtOnce = 8
	// maxNames bounds the names, each of which can take a look-up.
	maxNames = 200
	maxIDs   = 10_000
)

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
	given, err := namesIn(args[p.Name], ref)
	if err != nil {
		return nil, err
	}
	type found struct {
		text string
		err  error
	}
	results := parallel.Map(given, lookUpsAtOnce, func(n givenName) (result found) {
		if n.mayBeID {
			result.text, result.err = r.resolveDigits(ctx, spec, ref, n.text, args)
		} else {
			result.text, result.err = r.resolveOne(ctx, spec, ref, n.text, args)
		}
		// In a path GitLab would read a username of digits as an ID.
		isUsername := ref.Target == param.User && ref.Form == param.ByPath && !param.IsNumber(n.text)
		if result.err == nil && p.In == "path" && isUsername && param.IsNumber(result.text) {
			result.text, result.err = r.userID(ctx, result.text)
		}
		return result
	})
	names := make([]string, len(given))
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

// givenName is one thing that an argument names.
type givenName struct {
	text string
	// mayBeID marks digits that can be a name too.
	mayBeID bool
}

func namesIn(value any, ref param.Ref) (names []givenName, err error) {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	lookUps := 0
	for _, item := range items {
		_, mayBeID := item.(param.Digits)
		texts := []string{fmt.Sprint(item)}
		if ref.Target == param.User {
			texts = strings.Split(texts[0], ",")
		}
		for _, text := range texts {
			text = strings.TrimSpace(text)
			if mayBeID || !param.IsID(text) {
				lookUps++
			}
			if lookUps > maxNames || len(names) == maxIDs {
				return nil, Errorf(Invalid, "it takes up to %d names, or %d IDs.", maxNames, maxIDs)
			}
			names = append(names, givenName{text, mayBeID})
		}
	}
	return names, nil
}

// resolveDigits takes digits for an ID only if nothing has them as its name.
func (r *resolver) resolveDigits(
	ctx context.Context, spec *param.Spec, ref param.Ref, digits string, args action.Args,
) (id string, err error) {
	if ref.Target == param.User {
		id, err = r.userID(ctx, digits)
	} else if args.Has(spec.Home("")) {
		id, err = r.milestoneByTitle(ctx, spec, args, digits)
	}
	switch {
	case ErrorCode(err) == NotFound || err == nil && id == "":
		return digits, nil
	case err == nil && ref.Target == param.User && id != digits:
		return "", Errorf(Invalid, `%q is a username, and may be another user's ID. `+
			`Write "@%s" for the username, or the number without quotes for the ID.`, digits, digits)
	}
	return id, err
}

// wildcards are the words that GitLab's filters take in place of an ID.
var wildcards = []string{"", "none", "any", "upcoming", "started"}

func (r *resolver) resolveOne(
	ctx context.Context, spec *param.Spec, ref param.Ref, name string, args action.Args,
) (string, error) {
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
		return r.milestoneByTitle(ctx, spec, args, name)
	}
	return r.userID(ctx, username)
}

func (r *resolver) userID(ctx context.Context, username string) (string, error) {
	users, err := r.lookUp(ctx, "/users", url.Values{"username": {username}})
	if err == nil && !strings.EqualFold(users.Str("0.username"), username) {
		err = Errorf(NotFound, "no user has the username %.60q. user.list searches by name.", username)
	}
	return users.Str("0.id"), err
}

// namespace returns the number and the full path of a project or group.
func (r *resolver) namespace(ctx context.Context, target param.Target, name string) (id, path string, err error) {
	if global, ok := strings.CutPrefix(name, "gid://gitlab/"); ok {
		model, number, _ := strings.Cut(global, "/")
		if name, target = number, param.Namespace; model == "Project" {
			target = param.Project
		}
	}
	onlyDots := func(part string) bool { return strings.Trim(part, ".") == "" }
	if slices.ContainsFunc(strings.Split(name, "/"), onlyDots) {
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
