package mcphttp

import (
	"context"
	"net"
	"net/http"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// ShedConnections keeps connections that do no signed-in work from using up the
// process's files. There are three kinds: idle ones that have carried a
// signed-in request, idle ones that have not, and busy ones that have not. Past
// limit of a kind, its oldest is closed, so strangers never displace users.
// It sets the server's ConnContext and ConnState.
func ShedConnections(server *http.Server, limit int) {
	s := &shedder{limit: max(limit, 1), signedIn: map[net.Conn]bool{}}
	for kind := range s.queues {
		s.queues[kind], _ = simplelru.NewLRU[net.Conn, struct{}](s.limit, nil) // Only a size below 1 fails.
	}
	server.ConnState = s.changed
	server.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
		return context.WithValue(ctx, signedInKey{}, func() { s.signIn(conn) })
	}
}

const (
	idleUser = iota
	idleStranger
	busyStranger
	connectionKinds
)

type shedder struct {
	limit int

	mu     sync.Mutex
	queues [connectionKinds]*simplelru.LRU[net.Conn, struct{}]
	// signedIn has an entry for each open connection.
	signedIn map[net.Conn]bool
}

type signedInKey struct{}

// markSignedIn tells the shedder, if there is one, whose connection it is.
func markSignedIn(request context.Context) {
	if mark, ok := request.Value(signedInKey{}).(func()); ok {
		mark()
	}
}

func (s *shedder) signIn(conn net.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, open := s.signedIn[conn]; open {
		s.signedIn[conn] = true
		s.queues[busyStranger].Remove(conn)
	}
}

func (s *shedder) changed(conn net.Conn, state http.ConnState) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, queue := range s.queues {
		queue.Remove(conn)
	}
	user, open := s.signedIn[conn]
	switch {
	case state == http.StateNew:
		s.signedIn[conn] = false
		s.enqueue(idleStranger, conn)
	case state == http.StateClosed || state == http.StateHijacked || !open:
		delete(s.signedIn, conn)
	case state == http.StateIdle && user:
		s.enqueue(idleUser, conn)
	case state == http.StateIdle:
		s.enqueue(idleStranger, conn)
	case !user:
		s.enqueue(busyStranger, conn)
	}
}

func (s *shedder) enqueue(kind int, conn net.Conn) {
	queue := s.queues[kind]
	if queue.Len() == s.limit {
		oldest, _, _ := queue.RemoveOldest()
		go oldest.Close() // Closing TLS writes to the peer, which may not read.
	}
	queue.Add(conn, struct{}{})
}
