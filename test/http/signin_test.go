//go:build signin

package http_test

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/oauthgitlab"
)

var screenshots = flag.String("screenshots", "", "a folder for pictures of the consent page")

// program is somebody else's, so it gets an empty home and environment.
func program(t *testing.T, home, name string, args ...string) *exec.Cmd {
	if os.Getenv("ISOLATED") == "" {
		t.Fatal("run this with make test-sign-in, which takes the network away")
	}
	if strings.Contains(name, "/") {
		name, _ = filepath.Abs(name)
	}
	command := exec.CommandContext(t.Context(), name, args...)
	command.Env = []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "BROWSER=/bin/true", "MODEL_KEY=made-up"}
	return command
}

func mustRun(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, out)
	}
	return string(out)
}

// expectSignedInOnce also expects a refresh.
func (d *deployment) expectSignedInOnce(t *testing.T) {
	t.Helper()
	signIns, refreshes := d.gitlab.Grants("authorization_code"), d.gitlab.Grants("refresh_token")
	if signIns != 1 || refreshes == 0 {
		t.Errorf("GitLab saw %d sign-ins and %d refreshes", signIns, refreshes)
	}
}

func TestSignInPageInChromium(t *testing.T) {
	d := deploy(t, "")
	mustRun(t, program(t, t.TempDir(), "node", "signin/page.mjs", d.base, *screenshots))
}

func TestSignInWithTheTypeScriptClient(t *testing.T) {
	for name, path := range map[string]string{"at the root": "", "below a path": "/gitlab"} {
		t.Run(name, func(t *testing.T) {
			d := deploy(t, path)
			expire := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
				d.gitlab.ExpireTokens()
			}))
			defer expire.Close()
			mustRun(t, program(t, t.TempDir(), "node", "signin/client.mjs", d.url, expire.URL))
			d.expectSignedInOnce(t)
			for _, replica := range d.replicas {
				expect(t, replica.log.String(), `"action":"user.current","outcome":"ok"`)
			}
		})
	}
}

const codexConfig = `
model = "fake-model"
model_provider = "fake"
check_for_update_on_startup = false
mcp_oauth_credentials_store = "file"
analytics.enabled = false
feedback.enabled = false
features = {plugins = false, apps = false}
model_providers.fake = {name = "fake", base_url = %q, wire_api = "responses", env_key = "MODEL_KEY"}
mcp_servers.gitlab = {url = %q, default_tools_approval_mode = "approve", required = true}
`

func TestSignInWithCodex(t *testing.T) {
	const codex = "../clients/node_modules/.bin/codex"
	d, home := deploy(t, ""), t.TempDir()
	config := fmt.Sprintf(codexConfig, fakeModel(t), d.url)
	_ = os.Mkdir(filepath.Join(home, ".codex"), 0o700)
	if err := os.WriteFile(filepath.Join(home, ".codex", "config.toml"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	var said output
	login := program(t, home, codex, "mcp", "login", "gitlab")
	login.Dir, login.Stderr = home, &said
	stdout, _ := login.StdoutPipe()
	if err := login.Start(); err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(io.TeeReader(stdout, &said)); lines.Scan(); {
		if address := strings.TrimSpace(lines.Text()); strings.HasPrefix(address, d.base) {
			mustRun(t, program(t, t.TempDir(), "node", "signin/allow.mjs", address))
		}
	}
	if err := login.Wait(); err != nil {
		t.Fatalf("%v\n%s", err, &said)
	}
	for range 2 {
		work := program(t, home, codex, "exec", "--skip-git-repo-check", "Who am I?")
		work.Dir = home
		expect(t, mustRun(t, work), "The tool said", oauthgitlab.User+`\"`)
		d.gitlab.ExpireTokens()
	}
	d.expectSignedInOnce(t)
}

// fakeModel calls user.current, and then repeats the result.
func fakeModel(t *testing.T) string {
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		item := action.JSON(`{"type":"function_call","call_id":"1","namespace":"mcp__gitlab"}`).
			With("name", "gitlab_execute_action").With("arguments", `{"action":"user.current"}`)
		for _, input := range action.JSON(request).Items("input") {
			if input.Str("type") == "function_call_output" {
				said := map[string]string{"type": "output_text", "text": "The tool said " + string(input.Get("output"))}
				item = action.JSON(`{"type":"message","role":"assistant"}`).With("content", []any{said})
			}
		}
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: %s\n\n", `{"type":"response.created","response":{"id":"1"}}`)
		fmt.Fprintf(w, "data: %s\n\n", action.JSON(`{"type":"response.output_item.done"}`).With("item", item))
		fmt.Fprintf(w, "data: %s\n\n", `{"type":"response.completed","response":{"id":"1"}}`)
	}))
	t.Cleanup(model.Close)
	return model.URL + "/v1"
}
