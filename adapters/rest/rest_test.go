package rest_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/rest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

const token = "glpat-test.token$123"

// server counts the requests that reach a handler.
type server struct {
	*httptest.Server
	hits atomic.Int32
}

func unstarted(t testing.TB, handler http.HandlerFunc) *server {
	s := &server{}
	s.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.hits.Add(1)
		handler(w, r)
	}))
	s.Config.ErrorLog = log.New(io.Discard, "", 0)
	t.Cleanup(s.Close)
	return s
}

func serve(t testing.TB, handler http.HandlerFunc) *server {
	s := unstarted(t, handler)
	s.Start()
	return s
}

func instance(t testing.TB, address string, options rest.Options) *rest.Instance {
	t.Helper()
	if options.Proxy == nil {
		options.Proxy = http.ProxyURL(nil)
	}
	i, err := rest.New(address, options)
	if err != nil {
		t.Fatal(err)
	}
	return i
}

func client(t testing.TB, address string, options rest.Options) *rest.Client {
	return instance(t, address, options).Client(rest.Credential{Token: token})
}

func read(path string) *core.Request {
	return &core.Request{Method: http.MethodGet, Path: path, Repeatable: true}
}

func write(path string) *core.Request {
	return &core.Request{Method: http.MethodPost, Path: path, Body: `{"title":"x"}`}
}

func fetch(t testing.TB, c *rest.Client, request *core.Request) (int, string) {
	t.Helper()
	response, err := c.Do(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.Status, string(body)
}

func wantError(t *testing.T, err error, code core.Code, words ...string) {
	t.Helper()
	if core.ErrorCode(err) != code {
		t.Fatalf("got %s %v, want %s", core.ErrorCode(err), err, code)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q lacks %q", err, word)
		}
	}
	if strings.Contains(err.Error(), token) || strings.Contains(err.Error(), "\n") {
		t.Errorf("%q holds the token or a second line", err)
	}
}

func TestRequestArrivesAsGiven(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("X-Next-Page", "2")
		contentType, tag := r.Header.Get("Content-Type"), r.Header.Get("If-None-Match")
		fmt.Fprintln(w, r.Method, r.RequestURI, contentType, tag, r.ContentLength, string(body))
	})
	c := client(t, s.URL+"/git/", rest.Options{})
	_, got := fetch(t, c, &core.Request{
		Method: http.MethodDelete, Path: "/projects/a%2Fb/labels/v1%2Ejson%20x", Body: `{"a":null}`,
		Query: url.Values{"iids[]": {"1", "2"}, "q": {"a+b"}}, Header: map[string]string{"If-None-Match": "e"},
	})
	const want = "DELETE /git/api/v4/projects/a%2Fb/labels/v1%2Ejson%20x?iids%5B%5D=1&iids%5B%5D=2&q=a%2Bb " +
		`application/json e 10 {"a":null}` + "\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	if _, got := fetch(t, c, &core.Request{Method: http.MethodPost, Path: "/x"}); !strings.HasSuffix(got, " 0 \n") {
		t.Errorf("an empty POST has no length of 0: %q", got)
	}
	response, err := c.PostGraphQL(t.Context(), []byte(`{}`), true)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	if string(body) != "POST /git/api/graphql application/json  2 {}\n" || response.Header["x-next-page"] != "2" {
		t.Errorf("got %s %v", body, response.Header)
	}
	for _, path := range []string{"/projects/a%2Fb/x y", "/projects/a?b", "/projects/a#b"} {
		_, err = c.Do(t.Context(), read(path))
		wantError(t, err, core.Invalid, "not escaped")
	}
}

func TestEveryStatusKeepsItsBodyWithoutSecrets(t *testing.T) {
	const gate = "gateway-secret-0123456789"
	const redacted = "[redacted][redacted]"
	for status, want := range map[int]string{206: token + gate, 400: redacted, 404: redacted, 501: redacted} {
		s := serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status); fmt.Fprint(w, token+gate) })
		c := client(t, s.URL, rest.Options{Header: http.Header{"X-Gate": {gate}}})
		if got, body := fetch(t, c, read("/x")); got != status || body != want || s.hits.Load() != 1 {
			t.Errorf("%d: got %d %q after %d requests", status, got, body, s.hits.Load())
		}
	}
}

func TestTokenKinds(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, r.Header.Get("Authorization"), "|", r.Header.Get("Private-Token"), "|", r.Header.Get("Job-Token"))
	})
	plain := instance(t, s.URL, rest.Options{})
	gated := instance(t, s.URL, rest.Options{Header: http.Header{"authorization": {"Basic g"}}})
	for want, c := range map[string]*rest.Client{
		"Bearer t||": plain.Client(rest.Credential{Token: "t"}),
		"||t":        plain.Client(rest.Credential{Token: "t", Job: true}),
		"Basic g|t|": gated.Client(rest.Credential{Token: "t"}),
	} {
		if _, got := fetch(t, c, read("/user")); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	_, err := plain.Client(rest.Credential{}).Do(t.Context(), read("/user"))
	wantError(t, err, core.Unauthenticated, "GITLAB_TOKEN", "--demo")
	if s.hits.Load() != 3 {
		t.Error("a request went out without a token")
	}
}

func TestCredentialsNeverMix(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Header.Get("Authorization")) })
	shared := instance(t, s.URL, rest.Options{Header: http.Header{"X-Gate": {"g"}}})
	var group sync.WaitGroup
	for i := range 20 {
		group.Go(func() {
			c := shared.Client(rest.Credential{Token: fmt.Sprint("t", i)})
			for range 20 {
				if _, got := fetch(t, c, read("/user")); got != fmt.Sprint("Bearer t", i) {
					t.Errorf("client %d sent %s", i, got)
				}
			}
		})
	}
	group.Wait()
}

func TestTokenIsFetchedLazilyAndAgainOnlyWhenRejected(t *testing.T) {
	var valid, fetches, created atomic.Int32
	valid.Store(1)
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		expired := r.Header.Get("Authorization") != fmt.Sprint("Bearer t", valid.Load())
		switch {
		case expired || strings.HasSuffix(r.URL.Path, "/approve"):
			w.WriteHeader(http.StatusUnauthorized)
		case r.Method == http.MethodPost:
			created.Add(1)
		}
	})
	c := instance(t, s.URL, rest.Options{}).Client(rest.Credential{Fetch: func(context.Context) (string, error) {
		return fmt.Sprint("t", fetches.Add(1)), nil
	}})
	if fetches.Load() != 0 {
		t.Fatal("fetched before use")
	}
	if status, _ := fetch(t, c, write("/approve")); status != 401 || fetches.Load() != 1 {
		t.Fatalf("a refusal to a good token gave %d after %d fetches", status, fetches.Load())
	}
	valid.Store(2)
	var group sync.WaitGroup
	for range 5 {
		group.Go(func() { fetch(t, c, write("/issues")) })
	}
	group.Wait()
	if fetches.Load() != 2 || created.Load() != 5 {
		t.Errorf("after expiry: %d fetches and %d writes", fetches.Load(), created.Load())
	}
	locked := func(context.Context) (string, error) { return "", errors.New("locked") }
	broken := instance(t, s.URL, rest.Options{}).Client(rest.Credential{Fetch: locked})
	_, err := broken.Do(t.Context(), read("/user"))
	wantError(t, err, core.Unauthenticated, "locked")
}

func TestOnlyReadsRepeatAfterServerErrors(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		request *core.Request
		hits    int32
	}{
		{read("/x"), 3},
		{write("/x"), 1},
		{&core.Request{Method: http.MethodPut, Path: "/merge"}, 1},
		{&core.Request{Method: http.MethodDelete, Path: "/x"}, 1},
	} {
		s := serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
		status, _ := fetch(t, client(t, s.URL, rest.Options{}), test.request)
		if status != 502 || s.hits.Load() != test.hits {
			t.Errorf("%s: status %d after %d requests", test.request.Method, status, s.hits.Load())
		}
	}
}

func TestWriteIsNotReplayedOnAReusedConnection(t *testing.T) {
	for name, request := range map[string]*core.Request{
		"post":            write("/drop"),
		"empty delete":    {Method: http.MethodDelete, Path: "/drop"},
		"get that acts":   {Method: http.MethodGet, Path: "/drop"},
		"idempotency key": {Method: http.MethodPost, Path: "/drop", Header: map[string]string{"Idempotency-Key": "k"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, func(_ http.ResponseWriter, r *http.Request) {
				if strings.HasSuffix(r.URL.Path, "/drop") {
					panic(http.ErrAbortHandler)
				}
			})
			c := client(t, s.URL, rest.Options{})
			fetch(t, c, read("/warm"))
			_, err := c.Do(t.Context(), request)
			wantError(t, err, core.OutcomeUnknown)
			if s.hits.Load() != 2 {
				t.Errorf("arrived %d times", s.hits.Load()-1)
			}
		})
	}
}

func TestReadSurvivesADroppedConnection(t *testing.T) {
	t.Parallel()
	var dropped atomic.Bool
	s := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		if !dropped.Swap(true) {
			panic(http.ErrAbortHandler)
		}
		fmt.Fprint(w, "ok")
	})
	if _, body := fetch(t, client(t, s.URL, rest.Options{}), read("/x")); body != "ok" {
		t.Errorf("got %q", body)
	}
}

func TestRateLimit(t *testing.T) {
	t.Parallel()
	limited := func(after string) *server {
		var seen atomic.Bool
		return serve(t, func(w http.ResponseWriter, r *http.Request) {
			if !seen.Swap(true) {
				w.Header().Set("Retry-After", after)
				w.WriteHeader(http.StatusTooManyRequests)
			}
			_, _ = io.Copy(w, r.Body)
		})
	}
	started := time.Now()
	status, body := fetch(t, client(t, limited("1").URL, rest.Options{}), write("/x"))
	if status != 200 || body != `{"title":"x"}` || time.Since(started) < time.Second {
		t.Errorf("got %d %q after %s", status, body, time.Since(started))
	}
	inAnHour := time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)
	for _, after := range []string{"60", "99999999999999999999", inAnHour} {
		if status, _ := fetch(t, client(t, limited(after).URL, rest.Options{}), read("/x")); status != 429 {
			t.Errorf("Retry-After %s gave %d", after, status)
		}
	}
	file := &core.Upload{Size: 1, Content: strings.NewReader("a")}
	upload := &core.Request{Method: http.MethodPut, Path: "/x", Upload: file}
	if status, _ := fetch(t, client(t, limited("0").URL, rest.Options{}), upload); status != 429 {
		t.Errorf("a spent upload was sent again: %d", status)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 9*time.Second)
	defer cancel()
	response, err := client(t, limited("9").URL, rest.Options{}).Do(ctx, read("/x"))
	if err != nil || response.Header["retry-after"] != "9" || ctx.Err() != nil {
		t.Errorf("a wait past the deadline gave %v, %v", response, err)
	}
}

func TestUploads(t *testing.T) {
	content := bytes.Repeat([]byte("0123456789"), 30_000)
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPut {
			body, _ := io.ReadAll(r.Body)
			fmt.Fprint(w, r.ContentLength, bytes.Equal(body, content))
			return
		}
		file, header, err := r.FormFile("file")
		if err != nil {
			t.Error(err)
			return
		}
		body, _ := io.ReadAll(file)
		knowsLength := r.ContentLength > int64(len(content))
		fmt.Fprintln(w, knowsLength, header.Filename, r.Form["tags[]"], bytes.Equal(body, content))
	})
	c := client(t, s.URL, rest.Options{})
	file := core.Upload{Size: int64(len(content)), Content: bytes.NewReader(content)}
	if _, got := fetch(t, c, &core.Request{Method: http.MethodPut, Path: "/x", Upload: &file}); got != "300000 true" {
		t.Errorf("raw: %s", got)
	}
	form := core.Upload{
		Field: "file", Filename: `a "ñ".txt`, Size: file.Size, Content: bytes.NewReader(content),
		Form: url.Values{"tags[]": {"a", "b"}},
	}
	_, got := fetch(t, c, &core.Request{Method: http.MethodPost, Path: "/x", Upload: &form})
	if got != "true a \"ñ\".txt [a b] true\n" {
		t.Errorf("multipart: %s", got)
	}
}

func TestSilence(t *testing.T) {
	t.Parallel()
	// On a busy machine a short timeout may end a request before it has met the silence.
	for _, timeout := range []time.Duration{250 * time.Millisecond, 2 * time.Second, 16 * time.Second} {
		var writes atomic.Int32
		s := serve(t, func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			if r.Method == http.MethodGet {
				fmt.Fprint(w, "start")
				w.(http.Flusher).Flush()
			} else {
				writes.Add(1)
			}
			<-r.Context().Done()
		})
		c := client(t, s.URL, rest.Options{Timeout: timeout})
		_, writeErr := c.Do(t.Context(), write("/x"))
		if writes.Load() == 0 {
			continue
		}
		wantError(t, writeErr, core.Timeout, "GITLAB_MCP_REQUEST_TIMEOUT")
		response, err := c.Do(t.Context(), read("/x"))
		if err != nil {
			continue
		}
		defer response.Body.Close()
		time.Sleep(timeout * 3 / 2) // A slow reader is not GitLab's silence.
		body, err := io.ReadAll(response.Body)
		wantError(t, err, core.Timeout, "stalled")
		if string(body) != "start" || writes.Load() != 1 {
			t.Errorf("%q streamed, and the write arrived %d times", body, writes.Load())
		}
		return
	}
	t.Error("the write never arrived, or the read never began")
}

func TestCancellingClaimsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		cancel()
		<-r.Context().Done()
	})
	if _, err := client(t, s.URL, rest.Options{}).Do(ctx, write("/x")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestRedirects(t *testing.T) {
	other := serve(t, func(w http.ResponseWriter, r *http.Request) {
		all := fmt.Sprint(r.Header)
		if strings.Contains(all, token) || strings.Contains(all, "Gate") || r.Referer() != "" {
			t.Errorf("another origin received %s", all)
		}
		w.Header().Set("Content-Type", "text/html")
		switch r.URL.Path {
		case "/blob":
			w.Header().Set("Content-Disposition", "attachment")
		case "/expired":
			w.Header().Set("Content-Type", "text/xml")
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprint(w, "stored")
	})
	var arrived atomic.Int32
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
		} else if strings.HasSuffix(r.URL.Path, "/loop") {
			http.Redirect(w, r, r.URL.Path, http.StatusFound)
		} else {
			arrived.Add(1)
			fmt.Fprint(w, r.Header.Get("Job-Token"), r.Header.Get("X-Gate"))
		}
	})
	gated := instance(t, s.URL, rest.Options{Header: http.Header{"X-Gate": {"g"}}})
	c := gated.Client(rest.Credential{Token: token, Job: true})
	to := func(request *core.Request, target string) *core.Request {
		request.Query = url.Values{"to": {target}}
		return request
	}
	if _, body := fetch(t, c, to(read("/old"), "/api/v4/new")); body != token+"g" {
		t.Errorf("on the same origin: %q", body)
	}
	if _, body := fetch(t, c, to(read("/file"), other.URL+"/blob")); body != "stored" {
		t.Errorf("from storage: %q", body)
	}
	for _, test := range []struct {
		request *core.Request
		code    core.Code
		words   []string
	}{
		{to(write("/old"), "/api/v4/new"), core.Invalid, []string{s.URL + "/api/v4/new", "nothing was done"}},
		{to(write("/old"), "/users/sign_in"), core.Unavailable, []string{"/users/sign_in", "EXTRA_HEADERS"}},
		{to(read("/x"), other.URL+"/api/v4/x"), core.Unavailable, []string{other.URL, "GITLAB_URL"}},
		{to(read("/x"), other.URL+"/login?state=s"), core.Unavailable, []string{"login", "/login. ", "EXTRA_HEADERS"}},
		{to(read("/x"), other.URL+"/expired"), core.Unavailable, []string{"401"}},
		{read("/loop"), core.Unavailable, []string{"again and again"}},
	} {
		_, err := c.Do(t.Context(), test.request)
		wantError(t, err, test.code, test.words...)
	}
	if arrived.Load() != 1 {
		t.Error("a write was followed")
	}
}

func BenchmarkClient(b *testing.B) {
	shared := instance(b, "http://127.0.0.1", rest.Options{})
	b.ReportAllocs()
	for b.Loop() {
		shared.Client(rest.Credential{Token: token})
	}
}
