package organization

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// The routes by which EditMember reads the present role.
const (
	ProjectMemberRoute = "GET /projects/{project_id}/members/{user_id}"
	GroupMemberRoute   = "GET /groups/{group_id}/members/{user_id}"
)

const (
	// maxNewMembers is GitLab's own limit for one request.
	maxNewMembers = 100
	addsAtOnce    = 4
)

// StatusError is the FailsIf of the routes that report a failure as
// {"status": "error"} under a code of success.
func StatusError(answer action.JSON) string {
	if answer.Str("status") != "error" {
		return ""
	}
	if message := answer.Get("message"); message.IsObject() {
		return string(message)
	}
	return "it failed. " + answer.Str("message")
}

// ImportError is the FailsIf of copying members, which goes on past those who fail.
func ImportError(answer action.JSON) string {
	complaint := StatusError(answer)
	if complaint == "" {
		return ""
	}
	return fmt.Sprintf("%s. The rest of the %d members were copied.", complaint, answer.Int("total_members_count"))
}

type addition struct {
	person string
	action.Output
	err error
}

// AddMembers adds each person by a request of their own. Given several at once,
// GitLab skips unknown usernames in silence, changes the role of those who are
// members already, and does not say whom it added.
func AddMembers(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if args.Has("user_id") && args.Has("username") {
		return action.Output{}, core.Errorf(core.Invalid, "Give user_id or username, not both.")
	}
	by := "user_id"
	if args.Has("username") {
		by = "username"
	}
	people := listed(args.JSON(by))
	if len(people) == 0 || len(people) > maxNewMembers {
		return action.Output{}, core.Errorf(core.Invalid, "%s must name 1 to %d people.", by, maxNewMembers)
	}
	additions := workflow.Map(people, addsAtOnce, func(person string) addition {
		out, err := env.Send(ctx, args.With(action.Args{by: person}))
		if err == nil && isQueued(out.Value) {
			out.Notices = append(out.Notices, person+" is not a member yet: an administrator must approve it.")
		}
		return addition{person, out, err}
	})
	if len(additions) == 1 {
		return additions[0].Output, additions[0].err
	}
	return reportAdditions(additions)
}

// listed returns the distinct items of an array, or of a text with commas.
func listed(value action.JSON) []string {
	items := value.Items("")
	if !value.IsArray() {
		items = []action.JSON{value}
	}
	var all []string
	seen := map[string]bool{}
	for _, item := range items {
		for part := range strings.SplitSeq(item.Str(""), ",") {
			if part = strings.TrimSpace(part); part != "" && !seen[part] {
				all, seen[part] = append(all, part), true
			}
		}
	}
	return all
}

// isQueued reports whether GitLab holds a new paid seat back for approval.
func isQueued(answer action.JSON) bool {
	return answer.Has("queued_users") || !answer.Has("id") && answer.Get("message").IsObject()
}

func reportAdditions(additions []addition) (action.Output, error) {
	var out action.Output
	var failed []addition
	members, added := []action.JSON{}, []string{}
	for _, one := range additions {
		out.Notices = append(out.Notices, one.Notices...)
		switch {
		case one.err != nil:
			failed = append(failed, one)
		case !isQueued(one.Value):
			members, added = append(members, one.Value), append(added, one.person)
		}
	}
	if failed == nil {
		out.Value = action.Marshal(members)
		return out, nil
	}
	report := []string{fmt.Sprintf("That was for %s.", failed[0].person)}
	for _, one := range failed[1:] {
		report = append(report, fmt.Sprintf("For %s: %.200v", one.person, one.err))
	}
	report = append(report, fmt.Sprintf("Added: %q.", added))
	return action.Output{}, workflow.Explain(failed[0].err, "%s", strings.Join(append(report, out.Notices...), " "))
}

// EditMember asks for consent to lower a role, which only the present one reveals.
func EditMember(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	route, owner := ProjectMemberRoute, "project_id"
	if args.Has("group_id") {
		route, owner = GroupMemberRoute, "group_id"
	}
	member, err := env.Call(ctx, route, args.Only(owner, "user_id"))
	loss := ""
	switch present, next := member.Value.Int("access_level"), args.Int("access_level"); {
	case core.ErrorCode(err) == core.Forbidden: // a token may be allowed to edit and not to read
		loss = "rights from the member if their role, which could not be read, is higher"
	case core.ErrorCode(err) == core.NotFound:
		return action.Output{}, workflow.Explain(err, "Only a direct member can be edited. "+
			"An inherited role is changed in the group that gives it.")
	case err != nil:
		return action.Output{}, err
	case present > next:
		loss = fmt.Sprintf("rights from %s, whose access level falls from %d to %d",
			member.Value.Str("username"), present, next)
	}
	if loss != "" {
		if err := env.Consent(action.Effect{Harm: action.Revokes, What: loss}); err != nil {
			return action.Output{}, err
		}
	}
	return env.Send(ctx, args)
}

// Invite turns the failures that GitLab reports under status 201 into an error
// that says who was invited all the same.
func Invite(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if err != nil {
		return out, err
	}
	if isQueued(out.Value) {
		out.Notices = append(out.Notices, "Those in queued_users are not invited until an administrator approves it.")
	}
	complaint := StatusError(out.Value)
	if complaint == "" {
		return out, nil
	}
	// A message that is not by person is about the whole request.
	refused := slices.Collect(maps.Keys(maps.Collect(out.Value.Get("message").Members())))
	if len(refused) == 0 {
		return action.Output{}, core.Errorf(core.Invalid, "Nobody was invited: %.2000s", complaint)
	}
	invited := slices.DeleteFunc(listed(args.JSON("email")), func(email string) bool {
		return slices.ContainsFunc(refused, func(name string) bool { return strings.EqualFold(name, email) })
	})
	// GitLab may name by username someone who was given by address or ID.
	rest := "Anyone else in the call was invited."
	if !args.Has("user_id") && len(invited)+len(refused) == len(listed(args.JSON("email"))) {
		rest = fmt.Sprintf("Invited: %q.", invited)
	}
	return action.Output{}, core.Errorf(core.Invalid, "GitLab refused to invite %.2000s. %s", complaint, rest)
}
