package core

import (
	"context"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/policy"
)

// requireAnchor refuses a call that does not tie itself to any namespace.
func (a *admitter) requireAnchor(entry *Entry, args action.Args) error {
	if !a.options.confined() {
		return nil
	}
	spec := entry.spec()
	anchors, _ := policy.Anchors(spec, entry.declared().Declared)
	if anchors != nil && len(args.Only(anchors...)) == 0 {
		return a.outside("%s needs %s here", entry.ID, strings.Join(anchors, " or "))
	}
	if policy.ChoosesInstanceRoute(spec, args) {
		return a.outside("with these arguments %s does not stay within a project or group", entry.ID)
	}
	for _, p := range spec.Params {
		if args.Has(p.Name) && policy.Untraceable(spec, p) {
			return a.outside("%s could name something anywhere", p.Name)
		}
	}
	return nil
}

// confine checks every project and group that a request names. GitLab is asked
// where each is, because an old path leads to a project that has moved.
func (a *admitter) confine(ctx context.Context, entry *Entry, args action.Args) error {
	if !a.options.confined() {
		return nil
	}
	allowed := a.options.AllowedNamespaces
	for _, named := range policy.Namespaces(entry.spec(), args) {
		if param.IsID(named.Value) || policy.Inside(named.Value, allowed) {
			_, path, err := a.resolver.namespace(ctx, named.Target, named.Value)
			if err != nil && ErrorCode(err) != NotFound {
				return err
			}
			if policy.Inside(path, allowed) {
				continue
			}
			if err != nil && !param.IsNumber(named.Value) {
				return err
			}
		}
		return a.outside("%s %.100q is outside", named.Param, named.Value)
	}
	return nil
}

// sift takes what lies outside the allowed namespaces out of an answer.
func (a *admitter) sift(out *action.Output) {
	if !a.options.confined() {
		return
	}
	var dropped int
	if out.Value, dropped = policy.Sift(out.Value, a.options.AllowedNamespaces); dropped > 0 {
		notice := fmt.Sprintf("Left out, as outside %s: %d.", a.options.Names.AllowedNamespaces, dropped)
		out.Notices = append(out.Notices, notice)
	}
}

func (a *admitter) outside(format string, args ...any) error {
	allowed := strings.Join(a.options.AllowedNamespaces, ", ")
	return Errorf(Withheld, "Refused: %s. %s confines this server to %s.",
		fmt.Sprintf(format, args...), a.options.Names.AllowedNamespaces, allowed)
}
