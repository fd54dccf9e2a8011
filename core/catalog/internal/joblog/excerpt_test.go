package joblog

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
)

func unmasked(text string) string { return text }

func excerpt(t *testing.T, log string, room int) string {
	t.Helper()
	digest, err := NewDigest(t.Context(), strings.NewReader(log), unmasked)
	if err != nil {
		t.Fatal(err)
	}
	return digest.Excerpt(room)
}

// asJob wraps a command's output as a runner does, between misleading noise.
func asJob(command, output string, stamped bool) string {
	section := func(name, body string) string {
		return "section_start:1772359200:" + name + "\r\x1b[0K\x1b[0K\x1b[36;1mRunning " + name + "\x1b[0;m\n" + body +
			"section_end:1772359201:" + name + "\r\x1b[0K"
	}
	run := func(command string) string { return "\x1b[32;1m$ " + command + "\x1b[0;m\n" }
	log := "\x1b[0KRunning with gitlab-runner 18.9.0\x1b[0;m\n" +
		section("restore_cache", "FATAL: file does not exist\nFailed to extract cache\n") +
		section("step_script", run("./setup.sh || true")+"Error: optional tool is missing\n"+run(command)+output) +
		section("after_script", run("cat server.log")+strings.Repeat("Error: shutting down\n", 50)) +
		section("upload_artifacts_on_failure", "ERROR: No files to upload\n") +
		"\x1b[31;1mERROR: Job failed: exit code 1\n\x1b[0;m"
	if stamped {
		log = stamp + "01O " + strings.ReplaceAll(log, "\n", "\n"+stamp+"01O ")
	}
	return log
}

// The files in testdata are the output of the tools on small sample projects.
func TestExcerptFindsTheCause(t *testing.T) {
	for _, c := range []struct {
		file, command string
		want          []string
	}{
		{"gotest", "go test -v ./...", []string{"--- FAIL: TestDiscount", "total = 95, want 90"}},
		{"gobuild", "go build ./...", []string{"cart.go:3:27: undefined: discount"}},
		{"gcc", "make", []string{"cart.c:2:37: error:", "has no member named", "c->totl"}},
		{"cargo", "cargo build", []string{"error[E0308]: mismatched types", "src/lib.rs:1:25"}},
		{"cargotest", "cargo test", []string{"panicked at src/lib.rs:3", "left: 95", "right: 90"}},
		{"npm", "npm test", []string{"applies the discount", "95 !== 90"}},
		{"npmscript", "npm run build", []string{`Missing script: "build"`}},
		{"pytest", "pytest -v", []string{"assert 95 == 90", "test_cart.py::test_discount"}},
		{"unittest", "python3 -m unittest -v", []string{"FAIL: test_a_discount", "AssertionError: 95 != 90"}},
	} {
		output, err := os.ReadFile("testdata/" + c.file + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		for _, stamped := range []bool{false, true} {
			got := excerpt(t, asJob(c.command, string(output), stamped), 900)
			if len(got) > 900 {
				t.Errorf("%s: %d bytes", c.file, len(got))
			}
			for _, want := range append(c.want, "$ "+c.command, "Job failed: exit code 1") {
				if !strings.Contains(got, want) {
					t.Errorf("%s lacks %q:\n%s", c.file, want, got)
				}
			}
			noises := []string{"extract cache", "optional tool", "shutting down", "No files to upload", "\x1b", stamp}
			for _, noise := range noises {
				if strings.Contains(got, noise) {
					t.Errorf("%s shows %q:\n%s", c.file, noise, got)
				}
			}
		}
	}
}

func TestExcerptWithoutAKnownTool(t *testing.T) {
	filler := strings.Repeat("copying a file\n", 300)
	var namesakes, noise, loud, placed, routine strings.Builder
	for i := range 26 {
		fmt.Fprintf(&placed, "%c was called from lib/%[1]c.py:3 to tidy up after the run\n", 'a'+i)
		fmt.Fprintf(&routine, "Removing the temporary file of part %c\n", 'a'+i)
		fmt.Fprintf(&loud, "tool ERR! see the advice in part %c of the manual\n", 'a'+i)
	}
	for i := range 6000 {
		fmt.Fprintf(&namesakes, "  \u2713 handles an error of kind %c%c\nlib/Error.pm\n", 'a'+i%26, 'a'+i/26%26)
		fmt.Fprintf(&noise, "level=error msg=\"retry failed\" try=%d\n", i)
	}
	for name, c := range map[string]struct{ output, want string }{
		"no telling word":     {filler + "README is out of date\n", "README is out of date"},
		"a mere mention":      {filler + "upload of app.tar failed\n" + filler, "upload of app.tar failed"},
		"only a colour":       {filler + "\x1b[1;31mREADME is stale\x1b[0m\n" + filler, "README is stale"},
		"harmless mentions":   {"FAIL sums\n  95 is less than 99\n" + namesakes.String(), "95 is less than 99"},
		"a logged error":      {noise.String() + "disk quota: write failed\n" + noise.String(), "disk quota"},
		"a loud ending":       {"upload failed\n" + filler + loud.String(), "upload failed"},
		"a linter's finding":  {"src/a.py:8:9: E128 under-indented\n" + placed.String(), "under-indented"},
		"routine at the end":  {"README is out of date\n" + routine.String(), "README is out of date"},
		"a tool's own prompt": {"Error: no lock file\n$ rimraf dist\n" + filler, "no lock file"},
		"exit after the fact": {"a.c:1:2: error: bad\n" + filler + "\x1b[32;1m$ exit $rc\x1b[0;m\n", "error: bad"},
	} {
		if got := excerpt(t, asJob("./check.sh", c.output, false), 900); !strings.Contains(got, c.want) {
			t.Errorf("%s lacks %q:\n%s", name, c.want, got)
		}
	}
	early := "Pulling image\nERROR: Preparation failed: no such image\nERROR: Job failed (system failure)\n"
	if got := excerpt(t, early, 900); !strings.Contains(got, "no such image") {
		t.Errorf("a failure before the script:\n%s", got)
	}
}

func TestDigestKeepsABoundedPartOfALogFullOfClues(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var log strings.Builder
	log.WriteString("\x1b[31mFATAL a.c:1: cannot go on\x1b[0m\n")
	for range 10 * maxKept {
		fmt.Fprintf(&log, "it got %s\n", strconv.FormatUint(random.Uint64(), 36))
	}
	digest, err := NewDigest(t.Context(), strings.NewReader(log.String()), unmasked)
	if err != nil || len(digest.candidates) > maxKept+tailLines+2 {
		t.Fatalf("%d candidates, %v", len(digest.candidates), err)
	}
	if got := digest.Excerpt(4000); !strings.HasPrefix(got, "1: FATAL") {
		t.Errorf("the strongest clue is gone:\n%s", got)
	}
}
