package ci

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// LintProjectParams gives the older name of the ref that is simulated.
var LintProjectParams = []action.Param{{Name: "dry_run_ref", Older: &action.Older{Wire: "ref"}}}

// Lint validates the configuration in a call, or a project's own.
func Lint(ctx context.Context, env action.Env, args action.Args) (action.Output, error) {
	if args.Has("content_ref") && !env.AtLeast(ctx, "16.10") { // The older name has a version of its own.
		args = args.With(action.Args{"sha": args["content_ref"], "content_ref": nil})
	}
	out, err := env.Send(ctx, args)
	// A static check reads only the project's own file. A simulation looks where a pipeline would.
	if !args.Has("content") && strings.HasPrefix(out.Value.Str("errors.0"), "Please provide content of") {
		simulation := args.With(action.Args{"dry_run": true})
		if ref := cmp.Or(args.Str("content_ref"), args.Str("sha")); ref != "" && !args.Has("ref") {
			simulation["dry_run_ref"] = cmp.Or(args.Str("dry_run_ref"), ref)
		}
		out, err = env.Send(ctx, simulation)
		out.Notices = append(out.Notices, "The project has no CI file of its own, so a pipeline was simulated. "+
			"That also finds a file in another project, and Auto DevOps.")
	}
	if err == nil && env.Confined() && !staysInside(ctx, env, args, out.Value) {
		out.Value = pick(out.Value, "valid")
		out.Notices = append(out.Notices, "Only the verdict is shown, since the configuration may include files "+
			"from outside the allowed namespaces.")
	}
	return out, err
}

// staysInside reports whether all that GitLab read for a lint is known to be allowed.
func staysInside(ctx context.Context, env action.Env, args action.Args, result action.JSON) bool {
	if !result.Has("includes") { // GitLab gave up before it had them all, and its errors may quote one
		content := args.Str("content")
		return content != "" && !strings.Contains(content, "include") && !strings.ContainsAny(content, `\!`)
	}
	var projects []string
	for _, include := range result.Items("includes") {
		if include.Str("type") == "template" {
			continue
		}
		page, isOurs := strings.CutPrefix(include.Str("blob"), env.BaseURL()+"/")
		project, _, isFile := strings.Cut(page, "/-/")
		if !isOurs || !isFile {
			return false
		}
		projects = append(projects, project)
	}
	slices.Sort(projects)
	refusals := workflow.Map(slices.Compact(projects), pipelinesAtOnce, func(project string) error {
		_, err := env.Call(ctx, workflow.ProjectRoute, action.Args{"project_id": project})
		return err
	})
	return cmp.Or(refusals...) == nil
}

// checkConfig simulates a pipeline for ref, which also finds rules that match no job.
func (d *diagnosis) checkConfig(ctx context.Context, ref string) {
	static := action.Args{"project_id": d.found.project, "content_ref": ref}
	simulation := static.With(action.Args{"dry_run_ref": ref, "dry_run": true})
	lint := &workflow.Read{Target: "template.lint_project", Args: simulation}
	project := &workflow.Read{Target: workflow.ProjectRoute, Args: static.Only("project_id")}
	workflow.Together(ctx, d.env, lint, project)
	if mayNotSimulate(lint.Value) {
		d.skip("The rules: simulating a pipeline takes the right to run one on this ref.")
		lint.Output, lint.Err = d.env.Call(ctx, lint.Target, static)
	}
	if lint.Err != nil {
		d.skip(unread("The CI configuration", lint.Err))
	}
	d.ConfigSource, d.notices = d.quote(configSource(project.Value), 300), append(d.notices, lint.Notices...)
	if problems := lint.Value.Items("errors"); !mayNotSimulate(lint.Value) {
		for _, problem := range problems[:min(len(problems), few)] {
			d.ConfigErrors = append(d.ConfigErrors, d.quote(problem.Str(""), 400))
		}
	}
}

// mayNotSimulate tells a refusal of the caller, which GitLab lists among the errors, from a fault in the file.
func mayNotSimulate(lint action.JSON) bool {
	return strings.Contains(lint.Str("errors.0"), "sufficient permission")
}

func configSource(project action.JSON) string {
	switch path := project.Str("ci_config_path"); {
	case project.Str("builds_access_level") == "disabled":
		return "None: CI/CD is turned off in the project's settings."
	case strings.Contains(path, "://"):
		return "A file at a web address, which the project's ci_config_path gives."
	case strings.Contains(path, "@"):
		return "A file in another project: " + path
	case project.Bool("auto_devops_enabled"):
		return "Auto DevOps, on refs without " + cmp.Or(path, ".gitlab-ci.yml")
	case project.Has("id") && !project.Has("auto_devops_enabled"):
		return cmp.Or(path, ".gitlab-ci.yml") + ", or without it Auto DevOps if that is on, which your role cannot see."
	default:
		return path
	}
}
