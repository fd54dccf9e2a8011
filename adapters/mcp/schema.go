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
	schema := entry.Schema()
	if !mayNeedConfirm(entry) {
		return schema
	}
	// Spliced, because encoding each schema again would slow the first listing.
	properties := string(schema.Get("properties"))
	more := strings.TrimSuffix(properties, "}")
	if more != "{" {
		more += ","
	}
	more += `"confirm":` + string(confirmSchema) + "}"
	return action.JSON(strings.Replace(string(schema), properties, more, 1))
}

// mapMembers replaces the values of an object and keeps their order.
func mapMembers(object action.JSON, change func(name string, value action.JSON) action.JSON) action.JSON {
	var members []string
	for name, value := range object.Members() {
		members = append(members, string(action.Marshal(name)+":"+change(name, value)))
	}
	return action.JSON("{" + strings.Join(members, ",") + "}")
}
