package issuable

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/rewrite"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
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
		edits, err := rewrite.Edits(args, "description")
		if err != nil {
			return action.Output{}, err
		}
		retitled := route == MergeRequestRoute && (args.Has("draft") || args.Str("title") != "")
		people := args.Only("add_assignees", "remove_assignees", "add_reviewers", "remove_reviewers")
		if !retitled && edits == nil && len(people) == 0 {
			return sendChanges(ctx, env, args)
		}
		return rewrite.Object(ctx, env, route, Key(args), func(current action.JSON) (action.Output, error) {
			if edits != nil {
				args["description"], err = rewrite.Text(ctx, env, "the description", current.Str("description"), edits)
			}
			err = cmp.Or(err, changePeople(args, "assignee", current), changePeople(args, "reviewer", current))
			if err != nil {
				return action.Output{}, err
			}
			var notices []string
			if retitled {
				notices = retitle(args, current)
			}
			out, err := sendPaid(ctx, env, args, issueFields)
			out.Notices = append(out.Notices, notices...)
			return out, err
		})
	}
}

// sendChanges gets past a GitLab that takes start_date or severity, but does
// not count it as a change. Adding no labels counts, and changes nothing.
func sendChanges(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := sendPaid(ctx, env, args, issueFields)
	if workflow.Status(err) == 400 && strings.Contains(err.Error(), "at least one parameter") &&
		len(args.Only("start_date", "severity")) > 0 {
		return sendPaid(ctx, env, args.With(action.Args{"add_labels": []any{}}), issueFields)
	}
	return out, err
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
		return core.Errorf(core.Invalid,
			"%[1]s_ids replaces everyone, so it cannot go with add_%[1]ss or remove_%[1]ss.", role)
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
