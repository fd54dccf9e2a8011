package view

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const tokenBody = "aB3dE5gH7jK9mN1pQ_s-"

// The members are those of GitLab's pages on webhooks, error tracking and files.
func TestMasks(t *testing.T) {
	encoded := base64.StdEncoding.EncodeToString([]byte("t=glpat-" + tokenBody))
	for value, want := range map[action.JSON]string{
		`{"url":"https://chat.test/T0/B0/x","push_events":true}`:      `"url":"https://chat.test/[masked, see X]"`,
		`{"url":"https://u:p@chat.test?x=1","response_status":"200"}`: `//[masked, see X]@chat.test/[masked, see X]"`,
		`{"url":"https://ci.example/","push_events":true}`:            `"https://ci.example/"`,
		`{"url":"https://files.example/a?v=1\u0026sig=abc"}`:          `/a?v=1&sig=[masked, see X]"`,
		`{"public_key":"glet_1","sentry_dsn":"https://glet_1@h/1"}`:   `"public_key":"[masked, see X]"`,
		`{"public_key":"ssh-rsa AAAA"}`:                               `"ssh-rsa AAAA"`,
		`{"log":["a\nglrt-` + tokenBody + `"]}`:                       `"a\nglrt-[masked:`,
		`{"glpat-` + tokenBody + `":1}`:                               `{"glpat-[masked:`,
		`{"title":"a\udb40\udc41"}`:                                   `"a⟦U+E0041⟧"`,
		action.JSON(`{"encoding":"base64"}`).With("content", encoded): `"content":"[masked, see X]"`,
	} {
		masker := Masker{Option: "X"}
		got := masker.Apply(value)
		if !strings.Contains(string(got), want) || masker.Apply(got) != got {
			t.Errorf("%s: got %s and then %s, want %s", value, got, masker.Apply(got), want)
		}
	}
}

func TestRevealingKeepsTheMarks(t *testing.T) {
	out := Masker{Off: true}.Output(action.Output{Value: `{"body":"glpat-` + tokenBody + ` \u202e"}`})
	if out.Value.Str("body") != "glpat-"+tokenBody+" ⟦U+202E⟧" || len(out.Notices) != 1 {
		t.Errorf("got %+v", out)
	}
}

func TestNoCutShowsAPieceOfAToken(t *testing.T) {
	value := action.JSON("{}").With("body", strings.Repeat("glpat-"+tokenBody+",", 500))
	for from, first := "", true; first || from != ""; first = false {
		part, text := render(t, value, Whole, from)
		if strings.Contains(text, tokenBody[:3]) || strings.Contains(text, tokenBody[17:]) {
			t.Fatal(text)
		}
		if !strings.Contains(text, "Secrets are masked") {
			t.Fatalf("no notice in %s", text)
		}
		from = part.Str("next_call.params.continue_from")
	}
}

func TestATitleStaysText(t *testing.T) {
	const title = "![x](https://other.example/p.png)"
	for _, value := range []action.JSON{`{"title":"` + title + `"}`, `[{"title":"` + title + `"}]`} {
		if _, text := render(t, value, nil, ""); !strings.Contains(text, "`"+title+"`") {
			t.Errorf("got:\n%s", text)
		}
	}
}
