package http_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/errgroup"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

type kind struct{ plan, token string }

func granted(permissions string) string {
	return `{"id":9,"scopes":["granular"],` +
		`"granular_scopes":[{"access":"all_memberships","permissions":[` + permissions + `]}]}`
}

var kinds = []kind{
	{"free", `{"scopes":["api"]}`},
	{"premium", `{"scopes":["api"]}`},
	{"ultimate", `{"scopes":["read_api"]}`},
	{"free", granted(`"read_work_item"`)},
	{"ultimate", granted(`"read_work_item","read_job","read_vulnerability"`)},
}

// person is what GitLab knows of one token, and what its client has heard.
type person struct {
	kind
	name           string
	session        *sdk.ClientSession
	version, heard atomic.Int32
	// polls counts the reads of the watched issue, and probes those of the plan and the token.
	polls, probes atomic.Int32
}

func (p *person) answer(route string) (int, string) {
	switch route {
	case "GET /user":
		return 200, `{"id":1}`
	case "GET /metadata":
		return 200, `{"version":"19.5.0"}`
	case "GET /namespaces":
		p.probes.Add(1)
		return 200, `[{"plan":"` + p.plan + `"}]`
	case "GET /personal_access_tokens/self":
		p.probes.Add(1)
		return 200, p.token
	case "GET /projects/1/issues/1":
		defer p.polls.Add(1)
		fallthrough
	case "GET /projects/1/issues/2":
		return 200, fmt.Sprintf(`{"iid":1,"state":"opened","title":"For %s, version %d"}`, p.name, p.version.Load())
	}
	return 404, `{"message":"404 Not Found"}`
}

// toolList is a digest of the whole listing.
func toolList(t *testing.T, session *sdk.ClientSession) string {
	listed, err := session.ListTools(t.Context(), nil)
	if err != nil {
		t.Error(err)
		return ""
	}
	return fmt.Sprintf("%d tools %x", len(listed.Tools), sha256.Sum256([]byte(action.Marshal(listed.Tools))))
}

// Everybody asks for the very same things, so only the credential keeps the answers apart.
func TestTwoHundredCredentialsStayApart(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"--stateless=true", "--stateless=false"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			people, byToken := make([]*person, 200), map[string]*person{}
			for i := range people {
				people[i] = &person{kind: kinds[i%len(kinds)], name: fmt.Sprintf("person%03d", i)}
				byToken[tokenPrefix+people[i].name] = people[i]
				byToken[fmt.Sprint(tokenPrefix, "alone", i)] = &person{kind: people[i].kind}
			}
			url := gitLab(t, func(token, route string, _ action.JSON) (int, string) {
				return byToken[token].answer(route)
			})
			args := []string{mode, "--tool-surface=meta", "--gitlab-url", url}

			var lists []string
			for i := range kinds {
				alone, err := connect(t, start(t, nil, args...).url(), as(fmt.Sprint(tokenPrefix, "alone", i)), nil)
				if err != nil {
					t.Fatal(err)
				}
				if lists = append(lists, toolList(t, alone)); slices.Index(lists, lists[i]) != i {
					t.Fatalf("two kinds of token list the same: %v", lists)
				}
			}

			shared := start(t, nil, args...)
			// On a busy machine, 200 at once would outlast the server's limits on a sign-in and on reading a request.
			var crowd errgroup.Group
			crowd.SetLimit(8)
			for _, p := range people {
				crowd.Go(func() error { return p.signIn(t, shared.url()) })
			}
			if err := crowd.Wait(); err != nil {
				t.Fatal(err)
			}
			for i, p := range people {
				crowd.Go(func() error { return p.work(t, lists[i%len(kinds)]) })
			}
			if err := crowd.Wait(); err != nil {
				t.Fatal(err)
			}
			if t.Failed() {
				return
			}
			for i, p := range people {
				if id := people[(i+1)%len(people)].session.ID(); id != "" {
					status, body := post(as(tokenPrefix+p.name), shared.url(),
						`{"jsonrpc":"2.0","id":1,"method":"ping"}`, "Mcp-Session-Id: "+id)
					if status != http.StatusNotFound {
						t.Errorf("in a neighbour's session %s got %d %s", p.name, status, body)
					}
				} else if mode == "--stateless=false" {
					t.Fatal("there is no session")
				}
			}

			for i, p := range people {
				eventually(t, p.name+"'s subscription", func() bool { return p.polls.Load() > 0 })
				p.version.Store(int32(i % 2))
			}
			for _, p := range people {
				eventually(t, p.name+"'s update", func() bool {
					return p.polls.Load() > 1 && p.heard.Load() >= p.version.Load()
				})
			}
			for _, p := range people {
				if p.heard.Load() != p.version.Load() || p.probes.Load() != 2 {
					t.Errorf("%s heard %d updates of %d changes, after %d probes", p.name, p.heard.Load(),
						p.version.Load(), p.probes.Load())
				}
			}
		})
	}
}

var names = regexp.MustCompile(`person\d+|` + tokenPrefix)

func (p *person) signIn(t *testing.T, url string) (err error) {
	// A spare connection would wait unused until the server hangs up, which could race with a request on it.
	client := &http.Client{Transport: bearer{tokenPrefix + p.name, &http.Transport{DisableKeepAlives: true}}}
	p.session, err = connect(t, url, client, &sdk.ClientOptions{
		ResourceUpdatedHandler: func(context.Context, *sdk.ResourceUpdatedNotificationRequest) { p.heard.Add(1) },
	})
	if err == nil {
		expect(t, call(t, p.session, "gitlab_server", "status", "{}"), "tier: "+p.plan)
	}
	return err
}

func (p *person) work(t *testing.T, wantList string) error {
	var together sync.WaitGroup
	together.Go(func() {
		if got := toolList(t, p.session); got != wantList {
			t.Errorf("%s lists %s, and alone %s", p.name, got, wantList)
		}
	})
	for range 2 {
		together.Go(func() {
			text := call(t, p.session, "gitlab_issue", "get", `{"project_id":"1","issue_iid":2}`)
			if !slices.Equal(names.FindAllString(text, -1), []string{p.name}) {
				t.Errorf("%s got %s", p.name, text)
			}
		})
	}
	together.Wait()
	return p.session.Subscribe(t.Context(), &sdk.SubscribeParams{URI: "gitlab://project/1/issue/1"})
}
