package scan

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

var today = time.Date(2026, 3, 20, 12, 0, 0, 0, time.UTC)

const issues action.JSON = `[
{"id":9007199254740993,"title":"Cart is slow","state":"opened","labels":["bug","Cart"],"weight":3,"draft":false,
 "assignees":[{"username":"ana"},{"username":"bo"}],"milestone":{"title":"1.10"},"due_date":"2026-03-20",
 "created_at":"2026-03-01T23:30:00Z","closed_at":null},
{"id":9007199254740992,"title":"Add search","state":"closed","labels":[],"weight":10,"draft":true,
 "assignees":[{"username":"ana"}],"milestone":{"title":"1.1"},"due_date":"2026-04-01",
 "created_at":"2026-03-02T00:00:00.000Z","closed_at":"2026-03-03T13:00:00+01:00"},
{"id":3,"title":"a = b and c","state":"opened","labels":["bug"],"weight":null,"draft":false,
 "references":{"full":"acme/web#3"},
 "assignees":[],"milestone":null,"due_date":null,"created_at":"2026-02-10T08:00:00Z","closed_at":null}]`

func scanned(query string) (string, error) {
	q, err := Parse(action.JSON(query), today)
	if err != nil {
		return "", err
	}
	s := New(q)
	for _, item := range issues.Items("") {
		s.Add(Item{Masked: item, Whole: item})
	}
	result, err := s.Result()
	if result.Figures != nil {
		return string(action.Marshal(result.Figures)), err
	}
	var initials string
	for _, item := range result.Items {
		initials += item.Whole.Str("title")[:1]
	}
	return initials, err
}

func TestConditions(t *testing.T) {
	for condition, want := range map[string]string{
		"labels = bug": "Ca", "labels=CART": "C", "labels != bug": "A", "labels = null": "A", "labels != null": "Ca",
		"assignees.username = bo": "C", "assignees = ana": "CA", "milestone.title = null": "a", "milestone = 1.1": "A",
		"title ~ SLOW": "C", "title !~ slow": "Aa", "title = 'a = b and c'": "a", "draft == true": "A",
		"weight > 3": "A", "weight <= 3.0": "C", "weight != 3": "Aa", "id = 9007199254740993": "C",
		"created_at = 2026-03-01": "C", "created_at <= 2026-03-01": "Ca", "created_at > 2026-03-01": "A",
		"created_at < 30 days ago": "a", "due_date <= today": "C", "due_date > 2026-03-20T12:00:00Z": "A",
		"labels = “bug”": "Ca", "labels = `cart`": "C", `labels = ~"Cart"`: "C", "assignees = @bo": "C",
		"assignees = '@bo'": "", "milestone = %1.1": "A", ".assignees[].username = bo": "C",
		"assignees is null": "a", "labels IS NOT EMPTY": "Ca", "labels == []": "A", "labels <> bug": "A",
		"assignees != (none)": "CA", `{"field":"title","operator":"~","value":"b and c"}`: "a",
		"now - created_at > 500": "a", "(due_date - now) > 0": "A", "project = acme/web": "a",
		"closed_at - created_at = 36": "A", "created_at:month = 2026-02": "a",
	} {
		if got, err := scanned(`{"where":[` + string(action.Marshal(condition)) + `]}`); got != want || err != nil {
			t.Errorf("%s: got %q (%v), want %q", condition, got, err, want)
		}
	}
}

func TestRowsAndFigures(t *testing.T) {
	for query, want := range map[string]string{
		`{"sort":"-weight"}`:                      "ACa",
		`{"sort":"weight","top":"2"}`:             "CA",
		`{"sort":["state desc","created_at"]}`:    "aCA",
		`{"where":{"state":"opened","weight":3}}`: "C",
		`{"stats":"count","where":"weight > 99"}`: `[{"count":0}]`,
		`{"group_by":"assignees.username"}`: `[{"assignees.username":"ana","count":2},` +
			`{"assignees.username":"(none)","count":1},{"assignees.username":"bo","count":1}]`,
		`{"group_by":["created_at:week"]}`: `[{"created_at:week":"2026-02-09","count":1},` +
			`{"created_at:week":"2026-02-23","count":1},{"created_at:week":"2026-03-02","count":1}]`,
		`{"stats":"weight"}`: `[{"count":3,"min":3,"median":6.5,"p90":10,` +
			`"max":10,"mean":6.5,"sum":13,"without_value":1}]`,
		`{"stats":"state = opened","group_by":"draft","sort":"-share","top":1}`: `` +
			`[{"draft":false,"count":2,"matching":2,"share":1}]`,
	} {
		if got, err := scanned(query); got != want || err != nil {
			t.Errorf("%s: got %s (%v), want %s", query, got, err, want)
		}
	}
}

func TestOtherSpellingsGiveTheSameAnswer(t *testing.T) {
	for other, ours := range map[string]string{
		`{"filter":{"state":"opened"},"count":true}`:           `{"where":"state = opened","stats":"count"}`,
		`{"groupBy":"state","stats":"COUNT(*)"}`:               `{"group_by":"state"}`,
		`{"order_by":"weight DESC","limit":1}`:                 `{"sort":"-weight","top":1}`,
		`{"stats":["count","avg(weight)","max"],"sort":"avg"}`: `{"stats":"weight"}`,
	} {
		got, err := scanned(other)
		if want, _ := scanned(ours); got != want || got == "" || err != nil {
			t.Errorf("%s: got %s (%v), want %s", other, got, err, want)
		}
	}
}

func TestAMistakeIsAnErrorAndNeverAnEmptyAnswer(t *testing.T) {
	for query, want := range map[string]string{
		`{"where":"label = bug"}`:                               "Did you mean labels? The items have: assignees",
		`{"where":"assignees.usernme = ana"}`:                   "assignees.username",
		`{"where":"state = none","group_by":"assignee"}`:        "no item has assignee",
		`{"where":"state = opened and labels = bug"}`:           "each condition as an item",
		`{"where":"labels = [bug, cart]"}`:                      "one value",
		`{"where":"created_at > 04/05/2027"}`:                   "wants a number or a date",
		`{"where":"created_at > 5"}`:                            "different sorts",
		`{"where":"weight = many"}`:                             "different sorts",
		`{"where":"bug"}`:                                       "must be a path",
		`{"stats":"title"}`:                                     "wants numbers",
		`{"group_by":"created_at:year"}`:                        ":day, :week or :month",
		`{"group_by":"state","stats":"weight","sort":"weight"}`: "They have: state, count, min",
		`{"max_items":100001}`:                                  "from 1 to 100000",
		`{"where":"closed_at - created_at > 2 days"}`:           "number of hours",
		`{"where":[{"labels":"a=b"}]}`:                          "must be a path",
		`{"count":"state"}`:                                     "group_by counts",
		`{"stats":["weight","id"]}`:                             "at most 1",
		`{"having":5}`:                                          "There are: where",
	} {
		if got, err := scanned(query); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q (%v), want an error with %q", query, got, err, want)
		}
	}
}

func FuzzQuery(f *testing.F) {
	f.Add("labels = bug", "created_at:week", "closed_at - created_at", "-median")
	f.Add("weight >= 1e400", "assignees,labels", "state != 'x'", "share desc")
	f.Add("title ~ \"", "", "", "milestone.title")
	f.Fuzz(func(t *testing.T, where, groupBy, stats, sort string) {
		query := action.Marshal(action.Args{"where": where, "group_by": groupBy, "stats": stats, "sort": sort})
		if got, err := scanned(string(query)); err == nil && strings.HasPrefix(got, "[") && !json.Valid([]byte(got)) {
			t.Errorf("%s gave %s", query, got)
		}
	})
}
