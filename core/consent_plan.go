package core

import (
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/ledger"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/view"
)

// plan is what a rehearsal found that a call would do.
type plan struct {
	action string
	harms  []string
	writes []ledger.Write
	// partial is set when the code could not go on without GitLab's answers.
	partial bool
	// masker is for the question, which shows no secret whatever the settings.
	masker view.Masker
}

const mayFollow = "Further writes may follow, which depend on GitLab's answers to these."

// refusal is the error of a call that nobody agreed to.
func (p *plan) refusal(why string) error {
	reason := "Not done. " + describeHarms(p.action, p.harms) + "."
	if len(p.writes) > 1 {
		reason += " It would send: " + ledger.List(p.writes) + "."
	}
	if p.partial {
		reason += " " + mayFollow
	}
	return unconfirmed(strings.TrimSpace(reason + " " + why))
}

// question shows every write. Its key names the plan, so that an answer which
// comes with a later call of the action holds only if the plan is the same.
func (p *plan) question() action.Question {
	lines := []string{describeHarms(p.action, p.harms) + ". It will send:"}
	for _, write := range p.writes {
		line := write.String()
		if details := readable(write.Request).With("method", nil).With("path", nil); details != "{}" {
			line += fmt.Sprintf(" %.600s", p.masker.Apply(details))
		}
		lines = append(lines, line)
	}
	if p.partial {
		lines = append(lines, mayFollow)
	}
	return action.Question{
		Key:     "confirm-" + ledger.Digest(p.writes, p.harms),
		Message: p.masker.Text(strings.Join(append(lines, "Go ahead?"), "\n")),
	}
}

// preview is safe mode's answer. The list of writes comes before their bodies,
// so that it is whole in a result that is cut.
func (p *plan) preview() action.Output {
	shown := struct {
		Status          string        `json:"status"`
		Mode            string        `json:"mode"`
		Action          string        `json:"action"`
		Effects         []string      `json:"effects,omitempty"`
		Writes          []string      `json:"writes,omitempty"`
		Request         action.JSON   `json:"request"`
		FurtherRequests []action.JSON `json:"further_requests,omitempty"`
	}{Status: "blocked", Mode: "safe", Action: p.action, Effects: p.harms, Request: readable(p.writes[0].Request)}
	notices := []string{"Safe mode: this write was not sent."}
	if len(p.writes) > 1 {
		notices = []string{fmt.Sprintf("Safe mode: these %d writes were not sent.", len(p.writes))}
		for _, write := range p.writes {
			shown.Writes = append(shown.Writes, write.String())
		}
		for _, write := range p.writes[1:] {
			shown.FurtherRequests = append(shown.FurtherRequests, readable(write.Request))
		}
	}
	if p.partial {
		notices = append(notices, mayFollow)
	}
	return action.Output{Value: action.Marshal(shown), Notices: notices}
}

func (p *plan) redact(port Redactor) {
	for i := range p.writes {
		write := &p.writes[i]
		write.Path = port.Redact(write.Path)
		write.Request = action.JSON(port.Redact(string(readable(write.Request))))
	}
	for i, harm := range p.harms {
		p.harms[i] = port.Redact(harm)
	}
}

var base64Content = lazy.Regexp(`"content":"[A-Za-z0-9+/=]*","encoding":"base64"`)

// readable decodes the files in a request, so that a person can judge them and
// the secrets in them can be masked.
func readable(request action.JSON) action.JSON {
	return action.JSON(base64Content().ReplaceAllStringFunc(string(request), func(members string) string {
		data, err := base64.StdEncoding.DecodeString(action.JSON("{" + members + "}").Str("content"))
		text := string(data)
		if err != nil || strings.Contains(text, "\x00") {
			text = fmt.Sprintf("(%d bytes that are not shown)", len(data))
		}
		return `"content":` + string(action.Marshal(text)) + `,"encoding":"base64, decoded here"`
	}))
}
