package app_test

import (
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/loopback"
)

func TestDoctor(t *testing.T) {
	t.Parallel()
	const self = "GET /personal_access_tokens/self"
	g := newGitLab(t, nil)
	run(t, g.environ(), "", "doctor").expect(0, "ok URL "+g.URL, "ok Proxy none",
		"ok Token @ana, from GITLAB_TOKEN in the environment", "ok Scopes api", "ok Expiry 2999-01-01",
		"ok Tier premium, on GitLab 18.4.0")
	run(t, nil, "", "doctor", "--demo").expect(0, "@alex")
	run(t, g.environ("GITLAB_TOKEN="), "", "doctor").
		expect(1, "ok Connection", "FAIL Token none is set", g.URL+"/-/user_settings/personal_access_tokens")
	run(t, g.environ("GITLAB_TOKEN=expired-token"), "", "doctor").
		expect(1, "FAIL Token from GITLAB_TOKEN in the environment: GitLab refuses the token (401 Unauthorized)")
	run(t, g.environ("GITLAB_URL="+g.URL+"/acme"), "", "doctor").expect(1, "FAIL Connection", "root")
	run(t, g.environ("GITLAB_URL="+untrusted(t)), "", "doctor").expect(1, "FAIL Connection", "GITLAB_MCP_CA_FILE")
	run(t, g.environ("GITLAB_URL="+untrusted(t)), "", "doctor", "--skip-tls-verify").expect(0, "warn TLS")
	run(t, newGitLab(t, routes{"GET /job": answer(200, `{"id":7}`)}).environ("GITLAB_TOKEN=",
		"GITLAB_MCP_JOB_TOKEN="+token), "", "doctor").expect(0, "warn Token a CI job token")
	tomorrow := time.Now().AddDate(0, 0, 1).Format(time.DateOnly)
	for _, test := range []struct {
		routes routes
		status int
		words  []string
	}{
		{routes{self: answer(200, `{"scopes":["read_api"],"expires_at":"`+tomorrow+`"}`)}, 0,
			[]string{"warn Scopes read_api", "warn Expiry " + tomorrow}},
		{routes{self: answer(200, `{"scopes":["read_user"],"expires_at":null}`)}, 1,
			[]string{"FAIL Scopes read_user", "ok Expiry never"}},
		{routes{self: answer(400, `{}`), "GET /namespaces": answer(200, `[]`)}, 0,
			[]string{"warn Scopes", "GITLAB_MCP_TIER"}},
		{routes{"GET /user": answer(403, `{"error":"insufficient_scope"}`)}, 1, []string{"FAIL Token", "read_api"}},
		{routes{"GET /user": answer(403, `{"error":"insufficient_granular_scope"}`)}, 0,
			[]string{"ok Token fine-grained"}},
		{routes{"GET /user": answer(200, `<html>`)}, 1, []string{"FAIL Connection", "GITLAB_MCP_EXTRA_HEADERS"}},
	} {
		run(t, newGitLab(t, test.routes).environ(), "", "doctor").expect(test.status, test.words...)
	}
}

func TestDoctorNamesAnInstanceThatIsTooOld(t *testing.T) {
	t.Parallel()
	for version, tooOld := range map[string]bool{"9.5.10": true, "15.11.13-ee": true, "16.0.0": false,
		"19.7.1": false} {
		g := newGitLab(t, routes{"GET /version": answer(200, `{"version":"`+version+`"}`)})
		o := run(t, g.environ(), "", "doctor").expect(0)
		if strings.Contains(o.stdout, "GitLab "+version+" is older than the supported 16.0 to 19.7") != tooOld {
			t.Errorf("%s gave:\n%s", version, o.stdout)
		}
	}
}

func TestProbe(t *testing.T) {
	var draining atomic.Bool
	health := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/health" || draining.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
	plain, secure := httptest.NewServer(health), httptest.NewTLSServer(health)
	defer plain.Close()
	defer secure.Close()
	_, port, _ := net.SplitHostPort(plain.Listener.Addr().String())
	for _, args := range []string{plain.URL, plain.URL + "/mcp", plain.URL + "/health/", "127.0.0.1:" + port,
		"--http-addr :" + port, "--tls-cert c --http-addr " + secure.Listener.Addr().String()} {
		run(t, nil, "", strings.Fields("--probe "+args)...).expect(0, "ok")
	}
	t.Chdir(t.TempDir())
	socket, err := net.Listen("unix", "./s")
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	go func() { _ = http.Serve(socket, health) }()
	run(t, nil, "", "--probe", "--http-addr", "./s").expect(0, "ok")

	draining.Store(true)
	run(t, nil, "", "--probe", plain.URL).expect(1, "503")
	run(t, nil, "", "--probe", loopback.Refusing(t)).expect(1, "did not answer")
}
