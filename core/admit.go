package core

import (
	"context"
	"errors"
	"fmt"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/policy"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/route"
)

// admitter is the first step: it brings a call's arguments into shape, and
// judges the call by them.
type admitter struct {
	options *Options
	top     *Entry
	// readOnly is Call.ReadOnly.
	readOnly bool

	access   *access
	resolver *resolver
	gate     *gate

	baseURL  string
	files    Files
	clock    Clock
	checkout Checkout
}

// admit returns the prepared arguments, with notices of what was decided about
// them. It runs before an action starts, so that a job is refused whole.
func (a *admitter) admit(
	ctx context.Context, entry *Entry, given action.Args, inner bool,
) (args action.Args, notices []string, err error) {
	// A bare route is offered, and tied to a namespace, as part of its action.
	isAction := !route.Is(entry.ID)
	if isAction {
		if err := a.access.refusal(ctx, entry); err != nil {
			return nil, nil, err
		}
	}
	if a.readOnly && entry.Kind != action.Read {
		return nil, nil, errMayOnlyRead(entry)
	}
	if args, notices, err = a.prepare(ctx, entry, given, inner); err != nil {
		return nil, nil, err
	}
	if isAction {
		if err := a.requireAnchor(entry, args); err != nil {
			return nil, nil, err
		}
	}
	if _, err := a.judge(ctx, entry, args); err != nil {
		return nil, nil, err
	}
	if !inner && entry.Kind != action.Read {
		losses, err := policy.Losses(entry.spec(), args)
		if err != nil {
			return nil, nil, Errorf(Invalid, "%v.", err)
		}
		if err := a.gate.raise(losses); err != nil {
			return nil, nil, err
		}
	}
	return args, notices, nil
}

func errMayOnlyRead(entry *Entry) error {
	return Errorf(Withheld, "%s writes, and this call may only read.", entry.ID)
}

// prepare coerces the arguments, and fills in a project that the call leaves out.
func (a *admitter) prepare(
	ctx context.Context, entry *Entry, given action.Args, inner bool,
) (action.Args, []string, error) {
	fromCheckout := ""
	defaultProject := func() (path, notice string) {
		if path := a.options.DefaultProject; path != "" {
			return path, "In the default project " + path + "."
		}
		if here, ok := locate(ctx, a.checkout); ok && !inner {
			fromCheckout = here.Project
		}
		return fromCheckout, "In the project " + fromCheckout + ", as the checkout's git remote says."
	}
	args, notices, err := entry.spec().Prepare(given, param.Setting{
		BaseURL: a.baseURL, Now: now(a.clock), Finder: addressFinder{ctx, a, entry}, DefaultProject: defaultProject,
	})
	if _, coded := errors.AsType[*Error](err); coded || err != nil && ctx.Err() != nil {
		return nil, nil, err
	} else if err != nil {
		return nil, nil, Errorf(Invalid, "%s: %v", entry.ID, err)
	}
	targetsProject := len(entry.spec().Choose(args).Variables()) <= 1
	if fromCheckout != "" && targetsProject && entry.Kind != action.Read && len(entry.harms(args)) > 0 {
		return nil, nil, Errorf(Invalid, "%s, so it does not take its project from the checkout (%s). Give %s.",
			describeHarms(entry.ID, entry.harms(args)), fromCheckout, entry.spec().RequiredProject())
	}
	return args, notices, nil
}

// judge applies the policy that depends on arguments, and returns the harms that
// it put to the gate. The send step applies it again to each request that leaves.
func (a *admitter) judge(ctx context.Context, entry *Entry, args action.Args) (harms []string, err error) {
	if err := a.confine(ctx, entry, args); err != nil {
		return nil, err
	}
	if harms, err = a.judgeFiles(entry, args); err != nil {
		return nil, err
	}
	if entry.Kind == action.Read {
		return harms, a.gate.raise(harms)
	}
	if a.top.Kind == action.Read {
		return nil, Errorf(Internal, "%s is declared as a read, and tried the write %s.", a.top.ID, entry.ID)
	}
	harms = append(entry.harms(args), harms...)
	if lines := policy.QuickActions(entry.declared().Effects, args); lines != nil {
		const mostQuoted = 10
		harm := fmt.Sprintf("has lines that GitLab runs as quick actions: %.80q. "+
			"To post them as text, put them in a code fence", lines[:min(len(lines), mostQuoted)])
		if a.options.NoDestructive || a.options.narrowed() || a.options.confined() {
			return nil, Errorf(Withheld, "%s. The operator's restrictions rule quick actions out.",
				describeHarms(a.top.ID, []string{harm}))
		}
		harms = append(harms, harm)
	}
	return harms, a.gate.raise(harms)
}

// judgeFiles returns the harms of what a request does with the local disk.
func (a *admitter) judgeFiles(entry *Entry, args action.Args) ([]string, error) {
	inspector, canInspect := a.files.(FileInspector)
	source := args.Str(param.FilePath)
	if entry.action.Upload != "" && source != "" && canInspect && inspector.Foreign(source) {
		return []string{fmt.Sprintf("sends %.200q to GitLab, from a folder that other programs share", source)}, nil
	}
	if !entry.action.Download || !args.Has(param.OutputPath) {
		return nil, nil
	}
	const inline = "Leave it out to read the content inline."
	switch path := args.Str(param.OutputPath); {
	case a.files == nil:
		return nil, errNoFiles
	case a.options.ReadOnly || a.options.SafeMode && entry.Kind == action.Read:
		return nil, Errorf(Withheld,
			"output_path writes a local file, which read-only and safe mode forbid. %s", inline)
	case a.readOnly:
		return nil, Errorf(Withheld, "output_path writes a local file, and this call may only read. %s", inline)
	case args.Bool(param.Overwrite) && (!canInspect || inspector.Exists(path)):
		return []string{fmt.Sprintf("overwrites the local file %.200q", path)}, nil
	}
	return nil, nil
}
