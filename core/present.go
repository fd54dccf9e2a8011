package core

import (
	"cmp"
	"fmt"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flight"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/ledger"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/view"
)

// maxNextSteps bounds the follow-ups that a result suggests.
const maxNextSteps = 3

// scanHint goes with the first page of a longer list.
const scanHint = "To count, filter or rank all pages in one call, add scan: {where, group_by, stats, sort, top}."

// masker hides what no result of this engine may show.
func (o *Options) masker() view.Masker {
	return view.Masker{Off: o.RevealSecrets, Option: o.Names.RevealSecrets}
}

// reportMasker is for a report, whose rows were masked by their own runs.
func (o *Options) reportMasker(entry *Entry) view.Masker {
	masker := o.masker()
	masker.Reveals, masker.PlainValues = entry.action.Reveals, true
	return masker
}

// presenter is the last step: it turns an outcome into a Result.
type presenter struct {
	engine *Engine
	demo   bool
	// withheld must not ask GitLab.
	withheld func(*Entry) *Withholding
	share    *flight.Pool
}

func (s *Session) presenter() presenter {
	return presenter{engine: s.engine, demo: s.conn.Demo, withheld: s.WithheldSoFar, share: s.link.share}
}

// render takes one of the credential's processors.
func (p presenter) render(in view.Input) (value action.JSON, text string, err error) {
	p.share.Compute(func() { value, text, err = view.Render(in) })
	return value, text, err
}

func (p presenter) present(entry *Entry, done outcome) (*Result, error) {
	in := p.input(entry, done)
	if page := done.output.Page; page != nil && page.HasMore && page.Page <= 1 && done.output.Value.IsArray() {
		in.Output.Notices = append(in.Output.Notices, scanHint)
	}
	result := &Result{Shape: Detail, Image: done.output.Image, ResourceURI: in.ResourceURI}
	if entry.Kind != action.Read {
		result.Shape = Receipt
	} else if done.output.Value.IsArray() {
		result.Shape = List
	}
	var err error
	if result.Value, result.Text, err = p.render(in); err != nil {
		return nil, asInvalid(err)
	}
	return result, nil
}

// presentReport turns the answer of a call with scan or each into a Result.
func (p presenter) presentReport(entry *Entry, args action.Args, done report) (*Result, error) {
	result := &Result{Shape: List}
	if entry.Kind != action.Read {
		result.Shape = Receipt
	}
	var err error
	result.Value, result.Text, err = p.render(view.Input{
		Action: &action.Action{ID: entry.ID, Kind: entry.Kind, View: view.Whole},
		Args:   args, Fields: []string{"*"}, From: args.Str(param.ContinueFrom),
		Output: action.Output{Value: done.value, Notices: done.notices, Continue: done.next},
		Masker: p.engine.options.reportMasker(entry), Budget: p.engine.options.MaxResultBytes,
		Demo: p.demo, Preview: done.value.Has("status"),
	})
	if err != nil {
		return nil, asInvalid(err)
	}
	return result, nil
}

func (p presenter) input(entry *Entry, done outcome) view.Input {
	options := &p.engine.options
	args := withoutHidden(entry.spec(), done.args)
	in := view.Input{
		Action: entry.action, Args: args, Output: done.output,
		Masker: done.masker, Budget: options.MaxResultBytes, Demo: p.demo,
	}
	if done.plan != nil {
		in.Action, in.Output = &action.Action{Kind: action.Write, View: view.Whole}, done.plan.preview()
		in.Fields, in.Masker.Reveals, in.Preview = []string{"*"}, "", true
		return in
	}
	in.From, in.Next = args.Str(param.ContinueFrom), p.nextSteps(entry, done.output)
	param.Walk("", args[param.Fields], func(_, path string) { in.Fields = append(in.Fields, path) })
	if entry.Kind == action.Read && options.ResourceURI != nil {
		in.ResourceURI = options.ResourceURI(cmp.Or(entry.AliasOf, entry.ID), args)
	}
	if entry.Kind == action.Read && done.output.Value == "[]" {
		in.Output.Notices = append(in.Output.Notices, nothingMatches(args, done.masker))
	}
	if done.output.Value == "" {
		in.Action = &action.Action{Kind: entry.Kind, View: view.Whole}
		in.Output.Value = bareReceipt(entry, args, done.writes)
	}
	return in
}

func nothingMatches(args action.Args, masker view.Masker) string {
	return fmt.Sprintf("Nothing matches %.300s.", masker.Text(string(action.Marshal(args))))
}

// withoutHidden drops the defaults that are not the caller's to repeat in a next call.
func withoutHidden(spec *param.Spec, args action.Args) action.Args {
	shown := args.With(nil)
	for _, p := range spec.Params {
		if p.Hidden {
			delete(shown, p.Name)
		}
	}
	return shown
}

// bareReceipt stands in for an answer without content, and says what it was about.
func bareReceipt(entry *Entry, args action.Args, writes []ledger.Write) action.JSON {
	receipt := action.JSON(`{"ok":true}`).With("action", entry.ID)
	for _, name := range entry.spec().Choose(args).Variables() {
		receipt = receipt.With(name, args[name])
	}
	if len(writes) > 1 {
		var lines []string
		for _, write := range writes {
			lines = append(lines, fmt.Sprintf("%s: %s", write.State, write))
		}
		receipt = receipt.With("writes", lines)
	}
	return receipt
}

// nextSteps returns the follow-ups that are not known to be withheld.
func (p presenter) nextSteps(entry *Entry, out action.Output) []string {
	candidates := entry.action.Next
	if out.Next != nil {
		candidates = out.Next
	}
	var ids []string
	for _, id := range candidates {
		if next, ok := p.engine.Entry(id); ok && len(ids) < maxNextSteps && p.withheld(next) == nil {
			ids = append(ids, id)
		}
	}
	return ids
}
