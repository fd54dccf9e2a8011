package app

import (
	"cmp"
	"runtime/debug"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
)

// Releases set these with -ldflags "-X <module>/app.version=1.2.3 -X <module>/app.commit=abc1234".
var version, commit string

// build falls back on what the go command recorded.
func build() wiring.Build {
	var recorded wiring.Build
	if info, ok := debug.ReadBuildInfo(); ok {
		recorded.Version = strings.TrimPrefix(info.Main.Version, "(devel)")
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				recorded.Commit = setting.Value[:min(12, len(setting.Value))]
			}
		}
	}
	return wiring.Build{
		Version: strings.TrimPrefix(cmp.Or(version, recorded.Version, "dev"), "v"),
		Commit:  cmp.Or(commit, recorded.Commit, "unknown"),
	}
}
