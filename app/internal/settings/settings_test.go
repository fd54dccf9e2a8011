package settings

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func load(args string, environ ...string) (*Settings, error) {
	return Load(Input{Args: strings.Fields(args), Environ: environ, Transports: []string{"stdio", "http"}})
}

func mustLoad(t *testing.T, args string, environ ...string) *Settings {
	t.Helper()
	s, err := load(args, environ...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func save(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func want(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSuffix(fmt.Sprintln(got...), "\n"); text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
}

func TestDefaults(t *testing.T) {
	s := mustLoad(t, "")
	url, _ := s.URL()
	want(t, "https://gitlab.com stdio dynamic full opaque auto INFO",
		url, s.Transport, s.ToolSurface, s.CapabilitySurface, s.MetaSchema, s.ClientCompat, s.LogLevel)
	want(t, "1h5m0s 30s 15m0s", s.ActionTimeout, s.Network.Timeout, s.Engine.Revalidate)
	want(t, "4194304 2147483648 40000 0 40",
		s.MaxLineBytes, s.Engine.MaxUploadBytes, s.Engine.MaxResultBytes, s.RateLimitRPS, s.RateLimitBurst)
	s = mustLoad(t, "--http -gitlab-url a.test --gitlab-url=b.test,a.test/")
	h := s.HTTP
	want(t, "[https://a.test https://b.test] :8080 true 4194304 legacy",
		s.URLs, h.Addr, h.Stateless, h.MaxBodyBytes, h.AuthMode)
	want(t, "10000 1h0m0s 30m0s 10 1m0s 10",
		h.MaxClients, h.PoolIdleTimeout, h.SessionTimeout, h.AuthFailureLimit, h.AuthFailureWindow, s.RateLimitRPS)
	if _, err := s.URL(); err == nil {
		t.Error("one of two instances was picked")
	}
	want(t, "0", mustLoad(t, "--http --demo --rate-limit-rps 0").RateLimitRPS)
}

func TestPrecedence(t *testing.T) {
	home := t.TempDir()
	t.Chdir(home)
	save(t, home, ".env", "GITLAB_MCP_SAFE_MODE=true")
	save(t, home, homeFile, "GITLAB_MCP_DEFAULT_PROJECT=home\nGITLAB_MCP_READ_ONLY=true\n"+
		"GITLAB_TOKEN=saved\nHTTPS_PROXY=http://p.test\nNO_PROXY=file\nPATH=x")
	save(t, home, "named", "GITLAB_MCP_DEFAULT_PROJECT=named")
	environ := []string{"HOME=" + home, "no_proxy=own"}
	for _, step := range [][3]string{
		{"", "GITLAB_MCP_DEFAULT_PROJECT= ", "home"},
		{"", "GITLAB_MCP_ENV_FILE=~/named", "named"},
		{"--default-project=", "GITLAB_MCP_DEFAULT_PROJECT=env", "env"},
		{"--default-project flag", "", "flag"},
	} {
		environ = append(environ, step[1])
		want(t, step[2], mustLoad(t, step[0], environ...).Engine.DefaultProject)
	}
	s := mustLoad(t, "--read-only=false", environ...)
	want(t, "false false saved true map[HTTPS_PROXY:http://p.test]", s.Engine.ReadOnly, s.Engine.SafeMode, s.Token,
		s.TokenTravels, s.Exports)
	s = mustLoad(t, "", append(environ, "GITLAB_MCP_JOB_TOKEN=job")...)
	want(t, " job false", s.Token, s.JobToken, s.TokenTravels)
	s = mustLoad(t, "--token-command=pass", "GITLAB_TOKEN=t")
	want(t, " pass", s.Token, s.TokenCommand)
	s = mustLoad(t, "", "GITLAB_HOST=h.test", "GITLAB_API_URL=https://a.test/api/v4", "GITLAB_PERSONAL_ACCESS_TOKEN=p")
	want(t, "[https://a.test] p", s.URLs, s.Token)
}

func TestTokenIsNotSentToAnInstanceThatItDidNotComeWith(t *testing.T) {
	file := "GITLAB_MCP_ENV_FILE=" + save(t, t.TempDir(), "env", "GITLAB_URL=public.test\nGITLAB_TOKEN=public")
	_, err := load("", file, "GITLAB_API_URL=company.test/api/v4", "GITLAB_TOKEN=company")
	if err == nil || !strings.Contains(err.Error(), "different instances") {
		t.Errorf("got %v", err)
	}
	s := mustLoad(t, "", file, "GITLAB_HOST=company.test")
	want(t, "[https://public.test] public", s.URLs, s.Token)
	mustLoad(t, "", file, "GITLAB_HOST=public.test", "GITLAB_TOKEN=other")
}

func TestValuesAsPeopleTypeThem(t *testing.T) {
	s := mustLoad(t, "--stateless=OFF --http-addr 9000 --trusted-proxies 10.1.2.3/8,::1 --revalidate-interval 1H",
		"GITLAB_TOKEN= \"a.b$c\"\r",
		"GITLAB_MCP_TIER=CE",
		"GITLAB_MCP_TOOL_SURFACE='Meta'",
		"GITLAB_MCP_READ_ONLY=Yes",
		"GITLAB_MCP_LOG_LEVEL=Warning",
		`GITLAB_MCP_EXCLUDE_TOOLS="a", "b",`,
		"GITLAB_MCP_UPLOAD_MAX_FILE_SIZE=1.5 mb",
		"GITLAB_MCP_DESCRIPTION_SUBSTITUTIONS=; =. ",
		"GITLAB_MCP_TRUSTED_ORIGINS=https://App.test:443/",
		"GITLAB_MCP_EXTRA_HEADERS=x-a: b=c, X-D=e:f",
		"GITLAB_ENTERPRISE=true")
	want(t, "a.b$c free meta true WARN", s.Token, s.Engine.Tier, s.ToolSurface, s.Engine.ReadOnly, s.LogLevel)
	want(t, `[a b] 1572864 "; =. "`, s.Engine.Exclude, s.Engine.MaxUploadBytes, fmt.Sprintf("%q", s.Substitutions))
	want(t, "[https://app.test] map[X-A:[b=c] X-D:[e:f]]", s.HTTP.TrustedOrigins, s.Network.Header)
	want(t, "false :9000 [10.0.0.0/8 ::1/128]", s.HTTP.Stateless, s.HTTP.Addr, s.HTTP.TrustedProxies)
	want(t, "1h0m0s []", s.Engine.Revalidate, s.Warnings)
	want(t, "map[Cookie:[a=1, b]]", mustLoad(t, "", `GITLAB_MCP_EXTRA_HEADERS={"cookie": "a=1, b"}`).Network.Header)
	home := t.TempDir()
	s = mustLoad(t, "", "HOME="+home, "GITLAB_MCP_ALLOWED_UPLOAD_DIRS=~/a"+string(os.PathListSeparator)+"~/b, ~")
	want(t, fmt.Sprint([]string{filepath.Join(home, "a"), filepath.Join(home, "b"), home}), s.UploadDirs)
}

func TestInstanceURL(t *testing.T) {
	for text, root := range map[string]string{
		"git.test":              "https://git.test",
		"HTTPS://Git.Test:443/": "https://git.test",
		"git.test:8443/API/v4/": "https://git.test:8443",
		"http://git.test/gitlab/api/v4/projects?x=1#y": "http://git.test/gitlab",
		"http://[::1]:80//":                            "http://[::1]",
		"https://git.test/users/sign_in":               "https://git.test",
		"https://git.test/api/graphql":                 "https://git.test",
		"https://gitlab.com/acme/shop/-/issues/1":      "https://gitlab.com",
		"https://git.test/dashboards":                  "https://git.test/dashboards",
		"https://git.test/acme/shop/-/issues":          "",
		"https://git.test/acme/shop.git":               "",
		"git@git.test:acme/shop.git":                   "",
		"https://u:hunter2@git.test":                   "",
		"ftp://git.test":                               "",
		"https://":                                     "",
		"https:/git.test":                              "",
		"git test":                                     "",
		"git.test:99999":                               "",
		"${GITLAB_URL}":                                "",
	} {
		got, err := instanceURL(text)
		if got != root || (err == nil) != (root != "") || err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %q, %v", text, got, err)
		}
	}
}

func TestBadValuesNameTheirSetting(t *testing.T) {
	for _, pair := range []string{
		"GITLAB_MCP_TIER=gold",
		"GITLAB_MCP_READ_ONLY=maybe",
		"GITLAB_MCP_TOOL_SURFACE=all",
		"GITLAB_MCP_ACTION_TIMEOUT=30",
		"GITLAB_MCP_REQUEST_TIMEOUT=0",
		"GITLAB_MCP_MAX_RESULT_BYTES=40.000",
		"GITLAB_MCP_MAX_RESULT_BYTES=40,000",
		"GITLAB_MCP_UPLOAD_MAX_FILE_SIZE=2XB",
		"GITLAB_MCP_UPLOAD_MAX_FILE_SIZE=1e30GB",
		"GITLAB_MCP_RATE_LIMIT_RPS=NaN",
		"GITLAB_MCP_MAX_HTTP_CLIENTS=-1",
		"GITLAB_MCP_LOG_LEVEL=loud",
		"GITLAB_MCP_METRICS_ADDR=http://x:1",
		"GITLAB_HOST=a b",
		"GITLAB_MCP_EXTRA_HEADERS=hunter2",
		"GITLAB_MCP_EXTRA_HEADERS=Basic hunter2==",
		"GITLAB_MCP_ENV_FILE=absent",
	} {
		name, _, _ := strings.Cut(pair, "=")
		_, err := load("", pair)
		_, usage := errors.AsType[UsageError](err)
		if err == nil || usage || !strings.Contains(err.Error(), name) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v", pair, err)
		}
	}
	for args, word := range map[string]string{"--http": "GITLAB_URL", "--http --transport stdio": "contradicts",
		"--http --demo --tls-key k": "--tls-cert", "--read-only=x": "--read-only"} {
		if _, err := load(args); err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("%s: got %v", args, err)
		}
	}
}

func TestRetiredAndUnknownVariables(t *testing.T) {
	for old, current := range map[string]string{"GITLAB_READ_ONLY": "READ_ONLY", "GITLAB_READ_ONLY_MODE": "READ_ONLY",
		"GITLAB_SAFE_MODE": "SAFE_MODE", "EXCLUDE_TOOLS": "EXCLUDE_TOOLS"} {
		file := save(t, t.TempDir(), "env", old+"=true")
		for _, environ := range []string{old + "=true", "GITLAB_MCP_ENV_FILE=" + file} {
			if _, err := load("", environ); err == nil || !strings.HasSuffix(err.Error(), prefix+current) {
				t.Errorf("%s: got %v", environ, err)
			}
		}
		mustLoad(t, "", old+"=")
		mustLoad(t, "--help", old+"=true")
	}
	file := save(t, t.TempDir(), "env", "GITLAB_MCP_READONLY=1")
	want(t, "[GITLAB_MCP_READONLY is not a setting and is ignored. The nearest is GITLAB_MCP_READ_ONLY. "+
		"GITLAB_MCP_TOKEN is not a setting and is ignored. The nearest is GITLAB_TOKEN.]",
		mustLoad(t, "--env-file "+file, "GITLAB_MCP_READONLY=1", "GITLAB_MCP_TOKEN=t").Warnings)
}

func TestAnotherServersRestrictionsStopTheStart(t *testing.T) {
	const url, token = "GITLAB_API_URL=https://git.test/api/v4", "GITLAB_PERSONAL_ACCESS_TOKEN=t"
	for pair, ours := range map[string]string{
		"GITLAB_PERMISSION_MODE=readonly":         "READ_ONLY",
		"GITLAB_PERMISSION_MODE=modify":           "NO_DESTRUCTIVE",
		"GITLAB_DENIED_TOOLS_REGEX=^delete_":      "EXCLUDE_TOOLS",
		"GITLAB_TOOL_POLICY_HIDDEN=delete_issue":  "EXCLUDE_TOOLS",
		"GITLAB_TOOL_POLICY_APPROVE=create_issue": "SAFE_MODE",
		"GITLAB_ALLOWED_PROJECT_IDS=7,8":          "ALLOWED_NAMESPACES",
		"GITLAB_ALLOWED_GROUPS=acme":              "ALLOWED_NAMESPACES",
	} {
		name, _, _ := strings.Cut(pair, "=")
		for _, given := range []string{pair, "GITLAB_MCP_ENV_FILE=" + save(t, t.TempDir(), "env", pair)} {
			_, err := load("", url, token, given)
			if err == nil || !strings.HasPrefix(err.Error(), name) || !strings.Contains(err.Error(), prefix+ours) {
				t.Errorf("%s: got %v", pair, err)
			}
		}
		mustLoad(t, "", url, token, name+"=")
	}
	mustLoad(t, "", url, token, "GITLAB_PERMISSION_MODE=Full")
}

func TestLoginFlagsAreNotPassedOnToAServer(t *testing.T) {
	dir := t.TempDir()
	s := mustLoad(t, "login --client-id a --device --no-keyring --login-dir ~/b", "HOME="+dir)
	want(t, "a [--login-dir="+filepath.Join(dir, "b")+"]", s.Login.ClientID, s.Flags)
}

func TestFlags(t *testing.T) {
	s := mustLoad(t, "-demo call issue.list --json a=b --tier premium -- --c")
	want(t, "[call issue.list a=b --c] true true [--demo --tier=premium]", s.Words, s.Demo, s.JSON, s.Flags)
	for args, words := range map[string]string{"--tool-search merge it": "[find merge it]", "--probe": "[probe]",
		"--probe u": "[probe u]", "--probe=u": "[probe u]", "call -h": "[help call]"} {
		want(t, words, mustLoad(t, args).Words)
	}
	for args, hint := range map[string]string{"--enterprise": "--tier", "--readonly": "--read-only",
		"--gitlab-token=hunter2": "GITLAB_TOKEN", "--tier": "needs an argument",
		"call issue.get --issue-iid 5": "issue_iid=VALUE", "call a --comfirm": "--confirm"} {
		_, err := load(args)
		_, usage := errors.AsType[UsageError](err)
		if !usage || !strings.Contains(err.Error(), hint) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v", args, err)
		}
	}
}

func TestTransport(t *testing.T) {
	for _, test := range []struct {
		args, has string
		null      bool
		want      string
	}{
		{"", "stdio http", true, "stdio"}, {"--transport=auto", "stdio http", true, "http"},
		{"--transport=auto", "stdio http", false, "stdio"},
		{"--transport=auto", "stdio", true, "stdio"}, {"", "http", false, "http"},
		{"--http", "stdio", false, "Use gitlab-mcp-http"},
	} {
		s, err := Load(Input{Args: strings.Fields("--demo " + test.args), Transports: strings.Fields(test.has),
			StdinIsNull: test.null})
		if err != nil && !strings.HasSuffix(err.Error(), ". "+test.want) || err == nil && s.Transport != test.want {
			t.Errorf("%+v: got %s, %v", test, s.Transport, err)
		}
	}
}

func FuzzInstanceURL(f *testing.F) {
	f.Add("HTTPS://Git.Test:443/sub/api/v4/")
	f.Fuzz(func(t *testing.T, text string) {
		if root, err := instanceURL(text); err == nil {
			if again, err := instanceURL(root); again != root {
				t.Errorf("%q gave %q, then %q, %v", text, root, again, err)
			}
		}
	})
}
