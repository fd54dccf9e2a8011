package sandbox

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

func timelogRoutes() map[string]handler {
	return map[string]handler{
		"POST issues,merge_requests add_spent_time": addSpentTime,
		"GET issues,merge_requests time_stats":      func(n *node, _ record) (any, error) { return n.timeStats(), nil },
	}
}

// workUnits are in seconds. GitLab's day has eight hours and its week five days.
var workUnits = []struct {
	name    string
	seconds int
}{{"mo", 160 * 3600}, {"w", 40 * 3600}, {"d", 8 * 3600}, {"h", 3600}, {"m", 60}, {"s", 1}}

var durationPart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\d+(?:\.\d+)?) ?(mo|[wdhms]|$)`)
})

// parseDuration reads "1h 30m" or "-2d", takes a bare number for hours, and gives 0 for anything else.
func parseDuration(text string) int {
	total := 0.0
	for _, part := range durationPart().FindAllStringSubmatch(strings.ToLower(text), -1) {
		amount, _ := strconv.ParseFloat(part[1], 64)
		for _, unit := range workUnits {
			if unit.name == cmp.Or(part[2], "h") {
				total += amount * float64(unit.seconds)
			}
		}
	}
	if strings.HasPrefix(text, "-") {
		total = -total
	}
	return int(total)
}

func humanDuration(seconds int) any {
	var parts []string
	for _, unit := range workUnits {
		if seconds >= unit.seconds {
			parts = append(parts, fmt.Sprint(seconds/unit.seconds, unit.name))
			seconds %= unit.seconds
		}
	}
	if parts == nil {
		return nil
	}
	return strings.Join(parts, " ")
}

func (n *node) timeSpent() (seconds int) {
	for _, log := range n.own("timelogs") {
		seconds += log.data.number("timeSpent")
	}
	return seconds
}

func (n *node) timeStats() record {
	return record{
		"time_estimate": 0, "total_time_spent": n.timeSpent(),
		"human_time_estimate": nil, "human_total_time_spent": humanDuration(n.timeSpent()),
	}
}

// logTime returns GitLab's complaint, or "".
func (n *node) logTime(duration, summary string, at time.Time) string {
	switch seconds := parseDuration(duration); {
	case at.After(n.site.now):
		return "Spent at can't be a future date and time."
	case seconds == 0:
		return "Time spent can't be zero."
	case n.timeSpent()+seconds < 0:
		return "Time to subtract exceeds the total time spent"
	default:
		n.add("timelogs", record{"timeSpent": seconds, "summary": summary, "spentAt": stamp(at)})
		return ""
	}
}

// addSpentTime follows lib/api/time_tracking_endpoints.rb, which takes no date.
func addSpentTime(n *node, p record) (any, error) {
	if err := p.require("duration"); err != nil {
		return nil, err
	}
	if complaint := n.logTime(p.text("duration"), p.text("summary"), n.site.now); complaint != "" {
		return nil, refuse(http.StatusBadRequest, record{"base": []string{complaint}})
	}
	return n.timeStats(), nil
}

// createTimelog follows app/services/timelogs/create_service.rb.
func createTimelog(root *node, variables record) (record, error) {
	input, kind := asRecord(variables["input"]), "issues"
	if strings.Contains(input.text("issuableId"), "/MergeRequest/") {
		kind = "merge_requests"
	}
	subject := last(where(root.all(kind), "id", plainID(input.text("issuableId"))))
	if subject == nil {
		return nil, errNotAvailable
	}
	at, err := time.Parse(time.RFC3339, input.text("spentAt"))
	if err != nil {
		return nil, graphQLError("Variable $input was provided invalid value for spentAt")
	}
	if complaint := subject.logTime(input.text("timeSpent"), input.text("summary"), at); complaint != "" {
		return record{"timelogCreate": record{"errors": []string{complaint}, "timelog": nil}}, nil
	}
	created := timelogNode(last(subject.own("timelogs")))
	return record{"timelogCreate": record{"errors": []string{}, "timelog": created}}, nil
}

func timelogNode(log *node) record {
	subject, field := log.parent, "mergeRequest"
	if subject.kind.name == "issues" {
		field = "issue"
	}
	return log.data.pick("spentAt timeSpent summary").with(record{
		"id": globalID("Timelog", log.data), "user": asRecord(log.data["user"]).pick("username"),
		"issue": nil, "mergeRequest": nil,
	}).with(record{field: record{
		"title": subject.data["title"], "reference": subject.show().text("references.full"),
		"timeEstimate": 0, "totalTimeSpent": subject.timeSpent(),
		"humanTimeEstimate": nil, "humanTotalTimeSpent": humanDuration(subject.timeSpent()),
	}})
}

// timelogsOn lists those of one issue or merge request.
func timelogsOn(field, kind string) resolver {
	return func(root *node, variables record) (record, error) {
		project := root.find("projects", variables.text("projectPath"))
		if project == nil {
			return record{"project": nil}, nil
		}
		subject := project.find(kind, variables.text(field+"Iid"))
		if subject == nil {
			return record{"project": record{field: nil}}, nil
		}
		logs := connection(each(subject.own("timelogs"), timelogNode), variables)
		return record{"project": record{field: record{"timelogs": logs}}}, nil
	}
}

// timelogsOf lists those of a project, a group or a user. As in
// app/graphql/resolvers/timelog_resolver.rb, both dates are whole days.
func timelogsOf(field, kind, keyVariable string) resolver {
	return func(root *node, variables record) (record, error) {
		owner := root.find(kind, variables.text(keyVariable))
		if owner == nil {
			return record{field: nil}, nil
		}
		if kind == "users" {
			owner = root
		}
		day := func(moment string) string { return moment[:min(len(moment), len(time.DateOnly))] }
		first, final := day(variables.text("startDate")), cmp.Or(day(variables.text("endDate")), "9999")
		logs := keep(each(owner.all("timelogs"), timelogNode), func(log record) bool {
			person, on := log.text("user.username"), day(log.text("spentAt"))
			return first <= on && on <= final && strings.EqualFold(person, cmp.Or(variables.text("username"), person))
		})
		order := cmp.Or(variables.text("sort"), "SPENT_AT_DESC") // the default that the operations declare
		slices.SortStableFunc(logs, func(a, b record) int {
			if strings.HasPrefix(order, "TIME_SPENT") {
				return a.number("timeSpent") - b.number("timeSpent")
			}
			return strings.Compare(a.text("spentAt"), b.text("spentAt"))
		})
		if strings.HasSuffix(order, "DESC") {
			slices.Reverse(logs)
		}
		return record{field: record{"timelogs": connection(logs, variables)}}, nil
	}
}
