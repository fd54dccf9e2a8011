package repo

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/glob"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

const (
	deploymentsRoute = "GET /projects/{project_id}/deployments"

	// environmentPrefix tells an environment from a branch of its name. No ref has a colon.
	environmentPrefix = "env:"
	maxPatterns       = 100
)

// CommitRoute looks up the commit of a ref.
const CommitRoute = "GET /projects/{project_id}/repository/commits/{sha}"

// CompareLookups is what Compare may call.
var CompareLookups = []string{FileExistsRoute, deploymentsRoute, CommitRoute, commitsRoute, mergedList, mergedByCommit}

// CompareParams are the parameters that Compare adds or explains.
var CompareParams = []action.Param{
	{Name: "from", Doc: "The older branch, tag, commit or environment. Write env:NAME if a branch has its name"},
	{Name: "to", Doc: "The newer branch, tag, commit or environment"},
	{Name: "paths", Type: action.Array, Items: &action.Param{Type: action.String}, Local: true,
		Doc: "Only the diffs, commits and merge requests of these files, folders or patterns, such as *.go"},
	{Name: "files_only", Type: action.Boolean, Local: true, Doc: "List the files without their diffs"},
	{Name: "merge_requests", Type: action.Boolean, Local: true,
		Doc: "Also list the merge requests that brought the commits, as for release notes"},
}

// Compare gives the commits, the files and the merge requests between two refs.
func Compare(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	patterns := args.JSON("paths").Items("")
	if len(patterns) > maxPatterns {
		return action.Output{}, core.Errorf(core.Invalid, "paths takes at most %d patterns.", maxPatterns)
	}
	out, err := compareRefs(ctx, env, args)
	if err != nil {
		return out, err
	}
	if out.Value.Bool("compare_timeout") {
		out.Notices = append(out.Notices,
			"The comparison passed GitLab's limits, so files may be missing. Compare a shorter range.")
	}
	files, commits := out.Value.Items("diffs"), out.Value.Items("commits")
	if total := len(files); patterns != nil {
		files = slices.DeleteFunc(files, func(file action.JSON) bool {
			oldPath, newPath := file.Str("old_path"), file.Str("new_path")
			return !matchesAny(patterns, newPath) && (oldPath == newPath || !matchesAny(patterns, oldPath))
		})
		out.Notices = append(out.Notices, fmt.Sprintf("paths leaves %d of %d files.", len(files), total))
	}
	places := placesOf(files, patterns)
	var merged []action.JSON
	var touching map[string]bool
	var onFiles, onMerged []string
	var whyNot string
	steps := []func(){func() { onFiles = markWithheld(ctx, env, args.Str("project_id"), args.Str("to"), files) }}
	if args.Bool("merge_requests") {
		steps = append(steps, func() { merged, onMerged, err = mergedIn(ctx, env, args.Str("project_id"), commits) })
	}
	if patterns != nil && out.Value.Bool("compare_timeout") {
		whyNot = shortenTheRange
	} else if patterns != nil && len(commits) > 0 {
		steps = append(steps, func() { touching, whyNot = commitsTouching(ctx, env, args, places) })
	}
	if workflow.Each(steps, len(steps), func(step func()) { step() }); err != nil {
		return action.Output{}, err
	}
	out.Notices = slices.Concat(out.Notices, onFiles, onMerged)
	if whyNot != "" {
		out.Notices = append(out.Notices, "The commits and merge requests are those of the whole range. "+whyNot)
	}
	if touching != nil {
		merged = thatBrought(merged, commits, touching)
		commits = slices.DeleteFunc(commits, func(commit action.JSON) bool { return !touching[commit.Str("id")] })
		out.Value = out.Value.With("commits", array(commits))
	}
	if args.Bool("merge_requests") {
		out.Value = out.Value.With("merge_requests", array(merged))
	}
	if args.Bool("files_only") {
		for i, file := range files {
			files[i] = withoutDiff(file)
		}
	}
	out.Value = out.Value.With("diffs", array(files))
	return out, nil
}

func matchesAny(patterns []action.JSON, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern action.JSON) bool { return glob.Matches(pattern.Str(""), name) })
}

func withoutDiff(file action.JSON) action.JSON {
	_, hunks, _ := strings.Cut(file.Str("diff"), "@@")
	if file.Str("old_path") == file.Str("new_path") {
		file = file.With("old_path", nil)
	}
	return file.With("diff", nil).
		With("additions", strings.Count(hunks, "\n+")).With("deletions", strings.Count(hunks, "\n-"))
}

// compareRefs sends the comparison. It puts an environment's commit in place of
// its name in args: at once if that has the prefix, else when no such ref exists.
func compareRefs(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	notices, err := resolveEnvironments(ctx, env, args, true)
	if err != nil {
		return action.Output{}, err
	}
	out, err := env.Send(ctx, args)
	if core.ErrorCode(err) == core.NotFound {
		more, unknown := resolveEnvironments(ctx, env, args, false)
		if unknown != nil {
			return action.Output{}, unknown
		}
		if more != nil {
			notices = append(notices, more...)
			out, err = env.Send(ctx, args)
		}
	}
	out.Notices = append(notices, out.Notices...)
	return out, err
}

func resolveEnvironments(
	ctx context.Context, env action.Env, args action.Args, onlyPrefixed bool,
) (notices []string, err error) {
	type side struct {
		param, name      string
		deployed, commit workflow.Read
	}
	var sides []*side
	var reads []*workflow.Read
	for _, param := range []string{"from", "to"} {
		name, prefixed := strings.CutPrefix(args.Str(param), environmentPrefix)
		if onlyPrefixed && !prefixed {
			continue
		}
		project := args.Str("project_id")
		if param == "from" {
			project = cmp.Or(args.Str("from_project_id"), project)
		}
		s := &side{param: param, name: name}
		s.deployed = workflow.Read{Target: deploymentsRoute, Args: action.Args{
			"project_id": project, "environment": name, "status": "success",
			"order_by": "finished_at", "sort": "desc", "per_page": 1,
		}}
		s.commit = workflow.Read{Target: CommitRoute, Args: action.Args{"project_id": project, "sha": name}}
		if sides, reads = append(sides, s), append(reads, &s.deployed); !prefixed {
			reads = append(reads, &s.commit)
		}
	}
	workflow.Together(ctx, env, reads...)
	for _, s := range sides {
		sha, isNoRef := s.deployed.Value.Str("0.sha"), core.ErrorCode(s.commit.Err) == core.NotFound
		switch {
		case onlyPrefixed && sha == "":
			return nil, cmp.Or(s.deployed.Err, core.Errorf(core.NotFound,
				"No environment %.100q has had a successful deployment. environment.list shows them.", s.name))
		case isNoRef && sha == "" && s.deployed.Err == nil:
			return nil, core.Errorf(core.NotFound, "%s is %.100q, which is no branch, tag or commit, "+
				"and no environment with a successful deployment.", s.param, s.name)
		case sha != "" && (onlyPrefixed || isNoRef):
			args[s.param] = sha
			notices = append(notices, fmt.Sprintf(
				"%s is the environment %.100q, whose last successful deployment is %.12s.", s.param, s.name, sha))
		}
	}
	return notices, nil
}
