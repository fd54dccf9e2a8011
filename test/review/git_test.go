// Package review_test checks the jobs of reviewing as wholes: against real Git,
// and from end to end in the demo.
package review_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// repository is a real Git repository behind the routes that read one.
type repository struct {
	*testing.T
	dir string
}

func newRepository(t *testing.T) repository {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("this test compares with git, which is not installed")
	}
	r := repository{t, t.TempDir()}
	r.git("init", "-q", "-b", "main")
	return r
}

func (r repository) try(args ...string) (string, error) {
	command := exec.Command("git", args...)
	command.Dir = r.dir
	command.Env = []string{
		"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull,
		"GIT_AUTHOR_NAME=Ana", "GIT_AUTHOR_EMAIL=ana@example.com",
		"GIT_COMMITTER_NAME=Ana", "GIT_COMMITTER_EMAIL=ana@example.com",
	}
	out, err := command.Output()
	return string(out), err
}

func (r repository) git(args ...string) string {
	out, err := r.try(args...)
	if err != nil {
		r.Errorf("git %s: %v", args, err)
	}
	return out
}

// tree is the files of a commit, as lines.
type tree map[string][]string

// commit makes a commit with exactly these files on top of parent, and checks it out.
func (r repository) commit(parent string, files tree) string {
	if parent != "" {
		r.git("checkout", "-qf", "--detach", parent)
	}
	old, _ := filepath.Glob(filepath.Join(r.dir, "*.txt"))
	for _, name := range old {
		os.Remove(name)
	}
	for name, lines := range files {
		if err := os.WriteFile(filepath.Join(r.dir, name), []byte(strings.Join(lines, "")), 0o600); err != nil {
			r.Fatal(err)
		}
	}
	r.git("add", "-A")
	r.git("commit", "-q", "--allow-empty", "-m", "Change")
	return strings.TrimSpace(r.git("rev-parse", "HEAD"))
}

// files reads the working folder.
func (r repository) files() tree {
	files := tree{}
	names, _ := filepath.Glob(filepath.Join(r.dir, "*.txt"))
	for _, name := range names {
		content, _ := os.ReadFile(name)
		files[filepath.Base(name)] = slices.Collect(strings.Lines(string(content)))
	}
	return files
}

// diffs has the shape of lib/api/entities/diff.rb.
func (r repository) diffs(revisions string) []map[string]any {
	files := []map[string]any{}
	for _, part := range strings.Split("\n"+r.git("diff", "-M", revisions), "\ndiff --git ")[1:] {
		header, hunks, hasHunks := strings.Cut(strings.TrimSuffix(part, "\n"), "\n@@")
		if hasHunks {
			hunks = "@@" + hunks + "\n"
		}
		names := strings.Fields(header)
		mode := func(labels string) string {
			match := regexp.MustCompile(`\n(?:` + labels + `|index \S+) (\d{6})`).FindStringSubmatch(header)
			if match == nil {
				return "0"
			}
			return match[1]
		}
		files = append(files, map[string]any{
			"a_mode": mode("old mode|deleted file mode"), "b_mode": mode("new mode|new file mode"),
			"old_path": names[0][2:], "new_path": names[1][2:], "diff": hunks, "too_large": false,
			"new_file": strings.Contains(header, "\nnew file"), "deleted_file": strings.Contains(header, "\ndeleted"),
			"renamed_file": strings.Contains(header, "\nrename from"),
		})
	}
	return files
}

// gitlab serves one merge request from head into main, whose earlier heads are
// given oldest first. It follows lib/api/repositories.rb, files.rb and merge_requests.rb.
func (r repository) gitlab(head string, earlier ...string) *coretest.GitLab {
	const project, mr = "/projects/7", "GET /projects/7/merge_requests/8"
	answer := func(value any) (*core.Response, error) {
		return coretest.Respond(200, string(action.Marshal(value))), nil
	}
	baseOf := func(a, b string) string { return strings.TrimSpace(r.git("merge-base", a, b)) }
	var versions []action.Args
	for i, commit := range slices.Backward(append(earlier, head)) {
		versions = append(versions,
			action.Args{"id": 100 + i, "head_commit_sha": commit, "base_commit_sha": baseOf("main", commit)})
	}
	g := coretest.NewGitLab(r.T).InProject("7")
	g.Options.MaxResultBytes = 1 << 20
	g.On(mr, 200, string(action.Marshal(action.Args{
		"iid": 8, "state": "opened", "sha": head, "target_branch": "main",
		"diff_refs": action.Args{"head_sha": head, "base_sha": versions[0]["base_commit_sha"]},
	})))
	g.On(mr+"/versions", 200, string(action.Marshal(versions)))
	g.On(mr+"/diffs", 200, string(action.Marshal(r.diffs("main..."+head))))
	g.DoFunc = func(_ context.Context, request *core.Request) (*core.Response, error) {
		query := request.Query
		switch route := strings.TrimPrefix(request.Path, project+"/repository/"); {
		case route == "compare":
			return answer(action.Args{"diffs": r.diffs(query.Get("from") + "..." + query.Get("to"))})
		case route == "merge_base":
			return answer(action.Args{"id": baseOf(query["refs[]"][0], query["refs[]"][1])})
		case strings.HasSuffix(route, "/raw"):
			name, _ := url.PathUnescape(strings.Split(route, "/")[1])
			if content, err := r.try("cat-file", "blob", query.Get("ref")+":"+name); err == nil {
				return coretest.Respond(200, content, "content-type", "text/plain"), nil
			}
		}
		return coretest.Respond(404, `{"message":"404 Not Found"}`), nil
	}
	return g
}

// author changes files at random. Every line that it writes is new, and starts with its name.
type author struct {
	*rand.Rand
	name    string
	written int
}

func (a *author) write(count int) (lines []string) {
	for range count {
		a.written++
		ending := []string{"\n", "\n", "\r\n"}[a.IntN(3)]
		lines = append(lines, fmt.Sprintf("%s %d %x%s", a.name, a.written, a.Uint64(), ending))
	}
	return lines
}

func (a *author) edit(lines []string) []string {
	for range 1 + a.IntN(2) {
		at := a.IntN(len(lines) + 1)
		lines = slices.Concat(lines[:at], a.write(a.IntN(3)), lines[min(at+a.IntN(3), len(lines)):])
	}
	return lines
}

func (a *author) start(count int) tree {
	files := tree{}
	for i := range count {
		files[fmt.Sprintf("f%d.txt", i)] = a.write(20 + a.IntN(10))
	}
	return files
}

// change edits most files, and if moves is set also deletes, renames and adds some.
func (a *author) change(files tree, moves bool) tree {
	changed := tree{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		switch roll := a.IntN(12); {
		case roll < 2:
			changed[name] = files[name]
		case roll == 4 && moves:
		case roll == 5 && moves:
			changed[fmt.Sprint(a.IntN(2), name)] = files[name]
		case roll == 6 && moves:
			changed[fmt.Sprint(a.IntN(2), name)] = a.edit(files[name])
		case roll == 7 && moves:
			changed[name], changed[fmt.Sprintf("new%d.txt", a.IntN(3))] = files[name], a.write(3)
		default:
			changed[name] = a.edit(files[name])
		}
	}
	return changed
}

func authors(seed uint64) (first, ours, theirs *author) {
	random := rand.New(rand.NewPCG(seed, 1))
	named := func(name string) *author { return &author{Rand: random, name: name} }
	return named("base"), named("ours"), named("theirs")
}
