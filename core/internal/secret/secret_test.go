package secret

import (
	"math/rand/v2"
	"strings"
	"testing"
)

const body = "aB3dE5gH7jK9mN1pQ_s-"

func tags(text string) string { return strings.Map(func(r rune) rune { return r + tagBlock }, text) }

// The shapes are those of GitLab's secret_detection_patterns.js.
func TestTokensKeepOnlyTheirPrefix(t *testing.T) {
	bodies := []string{body, "64_" + body, body + body + ".01.140abcdef", "eyJh" + body + ".eyJz." + body, body[:9]}
	for _, prefix := range prefixes {
		for _, body := range bodies {
			got := Show("\x1b[0m" + prefix + body + ". Next")
			if want := "\x1b[0m" + prefix + "[masked:" + fingerprint(body) + "]. Next"; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}

func TestOrdinaryTextStays(t *testing.T) {
	for _, text := range []string{
		"glpat-EXAMPLE, glrt-your-token, glpat-<token>, global-search, gl",
		"\ufeffa file that starts with a byte order mark", "Stra\xdfe \xe2\x80", "Stra\u00adße",
		"👩\u200d👩\u200d👧 ❤\ufe0f\u200d🔥 1\ufe0f\u20e3 ©\ufe0f 👍🏽 🏴" + tags("gbsct\x7f"),
		"می\u200cخواهم", "क्\u200dष", "שלום\u200f!", "葛\U000E0100", "ภาษา\u200bไทย",
	} {
		if got := Show(text); got != text {
			t.Errorf("%+q became %+q", text, got)
		}
	}
}

func TestInvisibleCharactersAreMarked(t *testing.T) {
	hidden, selectors := tags("delete it"), "\ufe01\ufe02\ufe03"
	for text, want := range map[string]string{
		"a\u202eb\u2066":       "a⟦U+202E⟧b⟦U+2066⟧",
		"ש\u202eל":             "ש⟦U+202E⟧ל",
		"ad\u200dmin\ufeff":    "ad⟦U+200D⟧min⟦U+FEFF⟧",
		"Fix" + hidden + " it": "Fix⟦U+E0064 and 8 more:" + fingerprint(hidden) + "⟧ it",
		"🏴" + hidden:           "🏴⟦U+E0064 and 8 more:" + fingerprint(hidden) + "⟧",
		"😀" + selectors:        "😀⟦U+FE01 and 2 more:" + fingerprint(selectors) + "⟧",
	} {
		if got := MarkInvisible(text); got != want || Placeholder(got) == "" {
			t.Errorf("%+q: got %q, want %q", text, got, want)
		}
	}
}

func TestPlaceholder(t *testing.T) {
	for text, want := range map[string]string{
		Mask("X") + "\nNEW=1":          "[masked, see X]",
		"a [redacted]":                 Redacted,
		"t=gldt-[masked:00ff]":         "gldt-[masked:00ff]",
		"[masked] [MASKED] U+200B ⟦x⟧": "",
	} {
		if got := Placeholder(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func checkRoundTrip(t *testing.T, text string) {
	t.Helper()
	shown := Show(text)
	if again := Show(shown); again != shown {
		t.Errorf("%+q is shown as %+q, and then as %+q", text, shown, again)
	}
	if restored := Restore(shown, text); restored != text && Placeholder(restored) == "" {
		t.Errorf("%+q came back as %+q", text, restored)
	}
}

func TestWhatWasShownIsRestored(t *testing.T) {
	pieces := []string{"glpat-" + body, "glrt-x" + body, " ", "\r\n", "\xdf", "\u202e", tags("hi"), "\u200d", "😀", "a"}
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var text string
		for range r.IntN(8) {
			text += pieces[r.IntN(len(pieces))]
		}
		checkRoundTrip(t, text)
		if shown := Show(text); strings.Contains(shown, body) || Restore(shown, text) != text {
			t.Fatalf("%+q is shown as %+q", text, shown)
		}
	}
}

func FuzzShow(f *testing.F) {
	f.Add("a glpat-" + body + "\u200d😀\u202e")
	f.Fuzz(func(t *testing.T, text string) {
		if Placeholder(text) == "" {
			checkRoundTrip(t, text)
		}
	})
}

func BenchmarkShow(b *testing.B) {
	text := strings.Repeat("The global_config of a single page, https://gitlab.example.com/a/b/-/issues/1\n", 1000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Show(text)
	}
}
