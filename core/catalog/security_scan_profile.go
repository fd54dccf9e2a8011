package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var securityScanProfileActions = []action.Action{
	{ID: "security_scan_profile.attach", Tool: "gitlab_attach_security_scan_profile", Tier: ultimate, Route: "MUTATION ScanProfileAttach", Pick: "securityScanProfileAttach",
		Summary: "Turn on a security scanner for projects or groups by attaching a scan profile", View: wholeView, Next: list{"security_scan_profile.list_project_statuses"},
		AnyOf: [][]string{{"project_ids"}, {"group_ids"}}, Effects: routine},
	{ID: "security_scan_profile.detach", Tool: "gitlab_detach_security_scan_profile", Tier: ultimate, Route: "MUTATION ScanProfileDetach", Pick: "securityScanProfileDetach",
		Summary: "Turn off a security scanner for projects or groups by detaching its scan profile", View: wholeView, Next: list{"security_scan_profile.list_project_statuses"},
		AnyOf:   [][]string{{"project_ids"}, {"group_ids"}},
		Effects: effects{revokes("the scans that the profile runs in those projects and groups")}},
	{ID: "security_scan_profile.list_project_statuses", Tool: "gitlab_list_project_scan_profile_statuses", Tier: ultimate, Route: "QUERY ScanProfileStatuses", Pick: "project.scanProfileStatuses",
		Summary: "List the security scan profiles of a project and the status of each", View: wholeView},
}
