package catalog

import (
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// onAny returns the effect once for each parameter, for calls that give it the value.
func onAny(effect action.Effect, value string, names ...string) effects {
	var all effects
	for _, name := range names {
		all = append(all, effect.If(name, value))
	}
	return all
}

// privateByDefault stands in for the instance's own default, which may be public.
var privateByDefault = action.Param{Name: "visibility", Default: "private", Doc: "Who can see it. Private when absent"}

// What projects and groups share.
var (
	createsVisible = exposes("all that it will hold to people who are not members").If("visibility", "public", "internal")
	opensFeature   = exposes("a feature to all who can see the project or group, and not only to members")
	changesAddress = overwrites("its address, which can break clones, Pages sites and image names").If("path")
	skipsWaiting   = deletes("it at once, with no time to restore it").If("permanently_remove", "true")
	archives       = effects{revokes("everyone's right to change anything in it, until it is unarchived")}
	movesProject   = effects{sends("the project to another namespace, which changes its address and who has access")}

	weakensMergeChecks = append(
		onAny(revokes("a check that a merge request must pass before it merges"), "false",
			"only_allow_merge_if_pipeline_succeeds", "only_allow_merge_if_all_discussions_are_resolved"),
		revokes("the need for a pipeline to run before a merge").If("allow_merge_on_skipped_pipeline", "true"),
	)
	changesApprovalRule = effects{overwrites("who must approve merge requests, or how many")}
	changesPushRules    = append(
		onAny(revokes("a check that commits must pass to be pushed"), "false",
			"*_check", "deny_delete_tag", "prevent_secrets", "reject_non_dco_commits", "reject_unsigned_commits"),
		overwrites("a pattern by which pushes are rejected").If("*_regex"),
		overwrites("the limit on the size of pushed files").If("max_file_size"),
	)
	stopsSecretCheck = revokes("the check that keeps secrets from being pushed")

	addsHook          = effects{sends("events, with their titles, texts and commits, to that URL from now on")}
	changesSystemHook = effects{
		sends("the hook's events to another URL").If("url"),
		sends("the hook's events to the URL that the new variables make").If("url_variables"),
		revokes("the check of the receiver's certificate").If("enable_ssl_verification", "false"),
		overwrites("the secret by which the receiver knows GitLab").If("*token"),
		overwrites("the hook's headers, whose values cannot be read back").If("custom_headers"),
	}
	changesHook = slices.Concat(changesSystemHook, effects{
		sends("confidential issues to the hook's URL").If("confidential_issues_events", "true"),
		sends("confidential comments to the hook's URL").If("confidential_note_events", "true"),
	})
	repointsHook = effects{sends("the hook's events to the URL that the new value makes")}
	// An integration's destination has many names (hostname, room, token, server), so every change counts.
	setsIntegration = effects{sends("events, and any saved credentials, to the service that the settings name")}
)

var (
	publishesToCatalog = exposes("the project's components in the CI/CD Catalog").If("cicd_catalog_enabled", "true")
	followsUpstream    = overwrites("the repository's branches with those of another repository, from now on")
	widensPullMirror   = effects{
		followsUpstream.If("*_protected_branches", "false"), followsUpstream.If("mirror_branch_regex"),
		overwrites("branches that have diverged from upstream, with their commits").If("mirror_overwrites_diverged_branches", "true"),
		grants("pipelines of upstream's commits the project's secrets").If("mirror_trigger_builds", "true"),
	}

	createsProject = effects{createsVisible, publishesFeature, publishesToCatalog, followsUpstream.If("mirror", "true")}
	forksProject   = effects{createsVisible, copiesToNamespace.If("namespace"), copiesToNamespace.If("namespace_id"), copiesToNamespace.If("namespace_path")}
	importsProject = effects{
		deletes("the project that has that path now").If("overwrite", "true"),
		overwrites("the new project's settings, which can make it public").If("override_params"),
	}
	copiesToNamespace = sends("a copy of the repository to a namespace, whose members can read it")
	importsFromHost   = effects{sends("the credentials to the other host, and copies from it what may be public here too")}

	changesProject = slices.Concat(projectExposures, projectLosses, projectGrants, projectSafeguards, weakensMergeChecks, widensPullMirror)

	projectExposures = append(
		onAny(opensFeature, "true", "issues_enabled", "merge_requests_enabled", "wiki_enabled", "jobs_enabled",
			"snippets_enabled", "container_registry_enabled", "packages_enabled"),
		widensVisibility, publishesFeature, publishesToCatalog,
		opensFeature.If("*_access_level", "enabled"),
		exposes("job logs and artifacts to all who can see the project").If("public_jobs", "true"),
		exposes("job logs and artifacts to all who can see the project").If("public_builds", "true"),
		exposes("the variables of manual pipelines on their pages").If("ci_display_pipeline_variables", "true"),
		exposes("attached images to anyone who has their link").If("enforce_auth_checks_on_uploads", "false"),
		exposes("the policy's CI files to the projects that it covers").If("spp_repository_pipeline_access", "true"),
	)
	projectLosses = effects{
		changesAddress,
		followsUpstream.If("mirror", "true"),
		overwrites("the repository that this one mirrors").If("import_url"),
		overwrites("which file defines the pipelines, and so what runs with the project's secrets").If("ci_config_path"),
		overwrites("the rules by which container images are deleted").If("container_expiration_policy_attributes"),
		deletes("every pipeline past that age, with its logs and artifacts").If("ci_delete_pipelines_in_seconds"),
		deletes("the latest artifacts too once they expire").If("keep_latest_artifact", "false"),
		sends("the repository to another storage shard").If("repository_storage"),
	}
	projectGrants = effects{
		grants("pipelines from forks the project's variables and runners").If("ci_allow_fork_pipelines_to_run_in_parent_project", "true"),
		grants("CI jobs the right to push to the repository").If("ci_push_repository_for_job_token_allowed", "true"),
		grants("merge request pipelines the protected variables and runners").If("protect_merge_request_pipelines", "true"),
		grants("unprotected branches the caches of protected ones").If("ci_separated_caches", "false"),
		grants("Developers the right to set pipeline variables").If("restrict_user_defined_variables", "false"),
		grants("whoever starts a pipeline the right to approve its deployment").If("allow_pipeline_trigger_approve_deployment", "true"),
		grants("GitLab Duo the right to approve merge requests").If("duo_code_review_decisions_enabled", "true"),
		grants("the mirror the rights of that user").If("mirror_user_id"),
		grants("that role a right that may have needed a higher one").If("*_role", "developer", "maintainer", "owner"),
		overwrites("how CI jobs identify themselves to cloud providers").If("ci_id_token_sub_claim_components"),
	}
	projectSafeguards = append(
		onAny(revokes("a check that a merge request must pass before it merges"), "false",
			"only_allow_merge_if_all_status_checks_passed", "prevent_merge_without_jira_issue", "security_policy_pipeline_must_succeed"),
		overwrites("how many approvals a merge request needs").If("approvals_before_merge"),
		overwrites("how many approvals a merge request needs").If("fallback_approvals_required"),
		overwrites("the label by which an outside service decides on access").If("external_authorization_classification_label"),
		grants("the right to merge past the merge train").If("merge_train_enforcement", "allow_bypass", "enforce_with_owner_override"),
		grants("the right to merge past the merge train").If("merge_trains_skip_train_allowed", "true"),
		revokes("the guard against deploying an outdated commit").If("ci_forward_deployment_enabled", "false"),
	)

	changesApprovalSettings = effects{
		overwrites("how many approvals a merge request needs").If("approvals_before_merge"),
		grants("authors the right to approve their own work").If("merge_requests_author_approval", "true"),
		grants("committers the right to approve their own work").If("merge_requests_disable_committers_approval", "false"),
		grants("authors the right to change who must approve").If("disable_overriding_approvers_per_merge_request", "false"),
		revokes("the need to sign in again before approving").If("*_to_approve", "false"),
		revokes("the need to approve again after a push").If("reset_approvals_on_push", "false"),
		revokes("the need for everyone to approve again after a push").If("selective_code_owner_removals", "true"),
	}
	changesPushMirror = effects{
		sends("the repository to the mirror's remote from now on").If("enabled", "true"),
		sends("unprotected branches to the remote too").If("only_protected_branches", "false"),
		sends("other branches to the remote").If("mirror_branch_regex"),
		overwrites("branches that have diverged on the remote").If("keep_divergent_refs", "false"),
		overwrites("the keys by which GitLab knows the remote").If("host_keys"),
	}
	changesPullMirror = append(effects{followsUpstream.If("url"), followsUpstream.If("enabled", "true")}, widensPullMirror...)
)
