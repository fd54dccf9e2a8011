//go:build replicas

package http_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const builtServer = "../../bin/gitlab-mcp-server"

// startProcess runs a command that serves.
func startProcess(t testing.TB, command *exec.Cmd, environ ...string) *server {
	s := &server{}
	command.Env, command.Stderr = append([]string{}, environ...), &s.log
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	s.terminate = sync.OnceFunc(func() { _ = command.Process.Signal(syscall.SIGTERM) })
	s.wait = sync.OnceValue(func() int { _ = command.Wait(); return command.ProcessState.ExitCode() })
	return s.ready(t)
}

func TestReplicasShedIdleConnectionsBeforeTheFileLimit(t *testing.T) {
	s := startProcess(t, exec.Command("sh", "-c", `ulimit -n 100 && exec "$@"`, "sh",
		builtServer, "--http", "--http-addr=127.0.0.1:0", "--gitlab-url", gitLab(t, anyone)))
	for i := range 300 {
		conn, err := net.Dial("tcp", s.address)
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		_ = conn.SetDeadline(time.Now().Add(time.Minute))
		fmt.Fprint(conn, "GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n")
		if _, err := io.ReadFull(conn, make([]byte, 10)); err != nil {
			t.Fatalf("connection %d: %v", i, err)
		}
	}
	expect(t, exchange(t, s.url(), token, readUser), "status 200", "ana")
}

// BenchmarkOneGreedyToken has one token keep 250 of the worst requests open, with
// default settings, while another user reads. It needs Linux and the built server.
func BenchmarkOneGreedyToken(b *testing.B) {
	objects := func(count int) string { return "[" + strings.Repeat("{},", count) + "0]" }
	withMeta := func(method, value string) string {
		return `{"jsonrpc":"2.0","id":1,"method":"` + method + `","params":{"_meta":{"x":` + value + `}}}`
	}
	issue := func(member string) string {
		return execute("issue.create", `{"project_id":"1","title":"Large",`+member+`}`)
	}
	for _, test := range []struct{ name, surface, message string }{
		{"text", "dynamic", issue(`"description":"` + strings.Repeat("x", 4<<20-300) + `"`)},
		{"escapes", "dynamic", issue(`"description":"` + strings.Repeat(`<\n`, 4<<20/3-100) + `"`)},
		{"values", "dynamic", issue(`"labels":` + objects(49_000))},
		{"values in text", "dynamic", strings.Replace(readUser, `"params":{}`,
			`"params_json":"{\"x\":`+objects(4<<20/3-100)+`}"`, 1)},
		{"values in a parameter", "dynamic", issue(`"labels":"` + objects(4<<20/3-100) + `"`)},
		{"large pings", "dynamic", withMeta("ping", objects(49_000))},
		{"small pings", "dynamic", withMeta("ping", objects(490))},
		{"listings", "individual", withMeta("tools/list", "0")},
	} {
		b.Run(test.name, func(b *testing.B) {
			gitlab := gitLab(b, func(string, string, action.JSON) (int, string) {
				time.Sleep(10 * time.Millisecond)
				return 200, `{"id":1}`
			})
			command := exec.Command(builtServer, "--http", "--http-addr=127.0.0.1:0", "--gitlab-url", gitlab,
				"--tool-surface", test.surface)
			s, read := startProcess(b, command), readUser
			if test.surface == "individual" {
				read = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"gitlab_user_current"}}`
			}
			idle := medianLatency(b, s, read)
			load, hangUp := context.WithCancel(b.Context())
			var greedy sync.WaitGroup
			for range 250 {
				greedy.Go(func() {
					for client := hangingUp(load, token+"-greedy"); load.Err() == nil; {
						post(client, s.url(), test.message)
					}
				})
			}
			b.ReportMetric(float64(medianLatency(b, s, read))/float64(idle), "x-idle-latency")
			hangUp()
			greedy.Wait()
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))
			peak, _ := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]))
			b.ReportMetric(float64(peak>>10), "peak-MiB")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// hangingUp returns a client whose connections are reset when ctx ends.
func hangingUp(ctx context.Context, token string) *http.Client {
	dial := func(_ context.Context, network, address string) (net.Conn, error) {
		conn, err := (&net.Dialer{}).DialContext(ctx, network, address)
		if err == nil {
			_ = conn.(*net.TCPConn).SetLinger(0)
			context.AfterFunc(ctx, func() { conn.Close() })
		}
		return conn, err
	}
	return &http.Client{Transport: bearer{token, &http.Transport{DialContext: dial}}}
}

// medianLatency keeps below the default rate limit.
func medianLatency(b *testing.B, s *server, message string) time.Duration {
	var took []time.Duration
	for client := as(token); len(took) < 21; time.Sleep(100 * time.Millisecond) {
		start := time.Now()
		if _, body := post(client, s.url(), message); !strings.Contains(body, `"result"`) {
			b.Fatal(body)
		}
		took = append(took, time.Since(start))
	}
	slices.Sort(took)
	return took[len(took)/2]
}
