package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var securityCategoryActions = []action.Action{
	{ID: "security_category.create", Tool: "gitlab_create_security_category", Tier: ultimate, Route: "MUTATION SecurityCategoryCreate", Pick: "securityCategoryCreate.securityCategory",
		Summary: "Create a security category, such as business impact, to hold security attributes", View: wholeView, Next: list{"security_category.list", "security_attribute.create"}, Effects: routine},
	{ID: "security_category.delete", Tool: "gitlab_delete_security_category", Tier: ultimate, Route: "MUTATION SecurityCategoryDelete", Pick: "securityCategoryDestroy",
		Summary: "Delete a security category and all the attributes in it", View: wholeView, Next: list{"security_category.list"},
		Params:  params{{Name: "category_id", Wire: "input.id"}},
		Effects: effects{deletes("the security category with all its attributes")}},
	{ID: "security_category.list", Tool: "gitlab_list_security_categories", Tier: ultimate, Route: "QUERY SecurityCategories", Pick: "group.securityCategories",
		Summary: "List a group's security categories with their security attributes and IDs", View: wholeView},
	{ID: "security_category.update", Tool: "gitlab_update_security_category", Tier: ultimate, Route: "MUTATION SecurityCategoryUpdate", Pick: "securityCategoryUpdate.securityCategory",
		Summary: "Rename a security category or change its description", View: wholeView, Next: list{"security_category.list"},
		Params: params{{Name: "category_id", Wire: "input.id"}}, Effects: routine},
}
