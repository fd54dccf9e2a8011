package core

import (
	"context"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/facts"
)

// wholeTexts are the parameters with which an update replaces a text that GitLab
// answers with under the same name.
var wholeTexts = []string{"description", "body", "note", "content"}

// replacedTexts returns the action's wholeTexts, and the route that reads their
// present values. It is empty where GitLab has no such route.
func (e *Entry) replacedTexts() (names []string, readRoute string) {
	isFile := e.spec().Find("encoding") != nil // Its content is answered in base64, so its action has to judge.
	if e.route.Method != "PUT" && e.route.Method != "PATCH" || isFile {
		return nil, ""
	}
	names = slices.DeleteFunc(slices.Clone(wholeTexts), func(name string) bool { return e.spec().Find(name) == nil })
	readRoute = "GET " + e.route.Path
	if len(names) == 0 || facts.Params(readRoute) == nil {
		return nil, ""
	}
	return names, readRoute
}

// guardCutTexts needs consent for an update that would write back only a part of
// a text that is too long for one result. It reads nothing for a short text.
func (e *env) guardCutTexts(ctx context.Context, args action.Args) error {
	room := e.Room()
	isLong := func(name string) bool { return content.MayBeCut(args.Str(name), room) }
	if !slices.ContainsFunc(wholeTexts, isLong) {
		return nil
	}
	names, readRoute := e.entry.replacedTexts()
	if readRoute == "" && e.entry.spec().Updates() && isLong("body") && content.Size(args.Str("body")) <= room {
		// The comments that only GraphQL has are read through what they are on, which this call may not name.
		return e.Consent(action.Effect{Harm: action.Overwrites,
			What: "the comment with a text that may be only its first part. If the read was cut, join the parts first"})
	}
	if !slices.ContainsFunc(names, isLong) {
		return nil
	}
	reader := e.entry.engine.routeEntry(readRoute)
	present, err := e.run.sender.send(ctx, reader, args.Only(reader.route.Variables()...), unlimitedRoom)
	if code := ErrorCode(err); code == NotFound || code == Forbidden {
		return nil // The caller has not read it either.
	} else if err != nil {
		return err
	}
	takesEdits := e.entry.spec().Find("edits") != nil
	for _, name := range names {
		if err := content.GuardCut(e, present.Value, name, args.Str(name), takesEdits); err != nil {
			return err
		}
	}
	return nil
}
