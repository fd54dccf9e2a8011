package app_test

import (
	"strings"
	"testing"
)

func TestPermissions(t *testing.T) {
	t.Parallel()
	g := newGitLab(t, nil)
	permissions := func(args ...string) outcome {
		return run(t, g.environ("GITLAB_TOKEN="), "", append([]string{"permissions"}, args...)...)
	}
	clean := permissions("mr_review.submit", "group.get").
		expect(0, "GitLab 19.5", "Group and project [ ] Commit: Read",
			"[ ] Merge Request: Approve mr_review.submit [x] Merge Request: Read",
			"selected [x] Group: Read group.get", "User [ ] Namespace: Read", "[x] Personal Access Token: Read",
			"Global [ ] License: Read", "[x] Metadata: Read")
	if typed := permissions(`"MR_Review.Submit",`, "gitlab_group_get\r\n", "group.get"); typed.stdout != clean.stdout {
		t.Errorf("the same names as typed gave:\n%s%s", typed.stdout, typed.stderr)
	}
	permissions("gitlab_branch").expect(0, "[x] Branch: Delete", "Out of reach branch.rule_list")
	reads := permissions("branch.*", "--read-only", "--tier", "free").expect(0, "[x] Branch: Read")
	if strings.Contains(reads.stdout, "Delete") || strings.Contains(reads.stdout, "tier") {
		t.Errorf("more than reads need:\n%s", reads.stdout)
	}
	permissions("vulnerability.get").expect(0, "[x] Namespace: Read")
	permissions("tag.get", "--allowed-namespaces", "acme").
		expect(0, "[x] Project: Read checking GITLAB_MCP_ALLOWED_NAMESPACES")
	permissions("branch.rule_list", "tag.get").expect(1, "BranchRule", "tag.get")
	permissions("custom_emoji").expect(1, "classic token")
	permissions("brunch").expect(1, `"brunch" is no action`)
	permissions(",").expect(2, "name an action")
	permissions().expect(2, "ACTION|DOMAIN")
	if g.requests.Load() != 0 {
		t.Errorf("%d requests reached GitLab", g.requests.Load())
	}
}

func TestDoctorExplainsAGrant(t *testing.T) {
	t.Parallel()
	const self = "GET /personal_access_tokens/self"
	refused := answer(403, `{"error":"insufficient_granular_scope"}`)
	run(t, newGitLab(t, routes{"GET /user": refused, "GET /metadata": refused, self: refused}).environ(), "", "doctor").
		expect(0, "ok Token fine-grained, from GITLAB_TOKEN in the environment warn Grant The grant narrows nothing",
			"Personal Access Token: Read")
	run(t, newGitLab(t, routes{
		"GET /user": refused, "GET /metadata": answer(200, `{"version":"19.5.0"}`),
		self: answer(200, `{"scopes":["granular"],"granular_scopes":[]}`),
	}).environ(), "", "doctor").expect(0, "ok Grant The grant decides what is listed and what is sent",
		"actions are offered")
}
