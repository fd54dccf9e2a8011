//go:build unix

package http

import "syscall"

// fileLimit is how many files the process may have open.
func fileLimit() uint64 {
	limit := syscall.Rlimit{Cur: 1024}
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) // A failure leaves the usual limit.
	return uint64(limit.Cur)                             //nolint:unconvert // It is signed on some systems.
}
