// Package app is the program around the engine: settings, terminal commands,
// and the assembly of a server. A binary chooses what it links by the
// transports that it passes to Run.
package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/cli"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/settings"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/wiring"
)

// Transport is a way to serve MCP. Get one from package stdio or http below this one.
type Transport = wiring.Transport

// Process is what a program starts with. Logs go to Stderr.
type Process struct {
	// Args lacks the program's name. Environ holds NAME=value, as os.Environ does.
	Args, Environ  []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Run runs Main as this process and exits. A first SIGINT or SIGTERM stops it
// in good order, and a second at once.
func Run(transports ...Transport) {
	if os.Getenv("GOGC") == "" {
		paceCollector()
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	process := Process{Args: os.Args[1:], Environ: os.Environ(), Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	os.Exit(Main(ctx, process, transports...))
}

// Main runs a terminal command, or else serves until the transport or ctx
// ends. It needs at least one transport, and the first is the default. It
// returns the exit status: 0, 1 for a failure or 2 for wrong usage.
//
// Libraries read the proxy and OTEL_ variables from the real environment, so
// Main sets there those that an env file gives.
func Main(ctx context.Context, process Process, transports ...Transport) int {
	err := run(ctx, process, transports)
	if err == nil {
		return 0
	}
	if _, misused := errors.AsType[settings.UsageError](err); misused {
		fmt.Fprintf(process.Stderr, "%s: %v. See --help.\n", wiring.Name, err)
		return 2
	}
	fmt.Fprintf(process.Stderr, "%s: %v\n", wiring.Name, err)
	return 1
}

func run(ctx context.Context, process Process, transports []Transport) error {
	names := wiring.Names(transports)
	if len(names) == 0 || slices.Contains(names, "") {
		return errors.New("the program must be given its transports, such as stdio.Transport()")
	}
	loaded, err := settings.Load(settings.Input{
		Args: process.Args, Environ: process.Environ, Transports: names, StdinIsNull: wiring.IsNull(process.Stdin),
	})
	if err != nil {
		return err
	}
	for name, value := range loaded.Exports {
		if err := os.Setenv(name, value); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	program := wiring.NewProgram(wiring.Process(process), loaded, build())
	defer program.Logins.Wait()
	if len(loaded.Words) > 0 {
		return cli.Run(ctx, program)
	}
	return program.Serve(ctx, transports)
}
