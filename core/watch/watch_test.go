package watch_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/watch"
)

// clock is fake inside a synctest bubble, which also fails on a leaked goroutine.
type clock struct{}

func (clock) Now() time.Time { return time.Now() }

func (clock) Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err()
}

const project = "gitlab://project/7"

func job(id int) string { return fmt.Sprintf("%s/job/%d", project, id) }

// account is a credential whose GitLab gives one answer to everything.
type account struct {
	coretest.REST
	t       *testing.T
	hub     *watch.Hub
	name    string
	user    string
	session *core.Session
	start   time.Time

	mu      sync.Mutex
	status  int
	body    string
	headers []string
	// reads holds the second of each request for a resource.
	reads []int
}

func newEngine(t *testing.T, options core.Options) *core.Engine {
	engine, err := core.NewEngine(catalog.Actions(), options)
	if err != nil {
		t.Fatal(err)
	}
	return engine
}

func newAccount(t *testing.T, engine *core.Engine, hub *watch.Hub, name string) *account {
	a := &account{t: t, hub: hub, name: name, start: time.Now(), status: 200, body: `{"status":"running"}`}
	a.DoFunc = func(_ context.Context, request *core.Request) (*core.Response, error) {
		a.mu.Lock()
		defer a.mu.Unlock()
		if strings.HasPrefix(request.Path, "/projects/") {
			a.reads = append(a.reads, int(time.Since(a.start).Seconds()))
		}
		tag := fmt.Sprintf(`W/"%x"`, a.body)
		if a.status == 200 && request.Header["If-None-Match"] == tag {
			return coretest.Respond(304, ""), nil
		}
		return coretest.Respond(a.status, a.body, append(a.headers, "ETag", tag)...), nil
	}
	a.session = engine.NewSession(core.Connection{URL: "https://gitlab.example.com", REST: a, Clock: clock{}})
	return a
}

func inBubble(t *testing.T, test func(*account)) {
	synctest.Test(t, func(t *testing.T) {
		test(newAccount(t, newEngine(t, core.Options{}), watch.NewHub(clock{}), "ana"))
	})
}

func (a *account) other(name string) *account {
	return newAccount(a.t, a.session.Engine(), a.hub, name)
}

func (a *account) answer(status int, body string, headers ...string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.status, a.body, a.headers = status, body, headers
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// wantReads checks the seconds of the requests since it was last called.
func (a *account) wantReads(want ...int) {
	a.t.Helper()
	if got := a.takeReads(); !slices.Equal(got, want) {
		a.t.Errorf("read at %v, want %v", got, want)
	}
}

func (a *account) takeReads() (reads []int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	reads, a.reads = a.reads, nil
	return reads
}

// subscriber collects changed URIs, and then the reason for the end.
type subscriber struct {
	t      *testing.T
	heard  chan string
	cancel func()
}

func (a *account) subscriber() watch.Subscriber {
	return watch.Subscriber{Session: a.session, Credential: a.name, User: a.user}
}

func (a *account) subscribe(uris ...string) *subscriber {
	a.t.Helper()
	ctx, cancel := context.WithCancel(a.t.Context())
	subscription, err := a.hub.Subscribe(ctx, a.subscriber(), uris...)
	if err != nil {
		a.t.Fatal(err)
	}
	s := &subscriber{a.t, make(chan string, 100), cancel}
	go func() {
		for {
			uri, err := subscription.Next()
			if end, ok := errors.AsType[*watch.End](err); ok {
				s.heard <- string(end.Reason)
			}
			if err != nil {
				return
			}
			s.heard <- uri
		}
	}()
	return s
}

func (s *subscriber) want(want ...string) {
	s.t.Helper()
	synctest.Wait()
	var got []string
	for len(s.heard) > 0 {
		got = append(got, <-s.heard)
	}
	if !slices.Equal(got, want) {
		s.t.Errorf("heard %q, want %q", got, want)
	}
}

func (a *account) refused(part string, uris ...string) {
	a.t.Helper()
	_, err := a.hub.Subscribe(a.t.Context(), a.subscriber(), uris...)
	if err == nil || !strings.Contains(err.Error(), part) {
		a.t.Errorf("%v: got %v, want %q", uris, err, part)
	}
}

func TestAChangeNotifiesOnceAndATickingDurationNever(t *testing.T) {
	for uri, form := range map[string]string{job(1): "%s", project + "/pipeline/1/jobs": "[%s]"} {
		inBubble(t, func(a *account) {
			a.answer(200, fmt.Sprintf(form, `{"status":"running","duration":null}`))
			s := a.subscribe(uri)
			for i := range 3 {
				a.answer(200, fmt.Sprintf(form,
					fmt.Sprintf(`{"status":"running","duration":%d.5,"queued_duration":%[1]d}`, i)))
				pass(5 * time.Second)
			}
			s.want()
			a.answer(200, fmt.Sprintf(form, `{"status":"failed","duration":9}`))
			pass(130 * time.Second)
			s.want(uri)
			a.wantReads(0, 5, 10, 15, 20, 80, 140)
			s.cancel()
			pass(time.Hour)
			a.wantReads()
		})
	}
}

func TestCadenceFollowsTheState(t *testing.T) {
	for _, c := range []struct {
		below, body string
		seconds     int
	}{
		{"/pipeline/1", `{"status":"pending"}`, 5},
		{"/pipelines/latest", `{"status":"success"}`, 60},
		{"/job/1", `{"status":"manual"}`, 60},
		{"/pipeline/1/jobs", `[{"status":"success"},{"status":"created"},{"status":"failed"}]`, 5},
		{"/pipeline/1/jobs", `[{"status":"success"},{"status":"skipped"}]`, 60},
		{"/issue/1", `{"state":"opened"}`, 5},
		{"/mr/1", `{"state":"merged"}`, 60},
		{"/environment/1", `{"state":"available"}`, 60},
		{"/mr/1/notes", `[{"id":1}]`, 15},
		{"/branch/main", `{"name":"main"}`, 15},
	} {
		inBubble(t, func(a *account) {
			a.answer(200, c.body)
			a.subscribe(project + c.below)
			pass(2 * time.Duration(c.seconds) * time.Second)
			a.wantReads(0, c.seconds, 2*c.seconds)
		})
	}
}

func TestPollsAreConditional(t *testing.T) {
	inBubble(t, func(a *account) {
		a.answer(200, `{}`)
		s := a.subscribe(job(1))
		pass(15 * time.Second)
		a.answer(200, `{"id":1}`)
		pass(30 * time.Second)
		s.want(job(1))
		var tags []string
		for _, request := range a.Requests() {
			if request.Path == "/projects/7/jobs/1" {
				tags = append(tags, request.Header["If-None-Match"])
			}
		}
		if want := []string{"", `W/"7b7d"`, `W/"7b7d"`, `W/"7b226964223a317d"`}; !slices.Equal(tags, want) {
			a.t.Errorf("sent %q, want %q", tags, want)
		}
	})
}

func TestAFileThatGrewTooLargeAndCameBackNotifiesTwice(t *testing.T) {
	inBubble(t, func(a *account) {
		const uri, head = project + "/file/main/a.txt", "HEAD /projects/7/repository/files/a.txt"
		a.answer(200, `{"size":1,"content":"YQ=="}`)
		a.On(head, 200, "", "X-Gitlab-Size", "1")
		s := a.subscribe(uri)
		pass(15 * time.Second)
		s.want()
		for _, size := range []string{"2000000", "1"} {
			a.On(head, 200, "", "X-Gitlab-Size", size)
			pass(30 * time.Second)
			s.want(uri)
		}
	})
}

func TestA429PausesThatCredentialAlone(t *testing.T) {
	inBubble(t, func(a *account) {
		b := a.other("ben")
		s := a.subscribe(job(1))
		pass(time.Second)
		a.subscribe(job(2))
		b.subscribe(job(1))
		a.answer(429, `{}`)
		pass(20 * time.Second)
		a.wantReads(0, 1, 5)
		b.wantReads(1, 6, 11, 16, 21)
		pass(1034 * time.Second)
		// Both watchers wake together, and one may see the other's refusal in time.
		if got, want := slices.Compact(a.takeReads()), []int{35, 95, 215, 455, 755, 1055}; !slices.Equal(got, want) {
			a.t.Errorf("read at %v, want %v", got, want)
		}
		s.cancel()
		a.answer(200, `{"status":"running"}`)
		pass(300 * time.Second)
		a.answer(429, `{}`)
		pass(5 * time.Second)
		a.answer(429, `{}`, "Retry-After", "100")
		pass(130 * time.Second)
		a.wantReads(1355, 1360, 1390, 1490)
		s.want()
	})
}

func TestIdleWatchersSlowDownWakeAndEndAfterADay(t *testing.T) {
	inBubble(t, func(a *account) {
		s := a.subscribe(job(1))
		pass(1790 * time.Second)
		a.takeReads()
		pass(1310 * time.Second)
		a.wantReads(1795, 2395, 2995)
		a.hub.Touch("someone else")
		pass(time.Second)
		a.hub.Touch("ana")
		pass(10 * time.Second)
		a.wantReads(3101, 3106, 3111)
		late := a.subscribe(job(1))
		pass(24*time.Hour - 3112*time.Second)
		s.want()
		pass(time.Second)
		s.want("lifetime_reached")
		late.want()
		pass(3111 * time.Second)
		late.want("lifetime_reached")
		a.takeReads()
		pass(time.Hour)
		a.wantReads()
	})
}

func TestSubscribersShareAWatcherAndCredentialsDoNot(t *testing.T) {
	inBubble(t, func(a *account) {
		const encoded, typed = project + "/label/a%3A%3Ab", project + "/label/a::b"
		b := a.other("ana") // Even under one name, a session is told only what it read.
		first, bens := a.subscribe(encoded), b.subscribe(encoded)
		a.answer(200, `{"color":"red"}`)
		second := a.subscribe(typed)
		pass(15 * time.Second)
		first.want(encoded)
		second.want()
		first.cancel()
		a.answer(200, `{"color":"blue"}`)
		pass(15 * time.Second)
		first.want()
		second.want(typed)
		bens.want()
		a.wantReads(0, 0, 15, 30)
	})
}

func TestWhatAFailedPollDoes(t *testing.T) {
	for status, want := range map[int][]string{
		404: {job(1), "resource_gone"}, 403: {job(1), "resource_gone"}, 401: {"credential_revoked"}, 502: nil,
	} {
		inBubble(t, func(a *account) {
			s := a.subscribe(job(1))
			a.answer(status, `{}`)
			pass(5 * time.Second)
			a.answer(200, `{"status":"running"}`)
			pass(5 * time.Second)
			s.want(want...)
			if reads := a.takeReads(); (len(reads) == 3) != (want == nil) {
				a.t.Errorf("after %d, read at %v", status, reads)
			}
		})
	}
}

func TestAProjectThatLeavesTheAllowedNamespacesIsGone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAccount(t, newEngine(t, core.Options{AllowedNamespaces: []string{"acme"}}), watch.NewHub(clock{}),
			"ana")
		a.On("GET /projects/7", 200, `{"id":7,"path_with_namespace":"acme/shop"}`)
		s := a.subscribe(job(1))
		pass(5 * time.Second)
		a.On("GET /projects/7", 200, `{"id":7,"path_with_namespace":"other/shop"}`)
		pass(time.Minute)
		s.want(job(1), "resource_gone")
		a.wantReads(0, 5)
	})
}

func TestAMaskedSecretCannotBeWatched(t *testing.T) {
	inBubble(t, func(a *account) {
		a.answer(200, `{"web_url":"https://ana:one@example.com","runners_token":"one"}`)
		s := a.subscribe(project)
		a.answer(200, `{"web_url":"https://ana:two@example.com","runners_token":"two"}`)
		pass(time.Minute)
		s.want()
	})
}

func TestLimits(t *testing.T) {
	inBubble(t, func(a *account) {
		a.answer(200, `{"status":"success"}`)
		var jobs []string
		for id := range 11 {
			jobs = append(jobs, job(id+1))
		}
		a.refused("can watch 10", jobs...)
		a.refused("cannot be watched", project+"/commit/abc")
		a.refused("not found", "gitlab://nothing")
		a.wantReads()
		oldest := a.subscribe(jobs[0])
		others := a.subscribe(jobs[1:10]...)
		a.refused("this one watches 10", jobs[10])
		for range 99 {
			a.subscribe(jobs[1]).want()
		}
		a.refused("100 subscriptions", jobs[1])
		for i := range 251 {
			b := a.other(fmt.Sprint(i))
			b.answer(200, `{"status":"success"}`)
			pass(time.Second)
			b.subscribe(jobs[:2]...)
		}
		a.other("one too many").refused("limit of 512", jobs[0])
		others.cancel() // This frees all but the place that the 99 share.
		synctest.Wait()
		late := a.other("late")
		late.subscribe(jobs[:8]...)
		late.refused("limit of 512", jobs[8])
		a.hub.End("ana", watch.CredentialEvicted)
		oldest.want("credential_evicted")
	})
}

func TestTheLongestIdleWatcherMakesRoom(t *testing.T) {
	inBubble(t, func(a *account) {
		var subscribers []*subscriber
		for i := range 512 {
			b := a.other(fmt.Sprint(i))
			b.answer(200, `{"status":"success"}`)
			subscribers = append(subscribers, b.subscribe(job(1)))
			time.Sleep(time.Millisecond)
		}
		pass(30 * time.Minute)
		a.hub.Touch("0")
		a.answer(404, `{}`)
		a.refused("404", job(1))
		subscribers[1].want()
		a.answer(200, `{}`)
		a.subscribe(job(1))
		subscribers[0].want()
		subscribers[1].want("watcher_evicted")
		subscribers[2].want()
	})
}

func TestOneUsersTokensCannotTakeEverybodysRoom(t *testing.T) {
	inBubble(t, func(a *account) {
		tokenOf := func(user string, n int) *account {
			token := a.other(fmt.Sprint(user, n))
			token.user = user
			token.answer(200, `{"status":"success"}`)
			time.Sleep(time.Millisecond)
			return token
		}
		modest := tokenOf("ben", 0).subscribe(job(1))
		var greedy []*subscriber
		for n := range 511 {
			greedy = append(greedy, tokenOf("cy", n).subscribe(job(1)))
		}
		tokenOf("cy", 511).refused("limit of 512", job(1))
		tokenOf("di", 0).subscribe(job(1), job(2))
		greedy[0].want("watcher_evicted")
		greedy[1].want("watcher_evicted")
		greedy[2].want()
		modest.want()
		tokenOf("cy", 512).refused("limit of 512", job(1))
	})
}

func TestEndAndShutdown(t *testing.T) {
	inBubble(t, func(a *account) {
		b := a.other("ben")
		anas, bens := a.subscribe(job(1)), b.subscribe(job(1))
		a.Handle("GET /projects/7/jobs/2", func(*core.Request) (*core.Response, error) {
			a.hub.End("ana", watch.CredentialRevoked)
			return coretest.Respond(200, "{}"), nil
		})
		a.refused("no longer holds", job(2))
		anas.want("credential_revoked")
		bens.want()
		a.hub.Shutdown()
		bens.want("shutdown")
		b.refused("stopping", job(1))
		pass(time.Hour)
		a.wantReads(0)
		b.wantReads(0)
	})
}
