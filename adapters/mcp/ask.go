package mcp

import (
	"cmp"
	"context"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// asker returns the way to reach the user, or nil when the client has none.
func (s *Server) asker(r *request, params *sdk.CallToolParamsRaw, call core.Call) (core.Asker, error) {
	capabilities := r.ClientCapabilities()
	if capabilities == nil || capabilities.Elicitation == nil {
		return nil, nil
	}
	if modes := capabilities.Elicitation; modes.Form == nil && modes.URL != nil {
		return nil, nil
	}
	if !r.modern() {
		if s.options.Stateless {
			return nil, nil
		}
		return liveAsker{r.GetSession().(*sdk.ServerSession)}, nil
	}
	asker := &replayAsker{
		sealer:  s.sealer,
		binding: []byte(action.Marshal([]any{r.Credential, call.Action, call.Args})),
		answers: map[string]action.Answer{},
	}
	if params.RequestState == "" {
		return asker, nil
	}
	state, ok := s.sealer.open(params.RequestState, asker.binding)
	if !ok || time.Now().After(state.Expires) {
		return nil, invalidParams("requestState has expired, belongs to another call, " +
			"or comes from a replica with another GITLAB_MCP_STATE_KEY. Nothing was sent. Call again without it.")
	}
	asker.answers = state.Answers
	// Only the question that was put can be answered.
	if reply, ok := params.InputResponses[state.Asked].(*sdk.ElicitResult); ok {
		asker.answers[state.Asked] = answer(reply)
	}
	return asker, nil
}

// liveAsker asks in the middle of the call, as protocols before 2026-07-28 do.
type liveAsker struct{ session *sdk.ServerSession }

func (a liveAsker) Ask(ctx context.Context, question action.Question) (action.Answer, error) {
	reply, err := a.session.Elicit(ctx, form(question))
	switch {
	case err == nil:
		return answer(reply), nil
	case ctx.Err() != nil:
		return action.Answer{}, ctx.Err()
	case len(question.Fields) == 0:
		// The engine's refusal says how else to confirm.
		return action.Answer{}, nil
	}
	return action.Answer{}, core.Errorf(core.Invalid,
		"The client gave no usable answer to the form (%.300v). Nothing was sent. Use the plain action instead.", err)
}

// replayAsker ends the call at the first new question. The client then calls
// again with the answer, and carries the earlier ones in the sealed state.
type replayAsker struct {
	sealer  sealer
	binding []byte
	answers map[string]action.Answer
}

func (a *replayAsker) Ask(_ context.Context, question action.Question) (action.Answer, error) {
	if given, ok := a.answers[question.Key]; ok {
		return given, nil
	}
	state := requestState{Answers: a.answers, Asked: question.Key, Expires: time.Now().Add(stateLifetime)}
	return action.Answer{}, &inputRequired{
		ResultType:    "input_required",
		InputRequests: sdk.InputRequestMap{question.Key: form(question)},
		RequestState:  a.sealer.seal(state, a.binding),
	}
}

// inputRequired passes through the engine as an error and leaves as a result.
type inputRequired struct {
	sdk.ResultBase
	ResultType    string              `json:"resultType"`
	InputRequests sdk.InputRequestMap `json:"inputRequests"`
	RequestState  string              `json:"requestState"`
}

func (*inputRequired) Error() string { return "the call waits for the user's answer" }

func answer(reply *sdk.ElicitResult) action.Answer {
	if reply.Action != "accept" {
		return action.Answer{}
	}
	return action.Answer{Accepted: true, Values: reply.Content}
}

func form(question action.Question) *sdk.ElicitParams {
	properties := action.JSON("{}")
	var required []string
	for _, field := range question.Fields {
		properties = properties.With(field.Name, newFormField(field))
		if field.Required {
			required = append(required, field.Name)
		}
	}
	schema := anyObject.With("properties", properties)
	if required != nil {
		schema = schema.With("required", required)
	}
	return &sdk.ElicitParams{Message: question.Message, RequestedSchema: schema}
}

type formField struct {
	Type        action.Type `json:"type"`
	Title       string      `json:"title"`
	Description string      `json:"description,omitempty"`
	Enum        []string    `json:"enum,omitempty"`
	Default     action.JSON `json:"default,omitempty"`
}

func newFormField(param action.Param) formField {
	field := formField{
		Type:        cmp.Or(param.Type, action.String),
		Title:       title(param.Name),
		Description: param.Doc,
		Enum:        param.Enum,
		Default:     action.JSON(param.Default),
	}
	switch {
	case field.Type == action.Boolean:
		// Without a default, Codex preselects true.
		field.Default = cmp.Or(field.Default, "false")
	case field.Type == action.String && param.Default != "":
		field.Default = action.Marshal(param.Default)
	}
	return field
}
