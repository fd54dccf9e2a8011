package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// likelyGlobalID is a size that IIDs rarely reach and global IDs soon do.
const likelyGlobalID = 10_000

// explain words a request's failure for the action that made it. A write that
// may have reached GitLab has an unknown outcome.
func (s *sender) explain(entry *Entry, args action.Args, err error) error {
	if _, waited := errors.AsType[notSent](err); waited && entry.Kind != action.Read {
		return Errorf(Unavailable, "%s ended before its write was sent.", s.top.ID)
	}
	failure, coded := s.link.portFailure(err)
	if !coded && errors.Is(err, context.Canceled) && entry.Kind == action.Read {
		return err
	}
	mayHaveActed := !coded || failure.Code == Timeout || failure.Code == OutcomeUnknown || failure.Status >= 500 ||
		failure.Code == Unavailable && failure.Status/100 == 2
	if entry.Kind != action.Read && mayHaveActed && entry.route.Method != "GET" {
		failure.Code = OutcomeUnknown
		failure.Message += " The outcome is unknown: the write may have happened, and was not sent again. " +
			"Check with " + cmp.Or(entry.settledBy(), s.top.settledBy(), "a read") + " before repeating it."
	} else if failure.Code == OutcomeUnknown {
		failure.Code = Unavailable
	}
	if failure.Status == 404 {
		failure.Message += notFoundHint(entry, args)
	}
	if hint := entry.action.ForbiddenHint; failure.Status == 403 && hint != "" {
		failure.Message += " " + hint
	}
	refused := failure.Code == NotFound || failure.Code == Forbidden
	if found, _ := s.access.tierSoFar(); refused && found.Tier < entry.Tier {
		failure.Message += fmt.Sprintf(" It needs the %s tier, which this project or group may lack.", entry.Tier)
	}
	failure.Message = s.top.ID + " failed. " + failure.Message
	return &failure
}

func notFoundHint(entry *Entry, args action.Args) string {
	for _, name := range entry.route.Variables() {
		if strings.HasSuffix(name, "_iid") && args.Int(name) >= likelyGlobalID {
			return " " + name + " is the number in the web URL (iid), not the global id."
		}
	}
	return ""
}
