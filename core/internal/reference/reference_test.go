package reference

import (
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"
)

// The table of GitLab's pages is in core's addresses_test.go, where each ends in a call.

const base = "https://git.example.com/gitlab"

func (r Reference) id(name string) string {
	for _, id := range r.IDs {
		if slices.Contains(id.Names, name) {
			return id.Values[0]
		}
	}
	return ""
}

func TestOnlyTheInstancesOwnURLsAreRead(t *testing.T) {
	found, err := URL(" <HTTPS://u:pw@Git.Example.com:443/gitlab/acme/shop/-/issues/5>\r\n", base)
	if err != nil || found.Namespace != "acme/shop" || found.id("issue_iid") != "5" {
		t.Errorf("got %+v (%v)", found, err)
	}
	if strings.Contains(found.Address, "pw") {
		t.Errorf("the address is %s", found.Address)
	}
	for _, other := range []string{
		"https://git.example.com/gitlab2/a/b", "https://git.example.com:8443/gitlab/a/b",
		"https://u:pw@other.example.com/gitlab/a/b", "https://u:pw@[x/", base + strings.Repeat("/a", maxAddress),
	} {
		if _, err := URL(other, base); err == nil || strings.Contains(err.Error(), "pw") {
			t.Errorf("%.60s: %v", other, err)
		}
	}
}

func checkFileSurvives(t *testing.T, name string) {
	t.Helper()
	address := base + "/a/b/-/blob/main/" + strings.ReplaceAll(url.PathEscape(name), "%2F", "/")
	found, err := URL(address, base)
	if found.Tree != nil {
		found = found.At("main")
	}
	if len(address) <= maxAddress && (err != nil || found.Namespace != "a/b" || found.id("file_path") != name) {
		t.Errorf("%q gave %+v (%v)", name, found, err)
	}
}

func TestAFilePathSurvivesItsURL(t *testing.T) {
	r, letters := rand.New(rand.NewPCG(3, 4)), []rune("ab ñ%#?+&./-")
	for range 500 {
		name := "x"
		for range r.IntN(12) {
			name += string(letters[r.IntN(len(letters))])
		}
		checkFileSurvives(t, name+"x")
	}
}

func FuzzReference(f *testing.F) {
	for _, seed := range []string{
		"acme/shop!8", "#5", "git@git.example.com:a/b.git", base + "/a/b/-/blob/x/y/z?ref_type=tags#L1",
		base + "/groups/-/", base + "/a/b/-/issues?not[label_name][]=x&sort=a_b&show=e30",
		base + "/-/ide/project/a/b/edit/x",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		Remote(text, base)
		if found, ok := Short(text); ok && (found.Action == "" || len(found.IDs) == 0) {
			t.Errorf("%q gave %v", text, found)
		}
		if found, err := URL(text, base); err == nil {
			address, _ := url.Parse(strings.Trim(text, around))
			if found.Action == "" || !strings.EqualFold(address.Hostname(), "git.example.com") {
				t.Errorf("%q gave %+v", text, found)
			}
			if found.Tree != nil {
				for _, ref := range found.Tree.Refs {
					at := found.At(ref)
					if strings.Trim(ref+"/"+at.id("path"), "/") != strings.Trim(found.Tree.Text, "/") {
						t.Errorf("%q split at %q gave %+v", text, ref, at)
					}
				}
			}
		}
		if name := strings.Trim(text, "/"); name != "" {
			checkFileSurvives(t, name)
		}
	})
}
