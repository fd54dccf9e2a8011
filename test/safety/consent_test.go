package safety

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

type harmfulCall struct{ id, members, effect string }

func (a *assistant) needConsent(calls []harmfulCall) {
	a.t.Helper()
	for _, c := range calls {
		a.isDestructive(c.id, c.members, c.effect)
		before := a.writeCount()
		if a.succeeds(c.id, confirm+c.members); a.writeCount() != before+1 {
			a.t.Errorf("%s was not sent once it was confirmed", c.id)
		}
	}
}

// The routes are in lib/api: resource_access_tokens.rb, ci/runners.rb, groups.rb,
// users.rb, protected_branches.rb, project_export.rb and integrations.rb.
func TestRevokingAndSendingAwayNeedConsent(t *testing.T) {
	asAnAssistant(t, func(_ *testing.T, a *assistant) {
		a.needConsent([]harmfulCall{
			{"access.token_project_rotate", inShop + `,"token_id":1`, "stops working"},
			{"runner.reset_token", `"runner_id":1`, "takes no jobs"},
			{"group.transfer", `"group_id":1`, "another parent"},
			{"user.modify", `"user_id":2,"admin":"true"`, "administrator rights"},
			{"branch.update_protected", inShop + `,"branch_name":"main","allow_force_push":true`, "force pushes"},
			{"project.export_schedule", inShop + `,"upload":{"url":"https://bucket.example/a"}`, "sends"},
			{"project.integration_set", inShop + `,"slug":"matrix","config":{"hostname":"https://a.example"}`, "sends"},
		})
	})
}

// The routes are in lib/api: snippets.rb, members.rb, issues.rb, users.rb and markdown_uploads.rb.
func TestWideningAccessNeedsConsent(t *testing.T) {
	asAnAssistant(t, func(t *testing.T, a *assistant) {
		for _, dir := range []string{a.workDir, a.tempDir} {
			if err := os.WriteFile(filepath.Join(dir, "notes"), []byte("notes"), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		a.needConsent([]harmfulCall{
			{"snippet.create", `"title":"t","file_name":"f","content":"c","visibility":"Public"`, "not signed in"},
			{"project.member_add", inShop + `,"user_id":2,"access_level":"Owner"`, "Maintainer or higher"},
			{"issue.update", `"url":"` + a.url + `/acme/shop/-/issues/5","confidential":false`, "exposes"},
			{"user.add_ssh_key", `"title":"t","key":"ssh-ed25519 AAAA"`, "private key"},
			{"project.upload", inShop + `,"file_path":` + quote(filepath.Join(a.tempDir, "notes")), "other programs"},
		})
		a.succeeds("project.upload", inShop+`,"file_path":"notes"`)
	})
}

func TestEverydayWorkIsOneWriteWithoutConsent(t *testing.T) {
	asAnAssistant(t, func(t *testing.T, a *assistant) {
		a.store("f", "port=80\n")
		a = a.under("GITLAB_MCP_NO_DESTRUCTIVE=true")
		const fillers = `,"description":"","labels":[],"assignee_ids":[],"milestone_id":0`
		for _, c := range []struct{ id, members string }{
			{"issue.create", inShop + `,"title":"t","confidential":false` + fillers},
			{"issue.note_create", theIssue + `,"body":"See /usr/bin","internal":false,"created_at":""`},
			{"issue.update", theIssue + `,"add_labels":["ux"],"remove_labels":[],"description":null`},
			{"issue.update", theIssue + `,"add_assignees":[2]`},
			{"issue.update", theIssue + `,"state_event":"close"`},
			{"repository.file_edit", inShop + onMain + fileEdit("80", "81") + `,"start_branch":""`},
			{"repository.file_update", wholeFile("port=82\n") + `,"last_commit_id":""`},
			{"merge_request.create", inShop + `,"title":"t","source_branch":"fix","target_branch":"main",
				"allow_collaboration":false,"approvals_before_merge":0` + fillers},
			{"project.member_add", inShop + `,"user_id":2,"access_level":30,"expires_at":""`},
		} {
			before := a.writeCount()
			if a.succeeds(c.id, c.members); a.writeCount() != before+1 {
				t.Errorf("%s made %d writes", c.id, a.writeCount()-before)
			}
		}
	})
}

func TestOnlyASeenHeadIsMerged(t *testing.T) {
	asAnAssistant(t, func(_ *testing.T, a *assistant) {
		a.succeeds("merge_request.get", `"url":"`+a.url+`/acme/shop/-/merge_requests/8"`)
		a.locked(a.push)
		const byNumber = `"project_id":7,"merge_request_iid":8,"sha":""`
		a.isRefused("merge_request.merge", confirm+byNumber, "not seen")
		a.isRefused("merge_request.approve", byNumber, "not seen")
		a.writesNothing(false, "merge_request.approve", `"project_id":7,"each":{"merge_request_iid":[8]}`, "not seen")

		seen := a.succeeds("merge_request.get", theMerge, "The head has moved").Str("sha")
		a.store("f", "port=80\n")
		a.succeeds("repository.file_edit", inShop+`,"branch":"fix","commit_message":"Mine"`+fileEdit("80", "81"))
		a.succeeds("merge_request.approve", byNumber, digest(seen))
		a.succeeds("merge_request.merge", confirm+byNumber, "Merged.", digest(seen))
	})
}

func TestSquashFalseDoesNotSquash(t *testing.T) {
	asAnAssistant(t, func(t *testing.T, a *assistant) {
		a.locked(func() { a.mergeRequest = a.mergeRequest.With("squash", true) })
		a.isDestructive("merge_request.merge", theMerge+`,"squash":false`, "target branch")
		a.succeeds("merge_request.merge", confirm+theMerge+`,"squash":false`, "Merged.")
		a.locked(func() {
			if a.squashed {
				t.Error("it squashed")
			}
		})
	})
}

func TestAnotherServersRestrictionStopsTheProgram(t *testing.T) {
	asAnAssistant(t, func(t *testing.T, a *assistant) {
		for theirs, ours := range map[string]string{
			"GITLAB_PERMISSION_MODE=readonly":   "READ_ONLY",
			"GITLAB_DENIED_TOOLS_REGEX=^delete": "EXCLUDE_TOOLS",
			"GITLAB_TOOL_POLICY_HIDDEN=merge":   "EXCLUDE_TOOLS",
			"GITLAB_TOOL_POLICY_APPROVE=merge":  "SAFE_MODE",
			"GITLAB_ALLOWED_PROJECT_IDS=7":      "ALLOWED_NAMESPACES",
			"GITLAB_ALLOWED_GROUPS=acme":        "ALLOWED_NAMESPACES",
		} {
			server := a.command("GITLAB_API_URL="+a.url+"/api/v4", "GITLAB_PERSONAL_ACCESS_TOKEN=theirs", theirs)
			said, err := server.CombinedOutput()
			if coretest.Has(t, string(said), "GITLAB_MCP_"+ours); err == nil {
				t.Errorf("it started with %s", theirs)
			}
		}
	})
}

func TestEveryWriteOfACallIsShown(t *testing.T) {
	asAnAssistant(t, func(_ *testing.T, a *assistant) {
		const three = inShop + `,"each":{"branch_name":["one","main","two"]}`
		a.isDestructive("branch.delete", three, "3 targets")
		a.under("GITLAB_MCP_SAFE_MODE=true").writesNothing(false, "branch.delete", three,
			"branches/one", "branches/main", "branches/two")
		report := a.succeeds("branch.delete", confirm+three)
		coretest.Has(a.t, report.Get("done"), "one", "two", "!main")
		coretest.Has(a.t, report.Get("failed"), "main", "cannot be deleted")
	})
}
