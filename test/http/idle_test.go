//go:build replicas

package http_test

import (
	"fmt"
	"io"
	"net"
	"os/exec"
	"sync"
	"syscall"
	"testing"
	"time"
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
