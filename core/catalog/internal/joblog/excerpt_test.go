package joblog

import (
	"os"
	"strings"
	"testing"
)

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
			got, err := Excerpt(strings.NewReader(asJob(c.command, string(output), stamped)), 900)
			if err != nil || len(got) > 900 {
				t.Errorf("%s: %d bytes, %v", c.file, len(got), err)
			}
			for _, want := range append(c.want, "$ "+c.command, "Job failed: exit code 1") {
				if !strings.Contains(got, want) {
					t.Errorf("%s lacks %q:\n%s", c.file, want, got)
				}
			}
			for _, noise := range []string{"extract cache", "optional tool", "shutting down", "No files to upload", "\x1b", stamp} {
				if strings.Contains(got, noise) {
					t.Errorf("%s shows %q:\n%s", c.file, noise, got)
				}
			}
		}
	}
}

func TestExcerptWithoutAKnownTool(t *testing.T) {
	filler := strings.Repeat("copying a file\n", 300)
	for _, c := range []struct{ name, log, want string }{
		{"no telling word", asJob("./check.sh", filler+"README is out of date\n", false), "README is out of date"},
		{"a mere mention", asJob("./deploy.sh", filler+"upload of app.tar failed\n"+filler, false), "upload of app.tar failed"},
		{"exit after the fact", asJob("lint || rc=1", "a.c:1:2: error: bad\n"+filler+"$ exit $rc\n", false), "error: bad"},
		{"before the script", "Pulling image\nERROR: Preparation failed: no such image\nERROR: Job failed (system failure)\n", "no such image"},
	} {
		if got, _ := Excerpt(strings.NewReader(c.log), 900); !strings.Contains(got, c.want) {
			t.Errorf("%s lacks %q:\n%s", c.name, c.want, got)
		}
	}
}
