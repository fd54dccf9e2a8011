package live

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/clock"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/rest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/sandbox"
)

func TestThePassOnlyReadsAndReportsFaults(t *testing.T) {
	gitlab := sandbox.New(clock.System{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Method != "GET" && r.Method != "HEAD" && r.URL.Path != "/api/graphql":
			t.Errorf("sent %s %s", r.Method, r.URL.Path)
		case strings.HasSuffix(r.URL.Path, "/languages"):
			http.Error(w, "broken", http.StatusBadRequest)
		default:
			gitlab.ServeHTTP(w, r)
		}
	}))
	defer server.Close()
	instance, err := rest.New(server.URL, rest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	found, err := pass(t.Context(), server.URL, instance.Client(rest.Credential{Token: "rehearsal"}), "acme/shop", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, id := range []string{"issue.get", "merge_request.get", "job.trace", "repository.file_get", "group.get"} {
		if !slices.Contains(found.outcomes[answered], id) {
			t.Errorf("%s was not answered in:\n%s", id, found)
		}
	}
	isPlanted := func(fault string) bool { return strings.Contains(fault, "/languages: broken") }
	if !slices.ContainsFunc(found.faults, isPlanted) {
		t.Errorf("the faults are %q", found.faults)
	}
	if invalid := found.outcomes["invalid"]; len(invalid) != 1 {
		t.Errorf("the pass gave wrong arguments to some of %q", invalid)
	}
}
