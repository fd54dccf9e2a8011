package core

import (
	"context"
	"errors"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/ledger"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/secret"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/view"
)

// run takes one call through the steps. Every action that takes part in the
// call shares it.
type run struct {
	session *Session
	call    Call
	top     *Entry
	// forCode is set for Session.Read, whose answer has no size limit.
	forCode bool
	// room, unless it is 0, is the share of the size limit that the answer has.
	room int

	gate     *gate
	user     *user
	admitter *admitter
	resolver *resolver
	sender   *sender
}

// outcome is what a run leaves for the present step.
type outcome struct {
	output action.Output
	// args are the caller's, prepared.
	args   action.Args
	masker view.Masker
	writes []ledger.Write
	// plan is set instead of output when safe mode stopped the writes.
	plan *plan
}

func (s *Session) newRun(call Call, top *Entry) *run {
	options := &s.engine.options
	gate := newGate(options, top, call.Confirm)
	user := &user{asker: call.Asker, progress: call.Progress, gate: gate}
	resolver := &resolver{link: &s.link}
	admitter := &admitter{
		options: options, top: top, readOnly: call.ReadOnly, access: &s.access, resolver: resolver, gate: gate,
		baseURL: s.conn.URL, files: s.conn.Files, clock: s.conn.Clock, checkout: s.conn.Checkout,
	}
	sender := &sender{
		options: options, top: top, link: &s.link, access: &s.access, admitter: admitter, gate: gate,
		files: s.conn.Files, progress: user.report, mask: s.mask, memory: &s.memory,
	}
	return &run{
		session: s, call: call, top: top,
		gate: gate, user: user, admitter: admitter, resolver: resolver, sender: sender,
	}
}

// perform runs the call to its end.
func (r *run) perform(ctx context.Context) (outcome, error) {
	done, err := r.withConsent(ctx)
	return r.account(ctx, done, err)
}

// writesOfCall starts the ledger's report in an error.
const writesOfCall = "The writes of this call: "

// account adds the ledger to how the call ended, and takes the credential out.
func (r *run) account(ctx context.Context, done outcome, err error) (outcome, error) {
	done.writes = r.gate.ledger.Writes(ledger.Sent, ledger.Failed, ledger.Unknown)
	done.masker = r.sender.masker()
	for _, write := range done.writes {
		if r.call.OnWrite != nil {
			r.call.OnWrite(Write{r.top.ID, write.Method, write.Path, write.Target, string(write.State)})
		}
	}
	if suspension := r.gate.suspended(); suspension != nil {
		return outcome{}, suspension
	}
	done.output, err = r.session.access.explainGrant(ctx, r.top, r.sender.sentOperations(), done.output, err)

	allSent := !slices.ContainsFunc(done.writes, func(write ledger.Write) bool { return write.State != ledger.Sent })
	switch {
	case err == nil && !allSent:
		done.output.Notices = append(done.output.Notices, "Not every write succeeded. "+r.gate.ledger.Report())
	case err != nil && (len(done.writes) > 1 || len(done.writes) == 1 && allSent):
		err = withSentence(err, writesOfCall+r.gate.ledger.Report())
	}
	if port, ok := r.session.conn.REST.(Redactor); ok {
		err = redact(port, &done, err)
	}
	return done, err
}

// withConsent runs the action. If that was only a rehearsal, it runs it again
// once the user has agreed to the plan.
func (r *run) withConsent(ctx context.Context) (outcome, error) {
	done, err := r.attempt(ctx)
	plan := r.gate.plan(err)
	switch {
	case plan == nil || r.gate.suspended() != nil:
		return done, err
	case ctx.Err() != nil:
		return done, r.session.link.failedRead(ctx.Err())
	case r.session.engine.options.SafeMode:
		return outcome{args: done.args, plan: plan}, nil
	}
	if len(plan.harms) > 0 {
		plan.masker.Option = r.session.engine.options.Names.RevealSecrets
		// Someone who has just filled in a form is there to be asked.
		if err := r.user.agree(ctx, plan, r.call.AskToConfirm || r.user.hasAnswered()); err != nil {
			return done, err
		}
	}
	r.gate.open(plan)
	return r.attempt(ctx)
}

func (r *run) attempt(ctx context.Context) (done outcome, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = panicked(cause) // The ledger is still to be reported.
		}
	}()
	done.output, done.args, err = r.execute(ctx, r.top, r.call.Args, false)
	return done, err
}

// execute takes one action through admit, resolve and send, or its own code in
// place of send. An inner action is one that another's code calls.
func (r *run) execute(
	ctx context.Context, entry *Entry, given action.Args, inner bool,
) (out action.Output, args action.Args, err error) {
	args, notices, err := r.admitter.admit(ctx, entry, given, inner)
	if err != nil {
		return out, args, err
	}
	resolved, err := r.resolver.resolve(ctx, entry.spec(), args)
	if err != nil {
		return out, args, err
	}
	env := &env{run: r, entry: entry, inner: inner}
	if !inner {
		if err := env.guardCutTexts(ctx, resolved); err != nil {
			return out, args, err
		}
	}
	inferred, err := env.infer(ctx, args, resolved)
	if err != nil {
		return out, args, err
	}
	notices = append(notices, inferred...)
	if entry.action.Run != nil {
		out, err = entry.action.Run(ctx, env, resolved)
	} else {
		out, err = env.Send(ctx, resolved)
	}
	out.Notices = append(notices, out.Notices...)
	return out, args, err
}

// mask returns a text as a result shows it.
func (s *Session) mask(text string) string {
	if port, ok := s.conn.REST.(Redactor); ok && port.Redact(text) != text {
		text = withoutCredential(port, text)
	}
	return s.engine.options.masker().Text(text)
}

// withoutCredential gives a token of GitLab's shape the usual placeholder, which an edit can carry over.
func withoutCredential(port Redactor, text string) string {
	return port.Redact(secret.ShowOnly(text, func(hidden string) bool { return port.Redact(hidden) != hidden }))
}

// redact takes the session's own credential out of a call's outcome, should
// GitLab repeat it. It comes last, so that what a job writes back is unchanged.
func redact(port Redactor, done *outcome, err error) error {
	out := &done.output
	if text := string(out.Value); port.Redact(text) != text {
		out.Value = action.JSON(withoutCredential(port, text))
		out.Notices = append(out.Notices, "This server's own token was in the answer, and is shown as a placeholder.")
	}
	for i, notice := range out.Notices {
		out.Notices[i] = port.Redact(notice)
	}
	if out.Page != nil {
		out.Page.NextCursor = port.Redact(out.Page.NextCursor)
	}
	if done.plan != nil {
		done.plan.redact(port)
	}
	if failure, ok := errors.AsType[*Error](err); ok {
		if message := port.Redact(err.Error()); message != err.Error() {
			return &Error{Code: failure.Code, Message: message, Status: failure.Status, RetryAfter: failure.RetryAfter}
		}
	}
	return err
}
