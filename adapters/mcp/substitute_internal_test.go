package mcp

import (
	"slices"
	"strings"
	"testing"
)

var substitutionCases = []struct{ setting, text, want, failure string }{
	{"", "a; b", "a; b", ""},
	{";=.", "a; b;", "a. b.", ""},
	{`;=\,`, "a; b", "a, b", ""},
	{"; =. ,:=-", "a; b:c;", "a. b-c;", ""},
	{"a=b,b=c", "ab", "cc", ""},
	{`\==\\,é=`, "é=é", `\`, ""},
	{"a=" + strings.Repeat("b", 256), "aa", strings.Repeat("b", 512), ""},
	{"a=" + strings.Repeat("b", 256), "aaa", "aaa", ""},
	{"a=bb", strings.Repeat("a", 600), strings.Repeat("b", 1200), ""},
	{"a=bb,c=dd,e=fff", strings.Repeat("a", 600) + "e", strings.Repeat("a", 600) + "e", ""},
	{strings.Repeat("a=aaaaaaaa,", 31) + "b=c", "a", "a", ""},
	{strings.Repeat("a=b,", 32) + "b=c", "", "", "more than 32"},
	{"a=" + strings.Repeat("b", 257), "", "", "more than 256"},
	{strings.Repeat("b", 257) + "=a", "", "", "more than 256"},
	{";", "", "", "pair 1 is not old=new"},
	{"=x", "", "", "pair 1 is not old=new"},
	{";=,", "", "", "pair 2 is not old=new"},
	{"a=b=c", "", "", "pair 1 is not old=new"},
	{`a=\n`, "", "", "unknown escape"},
	{`a=b\`, "", "", "unknown escape"},
}

func TestSubstitutions(t *testing.T) {
	for _, c := range substitutionCases {
		parsed, err := ParseSubstitutions(c.setting)
		if (err != nil) != (c.failure != "") || err != nil && !strings.Contains(err.Error(), c.failure) {
			t.Errorf("%.40q: error %v, want %q", c.setting, err, c.failure)
		}
		if got, _ := parsed.apply(c.text); got != c.want {
			t.Errorf("%.40q made %.40q of %.40q", c.setting, got, c.text)
		}
	}
}

func FuzzSubstitutions(f *testing.F) {
	for _, c := range substitutionCases {
		f.Add(c.setting, c.text)
	}
	escape := strings.NewReplacer(`\`, `\\`, `,`, `\,`, `=`, `\=`).Replace
	f.Fuzz(func(t *testing.T, setting, text string) {
		parsed, err := ParseSubstitutions(setting)
		if err != nil {
			return
		}
		var written []string
		for _, p := range parsed.pairs {
			written = append(written, escape(p.old)+"="+escape(p.new))
		}
		if strings.Join(written, ",") != setting ||
			slices.ContainsFunc(parsed.pairs, func(p pair) bool { return p.old == "" }) {
			t.Errorf("%q was read as %q", setting, parsed.pairs)
		}
		if got, ok := parsed.apply(text); len(got) > max(2*len(text), len(text)+512) || !ok && got != text {
			t.Errorf("%q made %q of %q", setting, got, text)
		}
	})
}
