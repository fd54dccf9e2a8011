package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// The most that time or memory may grow for ten times the input. Each allows for noise and the collector.
const linear, flat = 12, 1.2

// growingJob runs in a fresh process, on the usual input and on ten times that.
type growingJob struct {
	// title takes the size.
	title string
	usual int
	run   func(size int) (milliseconds, mebibytes float64)
	// mostMebibytes is for the usual input.
	mostMebibytes, memoryGrowth float64
}

func (b *bench) growth() {
	for _, job := range []growingJob{
		{"Job log of %d MB", 50, b.readLongLog, 64, flat},
		{"Upload of %d MB", 50, b.upload, 64, flat},
		{"Merge request of %d files", 300, b.readManyChanges, 64, linear},
		{"%d credentials sign in and call", 1000, b.signIn, 80, linear},
	} {
		times, memory := [2]samples{{}, {}}, [2]samples{{}, {}}
		for range 3 {
			for i, size := range []int{job.usual, 10 * job.usual} {
				milliseconds, mebibytes := job.run(size)
				times[i].add("ours", milliseconds)
				memory[i].add("ours", mebibytes)
			}
		}
		columns := []string{"Growth", "ms:", "Peak MiB:", "Ratio and target"}
		printRow(columns, fmt.Sprintf(job.title, job.usual),
			figure(times[0].median("ours")), figure(memory[0].median("ours")),
			verdict(memory[0].median("ours") <= job.mostMebibytes, fmt.Sprintf("at most %g MiB", job.mostMebibytes)))
		printRow(columns, fmt.Sprintf(job.title, 10*job.usual),
			figure(times[1].median("ours")), figure(memory[1].median("ours")),
			atMost(linear, times[1], times[0].median("ours"), "the time")+", "+
				atMost(job.memoryGrowth, memory[1], memory[0].median("ours"), "the memory"))
	}
}

func (b *bench) callOnce(params, want string) (milliseconds, mebibytes float64) {
	p, _ := connect(b.ours, b.gitlab)
	defer p.stop()
	_, milliseconds = p.call(params, want)
	return milliseconds, p.mebibytes(peak)
}

func (b *bench) readLongLog(megabytes int) (milliseconds, mebibytes float64) {
	return b.callOnce(execute("job.trace", fmt.Sprintf(`{"project_id":"7","job_id":%d}`, megabytes)), "package0999")
}

func (b *bench) upload(megabytes int) (milliseconds, mebibytes float64) {
	path := filepath.Join(b.home, fmt.Sprint("upload", megabytes))
	check(os.WriteFile(path, nil, 0o600))
	check(os.Truncate(path, int64(megabytes)*1e6))
	params := fmt.Sprintf(`{"project_id":"7","file_path":%q,"confirm":true}`, path)
	return b.callOnce(execute("project.upload", params), "/uploads/0f3a")
}

func (b *bench) readManyChanges(files int) (milliseconds, mebibytes float64) {
	params := fmt.Sprintf(`{"project_id":"7","merge_request_iid":%d}`, files)
	return b.callOnce(execute("mr_review.changes_get", params), "file1.go")
}

func (b *bench) signIn(credentials int) (milliseconds, mebibytes float64) {
	e := listen(b.ours, b.gitlab)
	defer e.stop()
	return 1000 * e.load(credentials, credentials), e.mebibytes(peak)
}
