package view

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
)

// echoes are the parameters that GitLab answers under another name. With
// absent, their values must not be there.
var echoes = []struct {
	param, field string
	absent       bool
	// undoneBy is the parameter that GitLab applies afterwards.
	undoneBy string
}{
	{param: "milestone_id", field: "milestone"},
	{param: "assignee_id", field: "assignees"},
	{param: "assignee_ids", field: "assignees"},
	{param: "reviewer_ids", field: "reviewers"},
	{param: "labels", field: "labels", undoneBy: "remove_labels"},
	{param: "add_labels", field: "labels", undoneBy: "remove_labels"},
	{param: "remove_labels", field: "labels", absent: true},
}

// requests ask for something to happen, and are no setting. A field of the same
// name tells of another moment: a merge that was done at once is no longer
// waiting for its pipeline.
var requests = []string{"merge_when_pipeline_succeeds", "auto_merge", "should_remove_source_branch", "dry_run"}

// renamed are the settings that GitLab answers under another name.
var renamed = map[string]string{"remove_source_branch": "force_remove_source_branch"}

// whenNull says what null means, for the settings where it shows that a value was dropped.
var whenNull = map[string]string{
	"due_date": notSet, "start_date": notSet, "max_artifacts_size": notSet, "remove_source_branch": "false",
}

const notSet = "not set"

// Ignored compares a write's answer with its arguments, and names what GitLab
// accepted without applying. Free text is not compared, as GitLab tidies it.
func Ignored(spec *param.Spec, args action.Args, answer action.JSON) []string {
	var ignored []string
	for _, p := range spec.Params {
		if !args.Has(p.Name) || p.In == "path" || p.Local || slices.Contains(requests, p.Name) {
			continue
		}
		field := cmp.Or(renamed[p.Name], p.Name)
		if _, input, isWidget := strings.Cut(p.Wire, "Widget."); isWidget {
			field = input
		}
		got := answer.Str(field)
		if answer.Get(field) == "null" {
			got = whenNull[p.Name]
		}
		if got != "" && differs(p, args[p.Name], got) {
			ignored = append(ignored, fmt.Sprintf("%s=%s (it is %.40s)", p.Name, args.Str(p.Name), got))
		}
	}
	if event, state := args.Str("state_event"), answer.Str("state"); event != "" && state != "" {
		if strings.EqualFold(event, "close") != strings.EqualFold(state, "closed") {
			ignored = append(ignored, fmt.Sprintf("state_event=%s (it is %.40s)", event, state))
		}
	}
	ignored = append(ignored, missingEchoes(args, answer)...)
	if ignored == nil {
		return nil
	}
	const why = "The value may not exist there, or need another role or tier."
	return []string{"GitLab did not apply " + strings.Join(ignored, ", ") + ". " + why}
}

// differs is true only if got is another value of the same sort as the argument.
// A field can share a parameter's name and mean something else.
func differs(p action.Param, argument any, got string) bool {
	switch want := argument.(type) {
	case bool:
		return got == strconv.FormatBool(!want)
	case json.Number:
		number, err := strconv.ParseFloat(got, 64)
		wanted, _ := want.Float64()
		// GitLab reads 0 and -1 as "none" or "the last", except as this level.
		isValue := wanted > 0 || p.Name == "default_branch_protection"
		return isValue && (got == notSet || err == nil && number != wanted)
	case string:
		switch p.Name {
		case "due_date", "start_date":
			return want != "" && dayOf(want) != dayOf(got)
		case "created_at", "updated_at":
			// A day may be meant in any time zone.
			wanted, have := action.Marshal(want).Time(""), action.Marshal(got).Time("")
			return !wanted.IsZero() && !have.IsZero() && wanted.Sub(have).Abs() > 24*time.Hour
		case "link_type":
			return false // is_blocked_by is saved as blocks, with the two ends swapped.
		case "environment_scope":
			return want != "" && want != got
		}
		isGot := func(value string) bool { return bare(value) == bare(got) }
		return !isGot(want) && slices.ContainsFunc(p.Enum, isGot)
	}
	return false
}

func dayOf(date string) string {
	day, _, _ := strings.Cut(date, "T")
	return day
}

// bare makes ON_TRACK, on_track and onTrack the same.
func bare(value string) string { return strings.ToLower(strings.ReplaceAll(value, "_", "")) }

func missingEchoes(args action.Args, answer action.JSON) (ignored []string) {
	for _, echo := range echoes {
		if !args.Has(echo.param) {
			continue
		}
		field := answer.Get(echo.field)
		// Without a milestone the field is null, and a list that is null says nothing.
		if field == "" || field == "null" && echo.field != "milestone" {
			continue
		}
		present := namesIn(field)
		undone := map[string]bool{}
		for _, name := range listed(args[echo.undoneBy]) {
			undone[strings.ToLower(name)] = true
		}
		for _, want := range listed(args[echo.param]) {
			name := withoutModel(strings.ToLower(want))
			if name != "0" && !undone[name] && present[name] == echo.absent {
				ignored = append(ignored, echo.param+"="+want)
			}
		}
	}
	return ignored
}

// namesIn returns, in lower case, all that identifies the things in a field.
func namesIn(field action.JSON) map[string]bool {
	names := map[string]bool{}
	for _, item := range append(field.Items(""), field) {
		for _, path := range []string{"", "id", "name", "title"} {
			names[withoutModel(strings.ToLower(item.Str(path)))] = true
		}
	}
	return names
}

// withoutModel returns the number of a global ID, and any other text as it is.
func withoutModel(name string) string {
	if strings.HasPrefix(name, "gid://") {
		return name[strings.LastIndexByte(name, '/')+1:]
	}
	return name
}

func listed(value any) (names []string) {
	param.Walk("", value, func(_, list string) {
		for name := range strings.SplitSeq(list, ",") {
			if name = strings.TrimSpace(name); name != "" {
				names = append(names, name)
			}
		}
	})
	return names
}
