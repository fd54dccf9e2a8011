// Package rewrite is the one way to read something, change it and write it
// back: a file, a description, a wiki page or a list of people. It works on the
// stored bytes, one call at a time for each object, and writes back neither a
// placeholder nor a text that was cut.
package rewrite

import (
	"context"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/textedit"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// Object reads an issue, a merge request or the like from route, and gives it
// to write while no other call is changing it.
func Object(
	ctx context.Context, env action.Env, route string, key action.Args,
	write func(current action.JSON) (action.Output, error),
) (out action.Output, err error) {
	var current action.Output
	err = env.Exclusively(ctx, func() (string, error) {
		current, err = env.Call(ctx, route, key)
		return route + " " + current.Value.Str("id"), err
	}, func() error {
		out, err = write(current.Value)
		return err
	})
	return out, err
}

// Part is Object for a branch or a wiki, which has no ID of its own: name tells
// it from the other parts of the project or group in args. List
// workflow.ProjectRoute or workflow.GroupRoute in MayUse.
func Part[State any](
	ctx context.Context, env action.Env, args action.Args, name string,
	read func() (State, error), write func(State) (action.Output, error),
) (out action.Output, err error) {
	var state State
	var home string
	steps := []func(){
		func() { state, err = read() },
		func() { home = homeID(ctx, env, args) },
	}
	err = env.Exclusively(ctx, func() (string, error) {
		workflow.Each(steps, len(steps), func(step func()) { step() })
		steps = steps[:1]
		return home + " " + name, err
	}, func() error {
		out, err = write(state)
		return err
	})
	return out, err
}

// homeID names a project or group by its number, however args do.
func homeID(ctx context.Context, env action.Env, args action.Args) string {
	param, route := "project_id", workflow.ProjectRoute
	if !args.Has(param) {
		param, route = "group_id", workflow.GroupRoute
	}
	name := param + " " + strings.ToLower(args.Str(param))
	if strings.Trim(args.Str(param), "0123456789") == "" {
		return name
	}
	if known := env.Recall(name); known != "" {
		return known
	}
	// A token that may not read the project still takes turns with calls that name it alike.
	home, _ := env.Call(ctx, route, args.Only(param))
	if !home.Value.Has("id") {
		return name
	}
	id := param + " " + home.Value.Str("id")
	env.Remember(name, id)
	return id
}

// Edits returns the edits of a call that declares textedit.Param(field).
func Edits(args action.Args, field string) ([]textedit.Edit, error) {
	items, err := textedit.Given(args)
	if len(items) > 0 && args.Str(field) != "" {
		return nil, core.Errorf(core.Invalid, "Give either %s or edits, not both.", field)
	}
	var edits []textedit.Edit
	for _, item := range items {
		edits = append(edits, textedit.Of(item))
	}
	return edits, err
}
