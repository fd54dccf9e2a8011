package login

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/issuer"
)

const roleVariable = "LOGIN_TEST_ROLE"

// TestMain lets the test binary stand in for another process on the same store.
func TestMain(m *testing.M) {
	role := os.Getenv(roleVariable)
	if role == "" {
		os.Exit(m.Run())
	}
	ctx, store, instance := context.Background(), &Store{Dir: os.Args[1]}, os.Args[2]
	switch role {
	case "reader": // For each line, which is a rejected token or empty, it prints a token.
		source := store.Source(instance, http.DefaultClient)
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			fmt.Println(must(source.Token(ctx, lines.Text())))
		}
	case "writer": // It saves long tokens until it is killed.
		for letter := 0; ; letter++ {
			token := strings.Repeat(string(rune('a'+letter%26)), longToken)
			must(store.Save(ctx, Login{Instance: instance, Kind: AccessToken}, Secret{Token: token}))
			fmt.Println("saved")
		}
	}
}

const longToken = 60_000

type process struct {
	*exec.Cmd
	in  io.WriteCloser
	out *bufio.Scanner
}

func start(t *testing.T, role string, store *Store, instance string) process {
	t.Helper()
	command := exec.Command(must(os.Executable()), store.Dir, instance)
	command.Env, command.Stderr = append(os.Environ(), roleVariable+"="+role), os.Stderr
	p := process{command, must(command.StdinPipe()), bufio.NewScanner(must(command.StdoutPipe()))}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.kill)
	return p
}

func (p process) kill() {
	_ = p.Process.Kill()
	_ = p.Wait()
}

func (p process) line(t *testing.T) string {
	t.Helper()
	if !p.out.Scan() {
		t.Fatal("the other process has ended")
	}
	return p.out.Text()
}

func TestRacingProcessesSpendARefreshTokenOnce(t *testing.T) {
	t.Parallel()
	const rounds = 10
	gitlab := issuer.New(t)
	// Without the lock, this is when the other process would send the spent token.
	gitlab.Refreshed = func() { time.Sleep(30 * time.Millisecond) }
	store, _ := signedIn(t, gitlab, -time.Hour, nil)
	first, second := start(t, "reader", store, gitlab.URL), start(t, "reader", store, gitlab.URL)
	token := ""
	for range rounds {
		fmt.Fprintln(first.in, token)
		fmt.Fprintln(second.in, token)
		if token = first.line(t); token != second.line(t) || !gitlab.Accepts(token) {
			t.Fatal("the two do not share a live token")
		}
	}
	expectWorking(t, gitlab, store, "", issuer.Counts{Refreshes: rounds, Live: 1})
}

func TestAKillDuringTheWriteLosesNothing(t *testing.T) {
	t.Parallel()
	store := &Store{Dir: t.TempDir()}
	expectWhole := func() {
		token := must(store.Source(instance, nil).Token(t.Context(), ""))
		if token != strings.Repeat(token[:1], longToken) {
			t.Fatalf("the token has %d bytes", len(token))
		}
	}
	for round := range 20 {
		// Its first save also shows that the lock died with the last writer.
		writer := start(t, "writer", store, instance)
		writer.line(t)
		for range round {
			expectWhole()
		}
		writer.kill()
		expectWhole()
	}
	if instances := must(store.Instances()); len(instances) != 1 {
		t.Errorf("half-written files count as logins: %q", instances)
	}
	must(store.Remove(t.Context(), instance, nil))
	if left := onDisk(store); left != "" {
		t.Errorf("logout left %d bytes", len(left))
	}
}
