// Package catalog holds the stock actions, with their views. A file is named
// <domain>[_<noun>].go, and the code of actions is under internal.
package catalog

import (
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/restrict"
)

// Actions returns the stock actions in a new slice, to which an embedder may
// append its own.
func Actions() []action.Action {
	return restrict.InternalNotes(slices.Concat(
		accessActions,
		achievementActions,
		forAdministrators(adminActions, adminImportsActions, adminMaintenanceActions, adminOperationsActions, adminTerraformStateActions),
		attestationActions,
		auditEventActions,
		branchActions,
		branchRuleActions,
		ciCatalogActions,
		ciVariableActions,
		compliancePolicyActions,
		customEmojiActions,
		dependencyActions,
		discoverProjectActions,
		doraMetricsActions,
		enterpriseUserActions,
		environmentActions,
		namedByBranch(externalStatusCheckActions),
		featureFlagsActions,
		geoActions,
		groupActions,
		groupEpicActions,
		groupIdentityActions,
		groupMembersActions,
		groupPlanningActions,
		groupSCIMActions,
		groupSettingsActions,
		groupUploadActions,
		groupWikiActions,
		interactiveActions,
		issueActions,
		issueContextActions,
		issueMetricImageActions,
		issueTimelogActions,
		issueWorkItemActions,
		jobActions,
		memberRoleActions,
		namedByBranch(mergeRequestActions, mergeTrainActions),
		mergeRequestTimelogActions,
		modelRegistryActions,
		namedByBranch(mrReviewActions),
		mrReviewSuggestionActions,
		orbitActions,
		packageActions,
		packageDebianActions,
		packageVirtualRegistryActions,
		pipelineActions,
		projectActions,
		projectAliasActions,
		projectHooksActions,
		projectMembersActions,
		projectPlanningActions,
		projectSettingsActions,
		projectTargetBranchRuleActions,
		projectUploadActions,
		releaseActions,
		withGitPaths(repositoryActions, repositoryCommitActions, repositoryFileActions),
		runnerActions,
		searchActions,
		securityAttributeActions,
		securityCategoryActions,
		securityFindingActions,
		securityScanProfileActions,
		serverActions,
		serverRawActions,
		snippetActions,
		storageMoveActions,
		tagActions,
		templateActions,
		userAccountActions,
		userActions,
		userSocialActions,
		vulnerabilityActions,
		vulnerabilityRecordsActions,
		wikiActions,
		wikiNoteActions,
	))
}

func forAdministrators(files ...[]action.Action) []action.Action {
	actions := slices.Concat(files...)
	for i := range actions {
		actions[i].ForbiddenHint = "Most admin actions need an administrator, and the admin_mode scope where Admin Mode is on."
	}
	return actions
}

func withGitPaths(files ...[]action.Action) []action.Action {
	actions := slices.Concat(files...)
	for i := range actions {
		actions[i].GitPaths = true
	}
	return actions
}

// Short names that keep an entry to two lines.
const (
	premium     = action.Premium
	ultimate    = action.Ultimate
	read        = action.Read
	write       = action.Write
	destructive = action.Destructive
)

type (
	params = []action.Param
	list   = []string
)

// wholeView shows everything, for values that an action's code has already shaped.
var wholeView = &action.View{List: "*"}
