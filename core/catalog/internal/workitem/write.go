package workitem

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/restrict"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/rewrite"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/textedit"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flatten"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// Item is what Update reads before it edits a description or replaces a long one.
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
	kind := cmp.Or(args.Str("work_item_type_id"), epicType)
	var id string
	err := resolveNames(ctx, env, args, func() (err error) {
		id, err = typeID(ctx, env, args.Str("full_path"), kind)
		return err
	})
	if err != nil {
		return action.Output{}, err
	}
	args["type_id"] = id
	return write(ctx, env, args, kind == epicType, workflow.Send)
}

// Update changes a work item or an epic.
func Update(ctx context.Context, env action.Env, args action.Args) (out action.Output, err error) {
	edits, err := rewrite.Edits(args, "description")
	if err != nil {
		return out, err
	}
	var item action.JSON
	err = resolveNames(ctx, env, args, func() (err error) {
		item, err = subject(ctx, env, args)
		return err
	})
	if err != nil {
		return out, err
	}
	args["work_item_id"] = item.Str("id")
	isEpic := item.Str("workItemType.name") == epicType
	if edits == nil && !content.MayBeCut(args.Str("description"), env.Room()) {
		return write(ctx, env, args, isEpic, restrict.Confidential(workflow.Send))
	}

	// An issue is a work item with the same ID, so this takes turns with issue.update too.
	key := issuable.IssueRoute + " " + path.Base(item.Str("id"))
	var stored action.JSON
	err = env.Exclusively(ctx, func() (_ string, err error) {
		stored, err = fetch(ctx, env, Item, subjectAddress(args))
		return key, err
	}, func() error {
		if err := describe(ctx, env, args, flatten.Value(stored), edits); err != nil {
			return err
		}
		out, err = write(ctx, env, args, isEpic, restrict.Confidential(workflow.Send))
		return err
	})
	return out, err
}

// describe makes the edits in the stored description, or checks that the one in args is not a part of it.
func describe(ctx context.Context, env action.Env, args action.Args, stored action.JSON, edits []textedit.Edit) error {
	if edits == nil {
		return content.GuardCut(env, stored, "description", args.Str("description"), true)
	}
	edited, err := rewrite.Text(ctx, env, "the description", stored.Str("description"), edits)
	args["description"] = edited
	return err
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

func write(ctx context.Context, env action.Env, args action.Args, epic bool, save action.Func) (action.Output, error) {
	if err := clearFields(args); err != nil {
		return action.Output{}, err
	}
	// An epic shows the dates of its children unless its own are fixed.
	if epic && !args.Has("is_fixed") && (args.Has("start_date") || args.Has("due_date")) {
		args["is_fixed"] = true
	}
	out, err := save(ctx, env, args)
	checkStatus(args, &out)
	return out, err
}

func clearFields(args action.Args) error {
	names, _ := args["clear"].([]any)
	widgets := map[string]map[string]any{}
	for _, field := range clearables {
		if !slices.Contains(names, any(field.name)) {
			continue
		}
		if args.Has(field.param) {
			return core.Errorf(core.Invalid, "The %s is both given and named in clear. Do only one of the two.",
				strings.ReplaceAll(field.name, "_", " "))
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
