package issuable

import (
	"context"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/textedit"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
)

// draftPrefix is the start of a title that makes a merge request a draft.
var draftPrefix = lazy.Regexp(`(?i)^\s*((\[draft\]|\(draft\)|draft:)\s*)+`)

func titled(title string, draft bool) string {
	switch {
	case !draft:
		return draftPrefix().ReplaceAllString(title, "")
	case draftPrefix().MatchString(title):
		return title
	}
	return "Draft: " + title
}

// Create opens a merge request, as a draft if asked.
func Create(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if args.Bool("draft") {
		args["title"] = titled(args.Str("title"), true)
	}
	return env.Send(ctx, args)
}

// Update turns changes that are relative to the present state (edits, draft,
// one more or one less person) into the whole values that GitLab takes. It
// reads that state from route, and only when it needs to.
func Update(route string) action.Func {
	return func(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
		var notices []string
		retitled := route == MergeRequestRoute && (args.Has("draft") || args.Str("title") != "")
		if retitled || len(args.Only("edits", "add_assignees", "remove_assignees", "add_reviewers", "remove_reviewers")) > 0 {
			current, err := env.Call(ctx, route, Key(args))
			if err != nil {
				return action.Output{}, err
			}
			if err := textedit.ApplyArgs(args, "description", current.Value); err != nil {
				return action.Output{}, err
			}
			for _, role := range []string{"assignee", "reviewer"} {
				if err := changePeople(args, role, current.Value); err != nil {
					return action.Output{}, err
				}
			}
			if retitled {
				notices = retitle(args, current.Value)
			}
		}
		out, err := env.Send(ctx, args)
		out.Notices = append(out.Notices, notices...)
		return out, err
	}
}

func retitle(args action.Args, current action.JSON) (notices []string) {
	title := args.Str("title")
	if title == "" {
		title = current.Str("title")
	}
	if args.Has("draft") {
		title = titled(title, args.Bool("draft"))
	} else if draftPrefix().MatchString(current.Str("title")) && !draftPrefix().MatchString(title) {
		title = titled(title, true)
		notices = []string{"It is still a draft. Pass draft=false to mark it ready."}
	}
	args["title"] = title
	return notices
}

func changePeople(args action.Args, role string, current action.JSON) error {
	add, remove := args.JSON("add_"+role+"s").Items(""), args.JSON("remove_"+role+"s").Items("")
	if len(add)+len(remove) == 0 {
		return nil
	}
	if len(args.JSON(role+"_ids").Items("")) > 0 || args.Int(role+"_id") > 0 {
		return core.Errorf(core.Invalid, "%[1]s_ids replaces everyone, so it cannot go with add_%[1]ss or remove_%[1]ss.", role)
	}
	var present []action.JSON
	for _, user := range current.Items(role + "s") {
		present = append(present, user.Get("id"))
	}
	ids := []action.JSON{}
	for _, id := range append(present, add...) {
		if !slices.Contains(ids, id) && !slices.Contains(remove, id) {
			ids = append(ids, id)
		}
	}
	args[role+"_ids"] = ids
	delete(args, role+"_id")
	return nil
}
