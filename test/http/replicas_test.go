//go:build replicas

package http_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// cluster is two processes of the built server behind nginx, and their GitLab.
type cluster struct {
	url      string
	replicas [2]*server

	mu sync.Mutex
	// created counts the issues of each title.
	created map[string]int
}

func newCluster(t *testing.T, stateKeys ...string) *cluster {
	c := &cluster{created: map[string]int{}}
	gitlab := gitLab(t, func(_, route string, body action.JSON) (int, string) {
		if route != "POST /projects/1/issues" {
			return 200, `{"id":1}`
		}
		c.mu.Lock()
		c.created[body.Str("title")]++
		c.mu.Unlock()
		// Longer than a replica takes to close its connections, so that calls are in flight then.
		time.Sleep(time.Duration(len(body.Str("description"))) * 50 * time.Millisecond)
		return 201, string(body.With("iid", 1))
	})
	for i, key := range stateKeys {
		command := exec.Command(builtServer, "--http", "--http-addr=127.0.0.1:0", "--gitlab-url", gitlab,
			"--trusted-proxies=127.0.0.1", "--rate-limit-rps=0", "--drain-delay=500ms")
		c.replicas[i] = startProcess(t, command, "GITLAB_MCP_STATE_KEY="+key)
	}
	c.url = "http://" + startNginx(t, c.replicas[0].address, c.replicas[1].address) + "/mcp"
	return c
}

// startNginx runs the documented configuration, and returns its address.
func startNginx(t *testing.T, first, second string) string {
	documented, err := os.ReadFile("../../docs/deploy/nginx.conf")
	if err != nil {
		t.Fatal(err)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address, dir := free.Addr().String(), t.TempDir()
	free.Close()
	config := "daemon off; master_process off; pid pid; events {} http { access_log off;\n"
	for _, name := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += name + "_temp_path " + name + ";\n"
	}
	for from, to := range map[string]string{
		"10.0.0.11:8080": first, "10.0.0.12:8080": second, "listen 80;": "listen " + address + ";",
	} {
		if !strings.Contains(string(documented), from) {
			t.Fatalf("nginx.conf no longer holds %q, so it would not stay on loopback", from)
		}
		documented = []byte(strings.ReplaceAll(string(documented), from, to))
	}
	err = os.WriteFile(filepath.Join(dir, "nginx.conf"), fmt.Appendf(nil, "%s%s}", config, documented), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	var log output
	nginx := exec.Command("nginx", "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	nginx.Stderr = &log
	if err := nginx.Start(); err != nil {
		t.Fatalf("%v. On Debian: apt-get install nginx-light", err)
	}
	t.Cleanup(func() { _ = nginx.Process.Kill(); _ = nginx.Wait() })
	eventually(t, "nginx", func() bool {
		if strings.Contains(log.String(), "[emerg]") {
			t.Fatal(log.String())
		}
		_, err := os.Stat(filepath.Join(dir, "pid"))
		return err == nil
	})
	return address
}

func (c *cluster) guidedIssue(t *testing.T) string {
	fillIn := func(_ context.Context, question *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
		if strings.HasPrefix(question.Params.Message, "New issue") {
			return &sdk.ElicitResult{Action: "accept", Content: map[string]any{"title": "Guided"}}, nil
		}
		return &sdk.ElicitResult{Action: "accept", Content: map[string]any{}}, nil
	}
	session, err := connect(t, c.url, as(token), &sdk.ClientOptions{ElicitationHandler: fillIn})
	if err != nil {
		t.Fatal(err)
	}
	return call(t, session, "gitlab_execute_action", "interactive.issue_create", `{"project_id":"1"}`)
}

func TestReplicasShareAGuidedFlow(t *testing.T) {
	c := newCluster(t, "shared", "shared")
	expect(t, c.guidedIssue(t), "Guided")
	var rounds [2]string
	eventually(t, "three rounds in the logs", func() bool {
		return len(c.replicas[0].log.lines("call"))+len(c.replicas[1].log.lines("call")) == 3
	})
	for i, replica := range c.replicas {
		for _, line := range replica.log.lines("call") {
			rounds[i] += line.Str("outcome") + " "
		}
	}
	if min(rounds[0], rounds[1]) != "input_required " || max(rounds[0], rounds[1]) != "input_required ok " ||
		c.created["Guided"] != 1 {
		t.Errorf("the replicas served the rounds %q, and GitLab has %v", rounds, c.created)
	}
}

func TestReplicasWithTwoKeysSaySo(t *testing.T) {
	c := newCluster(t, "one", "another")
	if expect(t, c.guidedIssue(t), "GITLAB_MCP_STATE_KEY"); len(c.created) != 0 {
		t.Errorf("GitLab has %v", c.created)
	}
}

func TestReplicasSurviveAStopUnderLoad(t *testing.T) {
	const callers = 32
	c := newCluster(t, "shared", "shared")
	var answers sync.Map
	var enough atomic.Bool
	var load sync.WaitGroup
	for caller := range callers {
		load.Go(func() {
			client := as(fmt.Sprint(token, caller))
			for n := 0; !enough.Load(); n++ {
				title := fmt.Sprintf("issue-%d-%d.", caller, n)
				params := fmt.Sprintf(`{"project_id":"1","title":%q,"description":%q}`, title,
					strings.Repeat("x", caller))
				answers.Store(title, fmt.Sprintln(post(client, c.url, execute("issue.create", params))))
			}
		})
	}
	served := func(replica int) int { return strings.Count(c.replicas[replica].log.String(), `"msg":"call"`) }
	eventually(t, "load on both", func() bool { return served(0) > 200 && served(1) > 200 })
	c.replicas[0].terminate()
	eventually(t, "the probe to fail", func() bool { return probe(t, c.replicas[0].address) != 0 })
	c.replicas[0].wait()
	before := served(1)
	eventually(t, "the other to carry on", func() bool { return served(1) > before+200 })
	enough.Store(true)
	load.Wait()

	c.mu.Lock()
	defer c.mu.Unlock()
	succeeded, turnedAway := 0, 0
	for title, answer := range answers.Range {
		switch title, answer := title.(string), answer.(string); {
		case c.created[title] == 1 && strings.HasPrefix(answer, "200") && strings.Contains(answer, title) &&
			!strings.Contains(answer, "isError"):
			succeeded++
		// The kernel resets a connection that it holds for a listener at the instant when that closes.
		case c.created[title] == 0 && strings.HasPrefix(answer, "502"):
			turnedAway++
		default:
			t.Errorf("%s was written %d times and answered with %s", title, c.created[title], answer)
		}
	}
	t.Logf("%d calls succeeded, each written once. %d reached no replica.", succeeded, turnedAway)
	if accepted := served(0) + served(1); accepted > succeeded || turnedAway > 3 {
		t.Errorf("the replicas accepted %d calls", accepted)
	}
}
