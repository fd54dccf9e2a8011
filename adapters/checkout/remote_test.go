package checkout

import (
	"math/rand/v2"
	"strings"
	"testing"
)

var remotes = []struct{ url, instance, project string }{
	{"https://git.test/acme/shop.git", "https://git.test", "acme/shop"},
	{"HTTPS://ana:secret@Git.Test:443/Acme/web/shop/", "https://git.test", "Acme/web/shop"},
	{"http://git.test/acme/shop", "https://git.test", "acme/shop"},
	{"https://www.gitlab.com/acme/shop.git", "https://gitlab.com", "acme/shop"},
	{"https://git.test:8443/acme/shop.git", "https://git.test:8443", "acme/shop"},
	{"https://git.test/gitlab/acme/shop.git", "https://git.test/gitlab", "acme/shop"},
	{"git@git.test:acme/shop.git", "https://git.test:8443/gitlab", "acme/shop"},
	{"git@git.test:gitlab/shop.git", "https://git.test/gitlab", "gitlab/shop"},
	{"git.test:/acme/shop", "https://git.test", "acme/shop"},
	{"git@git.test:2024/shop.git", "https://git.test", "2024/shop"},
	{"ssh://git@git.test:2222/acme/shop.git", "https://git.test", "acme/shop"},
	{"[git@git.test:2222]:acme/shop.git", "https://git.test", "acme/shop"},
	{"git@[::1]:acme/shop.git", "http://[::1]:8080", "acme/shop"},
	{"ssh://git@altssh.gitlab.com:443/acme/shop.git", "https://gitlab.com", "acme/shop"},

	{"https://git.test:8443/acme/shop.git", "https://git.test", ""},
	{"https://git.test/gitlabs/acme/shop.git", "https://git.test/gitlab", ""},
	{"https://git.test.other.test/acme/shop.git", "https://git.test", ""},
	{"https://git.test@other.test/acme/shop.git", "https://git.test", ""},
	{"https://other.test/git.test/acme/shop.git", "https://git.test", ""},
	{"https://ssh.git.test/acme/shop.git", "https://git.test", ""},
	{"https://git.test/acme/../shop.git", "https://git.test", ""},
	{"https://git.test/acme/shop%3Fa=b", "https://git.test", ""},
	{"git@git.test:acme/run this.git", "https://git.test", ""},
	{"git@git.test:acme/shop.wiki.git", "https://git.test", ""},
	{"git@git.test:acme/shop/snippets/7.git", "https://git.test", ""},
	{"git@git.test:shop.git", "https://git.test", ""},
	{"/srv/git.test:acme/shop.git", "https://git.test", ""},
	{"file://git.test/acme/shop.git", "https://git.test", ""},
}

func TestRemoteURLs(t *testing.T) {
	for _, test := range remotes {
		var got place
		if r, ok := parseRemote(test.url); ok {
			got = r.among([]string{test.instance})
		}
		if got.project != test.project {
			t.Errorf("%s on %s: got %q, want %q", test.url, test.instance, got.project, test.project)
		}
	}
}

func TestEveryFormOfARemoteGivesItsProject(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		names := make([]string, 2+random.IntN(4))
		for i := range names {
			names[i] = string("a_7"[random.IntN(3)]) + nameCharacters[random.IntN(len(nameCharacters)):]
		}
		project := strings.Join(names, "/")
		for _, start := range []string{"https://git.test/root/", "git@git.test:", "ssh://git.test:22/"} {
			r, _ := parseRemote(start + project + ".git")
			if got := r.projectOn("https://git.test/root"); got != project {
				t.Fatalf("%s%s.git gave %q", start, project, got)
			}
		}
	}
}

func FuzzRemote(f *testing.F) {
	for _, test := range remotes {
		f.Add(test.url)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, ok := parseRemote(text)
		if !ok {
			return
		}
		if strings.HasPrefix(r.host, "-") || strings.ContainsAny(r.host, " $`;'\"%") {
			t.Errorf("%q gave the host %q", text, r.host)
		}
		project := r.projectOn("https://git.test")
		if project != "" && (!strings.HasSuffix(r.host, "git.test") ||
			strings.Trim(project, nameCharacters+"/") != "") {
			t.Errorf("%q gave the project %q on %q", text, project, r.host)
		}
	})
}
