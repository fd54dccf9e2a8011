package mcphttp_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"testing"
	"testing/synctest"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcphttp"
)

const healthRequest = "GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n"

func rawPost(body string) string {
	return fmt.Sprintf("POST /mcp HTTP/1.1\r\nHost: localhost\r\nPrivate-Token: good\r\nAccept: */*\r\n"+
		"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", len(body), body)
}

func (s *site) connect(request string) net.Conn {
	conn, _ := s.dial(s.Context(), "", "")
	_, _ = io.WriteString(conn, request)
	synctest.Wait()
	return conn
}

// answered sends a request, or the rest of one, and reports whether 200 came back.
func answered(conn net.Conn, request string) bool {
	defer synctest.Wait()
	if request != "" {
		_, _ = io.WriteString(conn, request)
	}
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body)
	return response.StatusCode == http.StatusOK
}

func TestStrangersConnectionsAreShedAndUsersStay(t *testing.T) {
	withSite(t, mcphttp.Options{}, func(s *site) {
		idleUser, busyUser := s.connect(rawPost(ping)), s.connect(rawPost(s.slowRead(1, "0")))
		answered(idleUser, "")
		idle, silent := s.connect(healthRequest), s.connect("GET /hea")
		answered(idle, "")
		slow := s.connect("GET /health HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\nx")
		var newest net.Conn
		for range spareConnections {
			s.connect("GET /health HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\nx")
		}
		for range spareConnections {
			newest = s.connect(healthRequest)
			answered(newest, "")
		}
		if answered(idle, healthRequest) || answered(silent, healthRequest[8:]) || answered(slow, "x") {
			s.Error("an old connection of a stranger is still open")
		}
		if !answered(newest, healthRequest) || !answered(idleUser, rawPost(ping)) || !answered(busyUser, "") {
			s.Error("a user's connection or a new one was closed")
		}
	})
}
