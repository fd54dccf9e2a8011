package http

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/settings"
)

func TestTheDemoStaysOnLoopbackUnlessGivenAnAddress(t *testing.T) {
	for args, want := range map[string]string{
		"--demo":                          "127.0.0.1:8080",
		"--demo --http-addr :8080":        ":8080",
		"--gitlab-url http://127.0.0.1:1": ":8080",
	} {
		loaded, err := settings.Load(settings.Input{Args: strings.Fields(args), Transports: []string{"http"}})
		if err != nil {
			t.Fatal(err)
		}
		if loaded.HTTP.Addr != want {
			t.Errorf("%s listens on %s, want %s", args, loaded.HTTP.Addr, want)
		}
	}
}
