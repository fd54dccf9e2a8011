package mcp

import (
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Pieces of JSON Schema that several tools share.
const (
	anyObject action.JSON = `{"type":"object","properties":{}}`

	confirmSchema action.JSON = `{"type":"boolean","description":"True once the user has agreed to a destructive call"}`

	paramsJSON action.JSON = `"params_json":{"type":"string",` +
		`"description":"params as JSON text, for clients that empty free-form objects"}`
)

// object is the schema of an object with these properties.
func object(properties action.JSON) action.JSON {
	return `{"type":"object","properties":{` + properties + `}}`
}

// mayNeedConfirm reports whether some arguments can make a call destructive:
// those of any write, and those of a download that replaces a local file.
func mayNeedConfirm(entry *core.Entry) bool { return entry.Kind != action.Read || entry.SavesFiles }

// withConfirm is an entry's schema where confirm is one of the parameters.
func withConfirm(entry *core.Entry) action.JSON {
	if !mayNeedConfirm(entry) {
		return entry.Schema()
	}
	return withProperties(entry.Schema(), `"confirm":`+confirmSchema)
}

// plainInput is the schema of a tool that takes one action's parameters.
func plainInput(entry *core.Entry) action.JSON {
	return withProperties(withConfirm(entry), shortBulkProperties(entry))
}

// withProperties splices, because encoding each schema again would slow the first listing.
func withProperties(schema, more action.JSON) action.JSON {
	properties := string(schema.Get("properties"))
	open := strings.TrimSuffix(properties, "}")
	if open != "{" {
		open += ","
	}
	return action.JSON(strings.Replace(string(schema), properties, open+string(more)+"}", 1))
}

// mapMembers replaces the values of an object and keeps their order.
func mapMembers(object action.JSON, change func(name string, value action.JSON) action.JSON) action.JSON {
	var members []string
	for name, value := range object.Members() {
		members = append(members, string(action.Marshal(name)+":"+change(name, value)))
	}
	return action.JSON("{" + strings.Join(members, ",") + "}")
}
