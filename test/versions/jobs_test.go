// Package versions checks the product against the releases of GitLab that it
// supports.
//
// Each file in jobs runs on a new sandbox in each pose. A row builds on those
// before it, and is one of:
//
//	ACTION {ARGUMENTS} -> PATH = VALUE    the result has VALUE at that gjson path
//	ACTION {ARGUMENTS} ->                 the call succeeds
//	ACTION {ARGUMENTS} -> refused: TEXT   the call fails, and its message holds TEXT
//
// A row that starts with "before 19.0:", "from 19.0:", "paid:" or "free:" runs
// only in those poses. The default project is acme/shop, and calls are confirmed.
package versions

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/sandbox"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
)

var poses = map[string]sandbox.Pose{
	"16.11":       {Version: "16.11"},
	"17.11":       {Version: "17.11"},
	"18.9":        {Version: "18.9"},
	"19.7":        {Version: "19.7"},
	"hidden plan": {Version: "19.7", HiddenPlan: true},
}

func TestJobsInEachPose(t *testing.T) {
	t.Parallel()
	engine, err := core.NewEngine(catalog.Actions(), core.Options{DefaultProject: "acme/shop"})
	if err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob("jobs/*.txt")
	if len(files) == 0 {
		t.Fatal("there are no jobs")
	}
	for _, file := range files {
		rows := readRows(t, file)
		for name, pose := range poses {
			t.Run(filepath.Base(file)+"/"+name, func(t *testing.T) {
				clock := &clock{}
				gitlab := sandbox.NewPosing(clock, pose)
				session := engine.NewSession(core.Connection{
					URL: sandbox.URL, REST: gitlab, GraphQL: gitlab.GraphQL(), Clock: clock,
				})
				for _, row := range rows {
					if row.holdsFor(pose) {
						row.run(t, session)
					}
				}
			})
		}
	}
}

type row struct {
	// place is the file and the line.
	place              string
	condition, version string
	call               core.Call
	expectation        string
}

var rowSyntax = regexp.MustCompile(`^(?:(before|from|paid|free) ?([\d.]*): )?(\S+) (\{.*\}) -> ?(.*)$`)

func readRows(t *testing.T, file string) []row {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var rows []row
	for i, line := range strings.Split(string(text), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		place := fmt.Sprint(file, ":", i+1)
		parts := rowSyntax.FindStringSubmatch(line)
		if parts == nil {
			t.Fatalf("%s: not a row", place)
		}
		call := core.Call{Action: parts[3], Confirm: true}
		if err := action.JSON(parts[4]).Decode(&call.Args); err != nil {
			t.Fatalf("%s: %v", place, err)
		}
		rows = append(rows, row{place, parts[1], parts[2], call, parts[5]})
	}
	return rows
}

func (r row) holdsFor(pose sandbox.Pose) bool {
	switch r.condition {
	case "before":
		return older(pose.Version, r.version)
	case "from":
		return !older(pose.Version, r.version)
	case "paid":
		return pose.HiddenPlan
	case "free":
		return !pose.HiddenPlan
	}
	return true
}

func (r row) run(t *testing.T, session *core.Session) {
	result, err := session.Call(t.Context(), r.call)
	if message, refused := strings.CutPrefix(r.expectation, "refused: "); refused {
		if err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%s: the error is %v, want one with %q", r.place, err, message)
		}
		return
	}
	if err != nil {
		t.Fatalf("%s: %v", r.place, err)
	}
	path, want, checked := strings.Cut(r.expectation, " = ")
	if !checked && r.expectation != "" {
		t.Fatalf("%s: not an expectation", r.place)
	}
	if got := gjson.Get(string(result.Value), path).String(); checked && got != want {
		t.Errorf("%s: %s = %s, want %s in %s", r.place, path, got, want, result.Value)
	}
}

// older compares two releases, such as 16.9 and 16.11.
func older(a, b string) bool {
	var majorA, minorA, majorB, minorB int
	_, _ = fmt.Sscanf(a, "%d.%d", &majorA, &minorA)
	_, _ = fmt.Sscanf(b, "%d.%d", &majorB, &minorB)
	return cmp.Or(majorA-majorB, minorA-minorB) < 0
}

// clock moves only when slept on.
type clock struct{ slept atomic.Int64 }

func (c *clock) Now() time.Time {
	return time.Date(2030, 6, 15, 12, 0, 0, 0, time.UTC).Add(time.Duration(c.slept.Load()))
}

func (c *clock) Sleep(_ context.Context, d time.Duration) error {
	c.slept.Add(int64(d))
	return nil
}
