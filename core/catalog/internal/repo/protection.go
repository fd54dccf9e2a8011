package repo

import (
	"context"
	"fmt"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// rights are what a rule for branches or tags gives. Each has the parameters
// allowed_to_RIGHT and RIGHT_access_level, and the field RIGHT_access_levels.
var rights = []string{"push", "merge", "unprotect", "create"}

// Protect makes a rule. Without a licence GitLab ignores the lists of who is
// allowed and lets Maintainers in, so a list of one role goes as a plain level.
func Protect(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	sent := args
	for _, right := range rights {
		list, level := "allowed_to_"+right, right+"_access_level"
		items := args.JSON(list).Items("")
		if len(items) == 1 && items[0].With("access_level", nil) == "{}" && !args.Has(level) {
			sent = sent.With(action.Args{list: nil, level: items[0].Int("access_level")})
		}
	}
	return ChangeProtection(ctx, env, sent)
}

// ChangeProtection sends a rule, and fails where GitLab lets in others than those asked for.
func ChangeProtection(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	for _, right := range rights {
		if list := "allowed_to_" + right; namesPeople(args.JSON(list)) && env.Tier(ctx) == action.Free {
			return action.Output{}, core.Errorf(core.Withheld, "Nothing was sent: users and groups in %s need "+
				"Premium. GitLab would ignore them here, and go by role.", list)
		}
	}
	out, err := env.Send(ctx, args)
	if err != nil {
		return out, err
	}
	for _, right := range rights {
		if field := right + "_access_levels"; out.Value.Has(field) {
			notices, err := checkRight(right, args, out.Value.Get(field))
			if err != nil {
				return action.Output{}, err
			}
			out.Notices = append(out.Notices, notices...)
		}
	}
	return out, nil
}

func namesPeople(list action.JSON) bool {
	isPeople := func(item action.JSON) bool { return item.Has("user_id") || item.Has("group_id") }
	return slices.ContainsFunc(list.Items(""), isPeople)
}

func checkRight(right string, args action.Args, levels action.JSON) (notices []string, err error) {
	have := levels.Items("")
	list := "allowed_to_" + right
	for _, wanted := range args.JSON(list).Items("") {
		isThere := slices.ContainsFunc(have, func(item action.JSON) bool { return agrees(item, wanted) })
		switch {
		case isThere == wanted.Bool("_destroy"):
			return nil, core.Errorf(core.Forbidden, "GitLab did not apply %s %s. It needs Premium. "+
				"On Free, only a new rule takes a role. The rule is in force, with %s for the access levels %s.",
				list, wanted, right, levels.Get("#.access_level"))
		case isThere && wanted.Str("access_level") == "0" && slices.ContainsFunc(have, admitsSomeone):
			notices = append(notices, fmt.Sprintf("Others may still %s: GitLab keeps the other items of %s. "+
				"To remove one, give its id with _destroy.", right, list))
		}
	}
	return notices, nil
}

// agrees reports whether an item of a rule is the one that a caller described.
func agrees(item, wanted action.JSON) bool {
	for name, value := range wanted.Members() {
		// An answer does not always show these.
		isHidden := name == "_destroy" || name == "member_role_id" && item.Get(name) == ""
		if !isHidden && item.Str(name) != value.Str("") {
			return false
		}
	}
	return true
}

func admitsSomeone(item action.JSON) bool { return item.Str("access_level") != "0" }

// OnRule returns the code of an action on one rule, whose 404 does not mean
// that the ref is unprotected. show and list are the actions that do tell.
func OnRule(show, list string) action.Func {
	return func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
		out, err := env.Send(ctx, args)
		if workflow.Status(err) == 404 {
			err = workflow.Explain(err, "A rule is found only by its exact name, so a wildcard or a group may still "+
				"protect this one. %s says whether it is protected, and %s shows the rules.", show, list)
		}
		return out, err
	}
}
