package walk

import (
	"encoding/base64"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const (
	tokenRoute = "GET /personal_access_tokens/self"
	gitmodules = "[submodule \"sample\"]\n\tpath = " + File + "\n\turl = ../shop.git\n"
)

// thing passes for whatever a workflow looks up: a project, a user, a
// milestone, a merge request, a pipeline, a file, a diff or a token.
var thing = action.Marshal(map[string]any{
	"id": 5, "iid": 5, "project_id": 5, "name": "sample", "title": "sample", "username": "ana", "description": "sample",
	"state": "opened", "status": "success", "visibility": "private", "scopes": []string{"api"}, "active": true,
	"path": File, "full_path": Group, "path_with_namespace": Project, "default_branch": "main",
	"web_url": "https://gitlab.com/" + Project, "created_at": "2026-03-15T08:00:00Z", "version": "19.7.0",
	"author": map[string]any{"id": 5, "username": "ana"}, "is_admin": false, "access_level": 30,
	"ref": "main", "sha": SHA, "source_branch": "sample", "target_branch": "main",
	"diff_refs":       map[string]any{"base_sha": SHA, "head_sha": SHA, "start_sha": SHA},
	"base_commit_sha": SHA, "head_commit_sha": SHA, "start_commit_sha": SHA,
	"old_path": File, "new_path": File, "diff": "@@ -1,2 +1,3 @@\n package main\n \n+func sample() {}\n",
	"type": "commit", "blob_id": SHA, "file_path": File, "file_name": File, "last_commit_id": SHA,
	"size": len(fileText), "encoding": "base64", "content": base64.StdEncoding.EncodeToString([]byte(fileText)),
})

var (
	textRoute   = regexp.MustCompile(`/(raw|trace|download|archive|raw_diffs)$`)
	listRoute   = regexp.MustCompile(`(s|/(all|tree|search|diff|blame|closed_by|award_emoji|shared))$`)
	objectRoute = regexp.MustCompile(`(status|statistics|stats|settings|approvals|changes|/pages)$`)
)

func answerREST(request *core.Request) *core.Response {
	switch {
	case request.Method == http.MethodDelete:
		return Respond(http.StatusNoContent, "")
	case request.Method == http.MethodPost:
		return Respond(http.StatusCreated, echo(request.Body))
	case request.Method == http.MethodHead:
		response := Respond(http.StatusOK, "")
		response.Header["x-gitlab-file-path"], response.Header["x-gitlab-last-commit-id"] = File, SHA
		return response
	case request.Method != http.MethodGet:
		return Respond(http.StatusOK, echo(request.Body))
	case strings.HasSuffix(request.Path, "/.gitmodules"):
		return Respond(http.StatusOK, thing.With("content", []byte(gitmodules)))
	case strings.HasSuffix(request.Path, "/.gitmodules/raw"):
		return Respond(http.StatusOK, gitmodules)
	case textRoute.MatchString(request.Path):
		response := Respond(http.StatusOK, fileText)
		response.Header["content-type"] = "text/plain"
		return response
	case listRoute.MatchString(request.Path) && !objectRoute.MatchString(request.Path):
		return Respond(http.StatusOK, "["+thing+"]")
	}
	return Respond(http.StatusOK, thing)
}

// echo answers a write as a paid GitLab does, with the settings that it was sent.
func echo(body action.JSON) action.JSON {
	answer := thing
	for name, value := range body.Members() {
		if !thing.Has(name) && !value.IsArray() && !value.IsObject() {
			answer = answer.With(name, value)
		}
	}
	return answer
}

// answerGraphQL returns the kind of the document's operation, and data with a
// value for every field that it selects.
func answerGraphQL(query string) (kind string, data map[string]any, err error) {
	document, err := parser.ParseQuery(&ast.Source{Input: query})
	if err != nil {
		return "", nil, err
	}
	operation, data := document.Operations[0], map[string]any{}
	selectInto(data, document, operation.SelectionSet)
	return strings.ToUpper(string(operation.Operation)), data, nil
}

func selectInto(object map[string]any, document *ast.QueryDocument, selections ast.SelectionSet) {
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.InlineFragment:
			selectInto(object, document, selection.SelectionSet)
		case *ast.FragmentSpread:
			selectInto(object, document, document.Fragments.ForName(selection.Name).SelectionSet)
		case *ast.Field:
			object[selection.Alias] = fieldValue(document, selection)
		}
	}
}

var listFields = []string{"nodes", "edges", "widgets", "widgetDefinitions", "allowedStatuses"}

func fieldValue(document *ast.QueryDocument, field *ast.Field) any {
	if len(field.SelectionSet) > 0 {
		child := map[string]any{}
		selectInto(child, document, field.SelectionSet)
		if slices.Contains(listFields, field.Name) {
			return []any{child}
		}
		return child
	}
	switch field.Name {
	case "errors":
		return []any{}
	case "hasNextPage":
		return false
	case "id":
		return "gid://gitlab/WorkItem/5"
	case "name": // of a work item's type, among others
		return "Epic"
	case "iid":
		return "5"
	}
	return "sample"
}
