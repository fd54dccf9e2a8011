package grants

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/stdio"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

func reachable(engine *core.Engine) []*core.Entry {
	isDenied := func(entry *core.Entry) bool { return entry.FineGrained().Has("denied") }
	return slices.DeleteFunc(slices.Clone(engine.Entries()), isDenied)
}

func TestEveryActionHasABlock(t *testing.T) {
	t.Parallel()
	for _, entry := range walk.Engine(t, core.Options{}).Entries() {
		block := entry.FineGrained()
		if block.Str("gitlab_version") != "19.5" || block.Has("denied") == block.Has("any_of.0.needs") {
			t.Errorf("%s: %s", entry.ID, block)
		}
		for _, way := range block.Items("any_of") {
			if way.Get("needs") == "[]" && !way.Bool("not_judged_by_grant") && !block.Has("optional_needs") {
				t.Errorf("%s needs nothing, and does not say why: %s", entry.ID, block)
			}
		}
	}
}

// runs checks a job's token. With all boxes ticked GitLab refuses no request of
// any call, and with the necessary ones every action is offered.
func runs(t *testing.T, engine *core.Engine, table *restTable, job []*core.Entry, ticked token) {
	t.Helper()
	least := engine.NewSession(newGitLab(table, ticked.without(optional)).Connection())
	for _, entry := range job {
		if withheld := least.Withheld(t.Context(), entry); withheld != nil {
			t.Errorf("the least token is refused: %s", withheld.Message)
		}
		if entry.ID == "server.api_get" {
			continue // its request is the caller's
		}
		for _, args := range []action.Args{walk.Required(entry), walk.All(entry)} {
			if strings.HasPrefix(entry.ID, "project.integration_set") {
				args["slug"] = "jira" // the walk's own does not exist
			}
			gitlab := newGitLab(table, ticked)
			session := engine.NewSession(gitlab.Connection())
			session.Withheld(t.Context(), entry)
			_, err := session.Call(t.Context(), walk.Call(entry, args))
			if core.ErrorCode(err) == core.Withheld || gitlab.refusals() != nil {
				t.Errorf("%s: %v. GitLab refused %q", entry.ID, err, gitlab.refusals())
			}
		}
	}
}

func TestEachActionRunsWithItsTokenAndNotWithLess(t *testing.T) {
	t.Parallel()
	table, engine := readRESTTable(t), walk.Engine(t, core.Options{})
	for _, entry := range reachable(engine) {
		ticked, _ := engine.Permissions([]*core.Entry{entry})
		runs(t, engine, table, []*core.Entry{entry}, ticked)
		least := token(ticked).without(optional)
		for _, spared := range least {
			if slices.Contains(spared.For, "reading the grant") {
				continue
			}
			less := least.without(func(p core.Permission) bool {
				return p.Name == spared.Name && p.Boundary == spared.Boundary
			})
			withheld := engine.NewSession(newGitLab(table, less).Connection()).Withheld(t.Context(), entry)
			if withheld == nil || !strings.Contains(withheld.Message, spared.Label) {
				t.Errorf("%s without %s: %v", entry.ID, spared.Label, withheld)
			}
		}
	}
}

func TestThePrintedTokenRunsAnyJob(t *testing.T) {
	t.Parallel()
	// The tier is left to be found, so the token must allow for that too.
	engine, err := core.NewEngine(catalog.Actions(), core.Options{})
	if err != nil {
		t.Fatal(err)
	}
	table, entries, random := readRESTTable(t), reachable(engine), rand.New(rand.NewPCG(1, 2))
	for range 40 {
		var job []*core.Entry
		args := []string{"permissions", "--json"}
		for _, i := range random.Perm(len(entries))[:1+random.IntN(12)] {
			job, args = append(job, entries[i]), append(args, entries[i].ID)
		}
		var output bytes.Buffer
		environ := []string{"GITLAB_URL=http://127.0.0.1:1"}
		process := app.Process{Args: args, Environ: environ, Stdout: &output, Stderr: &output}
		status := app.Main(t.Context(), process, stdio.Transport())
		var printed token
		if err := action.JSON(output.String()).Get("permissions").Decode(&printed); err != nil || status != 0 {
			t.Fatalf("%v: exit %d, %v: %s", args, status, err, &output)
		}
		runs(t, engine, table, job, printed)
	}
}

// boxes returns each permission that the catalog uses, at every boundary, in
// random order after the two that let the server read a grant.
func boxes(engine *core.Engine, random *rand.Rand) (all token) {
	used, _ := engine.Permissions(engine.Entries())
	for _, p := range used {
		for _, p.Boundary = range []string{"project", "group", "user", "instance"} {
			all = append(all, p)
		}
	}
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	own, _ := engine.Permissions(nil)
	return slices.Concat(own, all)
}

func TestAddingAPermissionNeverWithholdsMore(t *testing.T) {
	t.Parallel()
	engine, random := walk.Engine(t, core.Options{}), rand.New(rand.NewPCG(3, 4))
	for range 3 {
		all := boxes(engine, random)
		// A rank rises from refused, through callable, to offered.
		ranks, offered := map[string]int{}, []int{}
		for held := 2; ; held = min(len(all), held+1+random.IntN(held)) {
			session, count := engine.NewSession(newGitLab(nil, all[:held]).Connection()), 0
			for _, entry := range engine.Entries() {
				rank := 0
				if withheld := session.Withheld(t.Context(), entry); withheld == nil {
					rank, count = 2, count+1
				} else if withheld.Callable {
					rank = 1
				}
				if rank < ranks[entry.ID] {
					t.Fatalf("%s fell from rank %d to %d with %d permissions", entry.ID, ranks[entry.ID], rank, held)
				}
				ranks[entry.ID] = rank
			}
			if offered = append(offered, count); held == len(all) {
				break
			}
		}
		if offered[0] > 50 || offered[len(offered)-1] != len(reachable(engine)) {
			t.Errorf("the numbers offered were %v, and should rise from few to %d", offered, len(reachable(engine)))
		}
	}
}

func TestGitLabRefusesWhatIsWithheld(t *testing.T) {
	t.Parallel()
	table := readRESTTable(t)
	engine, unguarded := walk.Engine(t, core.Options{}), walk.Engine(t, core.Options{IgnoreScopes: true})
	all := boxes(engine, rand.New(rand.NewPCG(5, 6)))
	held, checked := all[:len(all)/5], 0
	session := engine.NewSession(newGitLab(table, held).Connection())
	for _, entry := range engine.Entries() {
		if session.Withheld(t.Context(), entry) == nil {
			continue
		}
		gitlab := newGitLab(table, held)
		_, err := unguarded.NewSession(gitlab.Connection()).Call(t.Context(), walk.Call(entry, walk.Required(entry)))
		if slices.ContainsFunc(gitlab.Sent(), walk.Sent.IsGraphQL) {
			continue
		}
		if checked++; gitlab.refusals() == nil {
			t.Errorf("%s is withheld, and GitLab lets it pass (%v)", entry.ID, err)
		}
	}
	if checked < 400 {
		t.Errorf("only %d actions were withheld", checked)
	}
}
