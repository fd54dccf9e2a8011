package sandbox

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"
)

//go:embed data
var data embed.FS

func load(name string, into any) error {
	text, err := data.ReadFile("data/" + name)
	if err != nil {
		return err
	}
	return yaml.Unmarshal(text, into)
}

// emptySite returns a site that is ready to be seeded.
func emptySite() (*site, error) {
	s := &site{behaviours: behaviours(), routes: routes(), seeding: true}
	var runner struct {
		Log     string
		Scripts []script
	}
	if err := errors.Join(load("kinds.yaml", &s.kinds), load("jobs.yaml", &runner)); err != nil {
		return nil, err
	}
	for name, k := range s.kinds {
		k.name = name
	}
	s.log, s.scripts = runner.Log, runner.Scripts
	s.root = &node{site: s, kind: s.kinds["root"], data: record{"web_url": URL}}
	return s, nil
}

// seed builds the company by replaying its history through the API, so counts,
// events, diffs and pipelines agree with each other.
func seed(now time.Time) (*site, error) {
	var steps []record
	s, err := emptySite()
	if err := errors.Join(err, load("seed.yaml", &steps)); err != nil {
		return nil, err
	}
	for _, step := range steps {
		if err := s.replay(step, now); err != nil {
			return nil, fmt.Errorf("%s: %w", step.text("do"), err)
		}
	}
	s.advance(now)
	s.addFleetGroup()
	s.user, s.seeding = s.root.own("users")[0], false
	return s, nil
}

// replay makes one request of data/seed.yaml, which explains the shorthands.
func (s *site) replay(p record, now time.Time) error {
	var daysAgo float64
	var username, method, path string
	if _, err := fmt.Sscan(p.text("do"), &daysAgo, &username, &method, &path); err != nil {
		return err
	}
	s.advance(now.Add(-time.Duration(daysAgo * float64(24*time.Hour))))
	s.user = s.root.find("users", username)
	for _, field := range []string{"due_date", "start_date"} {
		if p.has(field) {
			p[field] = now.AddDate(0, 0, p.number(field)).Format(time.DateOnly)
		}
	}
	if !strings.HasPrefix(path, "/") {
		parts := strings.Split(path, "/")
		project := s.root.find("projects", "acme/"+parts[0])
		path = "/projects/acme%2F" + path
		for _, step := range p.records("actions") {
			expandAction(step, project.tree(cmp.Or(p.text("start_branch"), p.text("branch"))))
		}
		if position := asRecord(p["position"]); position != nil {
			refs := asRecord(project.find("merge_requests", parts[2]).data["diff_refs"])
			p["position"] = refs.with(record{"position_type": "text", "old_path": position["new_path"]}).with(position)
		}
		if strings.Contains(path, "/LAST") {
			path = strings.Replace(path, "LAST", last(project.all("discussions")).text("id"), 1)
		}
	}
	_, err := s.serve(method, path, p)
	return err
}

func expandAction(step record, files map[string]string) {
	for _, action := range []string{"create", "update", "move", "delete"} {
		if step.has(action) {
			step["action"], step["file_path"] = action, step[action]
		}
	}
	if pairs := step.texts("replace"); len(pairs) > 0 {
		before := files[cmp.Or(step.text("previous_path"), step.text("file_path"))]
		step["content"] = strings.NewReplacer(pairs...).Replace(before)
	}
	if rows := step.number("rows"); rows > 0 {
		var text strings.Builder
		text.WriteString(step.text("content"))
		for i := 1; i <= rows; i++ {
			fmt.Fprintf(&text, step.text("row"), i, 499+i*37%9500, i*13%250)
		}
		step["content"] = text.String()
	}
}
