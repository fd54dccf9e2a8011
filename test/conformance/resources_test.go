package conformance

import (
	"context"
	"net/url"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/resource"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/openapi"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

// promised gives, for each resource, GitLab's route and the members that the
// resource must show. "a=b.c" shows b.c as a. A member that ends in "?" is false
// when GitLab leaves it out. A line that is indented further continues the one
// above. Files have tests of their own.
const promised = `
	current_user /user username name email state is_admin? web_url
	groups /groups id name full_path description visibility web_url
	project /projects/{} name path_with_namespace visibility web_url description default_branch
	project_members /projects/{}/members/all username access_level
	project_labels /projects/{}/labels name color description open_issues_count open_merge_requests_count
	project_milestones /projects/{}/milestones title description state due_date web_url
	project_branches /projects/{}/repository/branches name protected merged default web_url
	branch /projects/{}/repository/branches/{} name protected merged default web_url commit_id=commit.id
	project_issues /projects/{}/issues iid title state labels assignees=assignees.username
		author=author.username web_url created_at
	project_releases /projects/{}/releases tag_name name description author=author.username created_at released_at
	release /projects/{}/releases/{} tag_name name description author=author.username created_at released_at
	project_tags /projects/{}/repository/tags name message target=commit.id protected created_at
	tag /projects/{}/repository/tags/{} name message target=commit.id protected
	commit /projects/{}/repository/commits/{} id short_id title message author_name author_email committer_name
		committer_email authored_date committed_date parent_ids web_url stats
	wiki_page /projects/{}/wikis/{} title slug format content
	label /projects/{}/labels/{} id name color description
	milestone /projects/{}/milestones/{} id iid title description state due_date web_url
	board /projects/{}/boards/{} id name
	deployment /projects/{}/deployments/{} id iid ref sha status environment=environment.name
	environment /projects/{}/environments/{} id name slug state tier
	job /projects/{}/jobs/{} id name stage status ref duration web_url
	feature_flag /projects/{}/feature_flags/{} name description active version
	deploy_key /projects/{}/deploy_keys/{} id title key fingerprint
	project_snippet /projects/{}/snippets/{} id title file_name description visibility web_url
	issue /projects/{}/issues/{} title state labels assignees=assignees.username author=author.username web_url
		created_at
	merge_request /projects/{}/merge_requests/{} title state source_branch target_branch author=author.username
		detailed_merge_status web_url
	merge_request_notes /projects/{}/merge_requests/{}/notes id author=author.username body system resolvable
		resolved? created_at updated_at
	merge_request_discussions /projects/{}/merge_requests/{}/discussions id individual_note notes.id
		notes.author=notes.author.username notes.body notes.system notes.resolvable notes.created_at
	latest_pipeline /projects/{}/pipelines/latest id status ref sha source web_url
	pipeline /projects/{}/pipelines/{} status ref sha source web_url
	pipeline_jobs /projects/{}/pipelines/{}/jobs name stage status duration failure_reason web_url
	group /groups/{} name full_path description visibility web_url
	group_members /groups/{}/members/all username access_level
	group_projects /groups/{}/projects id name path_with_namespace visibility web_url description default_branch
	group_label /groups/{}/labels/{} id name color description
	group_milestone /groups/{}/milestones/{} id iid title description state due_date web_url
	snippet /snippets/{} id title file_name description visibility web_url`

// TestResourcesShowWhatGitLabSends answers each resource with GitLab's
// documented examples and recorded answers, and reads both sides with
// encoding/json.
func TestResourcesShowWhatGitLabSends(t *testing.T) {
	t.Parallel()
	engine, answers := walk.Engine(t, core.Options{}), realAnswers(t)
	templates := map[string]string{}
	for _, listed := range resource.List(engine.NewSession(core.Connection{})) {
		templates[listed.Name] = listed.URI
	}
	for line := range strings.Lines(strings.TrimSpace(strings.ReplaceAll(promised, "\n\t\t", " "))) {
		words := strings.Fields(line)
		name, route, compared := words[0], regexp.MustCompile("^"+strings.ReplaceAll(words[1], "{}", "[^/]+")+"$"), 0
		for _, answer := range answers {
			if !route.MatchString(answer.path) || answer.documented && openapi.Key(answer.path) != words[1] {
				continue
			}
			gitlab := &coretest.REST{DoFunc: func(_ context.Context, request *core.Request) (*core.Response, error) {
				if route.MatchString(request.Path) {
					return coretest.Respond(200, string(answer.body)), nil
				}
				return coretest.Respond(200, `[{"id":1,"iid":1}]`), nil
			}}
			uri := regexp.MustCompile(`\{.*?\}`).ReplaceAllString(templates[name], "1")
			content, err := resource.Read(t.Context(), engine.NewSession(core.Connection{REST: gitlab}), uri)
			var sent, shown any
			if err != nil || answer.body.Decode(&sent) != nil || action.JSON(content.Text).Decode(&shown) != nil {
				t.Errorf("%s: %v from %.200s", name, err, answer.body)
				continue
			}
			for _, member := range words[2:] {
				member, orFalse := strings.CutSuffix(member, "?")
				to, from, renamed := strings.Cut(member, "=")
				if !renamed {
					from = to
				}
				if got, want := pluck(shown, to, false), pluck(sent, from, orFalse); !reflect.DeepEqual(got, want) {
					t.Errorf("%s: %s is %.200v, want %.200v", name, to, got, want)
				}
			}
			compared++
		}
		if compared == 0 {
			t.Errorf("%s met no answer of GitLab's", name)
		}
	}
}

// pluck follows a dotted path through objects and lists.
func pluck(value any, path string, orFalse bool) any {
	if items, ok := value.([]any); ok && path != "" {
		plucked := []any{}
		for _, item := range items {
			plucked = append(plucked, pluck(item, path, orFalse))
		}
		return plucked
	}
	if value == nil && orFalse {
		return false
	}
	if path == "" {
		return value
	}
	name, rest, _ := strings.Cut(path, ".")
	object, _ := value.(map[string]any)
	return pluck(object[name], rest, orFalse)
}

// standsFor lends a route's examples to one of the same entity that has none.
var standsFor = map[string]string{
	"/groups/{}":              "/groups",
	"/groups/{}/milestones":   "/groups/{}/milestones/{}",
	"/projects/{}/milestones": "/projects/{}/milestones/{}",
	"/projects/{}/releases":   "/projects/{}/releases/{}",
	"/projects/{}/jobs/{}":    "/projects/{}/pipelines/{}/jobs",
}

type realAnswer struct {
	path       string
	body       action.JSON
	documented bool
}

func realAnswers(t *testing.T) (answers []realAnswer) {
	endpoints, err := openapi.Endpoints(specs.Dir(t))
	if err != nil {
		t.Fatal(err)
	}
	for _, endpoint := range endpoints {
		for _, example := range endpoint.Examples {
			if endpoint.Method != "GET" {
				continue
			}
			answers = append(answers, realAnswer{endpoint.Path, action.JSON(example), true})
			if other := standsFor[openapi.Key(endpoint.Path)]; strings.HasSuffix(other, "}") {
				answers = append(answers, realAnswer{other, firstItem(action.JSON(example)), true})
			} else if other != "" {
				answers = append(answers, realAnswer{other, "[" + firstItem(action.JSON(example)) + "]", true})
			}
		}
	}
	for _, name := range []string{"ogr", "vault-plugin"} {
		file, err := os.ReadFile(specs.Path(t, "gitlab/recorded/"+name+".jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(file)) {
			exchange := action.JSON(line)
			address, err := url.Parse(exchange.Str("url"))
			if err == nil && exchange.Str("method") == "GET" && exchange.Int("status") == 200 {
				path := strings.TrimPrefix(address.EscapedPath(), "/api/v4")
				answers = append(answers, realAnswer{path: path, body: exchange.Get("body")})
			}
		}
	}
	return answers
}
