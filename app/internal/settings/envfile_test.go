package settings

import (
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestEnvFileAsEditorsSaveIt(t *testing.T) {
	const text = "# año\nGITLAB_TOKEN=a$B${C}#d\n\nexport DIR=\"C:\\new\\ñ\\\"\n"
	utf16 := func(order unicode.Endianness) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		return encoded
	}
	for _, saved := range []string{text, "\ufeff" + text, strings.ReplaceAll(text, "\n", "\r"),
		strings.Replace(text, "ñ", "\xf1", 1), utf16(unicode.LittleEndian), utf16(unicode.BigEndian)} {
		variables, err := readEnvFile(save(t, t.TempDir(), "env", saved))
		want(t, `map[DIR:C:\new\ñ\ GITLAB_TOKEN:a$B${C}#d] <nil>`, variables, err)
	}
	for saved, cause := range map[string]string{
		"A=1\nhunter2\n": "line 2: expected NAME=value", "A=\"hunter2\nB=1": "line 1: the value opens a quote",
		"A=hunter2\xf1":              "UTF-8",
		utf16(unicode.BigEndian)[2:]: "UTF-8", strings.Repeat("#", 2<<20): "1 MiB",
	} {
		_, err := readEnvFile(save(t, t.TempDir(), "env", saved))
		if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}

var assignments = map[string]string{
	"A = b c  ": "b c", "a=b": "b", "A=b # c # d": "b", "A= # c": "", "A=": "", "A=#b": "#b", "A=b=c": "b=c",
	`A="b # c" # "d"`: "b # c", `A=' b '`: " b ",
	`A="op read \"x y\""`: `op read "x y"`, `A='op read "x y"'`: `op read "x y"`, `A=op read "x y"`: `op read "x y"`,
	"A=“b”":       "b",
	"export\tA=b": "b", `SET A=\\host\share`: `\\host\share`, `set "A=b c"`: "b c", `$env:A = "b"`: "b",
}

func TestAssignments(t *testing.T) {
	for line, value := range assignments {
		if variables, err := parseEnv(line); err != nil || len(variables) != 1 || variables["A"] != value {
			t.Errorf("%s: got %q, %v", line, variables, err)
		}
	}
	random, alphabet := rand.New(rand.NewPCG(1, 2)), []rune(`a$\"#= {}ñ`)
	for range 2000 {
		value := make([]rune, random.IntN(12))
		for i := range value {
			value[i] = alphabet[random.IntN(len(alphabet))]
		}
		variables, err := parseEnv("A='" + string(value) + "' # note")
		if err != nil || variables["A"] != string(value) {
			t.Fatalf("%s came back as %q, %v", string(value), variables, err)
		}
	}
}

func FuzzEnvFile(f *testing.F) {
	for line := range assignments {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, text string) {
		variables, _ := parseEnv(text)
		for name, value := range variables {
			if !isName(name) || strings.ContainsAny(value, "\r\n\x00") {
				t.Errorf("got %q=%q", name, value)
			}
		}
	})
}
