package mcp

import (
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// The engine's two general parameters, in full for the few tools that take any
// action's ID. Their members are declared, as some clients empty a free-form object.
const (
	scanProperty action.JSON = `"scan":{"type":"object",` +
		`"description":"Read all pages of a list, to filter, count, group or rank it. ` +
		`Example: {\"where\":[\"labels = bug\"],\"group_by\":[\"assignees.username\"]}","properties":{` +
		`"where":{"type":"array","items":{"type":"string"},` +
		`"description":"Conditions as path OP value, with = != < <= > >= or ~ (contains)"},` +
		`"group_by":{"type":"array","items":{"type":"string"},"description":"Paths, or created_at:week"},` +
		`"stats":{"type":"string","description":"count, a numeric path, or merged_at - created_at"},` +
		`"sort":{"type":"string","description":"A path or column. -path descends"},` +
		`"top":{"type":"integer","description":"Rows to show"},` +
		`"max_items":{"type":"integer","description":"Items to read, 10000 by default"}}}`

	eachProperty action.JSON = `"each":{"type":"object",` +
		`"description":"Run the action for many targets. Give one member: any parameter with a list of values, ` +
		`as in {\"issue_iid\":[1,2]}, or one of these. projects_in and from only preview a write","properties":{` +
		`"params":{"type":"array","items":` + anyObject + `,"description":"A set of parameters for each run"},` +
		`"projects_in":{"type":"string","description":"A group, for all its projects"},` +
		`"from":{"type":"object","properties":{},"description":"action, params and scan of a list of targets"}}}`
)

// The same in short, for the surfaces that repeat them in many tools and explain
// them once, in the instructions.
const (
	shortScan action.JSON = `"scan":{"type":"object","properties":{},"description":"Filter, count or group all pages"}`
	shortEach action.JSON = `"each":{"type":"object","properties":{},"description":"Run for many targets"}`

	bulkHint  = " Do not page or loop: scan counts, filters and groups a whole list, and each runs for many targets."
	bulkForms = ` scan takes where (as ["labels = bug"]), group_by, stats, sort and top. ` +
		`each takes {"PARAMETER": [values]}, {"params": [sets]}, {"projects_in": group} or {"from": a list's call}.`
)

// shortBulkProperties are those of a tool with these actions. Only a list can be scanned.
func shortBulkProperties(entries ...*core.Entry) action.JSON {
	if slices.ContainsFunc(entries, isList) {
		return shortScan + "," + shortEach
	}
	return shortEach
}

func isList(entry *core.Entry) bool {
	return entry.Kind == action.Read &&
		slices.ContainsFunc(entry.Params(), func(p action.Param) bool { return p.Name == "per_page" })
}
