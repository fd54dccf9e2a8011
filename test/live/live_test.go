//go:build live

package live

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/rest"
)

func TestLive(t *testing.T) {
	url, token := strings.TrimSpace(os.Getenv("GITLAB_URL")), strings.TrimSpace(os.Getenv("GITLAB_TOKEN"))
	if url == "" || token == "" {
		t.Fatal("set GITLAB_URL and GITLAB_TOKEN (read_api is enough): this pass has no default instance")
	}
	url = strings.TrimSuffix(strings.TrimRight(url, "/"), "/api/v4")
	options := rest.Options{CAFile: os.Getenv("GITLAB_MCP_CA_FILE"), UserAgent: "gitlab-mcp-server-test-live"}
	instance, err := rest.New(url, options)
	if err != nil {
		t.Fatal(err)
	}
	// The pause keeps to under 300 calls a minute.
	client := instance.Client(rest.Credential{Token: token})
	found, err := pass(t.Context(), url, client, os.Getenv(projectSetting), 200*time.Millisecond)
	if err != nil {
		t.Fatal(err)
	}
	fmt.Println(found)
	for _, fault := range found.faults {
		t.Error(fault)
	}
}
