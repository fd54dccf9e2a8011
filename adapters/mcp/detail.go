package mcp

import (
	"context"
	"net/url"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// detail is the content of gitlab://tools/{id}.
type detail struct {
	manifestEntry
	Call        callShape   `json:"call"`
	InputSchema action.JSON `json:"input_schema"`
	FineGrained action.JSON `json:"fine_grained,omitempty"`
	Withheld    *withheld   `json:"withheld,omitempty"`
}

type callShape struct {
	Tool            string `json:"tool"`
	Action          string `json:"action,omitempty"`
	ActionLocation  string `json:"action_location,omitempty"`
	ParamsLocation  string `json:"params_location"`
	ConfirmLocation string `json:"confirm_location,omitempty"`
}

// withheld has a Cause for one action, and Actions for a whole meta-tool.
type withheld struct {
	ID      string     `json:"id,omitempty"`
	Cause   string     `json:"cause,omitempty"`
	Message string     `json:"message"`
	Actions []withheld `json:"actions,omitempty"`
}

// stillDescribed tells the withheld actions that have a detail: those that can
// be called all the same, and those that a fine-grained token cannot run, so
// that its owner can see what to grant.
func stillDescribed(reason *core.Withholding) bool {
	return reason.Callable || reason.Cause == "not-granted" || strings.HasSuffix(reason.Cause, "-undeclared")
}

func (s *Server) detail(ctx context.Context, session *core.Session, id string) (*detail, error) {
	ctx, cancel := context.WithTimeout(ctx, listWait)
	defer cancel()
	if decoded, err := url.PathUnescape(id); err == nil {
		id = decoded
	}
	if t := s.surface.byName()[id]; t != nil && t.style != plain {
		return s.toolDetail(ctx, session, t)
	}
	if entry, ok := s.engine.Entry(id); ok {
		if t, entry := s.surface.locate(entry); t != nil {
			return s.actionDetail(ctx, session, t, entry)
		}
	}
	return nil, core.Errorf(core.NotFound,
		"Resource not found: no action or tool has this ID. %s lists them.", manifestURI)
}

func (s *Server) actionDetail(ctx context.Context, session *core.Session, t *tool, entry *core.Entry) (*detail, error) {
	d := &detail{
		manifestEntry: s.surface.manifestEntry(t, entry),
		InputSchema:   withConfirm(entry),
		FineGrained:   entry.FineGrained(),
	}
	d.Call = callShape{
		Tool:            t.name,
		Action:          d.Action,
		ActionLocation:  "action",
		ParamsLocation:  "params",
		ConfirmLocation: "params.confirm",
	}
	switch t.style {
	case reads, executes:
		d.Call.ConfirmLocation, d.InputSchema = "confirm", entry.Schema()
	case plain:
		d.InputSchema = plainInput(entry)
		d.Call = callShape{Tool: t.name, ParamsLocation: "arguments", ConfirmLocation: "arguments.confirm"}
	}
	if !d.Destructive {
		d.Call.ConfirmLocation = ""
	}
	if reason := session.Withheld(ctx, entry); reason != nil {
		if !stillDescribed(reason) {
			return nil, core.Errorf(core.Withheld, "%s", reason.Message)
		}
		d.Withheld = &withheld{Cause: reason.Cause, Message: reason.Message}
	}
	return d, nil
}

// toolDetail describes a tool that is not itself an action.
func (s *Server) toolDetail(ctx context.Context, session *core.Session, t *tool) (*detail, error) {
	var block *withheld
	entries, listed := s.surface.visible(ctx, session, t)
	if !listed {
		block = &withheld{Message: "This token is offered none of the actions of " + t.name + "."}
		why := block.Message
		for _, entry := range t.entries {
			if reason := session.Withheld(ctx, entry); reason != nil && stillDescribed(reason) {
				entries = append(entries, entry)
				block.Actions = append(block.Actions, withheld{entry.ID, reason.Cause, reason.Message, nil})
			} else if reason != nil {
				why = reason.Message
			}
		}
		if len(entries) == 0 {
			return nil, core.Errorf(core.Withheld, "%s", why)
		}
	}
	listing := s.listing(session, t, entries)
	schema, required := listing.InputSchema.(action.JSON), "action"
	if t.style == finds {
		required = "query"
	}
	d := &detail{
		manifestEntry: manifestEntry{
			ID:          t.name,
			Kind:        "visible_tool",
			Tool:        t.name,
			Title:       listing.Title,
			Description: listing.Description,
			DetailURI:   manifestURI + "/" + t.name,
			Destructive: *listing.Annotations.DestructiveHint,
			ReadOnly:    listing.Annotations.ReadOnlyHint,
			Required:    []typedParam{{required, action.String}},
		},
		Call:        callShape{Tool: t.name, ParamsLocation: "arguments"},
		InputSchema: schema,
		Withheld:    block,
	}
	if t.style == groups {
		d.Domain = domain(t.entries[0])
	}
	return d, nil
}
