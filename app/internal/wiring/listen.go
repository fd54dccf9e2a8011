package wiring

import (
	"errors"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"os"
	"syscall"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/settings"
)

// Listen opens a TCP address, or a unix socket for this user and group.
func Listen(address string) (net.Listener, error) {
	if !settings.IsSocket(address) {
		return net.Listen("tcp", address)
	}
	// A process that was killed leaves its socket behind.
	if info, err := os.Lstat(address); err == nil && info.Mode()&fs.ModeSocket != 0 {
		if live, err := net.Dial("unix", address); err == nil {
			live.Close()
		} else if errors.Is(err, syscall.ECONNREFUSED) {
			os.Remove(address)
		}
	}
	listener, err := net.Listen("unix", address)
	if err != nil {
		return nil, err
	}
	if err := os.Chmod(address, 0o660); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

// HTTPServer bounds what a slow or silent peer can hold.
func (p *Program) HTTPServer(handler http.Handler) *http.Server {
	return &http.Server{
		Handler:           handler,
		MaxHeaderBytes:    32 << 10,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		// The unread bodies of waiting requests must not fill a connection's window.
		HTTP2: &http.HTTP2Config{
			MaxConcurrentStreams:          48,
			MaxReceiveBufferPerStream:     64 << 10,
			MaxReceiveBufferPerConnection: 49 * 64 << 10,
		},
		// Longer than load balancers keep a connection, so that it is they who close it.
		IdleTimeout: 11 * time.Minute,
		ErrorLog:    slog.NewLogLogger(p.Logger.Handler(), slog.LevelWarn),
	}
}
