package http_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/oauth2"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/oauthgitlab"
)

const stateKey = "0123456789abcdef0123456789abcdef"

var (
	readUser    = execute("user.current", "{}")
	createIssue = execute("issue.create", `{"project_id":"acme/shop","title":"Confidential words"}`)
)

// deployment is two replicas in proxy mode behind a balancer that alternates
// between them, and their GitLab.
type deployment struct {
	// base is the public URL, and url the MCP endpoint.
	base, url string
	gitlab    *oauthgitlab.GitLab
	replicas  [2]*server
}

// deploy serves below path.
func deploy(t *testing.T, path string) *deployment {
	d := &deployment{}
	var turn atomic.Int64
	balancer := httptest.NewUnstartedServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL.Scheme, r.Out.URL.Host = "http", d.replicas[turn.Add(1)%2].address
	}})
	d.base = "http://" + balancer.Listener.Addr().String() + path
	d.url = d.base + "/mcp"
	d.gitlab = oauthgitlab.New(d.base + "/oauth/callback")
	gitlab := httptest.NewServer(d.gitlab)
	t.Cleanup(gitlab.Close)
	// The replicas are halfway through a change of key.
	keys := []string{stateKey, strings.ToUpper(stateKey)}
	for i := range d.replicas {
		d.replicas[i] = start(t, []string{
			"GITLAB_MCP_OAUTH_CLIENT_ID=" + oauthgitlab.ClientID,
			"GITLAB_MCP_OAUTH_CLIENT_SECRET=" + oauthgitlab.ClientSecret,
			"GITLAB_MCP_STATE_KEY=" + keys[i],
			"GITLAB_MCP_STATE_KEY_FALLBACKS=" + keys[1-i],
		}, "--auth-mode=proxy", "--public-url", d.base, "--gitlab-url", gitlab.URL)
	}
	balancer.Start()
	t.Cleanup(balancer.Close)
	return d
}

// visit gets an address, or posts a body of some type to it.
func visit(t *testing.T, client *http.Client, address, contentType, body string) (http.Header, string) {
	t.Helper()
	request, _ := http.NewRequest(http.MethodGet, address, strings.NewReader(body))
	if body != "" {
		request.Method = http.MethodPost
		request.Header.Set("Content-Type", contentType)
	}
	_, header, answer := roundTrip(t, client, request)
	return header, answer
}

func roundTrip(t *testing.T, client *http.Client, request *http.Request) (int, http.Header, string) {
	t.Helper()
	response, err := client.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response.StatusCode, response.Header, string(body)
}

// signIn acts as a client and its user's browser. The result redeems the code.
func (d *deployment) signIn(t *testing.T, scope string) (*oauth2.Config, func() (*oauth2.Token, error)) {
	const redirect = "https://assistant.example.org/callback"
	jar, _ := cookiejar.New(nil)
	browser := &http.Client{Jar: jar, CheckRedirect: func(next *http.Request, _ []*http.Request) error {
		if next.URL.Hostname() != "127.0.0.1" {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	registration := `{"redirect_uris":["` + redirect + `"]}`
	_, registered := visit(t, http.DefaultClient, d.base+"/oauth/register", "application/json", registration)
	client := &oauth2.Config{
		ClientID: action.JSON(registered).Str("client_id"), RedirectURL: redirect, Scopes: []string{scope},
		Endpoint: oauth2.Endpoint{AuthURL: d.base + "/oauth/authorize", TokenURL: d.base + "/oauth/token"},
	}
	verifier := oauth2.GenerateVerifier()
	_, page := visit(t, browser, client.AuthCodeURL("state", oauth2.S256ChallengeOption(verifier)), "", "")
	form := regexp.MustCompile(`name="form" value="([^"]*)"`).FindStringSubmatch(page)
	if form == nil {
		t.Fatalf("the consent page is: %s", page)
	}
	consent := url.Values{"form": form[1:], "answer": {"allow"}}.Encode()
	header, _ := visit(t, browser, client.Endpoint.AuthURL, "application/x-www-form-urlencoded", consent)
	back, _ := url.Parse(header.Get("Location"))
	return client, func() (*oauth2.Token, error) {
		return client.Exchange(t.Context(), back.Query().Get("code"), oauth2.VerifierOption(verifier))
	}
}

// exchange returns the status, the challenge and the body of the answer to a message.
func exchange(t *testing.T, address, token, message string) string {
	request, _ := http.NewRequest(http.MethodPost, address, strings.NewReader(message))
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"*/*"}}
	status, header, body := roundTrip(t, as(token), request)
	return fmt.Sprintf("status %d %s %s", status, header.Get("Www-Authenticate"), body)
}

func TestProxyModeAcrossTwoReplicas(t *testing.T) {
	t.Parallel()
	d := deploy(t, "/gitlab")
	client, redeem := d.signIn(t, "api")
	first, err := redeem()
	if err != nil {
		t.Fatal(err)
	}
	for range d.replicas {
		_, err := redeem()
		expect(t, fmt.Sprint(err), "invalid_grant")
	}
	for range d.replicas {
		got := exchange(t, d.url, first.AccessToken, readUser)
		expect(t, got, "status 200", oauthgitlab.User)
		// A mask keeps the prefix.
		if regexp.MustCompile(oauthgitlab.TokenPrefix + `\w`).MatchString(got) {
			t.Errorf("GitLab's token reached the client: %s", got)
		}
	}
	bare := d.gitlab.Token(oauthgitlab.ClientID, "api")
	expect(t, exchange(t, d.url, bare, readUser), "status 401", "invalid_token", "GitLab's own tokens are not taken")
	expect(t, fmt.Sprintln(post(as(""), d.url, readUser, "Private-Token: "+bare)), "401")
	// This one has the same keys.
	expect(t, exchange(t, deploy(t, "/gitlab").url, first.AccessToken, readUser), "status 401", "did not issue")

	d.gitlab.ExpireTokens()
	expect(t, exchange(t, d.url, first.AccessToken, createIssue), "status 401", "invalid_token", "resource_metadata=")
	second, err := client.TokenSource(t.Context(), &oauth2.Token{RefreshToken: first.RefreshToken}).Token()
	if err != nil {
		t.Fatal(err)
	}
	expect(t, exchange(t, d.url, second.AccessToken, createIssue), "status 200", `"iid":7`)
}

const needsWriteScope = `status 403 Bearer realm="gitlab-mcp-server", error="insufficient_scope"`

func TestProxyModeAsksForTheScopeThatAWriteNeeds(t *testing.T) {
	t.Parallel()
	d := deploy(t, "")
	_, redeem := d.signIn(t, "read_api")
	reader, err := redeem()
	if err != nil {
		t.Fatal(err)
	}
	expect(t, exchange(t, d.url, reader.AccessToken, createIssue), needsWriteScope, `scope="api"`)
	expect(t, exchange(t, d.url, reader.AccessToken, execute("project.get", `{"project_id":"1"}`)), "status 200", "404")
}

func startWithOAuthGitLab(t *testing.T, args ...string) (*oauthgitlab.GitLab, *server) {
	gitlab := oauthgitlab.New("")
	listening := httptest.NewServer(gitlab)
	t.Cleanup(listening.Close)
	return gitlab, start(t, nil, append(args, "--gitlab-url", listening.URL)...)
}

func TestOnlyOAuthModeAsksForTheScopeThatAWriteNeeds(t *testing.T) {
	t.Parallel()
	for mode, want := range map[string]string{"oauth": needsWriteScope, "legacy": `"isError":true`} {
		gitlab, s := startWithOAuthGitLab(t, "--auth-mode", mode)
		expect(t, exchange(t, s.url(), gitlab.Token("any", "read_api"), createIssue), want)
		expect(t, exchange(t, s.url(), gitlab.Token("", "read_api"), createIssue), want)
		expect(t, exchange(t, s.url(), gitlab.Token("any", "api"), createIssue), "status 200", `"iid":7`)
	}
}

func TestOAuthModeTakesOnlyTheNamedApplications(t *testing.T) {
	t.Parallel()
	gitlab, s := startWithOAuthGitLab(t, "--auth-mode=oauth", "--oauth-applications=first,second")
	for application, want := range map[string]string{"second": "status 200", "third": "has named", "": "has named"} {
		expect(t, exchange(t, s.url(), gitlab.Token(application, "api"), readUser), want)
	}
}

func TestAnAuthModeThatCannotWorkStopsTheStart(t *testing.T) {
	t.Parallel()
	complete := []string{"GITLAB_MCP_OAUTH_CLIENT_ID=a", "GITLAB_MCP_OAUTH_CLIENT_SECRET=b", "GITLAB_MCP_STATE_KEY=c"}
	for _, test := range []struct {
		environ    []string
		args, want string
	}{
		{complete[:2], "--auth-mode=proxy", "needs GITLAB_MCP_PUBLIC_URL and GITLAB_MCP_STATE_KEY"},
		{complete, "--auth-mode=proxy --public-url=mcp.example.com", "openssl rand"},
		{complete, "--auth-mode=proxy --demo", "one real GitLab"},
		{nil, "--oauth-applications=first", "needs --auth-mode oauth"},
	} {
		var out output
		args := strings.Fields("--http --http-addr=127.0.0.1:0 --gitlab-url=http://127.0.0.1:1 " + test.args)
		if status := run(t.Context(), &out, test.environ, args...); status != 1 {
			t.Errorf("%s exits %d", test.args, status)
		}
		expect(t, out.String(), test.want)
	}
}
