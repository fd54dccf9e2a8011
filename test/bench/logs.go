package main

import (
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
)

// labelledLog is a failed job's log from LogChunks (Brandt, Panichella, Zaidman
// and Beller, MSR 2020), with the lines that a person chose as its cause.
type labelledLog struct {
	Repo       string   `json:"repo"`
	Log        string   `json:"log"`
	Chunk      []string `json:"chunk"`
	ErrorLines []string `json:"error_lines"`
}

// heldOut is true for about a third of the repositories. Do not read their logs
// when you work on the excerpt, or their score stops saying anything.
func (l labelledLog) heldOut() bool { return sha256.Sum256([]byte(l.Repo))[0]%3 == 0 }

// tailBytes is the size of the plain tail that the excerpt is compared with.
const tailBytes = 3500

// logScores prints how well pipeline.diagnose finds the cause in real logs.
func (*bench) logScores() {
	dir, err := specs.Find()
	if errors.Is(err, specs.ErrAbsent) {
		fmt.Printf("\nNo log scores: %v\n", err)
		return
	}
	check(err)
	file := must(os.Open(filepath.Join(dir, "ci-logs", "logchunks.jsonl.gz")))
	defer file.Close()

	engine := must(core.NewEngine(catalog.Actions(), core.Options{}))
	var tuning, heldOut struct{ diagnosis, tail score }
	for logs := json.NewDecoder(must(gzip.NewReader(file))); logs.More(); {
		var log labelledLog
		check(logs.Decode(&log))
		part := &tuning
		if log.heldOut() {
			part = &heldOut
		}
		excerpt, tail := readLog(engine, log.Log)
		part.diagnosis.add(log, withoutNumbers(excerpt), len(excerpt))
		part.tail.add(log, tail, len(tail))
	}
	heldOut.diagnosis.print("Held out, `pipeline.diagnose`", heldOut.diagnosis.verdicts())
	heldOut.tail.print("Held out, the last lines", "")
	tuning.diagnosis.print("Tuned on, `pipeline.diagnose`", "")
	tuning.tail.print("Tuned on, the last lines", "")
}

// readLog diagnoses a pipeline whose one failed job has this log, and reads the log's end.
func readLog(engine *core.Engine, log string) (excerpt, tail string) {
	gitlab := new(coretest.REST).
		On("GET /projects/1/pipelines/1", 200, `{"id":1,"status":"failed"}`).
		On("GET /projects/1/pipelines/1/jobs", 200, `[{"id":1,"name":"test","status":"failed"}]`).
		On("GET /projects/1/pipelines/1/trigger_jobs", 200, "[]").
		On("GET /projects/1/pipelines/1/test_report_summary", 200, "{}").
		On("GET /projects/1/jobs/1/trace", 200, log, "content-type", "text/plain")
	session := engine.NewSession(core.Connection{URL: coretest.URL, REST: gitlab})
	call := func(id, idParam string) action.JSON {
		args := action.Args{"project_id": "1", idParam: 1}
		return must(session.Call(context.Background(), core.Call{Action: id, Args: args})).Value
	}
	tail = call("job.trace", "job_id").Str("content")
	for len(tail) > tailBytes {
		_, tail, _ = strings.Cut(tail, "\n")
	}
	return call("pipeline.diagnose", "pipeline_id").Str("failed_jobs.0.log"), tail
}

func withoutNumbers(excerpt string) string {
	var text strings.Builder
	for line := range strings.Lines(excerpt) {
		_, line, _ = strings.Cut(line, ": ")
		text.WriteString(line)
	}
	return text.String()
}

// score holds sums over logs.
type score struct{ logs, shown, recall, bytes float64 }

func (s *score) add(log labelledLog, text string, bytes int) {
	have := keysOf(strings.Split(text, "\n"))
	found := func(labelled []string) (share float64) {
		wanted := keysOf(labelled)
		for _, line := range wanted {
			if slices.Contains(have, line) {
				share += 1 / float64(len(wanted))
			}
		}
		return share
	}
	if found(log.ErrorLines) > 0 {
		s.shown++
	}
	s.logs, s.recall, s.bytes = s.logs+1, s.recall+found(log.Chunk), s.bytes+float64(bytes)
}

func (s *score) verdicts() string {
	return verdict(s.shown/s.logs >= 0.92, "92% shown") + ", " + verdict(s.recall/s.logs >= 0.78, "78% recall") + ", " +
		verdict(s.bytes/s.logs <= tailBytes, fmt.Sprintf("at most %d bytes", tailBytes))
}

func (s *score) print(title, target string) {
	percent := func(sum float64) string { return fmt.Sprintf("%.1f%%", 100*sum/s.logs) }
	printRow([]string{"Failed logs", "Logs:", "Cause shown:", "Recall:", "Mean bytes:", "Target"},
		title, figure(s.logs), percent(s.shown), percent(s.recall), figure(s.bytes/s.logs), target)
}

// keysOf returns the distinct lines as their first 100 ASCII letters and digits.
func keysOf(lines []string) []string {
	var keys []string
	for _, line := range lines {
		key := strings.Map(func(r rune) rune {
			if r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' {
				return r
			}
			return -1
		}, line)
		if key != "" {
			keys = append(keys, key[:min(len(key), 100)])
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
