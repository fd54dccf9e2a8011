package wiring

import (
	"context"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/clock"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// OwnSession follows the stored logins for a server that runs for long.
type OwnSession struct {
	program *Program
	engine  *core.Engine
	// clock ends the waits of every session when the server stops.
	clock core.Clock

	mu         sync.Mutex
	connection core.Connection
	session    *core.Session
	loginID    string
	// settled is set once a login has been found. The instance then stays, as
	// the IDs in a conversation would mean other things on another.
	settled bool
}

// NewOwnSession checks the settings of the way to GitLab, and reads no login
// yet. The context is the server's.
func (p *Program) NewOwnSession(ctx context.Context, engine *core.Engine) (*OwnSession, error) {
	url, err := p.Settings.URL()
	if err != nil && !p.Settings.Demo {
		return nil, err
	}
	o := &OwnSession{program: p, engine: engine, clock: clock.Until(ctx, clock.System{})}
	return o, o.connectTo(url)
}

// Get returns the session, and the ID of its login if it has one. A new login
// gets a new session, which knows nothing of the old one's user and scopes.
func (o *OwnSession) Get(ctx context.Context) (*core.Session, string, error) {
	p := o.program
	if !p.takesLogins() {
		return o.session, "", nil
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.settled {
		// A cancelled look at the checkout would settle on the wrong instance.
		url, err := p.ownURL(context.WithoutCancel(ctx))
		if err == nil && url != o.connection.URL {
			err = o.connectTo(url)
		}
		if err != nil {
			return nil, "", err
		}
	}
	found, _ := p.Logins.Find(o.connection.URL) // A request to GitLab reports what is wrong with it.
	if found.ID != o.loginID {
		o.session, o.loginID, o.settled = o.engine.NewSession(o.connection), found.ID, true
	}
	return o.session, o.loginID, nil
}

func (o *OwnSession) connectTo(url string) error {
	connection, err := o.program.connectTo(url)
	if err != nil {
		return err
	}
	connection.Clock = o.clock
	o.connection, o.session = connection, o.engine.NewSession(connection)
	return nil
}
