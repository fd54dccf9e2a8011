package workitem

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flatten"
)

// Item is what Update reads before it replaces a long description.
const Item = "QUERY WorkItem"

// Cleared is the hidden parameter whose nulls are spread over the variables.
// A null argument means "untouched", so nothing else can empty a field.
const Cleared = "cleared"

// clearable is a field that "clear" can name.
type clearable struct {
	name, param   string
	widget, input string
}

var clearables = []clearable{
	{"milestone", "milestone_id", "milestoneWidget", "milestoneId"},
	{"parent", "parent_id", "hierarchyWidget", "parentId"},
	{"start_date", "start_date", "startAndDueDateWidget", "startDate"},
	{"due_date", "due_date", "startAndDueDateWidget", "dueDate"},
	{"weight", "weight", "weightWidget", "weight"},
	{"health_status", "health_status", "healthStatusWidget", "healthStatus"},
	{"iteration", "iteration_id", "iterationWidget", "iterationId"},
}

// Clearable returns the values of the "clear" parameter.
func Clearable() []string {
	var names []string
	for _, field := range clearables {
		names = append(names, field.name)
	}
	return names
}

// Create creates a work item of the type in work_item_type_id, or else an epic.
func Create(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	kind := epicType
	if args.Has("work_item_type_id") {
		kind = args.Str("work_item_type_id")
	}
	var err error
	if args["type_id"], err = typeID(ctx, env, args.Str("full_path"), kind); err != nil {
		return action.Output{}, err
	}
	return write(ctx, env, args, kind == epicType)
}

// Update changes a work item or an epic.
func Update(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	item, err := subject(ctx, env, args)
	if err != nil {
		return action.Output{}, err
	}
	if text := args.Str("description"); content.MayBeCut(text, env.Room()) {
		whole, err := fetch(ctx, env, Item, address(args.Str("full_path"), item.Str("iid")))
		if err := cmp.Or(err, content.GuardCut(env, flatten.Value(whole), "description", text, false)); err != nil {
			return action.Output{}, err
		}
	}
	args["work_item_id"] = item.Str("id")
	return write(ctx, env, args, item.Str("workItemType.name") == epicType)
}

// Delete deletes a work item or an epic, and names it in the receipt.
func Delete(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	item, err := subject(ctx, env, args)
	if err != nil {
		return action.Output{}, err
	}
	out, err := env.Send(ctx, args.With(action.Args{"work_item_id": item.Str("id")}))
	out.Value = item.With("parent", nil).With("deleted", true)
	return out, err
}

func write(ctx context.Context, env action.Env, args action.Args, isEpic bool) (action.Output, error) {
	for name, value := range args {
		// Of all these fields GitLab takes only a description that is empty.
		if value == "" && name != "description" {
			delete(args, name)
		}
	}
	if err := resolveLabels(ctx, env, args); err != nil {
		return action.Output{}, err
	}
	if err := resolveParent(ctx, env, args); err != nil {
		return action.Output{}, err
	}
	if err := clearFields(args); err != nil {
		return action.Output{}, err
	}
	// An epic shows the dates of its children unless its own are fixed.
	if isEpic && !args.Has("is_fixed") && (args.Has("start_date") || args.Has("due_date")) {
		args["is_fixed"] = true
	}
	return env.Send(ctx, args)
}

// resolveLabels adds the IDs of the labels that were given by title.
func resolveLabels(ctx context.Context, env action.Env, args action.Args) error {
	for _, prefix := range []string{"", "add_", "remove_"} {
		for _, title := range args.JSON(prefix + "labels").Items("") {
			id, err := labelID(ctx, env, args.Str("full_path"), title.Str(""))
			if err != nil {
				return err
			}
			ids, _ := args[prefix+"label_ids"].([]any)
			args[prefix+"label_ids"] = append(ids, id)
		}
	}
	return nil
}

func resolveParent(ctx context.Context, env action.Env, args action.Args) error {
	switch {
	case !args.Has("parent_iid") && args.Has("parent_full_path"):
		return core.Errorf(core.Invalid, "parent_full_path needs parent_iid.")
	case !args.Has("parent_iid"):
		return nil
	case args.Has("parent_id"):
		return core.Errorf(core.Invalid, "Give parent_iid or parent_id, not both.")
	}
	parent, err := lookUp(ctx, env, address(cmp.Or(args.Str("parent_full_path"), args.Str("full_path")), args.Str("parent_iid")))
	args["parent_id"] = parent.Str("id")
	return err
}

func clearFields(args action.Args) error {
	names, _ := args["clear"].([]any)
	widgets := map[string]map[string]any{}
	for _, field := range clearables {
		if !slices.Contains(names, any(field.name)) {
			continue
		}
		if args.Has(field.param) {
			return core.Errorf(core.Invalid, "The %s is both given and named in clear. Do only one of the two.", strings.ReplaceAll(field.name, "_", " "))
		}
		if widgets[field.widget] == nil {
			widgets[field.widget] = map[string]any{}
		}
		widgets[field.widget][field.input] = nil
	}
	if len(widgets) > 0 {
		args[Cleared] = widgets
	}
	return nil
}
