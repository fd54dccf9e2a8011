// Package replay runs traffic that other projects recorded from real GitLab
// instances through the built server, over stdio.
package replay

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/wire"
)

// player is a GitLab that serves one recorded exchange at a time. What else an
// action asks on its way is answered from the other recordings, or is a 404.
type player struct {
	all []*exchange

	mu      sync.Mutex
	current *exchange
	heard   []*exchange
}

func (p *player) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	heard := newExchange(r.Method, r.URL, action.JSON(body))
	p.mu.Lock()
	defer p.mu.Unlock()
	const isJSON = `{"content-type":"application/json"}`
	answer := &exchange{status: 404, headers: isJSON, body: `{"message":"404 Not Found"}`}
	if heard.route() == p.current.route() {
		answer, p.heard = p.current, append(p.heard, heard)
	} else if heard.route() == "GET /metadata" {
		// One session plays the recordings of several versions.
		answer.status, answer.body = 200, `{"version":"19.7.0-ee","enterprise":true}`
	} else if i := slices.IndexFunc(p.all, heard.isAnsweredBy); i >= 0 {
		answer = p.all[i]
	}
	for name, value := range answer.headers.Members() {
		w.Header().Set(name, value.Str(""))
	}
	w.WriteHeader(answer.status)
	if answer.body.Has("") {
		fmt.Fprint(w, cmp.Or(answer.body.Str(""), string(answer.body)))
	}
}

// isAnsweredBy takes the same read, or one of the same project by its path.
func (x *exchange) isAnsweredBy(other *exchange) bool {
	isSameProject := other.body.Has("path_with_namespace") && "GET /projects/"+other.body.Str("id") == x.route()
	return other.method == "GET" && other.status == 200 && (other.route() == x.route() || isSameProject)
}

// play runs an action against one exchange, and returns the requests on its route.
func (p *player) play(client *wire.Client, x *exchange, id string, args action.Args) (wire.Result, []*exchange) {
	p.mu.Lock()
	p.current, p.heard = x, nil
	p.mu.Unlock()
	result := client.Execute(id, args.With(action.Args{"confirm": true}))
	p.mu.Lock()
	defer p.mu.Unlock()
	return result, p.heard
}

func startServer(t *testing.T, gitlab http.Handler) *wire.Client {
	dir := t.TempDir()
	binary := filepath.Join(dir, "server.exe")
	build := exec.Command("go", "build", "-o", binary, "../../cmd/gitlab-mcp-server")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	loopback := httptest.NewServer(gitlab)
	t.Cleanup(loopback.Close)
	flags := []string{"--tier=ultimate", "--ignore-scopes", "--max-result-bytes=2000000"}
	server := exec.CommandContext(t.Context(), binary, flags...)
	server.Env = []string{
		"GITLAB_URL=" + loopback.URL, "GITLAB_TOKEN=token-of-the-replay", "HOME=" + dir, "USERPROFILE=" + dir,
	}
	in, _ := server.StdinPipe()
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	return wire.Dial(t, in, out)
}

// unplayable are the recorded requests that the server has no call for.
var unplayable = map[string]string{
	"HEAD /user": "no action sends it",
	"GET /projects/14233409/merge_requests/100000000000000000000": "a number over 64 bits is refused before it is sent",

	"GET /projects/14233409/repository/files/README.md":                   filesAreReadRaw,
	"GET /projects/14233409/repository/files/.blablabla_nonexisting_file": filesAreReadRaw,
}

const filesAreReadRaw = "files are read from /raw, which converts nothing"

// chosenByCode are the parameters that an action's code sets when a call does not.
var chosenByCode = map[string][]string{"repository.contributors": {"order_by", "sort"}}

func TestRecordings(t *testing.T) {
	gitlab := &player{all: load(t), current: &exchange{}}
	client := startServer(t, gitlab)
	routes := map[*core.Entry][]string{}
	for _, entry := range walk.Engine(t, core.Options{}).Entries() {
		if entry.AliasOf == "" {
			routes[entry] = entry.Requests().Choice
		}
	}

	t.Run("Replay", func(t *testing.T) {
		tally, actions := map[string]int{}, map[string]bool{}
		for _, x := range gitlab.all {
			entry, variables := x.actionFor(routes)
			if why := unplayable[x.route()]; why != "" {
				tally["left out, as "+why]++
				continue
			}
			if entry == nil {
				t.Errorf("no action sends %s", x.route())
				continue
			}
			args, added := x.params.With(variables), action.Args{}
			if x.bodiless {
				tally["writes whose body is ours, as none was recorded"]++
				added = walk.Required(entry)
			}
			args = added.With(args)
			result, heard := gitlab.play(client, x, entry.ID, args)
			faults := x.checkRequest(entry, heard)
			if x.status >= 400 {
				tally["errors"]++
				faults = append(faults, x.checkFailure(result)...)
			} else {
				faults = append(faults, x.checkResult(result)...)
			}
			for _, fault := range faults[:min(len(faults), 3)] {
				t.Errorf("%s (%s): %.400s", entry.ID, x.route(), fault)
			}
			tally["replayed"]++
			actions[entry.ID] = true
		}
		t.Logf("%d recorded, %d actions: %v", len(gitlab.all), len(actions), tally)
		if tally["replayed"] < 800 {
			t.Errorf("only %d exchanges were replayed", tally["replayed"])
		}
	})

	for id, list := range map[string]string{"merge_request.list": "merge_requests", "issue.list": "issues"} {
		t.Run("Size/"+list, func(t *testing.T) {
			pages := 0
			for _, x := range gitlab.all {
				variables, ok := x.match("GET /projects/{project_id}/" + list)
				if !ok || len(x.body.Items("")) != 20 {
					continue
				}
				pages++
				result, _ := gitlab.play(client, x, id, variables)
				size := max(len(result.Text), len(result.Value))
				t.Logf("%d of %d bytes, %.1f%%", size, len(x.body), 100*float64(size)/float64(len(x.body)))
				if len(result.Value.Items("items")) != 20 || size*100 > len(x.body)*18 {
					t.Errorf("%d items take more than 18%% of GitLab's JSON", len(result.Value.Items("items")))
				}
			}
			if pages == 0 {
				t.Error("no page of 20 was recorded")
			}
		})
	}
}

// checkRequest compares what we sent with what was recorded. Values are
// compared as Rails reads them: "False" is false, and "a" is ["a"].
func (x *exchange) checkRequest(entry *core.Entry, heard []*exchange) (faults []string) {
	if len(heard) == 0 || len(heard) > 1 && x.method != "GET" {
		return []string{fmt.Sprintf("sent %d times", len(heard))}
	}
	plain := func(args action.Args, name string) string {
		return strings.ToLower(strings.NewReplacer(`"`, "", "[", "", "]", "").Replace(string(args.JSON(name))))
	}
	for name := range x.params.With(heard[0].params) {
		hasDefault := func(p action.Param) bool { return p.Name == name && p.Default != "" }
		isDefault := slices.ContainsFunc(entry.Params(), hasDefault) || slices.Contains(chosenByCode[entry.ID], name)
		got, want := plain(heard[0].params, name), plain(x.params, name)
		if got != want && (want != "" || !x.bodiless && !isDefault) {
			faults = append(faults, fmt.Sprintf("sent %s=%s, recorded %q", name, got, want))
		}
	}
	return faults
}

func (x *exchange) checkFailure(result wire.Result) (faults []string) {
	wanted := []string{strconv.Itoa(x.status)}
	leaves("", x.body, func(_ string, value action.JSON) {
		wanted = append(wanted, strings.TrimSuffix(value.Str(""), "."))
	})
	for _, want := range wanted {
		if !result.IsError || !strings.Contains(result.Text, want) && want != x.body.Str("scope") {
			faults = append(faults, fmt.Sprintf("%q is not in the failure: %s", want, result.Text))
		}
	}
	return faults
}

// identifying are the fields that a result must show where GitLab gave them.
var identifying = regexp.MustCompile(
	`^(\d+\.)?(iid|title|state|status|path_with_namespace|tag_name|body|note|username|revoked)$`)

// checkResult wants every value that is shown to be GitLab's own, at the same
// path, and to stand in the text as well.
func (x *exchange) checkResult(result wire.Result) (faults []string) {
	fault := func(format string, args ...any) { faults = append(faults, fmt.Sprintf(format, args...)) }
	if result.IsError {
		return []string{"failed: " + result.Text}
	}
	shown := result.Value.With("notices", nil).With("next_steps", nil).With("resource_uri", nil)
	if x.body.IsArray() {
		shown = result.Value.Get("items")
		if got, want := len(shown.Items("")), len(x.body.Items("")); got != want {
			fault("%d items, recorded %d", got, want)
		}
		headers := map[string]string{"page": "x-page", "next_page": "x-next-page", "total_items": "x-total"}
		for ours, header := range headers {
			got, want := result.Value.Str("pagination."+ours), x.headers.Str(header)
			if x.headers.Has(header) && (got != want || !strings.Contains(result.Text, want)) {
				fault("%s is %q, recorded %q", ours, got, want)
			}
		}
		if result.Value.Bool("pagination.has_more") != (x.headers.Str("x-next-page") != "") {
			fault("has_more is wrong")
		}
	}
	if x.status == http.StatusNoContent || x.status == http.StatusAccepted {
		if id := x.path[len(x.path)-1]; !strings.Contains(string(shown), id) || !strings.Contains(result.Text, id) {
			fault("the receipt does not say what it is for: %s", shown)
		}
		return faults
	}
	values, text := 0, strings.NewReplacer(`\|`, "|", `\\`, `\`).Replace(result.Text)
	leaves("", shown, func(path string, value action.JSON) {
		values++
		got, want := value.Str(""), x.body.Str(path)
		if got != want && !strings.Contains(got, "GITLAB_MCP_REVEAL_SECRETS") {
			fault("%s is %q, recorded %q", path, got, want)
		} else if !strings.Contains(result.Text, strings.TrimSuffix(got, "\n")) && !strings.Contains(text, got) {
			fault("the text lacks %s, %q", path, got)
		}
	})
	leaves("", x.body, func(path string, value action.JSON) {
		if identifying.MatchString(path) && value.Str("") != "" && value != "false" && !shown.Has(path) {
			fault("%s is not shown", path)
		}
	})
	if values == 0 && x.body != "[]" && x.body != "{}" {
		fault("nothing is shown")
	}
	return faults
}

func leaves(path string, value action.JSON, visit func(path string, value action.JSON)) {
	for i, item := range value.Items("") {
		leaves(path+"."+strconv.Itoa(i), item, visit)
	}
	for name, member := range value.Members() {
		leaves(path+"."+name, member, visit)
	}
	if value.Str("") != "" {
		visit(strings.TrimPrefix(path, "."), value)
	}
}
