package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var securityFindingActions = []action.Action{
	{ID: "security_finding.list", Tool: "gitlab_list_security_findings", Tier: ultimate, Route: "QUERY PipelineFindings", Pick: "project.pipeline.securityReportFindings",
		Summary: "List what the security scans of one pipeline found (SAST, DAST, secrets, dependencies, containers)", View: securityFindingView, Next: list{"vulnerability.get"},
		// The schema types these as plain strings, which GitLab matches in lower case.
		Params: params{
			{Name: "severity", Items: &action.Param{Enum: list{"critical", "high", "medium", "low", "info", "unknown"}}},
			{Name: "report_type", Items: &action.Param{Enum: list{"sast", "dast", "secret_detection", "dependency_scanning", "container_scanning",
				"cluster_image_scanning", "api_fuzzing", "coverage_fuzzing"}}},
		}},
}

var (
	securityFindingView = &action.View{List: "uuid vulnerability.id title severity state reportType identifiers.name " + vulnerableAt}
)
