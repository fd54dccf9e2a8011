package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// process is a running server. Its client writes plain lines, so that no SDK's
// time is counted, and an answer is checked only after the clock has stopped.
type process struct {
	server
	cmd     *exec.Cmd
	in      io.Writer
	out     *bufio.Reader
	started time.Time
	// answered is when the last byte of the latest answer came.
	answered time.Time
	id       int
}

// running holds each *process that has not been stopped.
var running sync.Map

func spawn(s server, gitlab string) *process {
	s = s.withEnv(s.pointAt(gitlab)...)
	p := &process{server: s, cmd: exec.Command(s.command[0], s.command[1:]...)}
	p.cmd.Env, p.cmd.Dir = s.env, s.dir
	p.in, p.out = must(p.cmd.StdinPipe()), bufio.NewReaderSize(must(p.cmd.StdoutPipe()), 1<<20)
	p.started = time.Now()
	check(p.cmd.Start())
	running.Store(p, nil)
	return p
}

const hello = `{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`

// connect spawns a server and lists its tools, as a client does first.
func connect(s server, gitlab string) (p *process, tools action.JSON) {
	p = spawn(s, gitlab)
	p.request("initialize", hello)
	must(fmt.Fprintln(p.in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`))
	tools, _ = p.request("tools/list", "{}")
	return p, tools
}

func (p *process) request(method, params string) (result action.JSON, milliseconds float64) {
	p.id++
	sent := time.Now()
	must(fmt.Fprintf(p.in, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", p.id, method, params))
	for {
		line := action.JSON(must(p.out.ReadString('\n')))
		if p.answered = time.Now(); line.Has("id") {
			return resultOf(p.name, line), p.answered.Sub(sent).Seconds() * 1000
		}
	}
}

// call fails the run unless the answer holds want.
func (p *process) call(params, want string) (result action.JSON, milliseconds float64) {
	result, milliseconds = p.request("tools/call", params)
	if !strings.Contains(string(result), want) {
		check(fmt.Errorf("%s: the answer to %.200s lacks %q: %.500s", p.name, params, want, result))
	}
	return result, milliseconds
}

func resultOf(name string, reply action.JSON) action.JSON {
	result := reply.Get("result")
	if result == "" || result.Get("isError") == "true" {
		check(fmt.Errorf("%s failed: %.1000s", name, reply))
	}
	return result
}

// sinceSpawn is the milliseconds from the spawn to the latest answer.
func (p *process) sinceSpawn() float64 { return p.answered.Sub(p.started).Seconds() * 1000 }

// The lines of /proc/PID/status that hold a process's memory.
const resident, peak = "VmRSS:", "VmHWM:"

func (p *process) mebibytes(line string) float64 {
	_, rest, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid)))), line)
	var kibibytes float64
	must(fmt.Sscan(rest, &kibibytes))
	return kibibytes / 1024
}

func (p *process) stop() {
	running.Delete(p)
	check(p.cmd.Process.Kill())
	_ = p.cmd.Wait() // It reports the kill.
}
