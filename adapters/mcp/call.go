package mcp

import (
	"context"
	"errors"
	"fmt"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// findWait is how long a search waits to learn the tier and the token's rights.
const findWait = 2 * time.Second

// callTool runs any tool of the surface. Whether this caller may is for the
// engine to say, so that a withheld tool explains itself.
func (s *Server) callTool(ctx context.Context, r *request) (sdk.Result, error) {
	defer s.announcer.check(s.sdk, r)
	params := r.GetParams().(*sdk.CallToolParamsRaw)
	t := s.surface.byName()[params.Name]
	if t == nil {
		return nil, s.unknownTool(params.Name)
	}
	args, err := parseArguments(params.Arguments)
	if err != nil {
		return nil, err
	}
	if t.style == finds {
		return s.find(ctx, r, args)
	}
	call, entry, err := s.surface.unpack(t, args)
	if entry != nil {
		r.action = entry.ID
	}
	if err != nil {
		return nil, err
	}
	if t.style == groups && entry != nil {
		describe, err := takeDescribe(call.Args)
		if err != nil {
			return nil, err
		}
		if describe {
			return s.describeAction(ctx, r, t, entry)
		}
	}
	return s.run(ctx, r, t, call)
}

func (s *Server) run(ctx context.Context, r *request, t *tool, call core.Call) (_ sdk.Result, err error) {
	params := r.GetParams().(*sdk.CallToolParamsRaw)
	if call.Asker, err = s.asker(r, params, call); err != nil {
		return nil, err
	}
	if token := params.GetProgressToken(); token != nil {
		call.Progress = progress{ctx, r.GetSession().(*sdk.ServerSession), token}
	}
	changes, _ := s.surface.effects(r.Session, t)
	call.ReadOnly = !changes
	call.OnWrite = s.logWrites(ctx, r)

	result, err := r.Session.Call(ctx, call)
	if question, ok := errors.AsType[*inputRequired](err); ok {
		r.outcome = question.ResultType
		return question, nil
	}
	if err != nil {
		return nil, withAdvice(err, r.Session, t, call.Args)
	}
	return s.toolResult(ctx, r, result), nil
}

// withAdvice adds to the engine's error what only the surface knows.
func withAdvice(err error, session *core.Session, t *tool, args action.Args) error {
	code := core.ErrorCode(err)
	noParams := len(args.With(action.Args{"confirm": nil})) == 0
	switch {
	case code == core.Invalid && noParams && t.style != plain:
		return errors.Join(err, core.Errorf(code,
			"No parameters arrived. If your client empties params, send them as JSON text in params_json."))
	case code == core.Withheld && t.style == reads && args.Has("output_path") && canSave(session):
		return errors.Join(err, core.Errorf(code, "The tool that saves files is %s.", executeTool))
	}
	return err
}

func (s *Server) unknownTool(name string) error {
	hint := "tools/list names the tools"
	if named, ok := s.engine.Entry(name); ok {
		if t, entry := s.surface.locate(named); t != nil {
			hint = fmt.Sprintf("the action %s runs through %s", entry.ID, t.name)
		}
	}
	return protocolError{error: core.Errorf(core.UnknownAction,
		"Unknown tool %.100q. This server has the %s surface, where %s.", name, s.surface.name, hint)}
}

func (s *Server) find(ctx context.Context, r *request, args action.Args) (sdk.Result, error) {
	r.action = findTool
	query, err := findArguments(args)
	if err != nil {
		return nil, err
	}
	if s.surface.name == Split { // Elsewhere there is no tool to choose.
		query.ToolFor = s.surface.toolName
	}
	ctx, cancel := context.WithTimeout(ctx, findWait)
	defer cancel()
	result, err := r.Session.Search(ctx, query)
	if err != nil {
		return nil, err
	}
	return s.toolResult(ctx, r, result), nil
}

// describeAction answers with what gitlab://tools/{id} holds, which some clients
// cannot read because it is a template.
func (s *Server) describeAction(ctx context.Context, r *request, t *tool, entry *core.Entry) (sdk.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, findWait)
	defer cancel()
	detail, err := s.actionDetail(ctx, r.Session, t, entry)
	if err != nil {
		return nil, err
	}
	value := action.Marshal(detail)
	return s.toolResult(ctx, r, &core.Result{Value: value, Text: string(value), Shape: core.Detail}), nil
}

// progress holds the call's context, by which the SDK finds its HTTP stream.
type progress struct {
	ctx     context.Context
	session *sdk.ServerSession
	token   any
}

func (p progress) Report(done, total int64, message string) {
	// A notification that cannot be delivered is no reason to fail the call.
	_ = p.session.NotifyProgress(p.ctx, &sdk.ProgressNotificationParams{
		ProgressToken: p.token,
		Progress:      float64(done),
		Total:         float64(total),
		Message:       message,
	})
}
