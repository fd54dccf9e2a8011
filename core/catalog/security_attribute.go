package catalog

import (
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/security"
)

var securityAttributeActions = []action.Action{
	{ID: "security_attribute.bulk_update", Tool: "gitlab_bulk_update_security_attributes", Tier: ultimate, Route: "MUTATION SecurityAttributeBulkUpdate", Pick: "bulkUpdateSecurityAttributes",
		Summary: "Add, remove or replace security attributes on many projects and groups at once", View: wholeView, Next: list{"security_attribute.project_list"},
		Params: params{
			{Name: "attribute_ids", Wire: "input.attributes"},
			{Name: "items", Hidden: true},
			{Name: "group_ids", Type: action.Array, Items: &action.Param{Type: action.Integer}, Local: true},
			{Name: "project_ids", Type: action.Array, Items: &action.Param{Type: action.Integer}, Local: true},
		},
		AnyOf: [][]string{{"project_ids"}, {"group_ids"}}, Run: security.BulkUpdate,
		Effects: effects{overwrites("the security attributes of the projects named, and of all those in the groups named")}},
	{ID: "security_attribute.create", Tool: "gitlab_create_security_attribute", Tier: ultimate, Route: "MUTATION SecurityAttributeCreate", Pick: "securityAttributeCreate.securityAttributes",
		Summary: "Create security attributes, the tags in a security category that classify projects", View: wholeView, Next: list{"security_category.list", "security_attribute.project_update"}, Effects: routine},
	{ID: "security_attribute.delete", Tool: "gitlab_delete_security_attribute", Tier: ultimate, Route: "MUTATION SecurityAttributeDelete", Pick: "securityAttributeDestroy",
		Summary: "Delete a security attribute, which removes it from every project", View: wholeView, Next: list{"security_category.list"},
		Params:  params{{Name: "attribute_id", Wire: "input.id"}},
		Effects: effects{deletes("the security attribute, and takes it off every project")}},
	{ID: "security_attribute.project_list", Tool: "gitlab_list_project_security_attributes", Tier: ultimate, Route: "QUERY ProjectSecurityAttributes", Pick: "project.securityAttributes",
		Summary: "List the security attributes that a project is tagged with", View: wholeView},
	{ID: "security_attribute.project_update", Tool: "gitlab_update_project_security_attributes", Tier: ultimate, Route: "MUTATION SecurityAttributeProjectUpdate", Pick: "securityAttributeProjectUpdate",
		Summary: "Tag one project with security attributes, or take some off it", View: wholeView, Next: list{"security_attribute.project_list"},
		Effects: effects{overwrites("the security attributes that classify the project")}},
	{ID: "security_attribute.update", Tool: "gitlab_update_security_attribute", Tier: ultimate, Route: "MUTATION SecurityAttributeUpdate", Pick: "securityAttributeUpdate.securityAttribute",
		Summary: "Change the name, description or color of a security attribute", View: wholeView, Next: list{"security_category.list"},
		Params: params{{Name: "attribute_id", Wire: "input.id"}}, Effects: routine},
}
