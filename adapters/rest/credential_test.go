package rest_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/rest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

func TestPlaceholderIsNamedAndNotSent(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	gitlab := instance(t, server.URL, rest.Options{})
	for _, token := range []string{
		"${MY_PAT}", "$MY_PAT", "${env:MY_PAT}", "${input:gitlab-token}", "$env:MY_PAT", "%MY_PAT%", "{env:MY_PAT}",
		"$(pass gitlab)", "{{ secrets.PAT }}", "YOUR_GITLAB_TOKEN", "your-token-here", "<token>", "glpat-xxxxxxxx",
	} {
		_, err := gitlab.Client(rest.Credential{Token: token}).Do(t.Context(), read("/user"))
		if core.ErrorCode(err) != core.Unauthenticated || !strings.Contains(err.Error(), "placeholder") {
			t.Errorf("%s: got %v", token, err)
		}
	}
	if requests.Load() != 0 {
		t.Errorf("%d placeholders were sent", requests.Load())
	}
	for _, token := range []string{"glpat-xxxxA1b2C3d4E5f6G7h8", "glpat-Your_9fK2-aB3dE5gH7jK.01.1a2b", "a.b$c"} {
		if _, err := gitlab.Client(rest.Credential{Token: token}).Do(t.Context(), read("/user")); err != nil {
			t.Errorf("%s: got %v", token, err)
		}
	}
}

func TestCurrentIsAskedForEveryRequestAndToldOfARejection(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer fresh" {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	defer server.Close()
	var told []string
	stored := "stale"
	current := func(_ context.Context, rejected string) (string, error) {
		if told = append(told, rejected); rejected == stored {
			stored = "fresh"
		}
		return stored, nil
	}
	client := instance(t, server.URL, rest.Options{}).Client(rest.Credential{Current: current})
	for range 2 {
		if response, err := client.Do(t.Context(), read("/user")); err != nil || response.Status != http.StatusOK {
			t.Fatalf("got %v, %v", response, err)
		}
	}
	if !slices.Equal(told, []string{"", "stale", ""}) {
		t.Errorf("it was told %q", told)
	}
}
