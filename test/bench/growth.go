package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// growth runs each job in a fresh process, on the usual input and on ten times that.
func (b *bench) growth() {
	upload := func(megabytes int) string {
		path := filepath.Join(b.home, fmt.Sprint("upload", megabytes))
		check(os.WriteFile(path, nil, 0o600))
		check(os.Truncate(path, int64(megabytes)*1e6))
		return execute("project.upload", fmt.Sprintf(`{"project_id":"7","file_path":%q}`, path))
	}
	for _, job := range []struct {
		title, want string
		usual       int
		params      func(size int) string
		streams     bool
	}{
		{"Job log of %d MB", "package0999", 50, func(n int) string { return execute("job.trace", fmt.Sprintf(`{"project_id":"7","job_id":%d}`, n)) }, true},
		{"Upload of %d MB", "/uploads/0f3a", 50, upload, true},
		{"Merge request of %d files", "file1.go", 300, func(n int) string {
			return execute("mr_review.changes_get", fmt.Sprintf(`{"project_id":"7","merge_request_iid":%d}`, n))
		}, false},
	} {
		times, memory := [2]samples{{}, {}}, [2]samples{{}, {}}
		for range 3 {
			for i, size := range []int{job.usual, 10 * job.usual} {
				p, _ := connect(b.ours, b.gitlab)
				_, milliseconds := p.call(job.params(size), job.want)
				times[i].add("ours", milliseconds)
				memory[i].add("ours", p.mebibytes(peak))
				p.stop()
			}
		}
		usual, large := fmt.Sprintf(job.title, job.usual), fmt.Sprintf(job.title, 10*job.usual)
		b.row(usual+", ms", times[0])
		b.row(large+", ms", times[1], atMost(10, times[1], times[0].median("ours"), "the usual input"))
		b.row(usual+", peak MiB", memory[0], within(64, memory[0]))
		limit := 10.0
		if job.streams {
			limit = flat
		}
		b.row(large+", peak MiB", memory[1], atMost(limit, memory[1], memory[0].median("ours"), "the usual input"))
	}
}

// flat is the most that a stream's memory may grow, which allows for the collector's timing.
const flat = 1.2
