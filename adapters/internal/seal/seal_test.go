package seal_test

import (
	"testing"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/internal/seal"
)

func TestWhoOpensAValue(t *testing.T) {
	sealed := seal.New[string]("code", "old").Seal("value", "ana")
	for name, test := range map[string]struct {
		box     seal.Box[string]
		binding string
		opens   bool
	}{
		"a replica":       {seal.New[string]("code", "old"), "ana", true},
		"a rotated key":   {seal.New[string]("code", "new", "other", "old"), "ana", true},
		"another key":     {seal.New[string]("code", "new"), "ana", false},
		"another purpose": {seal.New[string]("token", "old"), "ana", false},
		"another binding": {seal.New[string]("code", "old"), "bo", false},
	} {
		if value, ok := test.box.Open(sealed, test.binding); ok != test.opens || ok != (value == "value") {
			t.Errorf("%s: got %q, %t", name, value, ok)
		}
	}
}

func TestAFallbackNeverSeals(t *testing.T) {
	sealed := seal.New[string]("code", "new", "old").Seal("value", "")
	if _, ok := seal.New[string]("code", "old").Open(sealed, ""); ok {
		t.Error("the old key opens a new value")
	}
}

// FuzzOpen replaces a stretch of a sealed text, which may be all of it.
func FuzzOpen(f *testing.F) {
	f.Add("value", "", uint8(0), uint8(0))
	f.Add("value", "\n", uint8(7), uint8(0))
	f.Add("value", "=", uint8(255), uint8(0))
	f.Add("", "B", uint8(39), uint8(1))
	f.Add("<\u2028>", "AAAA", uint8(0), uint8(255))
	box := seal.New[string]("code", "new", "old")
	f.Fuzz(func(t *testing.T, value, insert string, at, length uint8) {
		sealed := box.Seal(value, "ana")
		from, to := min(int(at), len(sealed)), min(int(at)+int(length), len(sealed))
		changed := sealed[:from] + insert + sealed[to:]
		got, ok := box.Open(changed, "ana")
		if ok != (changed == sealed) || ok && utf8.ValidString(value) && got != value {
			t.Errorf("%q, sealed as %q and changed to %q, gives %q, %t", value, sealed, changed, got, ok)
		}
	})
}
