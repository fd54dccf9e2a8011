package ci_test

import (
	"context"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

func TestWhichWritesNeedConsent(t *testing.T) {
	// Each line is an action, its arguments, and the harm that the refusal names, if any.
	const calls = `
		pipeline.create                  {"project_id":1,"ref":"main"}
		pipeline.retry                   {"project_id":1,"pipeline_id":2}
		pipeline.trigger_create          {"project_id":1,"description":"a"}                   grants
		pipeline.schedule_take_ownership {"project_id":1,"schedule_id":2}                     grants
		pipeline.schedule_update         {"project_id":1,"schedule_id":2,"active":false}
		pipeline.schedule_update {"project_id":1,"schedule_id":2,"inputs":[{"name":"a","destroy":true}]} deletes
		job.play                         {"project_id":1,"job_id":2}
		job.erase                        {"project_id":1,"job_id":2}                          deletes
		job.token_scope_add_project      {"project_id":1,"target_project_id":2}               grants
		job.token_scope_add_group        {"project_id":1,"target_group_id":2}                 grants
		job.token_scope_patch            {"project_id":1,"enabled":true}
		job.token_scope_patch            {"project_id":1,"enabled":false}                     grants
		environment.stop                 {"project_id":1,"environment_id":2}                  deletes
		environment.freeze_update        {"project_id":1,"freeze_period_id":2,"cron_timezone":"UTC"} overwrites
		environment.protected_update     {"project_id":1,"environment":"a","required_approval_count":0} overwrites
		environment.protected_protect {"project_id":1,"name":"a","deploy_access_levels":[{"access_level":40}]}
		environment.protected_protect {"project_id":1,"name":"a","deploy_access_levels":[{"group_id":4}]} grants
		runner.reset_token               {"runner_id":2}                                      revokes
		runner.reset_project_reg_token   {"project_id":1}                                     revokes
		runner.reset_group_reg_token     {"group_id":1}                                       revokes
		runner.reset_instance_reg_token  {}                                                   revokes
		runner.controller_token_rotate   {"controller_id":1,"token_id":2}                     revokes
		runner.controller_update         {"controller_id":1,"state":"disabled"}               revokes
		runner.enable_project            {"project_id":1,"runner_id":2}                       exposes
		runner.register                  {"token":"a"}                                        grants
		runner.update                    {"runner_id":2,"paused":true}
		runner.update                    {"runner_id":2,"access_level":"not_protected"}       grants
		runner.update                    {"runner_id":2,"locked":false}                       grants
		ci_variable.create               {"project_id":1,"key":"A","value":"b","protected":false}
		ci_variable.update               {"project_id":1,"key":"A","value":"b","protected":true}
		ci_variable.update               {"project_id":1,"key":"A","protected":false}         exposes
		ci_variable.update               {"project_id":1,"key":"A","new_environment_scope":"*"} exposes
		ci_variable.group_update         {"group_id":1,"key":"A","masked":false}              exposes
		ci_variable.instance_update      {"key":"A","masked":false}                           exposes
		ci_variable.instance_create      {"key":"A","value":"b"}                              exposes`
	for line := range strings.Lines(strings.TrimSpace(calls)) {
		words := strings.Fields(line)
		g := coretest.NewGitLab(t)
		g.DoFunc = func(context.Context, *core.Request) (*core.Response, error) {
			return coretest.Respond(200, `{"id":1}`), nil
		}
		_, err := g.Try(words[0], words[1])
		if len(words) == 2 && (err != nil || len(g.Writes()) != 1) {
			t.Errorf("%s: %v", words, err)
		}
		if len(words) == 3 && (err == nil || !strings.Contains(err.Error(), words[2]) || len(g.Writes()) > 0) {
			t.Errorf("%s: %d writes, %v", words, len(g.Writes()), err)
		}
	}
}
