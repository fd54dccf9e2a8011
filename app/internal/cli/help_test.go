package cli

import (
	"regexp"
	"strings"
	"testing"
)

func TestACommandsHelpExplainsEachOfItsFlagsAndNoOther(t *testing.T) {
	heading := regexp.MustCompile(`(?m)^  --([a-z-]+)`)
	for _, c := range commands() {
		var explained []string
		for _, match := range heading.FindAllStringSubmatch(c.help(), -1) {
			explained = append(explained, match[1])
		}
		if got := strings.Join(explained, " "); got != c.flags {
			t.Errorf("%s explains %q, want %q", c.name, got, c.flags)
		}
	}
}
