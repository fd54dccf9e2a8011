package rest_test

import (
	"context"
	"crypto/tls"
	"encoding/binary"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/rest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/loopback"
)

func ok(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "ok") }

func TestTLS(t *testing.T) {
	s := unstarted(t, ok)
	s.StartTLS()
	ca := loopback.IdentityFile(t, s.Server)
	_, err := client(t, s.URL, rest.Options{}).Do(t.Context(), write("/x"))
	wantError(t, err, core.Unavailable, "GITLAB_MCP_CA_FILE")
	byOtherName := strings.Replace(s.URL, "127.0.0.1", "localhost", 1)
	_, err = client(t, byOtherName, rest.Options{CAFile: ca}).Do(t.Context(), write("/x"))
	wantError(t, err, core.Unavailable, "a name that its TLS certificate holds")
	withoutTLS := strings.Replace(serve(t, ok).URL, "http:", "https:", 1)
	_, err = client(t, withoutTLS, rest.Options{}).Do(t.Context(), write("/x"))
	wantError(t, err, core.Unavailable, "scheme and port")
	fetch(t, client(t, s.URL, rest.Options{CAFile: ca}), read("/x"))
	fetch(t, client(t, s.URL, rest.Options{SkipTLSVerify: true}), read("/x"))

	mutual := unstarted(t, ok)
	mutual.TLS = &tls.Config{ClientAuth: tls.RequireAnyClientCert}
	mutual.StartTLS()
	_, err = client(t, mutual.URL, rest.Options{CAFile: ca}).Do(t.Context(), read("/x"))
	wantError(t, err, core.Unavailable, "GITLAB_MCP_CLIENT_CERT")
	fetch(t, client(t, mutual.URL, rest.Options{CAFile: ca, ClientCert: ca}), read("/x"))
}

func TestBadOptionsNameTheirSetting(t *testing.T) {
	for want, options := range map[string]rest.Options{
		"holds no PEM":           {CAFile: "network_test.go"},
		"GITLAB_MCP_CA_FILE":     {CAFile: "absent.pem"},
		"GITLAB_MCP_CLIENT_CERT": {ClientKey: "absent.pem"},
	} {
		if _, err := rest.New("https://127.0.0.1", options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := rest.New("ftp://127.0.0.1", rest.Options{}); err == nil {
		t.Error("an ftp address passed")
	}
}

func TestUnreachable(t *testing.T) {
	closed := loopback.Refusing(t)
	_, err := client(t, "http://"+closed, rest.Options{}).Do(t.Context(), write("/x"))
	wantError(t, err, core.Unavailable, closed, "refused", "GITLAB_URL")

	// The resolver refuses an empty label without asking anyone.
	_, err = client(t, "https://no..invalid", rest.Options{}).Do(t.Context(), write("/x"))
	wantError(t, err, core.Unavailable, "name was not found")

	strict := serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusProxyAuthRequired) })
	for proxy, cause := range map[string]string{"http://" + closed: "refused", strict.URL: "407"} {
		address, _ := url.Parse(proxy)
		proxied := client(t, "https://gitlab.invalid", rest.Options{Proxy: http.ProxyURL(address)})
		_, err = proxied.Do(t.Context(), write("/x"))
		wantError(t, err, core.Unavailable, "HTTPS_PROXY", cause)
	}
}

func TestProxyCarriesRequests(t *testing.T) {
	proxy := serve(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.RequestURI) })
	address, _ := url.Parse(proxy.URL)
	proxied := client(t, "http://gitlab.invalid", rest.Options{Proxy: http.ProxyURL(address)})
	if _, got := fetch(t, proxied, read("/user")); got != "http://gitlab.invalid/api/v4/user" {
		t.Errorf("got %s", got)
	}
}

func TestWriteIsNotReplayedAfterAnHTTP2Reset(t *testing.T) {
	const headers, reset, settings, protocolError = 1, 3, 4, 1
	var arrived atomic.Int32
	s := unstarted(t, ok)
	s.EnableHTTP2 = true
	resetEachStream := func(_ *http.Server, conn *tls.Conn, _ http.Handler) {
		_, _ = io.CopyN(io.Discard, conn, int64(len("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n")))
		_, _ = conn.Write([]byte{0, 0, 0, settings, 0, 0, 0, 0, 0})
		for frame := make([]byte, 9); ; {
			if _, err := io.ReadFull(conn, frame); err != nil {
				return
			}
			_, _ = io.CopyN(io.Discard, conn, int64(binary.BigEndian.Uint32(frame)>>8))
			if frame[3] == headers {
				if arrived.Add(1) == 1 {
					_, _ = conn.Write(append(append([]byte{0, 0, 4, reset, 0}, frame[5:]...), 0, 0, 0, protocolError))
				} else {
					return
				}
			}
		}
	}
	s.Config.TLSNextProto = map[string]func(*http.Server, *tls.Conn, http.Handler){"h2": resetEachStream}
	s.StartTLS()
	defer s.CloseClientConnections()
	retry := &core.Request{Method: http.MethodPost, Path: "/retry"}
	_, err := client(t, s.URL, rest.Options{SkipTLSVerify: true}).Do(t.Context(), retry)
	wantError(t, err, core.OutcomeUnknown)
	if arrived.Load() != 1 {
		t.Errorf("arrived %d times", arrived.Load())
	}
}

func TestTheAddressMayBeTheAPIs(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.RequestURI) })
	for _, address := range []string{s.URL + "/git", " " + s.URL + "/git/\n", s.URL + "/git/api/v4/"} {
		if _, got := fetch(t, client(t, address, rest.Options{}), read("/user")); got != "/git/api/v4/user" {
			t.Errorf("%q led to %s", address, got)
		}
	}
	withPassword := strings.Replace(s.URL, "//", "//ana:"+token+"@", 1)
	for _, address := range []string{s.URL + "?a=b", s.URL + "/#top", withPassword} {
		if _, err := rest.New(address, rest.Options{}); err == nil || strings.Contains(err.Error(), token) {
			t.Errorf("%q gave %v", address, err)
		}
	}
}

func TestAnEmptyFetchedTokenIsNotSent(t *testing.T) {
	s := serve(t, ok)
	empty := func(context.Context) (string, error) { return "", nil }
	c := instance(t, s.URL, rest.Options{}).Client(rest.Credential{Fetch: empty})
	_, err := c.Do(t.Context(), read("/user"))
	if wantError(t, err, core.Unauthenticated); s.hits.Load() != 0 {
		t.Error("a request went out as a stranger's")
	}
}
