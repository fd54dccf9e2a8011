package heads

import (
	"context"
	"errors"
	"hash/fnv"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

const (
	commitRoute     = "GET /projects/{project_id}/repository/commits/{sha}"
	commitDiffRoute = commitRoute + "/diff"

	anySuggestionKey = "head suggestions"
)

// fingerprint sums up the lines that a change adds, less those that it removes.
// So it is the same however a diff lines them up.
type fingerprint uint64

func lineprint(line string) fingerprint {
	hash := fnv.New64a()
	hash.Write([]byte(strings.TrimRight(line, "\r\n")))
	return fingerprint(hash.Sum64())
}

func (f fingerprint) key() string { return "head suggestion " + strconv.FormatUint(uint64(f), 16) }

// Applied records the suggestion, or list of them, that the session has applied.
// GitLab names neither the commit nor the project, so Check knows it by its content.
func Applied(env action.Env, answer action.JSON) {
	suggestions := answer.Items("")
	if answer.IsObject() {
		suggestions = []action.JSON{answer}
	}
	var change fingerprint
	for _, suggestion := range suggestions {
		for line := range strings.Lines(suggestion.Str("to_content")) {
			change += lineprint(line)
		}
		for line := range strings.Lines(suggestion.Str("from_content")) {
			change -= lineprint(line)
		}
	}
	if change != 0 {
		env.Remember(change.key(), "yes")
		env.Remember(anySuggestionKey, "yes")
	}
}

// beforeOwnSuggestion returns the parent of commit, if all that it changes is
// what the session applied.
func beforeOwnSuggestion(ctx context.Context, env action.Env, mr action.JSON, commit string) (string, error) {
	if env.Recall(anySuggestionKey) == "" {
		return "", nil
	}
	key := action.Args{"project_id": mr.Str("project_id"), "sha": commit}
	details := &workflow.Read{Target: commitRoute, Args: key}
	diff := &workflow.Read{Target: commitDiffRoute, Args: key.With(action.Args{"per_page": 100})}
	workflow.Together(ctx, env, details, diff)
	if err := errors.Join(details.Err, diff.Err); err != nil {
		return "", err
	}
	var change fingerprint
	for _, file := range diff.Value.Items("") {
		if !strings.HasPrefix(file.Str("diff"), "@@") || file.Str("old_path") != file.Str("new_path") {
			return "", nil // No suggestion makes such a change.
		}
		for line := range strings.Lines(file.Str("diff")) {
			switch line[0] {
			case '+':
				change += lineprint(line[1:])
			case '-':
				change -= lineprint(line[1:])
			}
		}
	}
	if diff.Page.Next() != nil || details.Value.Has("parent_ids.1") || env.Recall(change.key()) == "" {
		return "", nil
	}
	return details.Value.Str("parent_ids.0"), nil
}
