// Package prompt turns GitLab's data into requests for an assistant: a report
// with the figures already worked out, and then the task. Prompts read through
// a session's actions, so its policy and masking hold for them too.
package prompt

import (
	"context"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/view"
)

// Prompt describes a prompt, in ASCII without semicolons.
type Prompt struct {
	Name, Title, Description string
	Arguments                []Argument
}

// Argument describes one of a prompt's arguments, all of which are text.
type Argument struct {
	Name, Description string
	Required          bool
}

// definition is all that there is to one prompt.
type definition struct {
	name, title, description string
	arguments                []argument
	// reads lists the actions whose data it shows. Excluding any of them removes
	// the prompt, and withholding the first keeps it out of the list.
	reads []string
	// build reads GitLab and writes the report's body.
	build func(*report) error
	// task ends the report, and says what the assistant is to do with it.
	task string
}

func definitions() []definition {
	return slices.Concat(
		reviewPrompts, projectPrompts, historyPrompts, personalPrompts, teamPrompts, planningPrompts, auditPrompts,
	)
}

// List returns the prompts that a session is offered, sorted by name. Their
// project_id is optional where the operator or the checkout supplies one.
func List(ctx context.Context, session *core.Session) []Prompt {
	project, _ := impliedProject(ctx, session)
	var prompts []Prompt
	for _, d := range definitions() {
		if d.isOffered(ctx, session) {
			prompts = append(prompts, d.describe(project != ""))
		}
	}
	slices.SortFunc(prompts, func(a, b Prompt) int { return strings.Compare(a.Name, b.Name) })
	return prompts
}

// Get returns a prompt's text, in Markdown. The session needs a Clock. Wrong
// arguments fail with core.Invalid before any request. Where only a part could
// not be read, the text says so and there is no error.
func Get(ctx context.Context, session *core.Session, name string, arguments map[string]string) (string, error) {
	d, found := find(name)
	if !found || d.isExcluded(session) {
		return "", core.Errorf(core.UnknownAction,
			"There is no prompt %.80q here. The list of prompts names those that exist.", name)
	}
	args, notice, err := d.prepare(ctx, session, arguments)
	if err != nil {
		return "", core.Errorf(core.Invalid, "%s: %v", name, err)
	}
	setting := session.Setting()
	if setting.Now.IsZero() {
		return "", core.Errorf(core.Unavailable, "Prompts tell ages and periods, and this session has no Clock.")
	}

	r := &report{
		reader:   reader{ctx: ctx, session: session},
		calendar: calendar{now: setting.Now.UTC()},
		args:     args,
	}
	if setting.Demo {
		r.notices = append(r.notices, view.DemoNotice)
	}
	if notice != "" {
		r.notices = append(r.notices, notice)
	}
	err = d.build(r)
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		return "", err
	}
	return r.finish(d), nil
}

func find(name string) (definition, bool) {
	for _, d := range definitions() {
		if d.name == name {
			return d, true
		}
	}
	return definition{}, false
}

func (d definition) isExcluded(session *core.Session) bool {
	for _, id := range d.reads {
		if _, exists := session.Engine().Entry(id); !exists {
			return true
		}
	}
	return false
}

func (d definition) isOffered(ctx context.Context, session *core.Session) bool {
	if d.isExcluded(session) {
		return false
	}
	mainRead, _ := session.Engine().Entry(d.reads[0])
	return session.Withheld(ctx, mainRead) == nil
}

func (d definition) describe(projectIsImplied bool) Prompt {
	described := Prompt{Name: d.name, Title: d.title, Description: d.description}
	for _, a := range d.arguments {
		listed := Argument{Name: a.name, Description: a.doc, Required: a.required}
		if a.fallback != "" {
			listed.Description += " (default " + a.fallback + ")"
		}
		if a.name == projectArg.name && projectIsImplied {
			listed.Required = false
		}
		described.Arguments = append(described.Arguments, listed)
	}
	return described
}
