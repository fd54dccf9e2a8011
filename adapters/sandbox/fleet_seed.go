package sandbox

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

const (
	fleetIssues        = 800
	fleetMergeRequests = 240
	// fleetPipelines have five jobs each. A quarter of them are in globex/api.
	fleetPipelines = 800
	day            = 24 * time.Hour
)

// fleetProjects names the projects of globex, and those of each of its subgroups.
const fleetProjects = "api web auth billing search gateway mailer worker reports admin docs cli"

// fleetJobs are the jobs of each pipeline, with their usual seconds and how often in 100 runs they fail.
var fleetJobs = []struct {
	name, stage       string
	seconds, failures int
}{
	{"compile", "build", 95, 1},
	{"style", "test", 40, 4},
	{"unit", "test", 210, 6},
	{"integration", "test", 540, 21},
	{"browser", "test", 780, 12},
}

// fleetMaker makes up the history of globex. It is the same each time, counted back from today.
type fleetMaker struct {
	*site
	random *rand.Rand
	today  time.Time
	// people do the work. alex is not among them, so his inbox has nothing from globex.
	people, projects, milestones []*node
	err                          error
}

func seedFleet(acme *site, now time.Time) (*site, error) {
	s, err := emptySite()
	if err != nil {
		return nil, err
	}
	s.prepareFleet()
	for _, user := range acme.root.own("users") {
		s.root.add("users", user.data)
	}
	users := s.root.own("users")
	m := &fleetMaker{site: s, random: rand.New(rand.NewPCG(1, 2)), today: now, people: users[1:]}
	s.user, s.now = users[0], now.Add(-400*day)
	m.addGroups()
	for i := range fleetMergeRequests {
		m.addMergeRequest(m.when(i, fleetMergeRequests, 90*day))
	}
	for i := range fleetIssues {
		m.addIssue(m.when(i, fleetIssues, 360*day))
	}
	for i := range fleetPipelines {
		project := oneOf(m, m.projects[1:])
		if i%4 == 0 {
			project = m.projects[0]
		}
		m.addPipeline(project, m.when(i, fleetPipelines, 30*day))
	}
	s.user, s.seeding, s.pose = users[0], false, acme.pose
	return s, m.err
}

// when spreads a number of events evenly over the span that ends yesterday.
func (m *fleetMaker) when(i, count int, span time.Duration) time.Time {
	return m.today.Add(-day - span + span/time.Duration(count)*time.Duration(i))
}

func (m *fleetMaker) chance(percent int) bool { return m.random.IntN(100) < percent }

func oneOf[T any](m *fleetMaker, list []T) T { return list[m.random.IntN(len(list))] }

func (m *fleetMaker) inDays(days int) string {
	return m.today.AddDate(0, 0, days).Format(time.DateOnly)
}

// do keeps the error of a step.
func (m *fleetMaker) do(_ any, err error) { m.err = errors.Join(m.err, err) }

func (m *fleetMaker) addGroup(parent *node, path string) *node {
	full := strings.TrimPrefix(parent.text("full_path")+"/"+path, "/")
	return parent.add("groups", record{
		"name": path, "path": path, "full_name": full, "full_path": full, "parent_id": parent.data["id"],
		"web_url": URL + "/groups/" + full,
	})
}

func (m *fleetMaker) addGroups() {
	top := m.addFleetGroup()
	m.do(top.create("members", record{"username": m.user.text("username"), "access_level": 50}))
	for _, person := range m.people {
		m.do(top.create("members", record{"username": person.text("username"), "access_level": 30}))
	}
	for name := range strings.FieldsSeq("bug feature chore stale") {
		m.do(top.create("labels", record{"name": name, "color": "#6699cc"}))
	}
	for i, title := range []string{"Sprint 41", "Sprint 42"} {
		m.do(top.create("milestones", record{"title": title, "due_date": m.inDays(14*i - 1)}))
	}
	m.milestones = top.own("milestones")

	groups := []*node{top}
	for path := range strings.FieldsSeq("retail travel energy labs") {
		groups = append(groups, m.addGroup(top, path))
	}
	for _, group := range groups {
		for name := range strings.FieldsSeq(fleetProjects) {
			m.projects = append(m.projects, m.addProject(group, name))
		}
	}
	m.addProject(top, "legacy").data["archived"] = true
	m.addProject(m.addGroup(m.root, fleetPath+"-partners"), "sdk").data["shared_with_groups"] = []record{
		{"group_id": top.data["id"], "group_full_path": fleetPath, "group_access_level": 30},
	}
}

func (m *fleetMaker) addProject(group *node, name string) *node {
	project := group.add("projects", record{"name": name, "path": name})
	m.do(nil, saveProject(project, nil, true))
	files := []record{{"action": "create", "file_path": "README.md", "content": "# " + name + "\n"}}
	if m.chance(90) {
		image := oneOf(m, []string{"node:16", "node:22", "node:22", "node:24", "node:24", "node:24"})
		content := "FROM " + image + "\nWORKDIR /app\nCOPY . .\nRUN npm ci\nCMD [\"npm\", \"start\"]\n"
		files = append(files, record{"action": "create", "file_path": "Dockerfile", "content": content})
	}
	m.do(createCommit(project, record{"branch": "main", "commit_message": "Start " + name, "actions": files}))
	if m.chance(88) {
		m.do(project.create("protected_branches", record{"name": "main"}))
	}
	if m.chance(40) {
		m.do(project.create("variables", record{"key": "DEPLOY_TOKEN", "value": "sample-old-value", "masked": true}))
	}
	m.do(project.create("variables", record{"key": "LOG_LEVEL", "value": "info"}))
	for _, purpose := range []string{"deploy", "renovate"}[:m.random.IntN(3)] {
		project.add("access_tokens", record{
			"name": purpose, "scopes": []string{"read_repository"}, "expires_at": m.inDays(1 + m.random.IntN(300)),
		})
	}
	return project
}

func (m *fleetMaker) title(verbs ...string) string {
	things := []string{"the export", "sign-in", "the invoice page", "search results", "the nightly import", "retries"}
	return oneOf(m, verbs) + " " + oneOf(m, things)
}

func (m *fleetMaker) addIssue(created time.Time) {
	m.now, m.user = created, oneOf(m, m.people)
	var assignees []string
	for range oneOf(m, []int{0, 1, 1, 1, 1, 2}) {
		assignees = append(assignees, oneOf(m, m.people).text("id"))
	}
	fields := record{
		"title": m.title("Mend", "Speed up", "Document", "Redesign"), "assignee_ids": assignees,
		"labels": oneOf(m, []string{"bug", "bug", "feature", "feature", "chore"}),
	}
	if m.chance(10) {
		fields["milestone_id"] = oneOf(m, m.milestones).data["id"]
	}
	issue, err := oneOf(m, m.projects).create("issues", fields)
	if m.do(issue, err); err != nil {
		return
	}
	// Most were last touched in the past two months. The others are forgotten.
	if age := m.today.Sub(created); m.chance(85) {
		m.now = m.today.Add(-time.Duration(m.random.Int64N(int64(min(age, 60*day)))))
		issue.touch()
	}
	if m.chance(55) {
		issue.close()
	}
}

func (m *fleetMaker) addMergeRequest(created time.Time) {
	m.now, m.user = created, oneOf(m, m.people)
	project, title := oneOf(m, m.projects), m.title("Fix", "Simplify", "Test")
	branch := fmt.Sprint("change-", len(project.own("merge_requests"))+1)
	m.do(createCommit(project, record{
		"branch": branch, "start_branch": "main", "commit_message": title,
		"actions": []record{{"action": "create", "file_path": "changes/" + branch + ".md", "content": title + "\n"}},
	}))
	request, err := project.create("merge_requests", record{
		"source_branch": branch, "target_branch": "main", "title": title, "remove_source_branch": true,
		"reviewer_ids": oneOf(m, m.people).text("id"),
	})
	m.do(request, err)
	m.now = created.Add(time.Duration(m.random.ExpFloat64() * float64(30*time.Hour)))
	if err == nil && m.chance(85) && m.now.Before(m.today) {
		m.do(merge(request, record{}))
	}
}

func (m *fleetMaker) addPipeline(project *node, started time.Time) {
	m.now, m.user = started, oneOf(m, m.people)
	pipeline := project.add("pipelines", record{
		"sha": project.tip("main").data["id"], "ref": "main", "source": "schedule", "tag": false,
	})
	pipeline.become("running")
	outcome := "success"
	for rank, usual := range fleetJobs {
		job := pipeline.addJob(record{"name": usual.name, "stage": usual.stage, "script": "make", "rank": rank})
		job.become("running")
		m.now = m.now.Add(time.Duration(usual.seconds*(70+m.random.IntN(60))/100) * time.Second)
		if m.chance(usual.failures) {
			outcome, job.data["failure_reason"] = "failed", "script_failure"
			job.become("failed")
		} else {
			job.become("success")
		}
	}
	pipeline.become(outcome)
}
