package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	host  = "127.0.0.1"
	token = "benchmark-token"

	zereightName, leanZereightName = "zereight", "zereight, lean"
)

// server is a contender, and its way to make each single call as the params of tools/call.
type server struct {
	name         string
	command, env []string
	dir          string
	// pointAt returns the settings that name a GitLab.
	pointAt func(url string) []string

	getMergeRequest, listMergeRequests, listIssues string
}

func (s server) with(args ...string) server {
	s.command = slices.Concat(s.command, args)
	return s
}

func (s server) withEnv(settings ...string) server {
	s.env = slices.Concat(s.env, settings)
	return s
}

func tool(name, arguments string) string {
	return fmt.Sprintf(`{"name":%q,"arguments":%s}`, name, arguments)
}

func execute(action, params string) string {
	return tool("gitlab_execute_action", fmt.Sprintf(`{"action":%q,"params":%s}`, action, params))
}

// contenders returns our server, the floor, and the peers that are on PATH. All
// get an empty home folder, so that no setting of the user's can reach them.
func contenders(binaries, binary, home string) []server {
	all := []server{ours(filepath.Join(binaries, binary)), floor(filepath.Join(binaries, "floor"))}
	if path, err := exec.LookPath("zereight-mcp-gitlab"); err == nil {
		all = append(all, zereight(path), leanZereight(path))
	}
	if path, err := exec.LookPath("glab"); err == nil {
		all = append(all, glab(path, home))
	}
	dir := checkout(home, "acme/bench")
	for i, s := range all {
		all[i] = s.withEnv("PATH="+os.Getenv("PATH"), "HOME="+home, "TMPDIR="+home, "GITLAB_TOKEN="+token)
		all[i].dir = dir
	}
	return all
}

// checkout makes an empty clone of a project. Servers run in one, as they do under an editor.
func checkout(home, project string) string {
	dir := must(os.MkdirTemp(home, "checkout"))
	check(exec.Command("git", "init", "--quiet", dir).Run())
	check(exec.Command("git", "-C", dir, "remote", "add", "origin", "http://"+host+"/"+project+".git").Run())
	return dir
}

func gitLabURL(url string) []string { return []string{"GITLAB_URL=" + url} }

func ours(path string) server {
	return server{
		name: "ours", command: []string{path}, pointAt: gitLabURL,
		getMergeRequest:   execute("merge_request.get", `{"project_id":"7","merge_request_iid":8}`),
		listMergeRequests: execute("merge_request.list", `{"project_id":"7"}`),
		listIssues:        execute("issue.list", `{"project_id":"7","per_page":100}`),
	}
}

func floor(path string) server {
	return server{
		name: "floor", command: []string{path}, pointAt: gitLabURL,
		getMergeRequest:   tool("get", `{"path":"/projects/7/merge_requests/8"}`),
		listMergeRequests: tool("get", `{"path":"/projects/7/merge_requests"}`),
		listIssues:        tool("get", `{"path":"/projects/7/issues?per_page=100"}`),
	}
}

func zereight(path string) server {
	return server{
		name: zereightName, command: []string{path},
		env:     []string{"GITLAB_PERSONAL_ACCESS_TOKEN=" + token, "GITLAB_DISABLE_VERSION_CHECK=true"},
		pointAt: func(url string) []string { return []string{"GITLAB_API_URL=" + url + "/api/v4"} },

		getMergeRequest:   tool("get_merge_request", `{"project_id":"7","merge_request_iid":"8"}`),
		listMergeRequests: tool("list_merge_requests", `{"project_id":"7"}`),
		listIssues:        tool("list_issues", `{"project_id":"7","per_page":100}`),
	}
}

// leanZereight has the documented settings that save tokens and cut no answer short.
func leanZereight(path string) server {
	s := zereight(path).withEnv("GITLAB_MCP_LIST_SUMMARY_DEFAULT=true", "GITLAB_TOOL_PROFILE=slim")
	s.name = leanZereightName
	return s
}

const glabConfig = "host: %s\nhosts:\n  %[1]s:\n    api_host: %s\n    api_protocol: http\n    token: %s\n"

// glab learns its instance from its configuration and the remote of a checkout.
func glab(path, home string) server {
	return server{
		name: "glab", command: []string{path, "mcp", "serve"},
		env: []string{"GLAB_CHECK_UPDATE=false", "GLAB_SEND_TELEMETRY=false"},
		pointAt: func(url string) []string {
			dir := must(os.MkdirTemp(home, "glab"))
			config := fmt.Sprintf(glabConfig, host, strings.TrimPrefix(url, "http://"), token)
			check(os.WriteFile(filepath.Join(dir, "config.yml"), []byte(config), 0o600))
			return []string{"GLAB_CONFIG_DIR=" + dir}
		},

		getMergeRequest:   tool("glab_mr_view", `{"args":["8"],"flags":{"output":"json"}}`),
		listMergeRequests: tool("glab_mr_list", `{"flags":{"output":"json"}}`),
		listIssues:        tool("glab_issue_list", `{"flags":{"output":"json","per_page":100}}`),
	}
}
