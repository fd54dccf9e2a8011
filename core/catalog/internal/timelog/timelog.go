// Package timelog lists and adds the time that people log on issues and merge requests.
package timelog

import (
	"cmp"
	"context"
	"math"
	"path"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/issuable"
)

// Create is what Add sends for another day than today, which REST cannot log.
const Create = "MUTATION TimelogCreate"

// entry is a time log as one flat row, which a scan can group and sum.
type entry struct {
	ID string `json:"id"`
	// Date is the day of SpentAt in UTC.
	Date    string  `json:"date"`
	SpentAt string  `json:"spent_at"`
	User    string  `json:"user"`
	Hours   float64 `json:"hours"`
	Seconds int     `json:"seconds"`
	// Project, Reference and Title are those of the issue or merge request.
	Project   string `json:"project"`
	Reference string `json:"reference"`
	Title     string `json:"title"`
	Summary   string `json:"summary"`
}

// List reads a page of time logs.
func List(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	out, err := env.Send(ctx, args)
	if err != nil {
		return out, err
	}
	entries := []entry{}
	for _, log := range out.Value.Items("") {
		entries = append(entries, entryOf(log))
	}
	out.Value = action.Marshal(entries)
	return out, nil
}

func entryOf(log action.JSON) entry {
	e := entry{
		ID:        path.Base(log.Str("id")),
		SpentAt:   log.Str("spentAt"),
		User:      log.Str("user.username"),
		Seconds:   log.Int("timeSpent"),
		Reference: subject(log).Str("reference"),
		Title:     subject(log).Str("title"),
		Summary:   log.Str("summary"),
	}
	// Six places keep the sum of the most entries that a scan reads right to a few minutes.
	e.Hours = math.Round(float64(e.Seconds)/3600*1e6) / 1e6
	if at := log.Time("spentAt"); !at.IsZero() {
		e.Date = at.UTC().Format(time.DateOnly)
	}
	if end := strings.IndexAny(e.Reference, "#!&"); end > 0 {
		e.Project = e.Reference[:end]
	}
	return e
}

// subject returns the issue or merge request that a time log is on.
func subject(log action.JSON) action.JSON {
	if log.Has("issue") {
		return log.Get("issue")
	}
	return log.Get("mergeRequest")
}

// Add logs time, and answers with the totals as GitLab's REST route does.
func Add(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	return withDuration(ctx, env, args, add)
}

func add(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if !args.Has("spent_at") {
		return env.Send(ctx, args)
	}
	route, model := issuable.IssueRoute, "Issue"
	if args.Has("merge_request_iid") {
		route, model = issuable.MergeRequestRoute, "MergeRequest"
	}
	found, err := env.Call(ctx, route, issuable.Key(args))
	if err != nil {
		return action.Output{}, err
	}
	out, err := env.Call(ctx, Create, action.Args{
		"issuable_id": "gid://gitlab/" + model + "/" + found.Value.Str("id"),
		"time_spent":  args.Str("duration"),
		"spent_at":    moment(args.Str("spent_at"), env.Now()),
		"summary":     args.Str("summary"),
	})
	if log := out.Value.Get("timelogCreate.timelog"); err == nil && !out.Planned {
		totals := subject(log)
		out.Value = action.Marshal(map[string]action.JSON{
			"time_estimate":          totals.Get("timeEstimate"),
			"total_time_spent":       totals.Get("totalTimeSpent"),
			"human_time_estimate":    totals.Get("humanTimeEstimate"),
			"human_total_time_spent": totals.Get("humanTotalTimeSpent"),
			"spent_at":               cmp.Or(log.Get("spentAt"), args.JSON("spent_at")),
		})
	}
	return out, err
}

// moment turns a day into its noon in UTC, which is on that day in nearly every
// time zone. GitLab refuses the future, so before noon it is the day's start.
func moment(given string, now time.Time) string {
	day, err := time.Parse(time.DateOnly, given)
	if err != nil {
		return given
	}
	if noon := day.Add(12 * time.Hour); now.IsZero() || noon.Before(now) {
		day = noon
	}
	return day.Format(time.RFC3339)
}
