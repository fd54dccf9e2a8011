package oauthproxy_test

import (
	"bytes"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"

	"golang.org/x/oauth2"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/oauthproxy"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/oauthgitlab"
)

const (
	serverURL   = "https://mcp.example.com"
	gitLabURL   = "https://gitlab.example.com"
	redirectURI = "https://assistant.example.org/callback?from=mcp"
	verifier    = "a-verifier-of-the-length-that-rfc-7636-asks-for"
	firstKey    = "the first key, of 32 characters or more"
	secondKey   = "the second key, of 32 characters or more"
)

// world is a network in memory, on which every request to the server meets a new
// replica. So nothing can pass from one request to the next but through GitLab.
type world struct {
	testing.TB
	options  oauthproxy.Options
	gitlab   *oauthgitlab.GitLab
	browser  *http.Client
	clientID string
	log      bytes.Buffer
}

func newWorld(t testing.TB) *world {
	w := &world{TB: t, gitlab: oauthgitlab.New(serverURL + "/oauth/callback")}
	w.options = oauthproxy.Options{
		PublicURL: serverURL + "/mcp", GitLabURL: gitLabURL, Key: firstKey,
		ClientID: oauthgitlab.ClientID, ClientSecret: oauthgitlab.ClientSecret,
		HTTPClient: &http.Client{Transport: w}, Logger: slog.New(slog.NewTextHandler(&w.log, nil)),
	}
	w.newBrowser()
	w.clientID = w.register("Assistant", redirectURI).json().Str("client_id")
	return w
}

// inWorld runs a test on a clock in memory.
func inWorld(t *testing.T, test func(*world)) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		test(w)
		if strings.Contains(w.log.String(), oauthgitlab.TokenPrefix) {
			t.Errorf("a secret is in the log: %s", &w.log)
		}
	})
}

func (w *world) newBrowser() {
	jar, _ := cookiejar.New(nil)
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	w.browser = &http.Client{Transport: w, Jar: jar, CheckRedirect: stay}
}

func (w *world) replica() *oauthproxy.Proxy {
	proxy, err := oauthproxy.New(w.options)
	if err != nil {
		w.Fatal(err)
	}
	return proxy
}

func (w *world) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder, r := httptest.NewRecorder(), r.Clone(r.Context())
	if r.Body == nil {
		r.Body = http.NoBody
	}
	if strings.HasPrefix(r.URL.Host, "gitlab.") {
		w.gitlab.ServeHTTP(recorder, r)
		return recorder.Result(), nil
	}
	w.replica().Route(r.URL.Path).ServeHTTP(recorder, r)
	all := recorder.Body.String() + recorder.Header().Get("Location")
	if strings.Contains(all, oauthgitlab.TokenPrefix) {
		w.Errorf("a secret of GitLab's is in the answer: %s", all)
	}
	return recorder.Result(), nil
}

type answer struct {
	testing.TB
	status int
	header http.Header
	body   string
}

func (w *world) send(method, address, contentType, body string) answer {
	request, _ := http.NewRequest(method, address, strings.NewReader(body))
	request.Header.Set("Content-Type", contentType)
	response, err := w.browser.Do(request)
	if err != nil {
		w.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return answer{w.TB, response.StatusCode, response.Header, string(text)}
}

func (w *world) get(address string) answer { return w.send(http.MethodGet, address, "", "") }

func (w *world) post(path string, form url.Values, changes ...string) answer {
	const formType = "application/x-www-form-urlencoded"
	return w.send(http.MethodPost, serverURL+path, formType, changed(form, changes).Encode())
}

// changed sets each "name=value".
func changed(values url.Values, changes []string) url.Values {
	values = maps.Clone(values)
	for _, change := range changes {
		name, value, _ := strings.Cut(change, "=")
		values.Set(name, value)
	}
	return values
}

func (a answer) json() action.JSON { return action.JSON(a.body) }
func (a answer) location() string  { return a.header.Get("Location") }

func (a answer) returned(name string) string {
	address, _ := url.Parse(a.location())
	return address.Query().Get(name)
}

// expect looks for the words in the headers and the body. A refusal never redirects.
func (a answer) expect(status int, words ...string) answer {
	a.Helper()
	var all strings.Builder
	_ = a.header.Write(&all)
	all.WriteString(a.body)
	if a.status != status || status >= 400 && a.location() != "" {
		a.Errorf("status %d, want %d:\n%s", a.status, status, &all)
	}
	for _, word := range words {
		if !strings.Contains(all.String(), word) {
			a.Errorf("%q is not in:\n%s", word, &all)
		}
	}
	return a
}

func (w *world) register(name string, redirects ...string) answer {
	body := action.Marshal(map[string]any{"client_name": name, "redirect_uris": redirects})
	return w.send(http.MethodPost, serverURL+"/oauth/register", "application/json", string(body))
}

// ask opens the consent page.
func (w *world) ask(changes ...string) answer {
	return w.get(serverURL + "/oauth/authorize?" + changed(url.Values{
		"response_type": {"code"}, "client_id": {w.clientID}, "redirect_uri": {redirectURI},
		"state": {"a&b"}, "resource": {serverURL + "/mcp"},
		"code_challenge": {oauth2.S256ChallengeFromVerifier(verifier)}, "code_challenge_method": {"S256"},
	}, changes).Encode())
}

var formField = regexp.MustCompile(`name="form" value="([^"]*)"`)

func (w *world) press(button string, page answer) answer {
	w.Helper()
	form := formField.FindStringSubmatch(page.expect(200).body)
	return w.post("/oauth/authorize", url.Values{"form": form[1:], "answer": {button}})
}

// callbackURL consents, and returns where GitLab then sends the browser.
func (w *world) callbackURL(changes ...string) string {
	w.Helper()
	return w.get(w.press("allow", w.ask(changes...)).expect(303).location()).expect(302).location()
}

func (w *world) code(changes ...string) string {
	w.Helper()
	return w.get(w.callbackURL(changes...)).expect(303).returned("code")
}

func (w *world) redeem(code string, changes ...string) answer {
	return w.post("/oauth/token", url.Values{
		"grant_type": {"authorization_code"}, "client_id": {w.clientID}, "code": {code},
		"redirect_uri": {redirectURI}, "code_verifier": {verifier},
	}, changes...)
}

func (w *world) signIn(changes ...string) action.JSON {
	w.Helper()
	return w.redeem(w.code(changes...)).expect(200).json()
}

func (w *world) refresh(tokens action.JSON, changes ...string) answer {
	return w.post("/oauth/token", url.Values{
		"grant_type": {"refresh_token"}, "client_id": {w.clientID}, "refresh_token": {tokens.Str("refresh_token")},
	}, changes...)
}

func (w *world) expectOpens(want bool, token string) {
	w.Helper()
	if grant, ok := w.replica().Open(token); ok != want || ok != (grant.GitLabToken != "") {
		w.Errorf("Open gives %+v, %t", grant, ok)
	}
}
