package prompt

import (
	"cmp"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// eventsSince selects whole days, and GitLab leaves out the one named.
func eventsSince(start time.Time) filter {
	return filter{"after": date(start.Add(-day)), "per_page": pageSize}
}

// describeActivity cuts events to the period, and writes them by action and by day.
func (r *report) describeActivity(title string, events *reading) {
	events.dropBefore(r.periodStart(), "created_at")
	if !r.openSection(title+" ("+events.count()+")", events) {
		return
	}
	r.shareTable("Action", "Events", tally(events.items, eventAction))
	days := tally(events.items, func(event action.JSON) string { return date(event.Time("created_at")) })
	if len(days) > 0 {
		busiest := days[0]
		r.facts([]fact{
			{"Active days", events.figure(len(days))},
			{"Busiest day", busiest.name + " with " + plural(busiest.count, "event")},
		})
	}
	r.dailyChart("Events a day", events, "created_at")
}

func eventTime(event action.JSON) string {
	return event.Time("created_at").UTC().Format("2006-01-02 15:04")
}

// eventAction words GitLab's "accepted" as people do.
func eventAction(event action.JSON) string {
	return strings.Replace(event.Str("action_name"), "accepted", "merged", 1)
}

// eventTarget names what an event happened to. For a comment, that is what was commented on.
func eventTarget(event action.JSON) string {
	if push := event.Get("push_data"); push.IsObject() {
		return listed(push.Str("ref"), push.Str("commit_title"))
	}
	target := cmp.Or(event.Str("note.noteable_type"), event.Str("target_type"))
	number := cmp.Or(event.Str("note.noteable_iid"), event.Str("target_iid"))
	switch target {
	case "MergeRequest":
		target = "!" + number
	case "Issue", "WorkItem":
		target = "#" + number
	}
	return strings.TrimSpace(target + " " + event.Str("target_title"))
}
