package workitem

import (
	"context"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Statuses is the look-up of the statuses that an item can have.
const Statuses = "QUERY WorkItemStatuses"

// statusID finds the status that a call names among those of its item's type.
func statusID(ctx context.Context, env action.Env, args action.Args) (string, error) {
	if env.Tier(ctx) < action.Premium {
		return "", core.Errorf(core.Withheld,
			"Nothing was sent: status needs a paid tier. state_event closes and reopens on every tier.")
	}
	item, err := fetch(ctx, env, Statuses, subjectAddress(args))
	if err != nil {
		return "", err
	}
	var allowed []action.JSON
	for _, widget := range item.Items("workItemType.widgetDefinitions") {
		allowed = append(allowed, widget.Items("allowedStatuses")...)
	}
	if allowed == nil {
		return "", core.Errorf(core.Invalid, "Nothing was changed: the type %s has no statuses in %s. "+
			"Issues and tasks have them on Premium and up.", item.Str("workItemType.name"), args.Str("full_path"))
	}
	id, names := named(allowed, args.Str("status"))
	if id == "" {
		return "", core.Errorf(core.Invalid,
			"Nothing was changed: there is no status %.80q. This item can have: %q.", args.Str("status"), names)
	}
	return id, nil
}

// checkStatus says so if an updated item lacks the status that was asked for.
func checkStatus(args action.Args, out *action.Output) {
	want, have := args.Str("status"), out.Value.Str("status.name")
	if want != "" && have != "" && plain(want) != plain(have) {
		out.Notices = append(out.Notices,
			fmt.Sprintf("GitLab did not apply status=%.80s (it is %.80s). It may need another role.", want, have))
	}
}

var plainMarks = strings.NewReplacer("_", " ", "-", " ", "\u2019", "'")

// plain makes in_progress, In-Progress and "In progress" the same.
func plain(name string) string { return plainMarks.Replace(strings.ToLower(strings.TrimSpace(name))) }
