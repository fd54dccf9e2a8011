package core

import (
	"context"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/flight"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
)

var errCannotAsk = Errorf(Unconfirmed, "The user cannot be asked through this client.")

// user is the person behind a call, who may be asked and told of progress.
type user struct {
	asker    Asker
	progress Progress
	gate     *gate

	mu sync.Mutex
	// answers spare the user the forms of a rehearsal a second time.
	answers  map[string]action.Answer
	reported int64
}

// agree returns nil once the user has accepted the plan.
func (u *user) agree(ctx context.Context, p *plan, mayAsk bool) error {
	if !mayAsk || u.asker == nil {
		return p.refusal("")
	}
	answer, err := u.ask(ctx, p.question())
	if err == nil && !answer.Accepted {
		return p.refusal("The client declined the confirmation, which some do without asking anyone.")
	}
	return err
}

// ask lets the Asker suspend the call, unless a replay would repeat a write.
func (u *user) ask(ctx context.Context, question action.Question) (action.Answer, error) {
	key := string(action.Marshal(question))
	u.mu.Lock()
	answer, answered := u.answers[key]
	u.mu.Unlock()
	if answered {
		return answer, nil
	}
	if u.asker == nil || !u.gate.canReplay() {
		return action.Answer{}, errCannotAsk
	}
	flight.From(ctx).Drop() // A person may take long.
	answer, err := u.asker.Ask(ctx, question)
	if err != nil {
		if !u.gate.suspend(err) { // Another goroutine wrote meanwhile.
			err = errCannotAsk
		}
		return action.Answer{}, err
	}
	if !answer.Accepted {
		return action.Answer{}, nil
	}
	if question.Fields == nil {
		answer.Values = nil
	} else if answer.Values, err = param.Answer(question.Fields, answer.Values); err != nil {
		return action.Answer{}, Errorf(Invalid, "The answer to the form: %v", err)
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.answers == nil {
		u.answers = map[string]action.Answer{}
	}
	u.answers[key] = answer
	return answer, nil
}

func (u *user) hasAnswered() bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	return len(u.answers) > 0
}

func (u *user) report(done, total int64, message string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.progress != nil && done > u.reported {
		u.reported = done
		u.progress.Report(done, total, message)
	}
}
