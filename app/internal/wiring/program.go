// Package wiring builds the engine and the adapters from the settings, for the
// transports and the terminal commands alike.
package wiring

import (
	"io"
	"log/slog"
	"os"

	"golang.org/x/term"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/checkout"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/login"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/settings"
)

// Name is the product's name in messages and in the User-Agent header.
const Name = "gitlab-mcp-server"

// Process is app.Process, which this package cannot import.
type Process struct {
	Args, Environ  []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Build identifies the binary.
type Build struct{ Version, Commit string }

// Program is a process whose settings have been read.
type Program struct {
	Process
	Settings *settings.Settings
	Build    Build
	Logger   *slog.Logger
	// Logins are read when they are first needed, and never for HTTP.
	Logins *login.Store

	folder *checkout.Folder
}

// NewProgram logs the settings' warnings.
func NewProgram(process Process, loaded *settings.Settings, build Build) *Program {
	logger := slog.New(slog.NewJSONHandler(process.Stderr, &slog.HandlerOptions{Level: loaded.LogLevel}))
	for _, warning := range loaded.Warnings {
		logger.Warn(warning)
	}
	workDir, _ := os.Getwd() // A deleted working folder supplies no files and no checkout.
	return &Program{
		Process: process, Settings: loaded, Build: build, Logger: logger,
		Logins: &login.Store{
			Dir: loaded.LoginDir, Environ: process.Environ,
			Keyring: login.SystemKeyring{}, FilesOnly: loaded.Login.NoKeyring,
		},
		folder: &checkout.Folder{Dir: workDir, Environ: process.Environ},
	}
}

// IsNull reports whether a standard stream is the null device.
func IsNull(stream any) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	// Of the character devices, stdin is in practice a terminal or the null one.
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && !IsTerminal(file)
}

// IsTerminal reports whether a standard stream is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
