package prompt

import (
	"context"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
)

const maxArgumentBytes = 2048

// argument declares one of a prompt's arguments.
type argument struct {
	name, doc string
	kind      argumentKind
	required  bool
	// fallback is the value when none is given.
	fallback string
	// choices, if there are any, are the only values allowed.
	choices []string
}

type argumentKind int

const (
	// nameKind is a path or a ref, which cannot be made of dots alone.
	nameKind argumentKind = iota
	usernameKind
	// numberKind is a positive whole number.
	numberKind
	textKind
)

// The arguments that several prompts share.
var (
	projectArg      = argument{name: "project_id", required: true, doc: "Project ID, path (my-group/my-project) or URL"}
	groupArg        = argument{name: "group_id", required: true, doc: "Group ID, path (parent/child) or URL"}
	mergeRequestArg = argument{
		name: "merge_request_iid", kind: numberKind, required: true,
		doc: "Merge request number in its project, as in !42",
	}

	userArg     = argument{name: "username", kind: usernameKind, required: true, doc: "GitLab username"}
	userOrMeArg = argument{name: "username", kind: usernameKind, doc: "GitLab username (default: the signed-in user)"}

	daysArg = argument{name: "days", kind: numberKind, doc: "Days to look back, a positive whole number"}

	fromArg         = argument{name: "from", required: true, doc: "Tag, branch or commit SHA to start from"}
	toArg           = argument{name: "to", required: true, doc: "Tag, branch or commit SHA to end at"}
	targetBranchArg = argument{name: "target_branch", required: true, doc: "Branch that the merge requests target"}

	issueStateArg        = stateArg("opened", "closed", "all")
	mergeRequestStateArg = stateArg("opened", "closed", "merged", "all")
)

func stateArg(states ...string) argument {
	return argument{name: "state", choices: states, fallback: "opened", doc: "One of " + strings.Join(states, ", ")}
}

func (a argument) optional() argument {
	a.required = false
	return a
}

func (a argument) withDefault(value string) argument {
	a.required, a.fallback = false, value
	return a
}

// param is the argument as an action would declare it.
func (a argument) param() action.Param {
	p := action.Param{Name: a.name, Doc: a.doc, Required: a.required, Default: a.fallback, Enum: a.choices}
	p.Type = action.String
	if a.kind == numberKind {
		p.Type = action.Integer
	}
	return p
}

// check refuses a coerced value that is not of the argument's kind.
func (a argument) check(args action.Args) error {
	if !args.Has(a.name) || a.kind == textKind {
		return nil
	}
	value := args.Str(a.name)
	if a.kind == numberKind && args.Int(a.name) <= 0 {
		return fmt.Errorf("%s: wants a positive whole number, not %s", a.name, value)
	}
	onlyDots := strings.Trim(value, ".") == ""
	if onlyDots || a.kind == usernameKind && strings.ContainsAny(value, " ,/@") {
		return fmt.Errorf("%s: %.60q is not a valid name", a.name, value)
	}
	return nil
}

// spec declares the prompt as an action, so that it takes arguments in every form that one does.
func (d definition) spec() *param.Spec {
	params := mapped(d.arguments, argument.param)
	// Every action has these two. Hiding them refuses them.
	params = append(params,
		action.Param{Name: param.Fields, Hidden: true},
		action.Param{Name: param.ContinueFrom, Hidden: true},
	)
	return param.NewSpec(&action.Action{ID: d.name, Kind: action.Read, Params: params})
}

// prepare returns the arguments coerced and checked, with a notice if the project is the checkout's.
func (d definition) prepare(
	ctx context.Context, session *core.Session, typed map[string]string,
) (args action.Args, notice string, err error) {
	given := action.Args{}
	for name, value := range typed {
		value = strings.TrimSpace(value)
		if len(value) > maxArgumentBytes {
			return nil, "", fmt.Errorf("%.40s is longer than 2,048 bytes", name)
		}
		given[name] = unquoted(value)
	}
	args, _, err = d.spec().Prepare(given, param.Setting{
		BaseURL: session.Setting().URL,
		DefaultProject: func() (project, _ string) {
			project, notice = impliedProject(ctx, session)
			return project, notice
		},
	})
	if err != nil {
		return nil, "", err
	}
	if args.Has("username") {
		args["username"] = strings.TrimPrefix(args.Str("username"), "@")
	}
	for _, a := range d.arguments {
		if err := a.check(args); err != nil {
			return nil, "", err
		}
	}
	return args, notice, nil
}

// impliedProject returns the project of a prompt that names none, or "". The
// checkout's comes with a notice, since nobody chose it.
func impliedProject(ctx context.Context, session *core.Session) (project, notice string) {
	if project := session.Setting().DefaultProject; project != "" {
		return project, ""
	}
	if here, ok := session.Checkout(ctx); ok {
		return here.Project, "In the project " + here.Project + ", as the checkout's git remote says."
	}
	return "", ""
}

// unquoted removes the quotes that some clients pass on from a command line.
func unquoted(value string) string {
	for _, quote := range []string{`"`, `'`} {
		if len(value) >= 2 && strings.HasPrefix(value, quote) && strings.HasSuffix(value, quote) {
			return value[1 : len(value)-1]
		}
	}
	return value
}
