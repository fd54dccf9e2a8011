package reference

import (
	"encoding/base64"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// filterNames lists the parameters for the filters that the API names otherwise
// than the pages do. No other filter is passed on, so that a link cannot set a
// parameter such as output_path.
var filterNames = map[string][]string{
	"label_name": {"labels"}, "milestone_title": {"milestone"}, "type": {"types", "issue_type"},
	"assignee_username": {"assignee_username", "assignee_usernames"}, "search": {"search", "query"},
	"committed_after": {"since"}, "committed_before": {"until"}, "repository_ref": {"ref"}, "ref": {"ref", "ref_name"},
	"source_branches": {"source_branch"}, "target_branches": {"target_branch"}, "statuses": {"scope"},
	"state": {"state", "states"}, "draft": {"draft", "wip"},
}

// plainFilters have the same name on a page and in the API.
var plainFilters = strings.Fields(`approved_by_usernames assignee_id author author_id author_username
	closed_after closed_before confidential created_after created_before deployed_after deployed_before
	due_after due_before due_date environment epic_id from from_project_id group_id health_status in iteration_id
	job merge_user_username merged_after merged_before my_reaction_emoji name page path project_id reviewer_id
	reviewer_username scope source source_branch status straight target_branch to updated_after updated_before
	username weight wip`)

// cosmetic parameters change only how a page looks.
var cosmetic = strings.Fields(`ref_type first_page_size inline plain view w expanded format tab nav_source
	search_code feed_token`)

// orders translates the sorts of the pages that do not end in _asc or _desc.
var orders = map[string]string{
	"created_date": "created_desc", "due_date": "due_date_asc", "popularity": "popularity_desc",
	"priority": "priority_asc", "label_priority": "label_priority_asc", "relative_position": "relative_position_asc",
}

// openByDefault are the lists whose page shows only what is open unless it says otherwise.
var openByDefault = []string{
	"issue.list", "issue.list_group", "issue.work_item_list", "merge_request.list", "merge_request.list_group",
}

func (r *Reference) readQuery(query url.Values) {
	if slices.Contains(openByDefault, r.Action) && !query.Has("state") {
		r.Filters = append(r.Filters, Part{Names: []string{"state"}, Values: []string{"opened"}})
	}
	for _, key := range slices.Sorted(maps.Keys(query)) {
		values := slices.DeleteFunc(query[key], func(value string) bool { return value == "" })
		if len(values) == 0 || slices.Contains(cosmetic, key) || strings.HasPrefix(key, "utm_") {
			continue
		}
		source := fmt.Sprintf("%.60s", key)
		outer, inner, _ := strings.Cut(strings.TrimSuffix(strings.TrimSuffix(key, "[]"), "]"), "[")
		switch {
		case outer == "merge_request" && strings.HasSuffix(inner, "_branch"):
			r.set(inner, values[0]) // as in the link that a push prints
		case key == "sort":
			r.readSort(values[0])
		case key == "scope" && values[0] == "all":
		case outer == "not" && parametersOf(inner) != nil:
			var names []string
			for _, name := range parametersOf(inner) {
				names = append(names, "not."+name)
			}
			r.Filters = append(r.Filters, Part{names, values, source})
		case inner == "" && parametersOf(outer) != nil:
			r.Filters = append(r.Filters, Part{parametersOf(outer), values, source})
		default:
			r.Unused = append(r.Unused, source)
		}
	}
}

func parametersOf(filter string) []string {
	if slices.Contains(plainFilters, filter) {
		return []string{filter}
	}
	return filterNames[filter]
}

// readSort gives the order in both of the API's ways: as one value, and as a
// field with a direction.
func (r *Reference) readSort(order string) {
	if translated, ok := orders[order]; ok {
		order = translated
	}
	at := strings.LastIndexByte(order, '_')
	if at < 0 {
		r.Unused = append(r.Unused, "sort")
		return
	}
	field, direction := order[:at], order[at+1:]
	if field == "created" || field == "updated" || field == "merged" {
		field += "_at"
	}
	r.Filters = append(r.Filters, Part{[]string{"sort"}, []string{order}, "sort"},
		Part{[]string{"order_by"}, []string{field}, "sort"}, Part{[]string{"sort"}, []string{direction}, "sort"})
}

// sidePanel reads the item that a list or board has open beside it.
func sidePanel(show string) (path, iid string) {
	// An unescaped plus has become a space.
	show = strings.NewReplacer(" ", "+", "-", "+", "_", "/", "=", "").Replace(show)
	decoded, err := base64.RawStdEncoding.DecodeString(show)
	if err != nil {
		return "", ""
	}
	item := action.JSON(decoded)
	return item.Str("full_path"), item.Str("iid")
}
