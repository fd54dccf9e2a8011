package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/clientconfig"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/settings"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
)

// config prints a client's entry, or with --write puts it in place.
func config(_ context.Context, p *wiring.Program, operands []string) error {
	client, known := clientconfig.Find(strings.Join(operands, " "))
	if !known {
		return settings.UsageError("name one of these clients: " + strings.Join(clientconfig.Names(), ", "))
	}
	server, err := serverToConfigure(p.Settings)
	if err != nil {
		return err
	}
	if p.Settings.Write {
		err = writeEntry(p, client, server)
	} else {
		err = printEntry(p, client, server)
	}
	if err != nil {
		return err
	}
	if advice := signInAdvice(p, client, server); advice != "" {
		fmt.Fprintf(p.Stderr, "\n%s\n", advice)
	}
	return nil
}

// printEntry prints the entry alone on stdout, so that it can be piped.
func printEntry(p *wiring.Program, client clientconfig.Client, server clientconfig.Server) error {
	snippet, err := client.Snippet(server)
	if err != nil {
		return err
	}
	fmt.Fprintf(p.Stderr, "This goes in %s:\n\n", client.Where)
	_, err = fmt.Fprint(p.Stdout, snippet)
	return err
}

func writeEntry(p *wiring.Program, client clientconfig.Client, server clientconfig.Server) error {
	folders := clientconfig.Folders{Home: p.Settings.Home, OS: runtime.GOOS, Getenv: func(name string) string {
		for _, pair := range slices.Backward(p.Environ) {
			if value, ok := strings.CutPrefix(pair, name+"="); ok {
				return value
			}
		}
		return ""
	}}
	changes, err := client.Write(folders, server, p.Settings.Confirm)
	for _, change := range changes {
		switch {
		case change.Unchanged:
			fmt.Fprintf(p.Stdout, "%s is up to date.\n", change.Path)
		case change.Backup == "":
			fmt.Fprintf(p.Stdout, "Created %s.\n", change.Path)
		default:
			fmt.Fprintf(p.Stdout, "Updated %s. The old one is %s.\n", change.Path, filepath.Base(change.Backup))
		}
	}
	if errors.Is(err, clientconfig.ErrOtherServer) {
		return fmt.Errorf("%w. Rename that entry, or add --confirm to replace it", err)
	}
	if err == nil {
		fmt.Fprintf(p.Stdout, "Restart %s to use it.\n", client.Name)
	}
	return err
}

// serverToConfigure passes on the flags that config was given, and never a token.
func serverToConfigure(s *settings.Settings) (server clientconfig.Server, err error) {
	if s.ServerURL != "" {
		for _, flag := range s.Flags {
			if name, _, _ := strings.Cut(flag, "="); name != "--auth-mode" {
				return server, settings.UsageError(name + " belongs on the HTTP server, and not in a client's entry")
			}
		}
		return clientconfig.Server{URL: s.ServerURL, OAuth: s.HTTP.AuthMode != "legacy"}, nil
	}
	server.Args = s.Flags
	// Without a URL, the checkout chooses among the stored logins.
	if len(s.URLs) > 0 && !s.Demo {
		if server.GitLabURL, err = s.URL(); err != nil {
			return server, err
		}
	}
	server.Command, err = lastingPath()
	return server, err
}

// lastingPath names this program in a way that outlasts an upgrade: by the link
// on PATH where there is one, as package managers keep the version in the real path.
func lastingPath() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	if strings.Contains(filepath.ToSlash(path), "/_npx/") {
		return "", errors.New("this copy is in npx's cache, which gets cleared. Install it with npm install --global")
	}
	if link, err := exec.LookPath(filepath.Base(path)); err == nil && sameFile(link, path) {
		return link, nil
	}
	return path, nil
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// signInAdvice says what is still needed for the entry to reach GitLab, or "".
func signInAdvice(p *wiring.Program, client clientconfig.Client, server clientconfig.Server) string {
	switch {
	case server.OAuth:
		return "The client will ask you to sign in."
	case server.URL != "" && client.ReadsTokenVariable():
		return "Set GITLAB_TOKEN where the client starts, to a token with the api or read_api scope."
	case server.URL != "":
		return "Replace " + clientconfig.TokenPlaceholder + " with a token that has the api or read_api scope."
	case p.Settings.Demo || p.Settings.TokenTravels || p.UsesLogin():
		return ""
	}
	login := wiring.Name + " login"
	if server.GitLabURL != "" {
		login += " --gitlab-url " + server.GitLabURL
	}
	return "No token is put in the entry. Sign in once with: " + login
}
