// Package groupjobs lists jobs on the sandbox's group globex, each as its first
// call. The tests check their answers, and the benchmark counts their tokens.
package groupjobs

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

// Job is a question, which takes one call, or a change, which takes a preview and its next call.
type Job struct {
	Title, Action string
	Params        action.JSON
}

// Confirmed returns the params that carry out a preview, or "" for another result.
func (j Job) Confirmed(result action.JSON) action.JSON {
	if result.Str("status") != "preview" {
		return ""
	}
	params := result.Get("next_call.params").With("confirm", true)
	if secret := j.Params.Get("value"); secret != "" {
		params = params.With("value", secret)
	}
	return params
}

const everyProject = `"each":{"projects_in":"globex"}`

// The jobs.
var (
	BugsByAssignee = Job{"Open bugs for each assignee", "issue.list_group",
		`{"group_id":"globex","state":"opened","scan":{"where":["labels = bug"],"group_by":["assignees.username"]}}`}
	TimeToMerge = Job{"Median time to merge", "merge_request.list_group",
		`{"group_id":"globex","state":"merged","scan":{"stats":"merged_at - created_at"}}`}
	SlowestJobs = Job{"Slowest jobs", "job.list_project",
		`{` + everyProject + `,"scan":{"group_by":["name"],"stats":"duration","sort":"-median"}}`}
	FlakiestJobs = Job{"Least reliable jobs", "job.list_project",
		`{` + everyProject + `,"scan":{"group_by":["name"],"stats":"status = failed","sort":"-share"}}`}
	Unprotected = Job{"Projects with no protected branch", "branch.list_protected",
		`{` + everyProject + `,"scan":{"stats":"count"}}`}
	ExpiringTokens = Job{"Tokens about to expire", "access.token_project_list",
		`{` + everyProject + `,"scan":{"where":["expires_at < in 30 days"]}}`}
	OldImage = Job{"Projects on an old image", "repository.file_raw",
		`{"file_path":"Dockerfile",` + everyProject + `,"scan":{"where":["content ~ FROM node:16"]}}`}
	CriticalVulnerabilities = Job{"Open critical vulnerabilities", "vulnerability.list",
		`{"group_path":"globex","severity":["CRITICAL"],"state":["DETECTED","CONFIRMED"],"scan":true}`}
	CloseStale = Job{"Label and close the stale issues", "issue.update",
		`{"state_event":"close","add_labels":"stale","each":{"from":{"action":"issue.list_group",` +
			`"params":{"group_id":"globex","state":"opened"},"scan":{"where":["updated_at < 90 days ago"]}}}}`}
	MoveMilestone = Job{"Move a milestone's open issues", "issue.update",
		`{"milestone":"Sprint 42","each":{"from":{"action":"issue.list_group",` +
			`"params":{"group_id":"globex","state":"opened","milestone":"Sprint 41"}}}}`}
	RotateVariable = Job{"Rotate a variable wherever it is set", "ci_variable.update",
		`{"key":"DEPLOY_TOKEN","value":"sample-new-value","each":{"from":{"action":"ci_variable.list",` +
			everyProject + `,"scan":{"where":["key = DEPLOY_TOKEN"]}}}}`}
)

// All has the questions before the changes.
var All = []Job{
	BugsByAssignee, TimeToMerge, SlowestJobs, FlakiestJobs, Unprotected, ExpiringTokens, OldImage,
	CriticalVulnerabilities, CloseStale, MoveMilestone, RotateVariable,
}
