package mcp

import (
	"context"
	"errors"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/clock"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/watch"
)

const updatedMethod = "notifications/resources/updated"

// subscriptions is the block of that name in the manifest.
type subscriptions struct {
	Supported    bool           `json:"supported"`
	URITemplates []string       `json:"subscribable_uri_templates"`
	Notification string         `json:"notification"`
	EndReasons   []watch.Reason `json:"end_reasons"`
	// Methods is set where only some of the protocol's ways to subscribe work.
	Methods []string `json:"methods,omitempty"`
}

func (s *Server) describeSubscriptions(session *core.Session) *subscriptions {
	block := &subscriptions{Supported: true, URITemplates: []string{}, Notification: updatedMethod}
	block.EndReasons = []watch.Reason{
		watch.ResourceGone, watch.LifetimeReached, watch.WatcherEvicted,
		watch.CredentialEvicted, watch.CredentialRevoked, watch.Shutdown,
	}
	if s.options.Stateless {
		block.Methods = []string{"subscriptions/listen"}
	}
	for _, offered := range s.offeredResources(session) {
		if offered.Subscribable {
			block.URITemplates = append(block.URITemplates, offered.URI)
		}
	}
	return block
}

// watches joins MCP sessions to the hub. The SDK's own bookkeeping stays empty,
// because it sends an update to every session on a URI, whatever its credential.
type watches struct {
	hub *watch.Hub
	// send is the SDK's way out, which it shows only to a middleware.
	send sdk.MethodHandler

	mu sync.Mutex
	// legacy holds what resources/subscribe began, by session and URI.
	legacy map[*sdk.ServerSession]map[string]*context.CancelFunc
}

func newWatches() *watches {
	return &watches{
		hub:    watch.NewHub(clock.System{}),
		legacy: map[*sdk.ServerSession]map[string]*context.CancelFunc{},
	}
}

// EndWatches ends the subscriptions of one Caller.Credential, and tells their
// clients the reason, such as watch.CredentialRevoked. It does not block.
func (s *Server) EndWatches(credential string, reason watch.Reason) {
	s.watches.hub.End(credential, reason)
}

// Shutdown ends every subscription, and any that comes later, with the reason
// "shutdown". Other requests are still served. It does not block.
func (s *Server) Shutdown() { s.watches.hub.Shutdown() }

// accepted is the context key of the URIs that a listen has begun to watch.
type accepted struct{}

// sending puts those URIs into the SDK's acknowledgement.
func (w *watches) sending(next sdk.MethodHandler) sdk.MethodHandler {
	w.send = next
	return func(ctx context.Context, method string, outgoing sdk.Request) (sdk.Result, error) {
		if ack, ok := outgoing.GetParams().(*sdk.SubscriptionsAcknowledgedParams); ok {
			ack.Notifications.ResourceSubscriptions, _ = ctx.Value(accepted{}).([]string)
		}
		return next(ctx, method, outgoing)
	}
}

// forward sends a subscription's changes to one session until it ends, and
// returns why. The id is that of a listen, or nil.
func (w *watches) forward(ctx context.Context, source *watch.Subscription, session *sdk.ServerSession, id any) error {
	for {
		uri, err := source.Next()
		if err != nil {
			return err
		}
		params := &sdk.ResourceUpdatedNotificationParams{URI: uri}
		if id != nil {
			params.Meta = sdk.Meta{sdk.MetaKeySubscriptionID: id}
		}
		// A stateful HTTP client may have no stream open just now, and open one later.
		update := &sdk.ServerRequest[*sdk.ResourceUpdatedNotificationParams]{Session: session, Params: params}
		_, _ = w.send(ctx, updatedMethod, update)
	}
}

func (s *Server) listen(ctx context.Context, r *request) (sdk.Result, error) {
	params := r.GetParams().(*sdk.SubscriptionsListenParams)
	if params.Notifications == nil || len(params.Notifications.ResourceSubscriptions) == 0 {
		return r.next(ctx, r.method, r.clientRequest)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	uris := params.Notifications.ResourceSubscriptions
	subscription, err := s.watches.hub.Subscribe(ctx, r.subscriber(), uris...)
	if err != nil {
		return nil, refusedWatch(err)
	}
	// With nothing to watch, the SDK acknowledges and returns the final result at once.
	params.Notifications.ResourceSubscriptions = nil
	result, err := r.next(context.WithValue(ctx, accepted{}, uris), r.method, r.clientRequest)
	if err != nil {
		return nil, err
	}
	id := result.GetMeta()[sdk.MetaKeySubscriptionID]
	err = s.watches.forward(ctx, subscription, r.GetSession().(*sdk.ServerSession), id)
	end, ok := errors.AsType[*watch.End](err)
	if !ok {
		// A client that cancelled sees no result, so one that sees this lost its session.
		end = &watch.End{Reason: watch.Shutdown, Detail: "The connection is closing."}
	}
	result.GetMeta()[metaPrefix+"watch-end"] = end
	return result, nil
}

func (r *request) subscriber() watch.Subscriber {
	return watch.Subscriber{Session: r.Session, Credential: r.Credential, User: r.User}
}

func refusedWatch(err error) error {
	if end, ok := errors.AsType[*watch.End](err); ok {
		return core.Errorf(core.Unavailable, "%s", end.Detail)
	}
	return err
}

func (s *Server) subscribe(ctx context.Context, r *request) (sdk.Result, error) {
	if s.options.Stateless {
		return nil, &jsonrpc.Error{
			Code: jsonrpc.CodeInvalidRequest,
			Message: "resources/subscribe needs a session, and this server keeps none. " +
				"Use subscriptions/listen (protocol 2026-07-28), or have the operator set --stateless=false.",
		}
	}
	session, uri := r.GetSession().(*sdk.ServerSession), r.GetParams().(*sdk.SubscribeParams).URI
	// The subscription outlives the request, whose values would tie it to that request's stream.
	lasting, cancel := context.WithCancel(context.Background())
	// One that it replaces goes on until this one stands, so that no change falls between them.
	defer s.watches.replace(session, uri, &cancel)()
	defer context.AfterFunc(ctx, cancel)()
	subscription, err := s.watches.hub.Subscribe(lasting, r.subscriber(), uri)
	if err != nil {
		s.watches.release(session, uri, &cancel)
		return nil, refusedWatch(err)
	}
	go func() {
		defer s.watches.release(session, uri, &cancel)
		if end, ok := errors.AsType[*watch.End](s.watches.forward(lasting, subscription, session, nil)); ok {
			s.options.Logger.Info("subscription ended", "reason", end.Reason, "credential", r.Credential)
		}
	}()
	return &emptyResult{}, nil
}

func (s *Server) unsubscribe(_ context.Context, r *request) (sdk.Result, error) {
	s.watches.mu.Lock()
	defer s.watches.mu.Unlock()
	session, uri := r.GetSession().(*sdk.ServerSession), r.GetParams().(*sdk.UnsubscribeParams).URI
	if cancel := s.watches.legacy[session][uri]; cancel != nil {
		(*cancel)()
	}
	return &emptyResult{}, nil
}

type emptyResult struct{ sdk.ResultBase }

// replace records a session's subscription to a URI, and returns what cancels the one before.
func (w *watches) replace(session *sdk.ServerSession, uri string, cancel *context.CancelFunc) func() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.legacy[session] == nil {
		w.legacy[session] = map[string]*context.CancelFunc{}
		go w.endWith(session)
	}
	previous := w.legacy[session][uri]
	if w.legacy[session][uri] = cancel; previous == nil {
		return func() {}
	}
	return *previous
}

func (w *watches) release(session *sdk.ServerSession, uri string, cancel *context.CancelFunc) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if (*cancel)(); w.legacy[session][uri] == cancel {
		delete(w.legacy[session], uri)
	}
}

// endWith cancels a session's subscriptions once it has closed.
func (w *watches) endWith(session *sdk.ServerSession) {
	_ = session.Wait() // Why it closed is the transport's to report.
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, cancel := range w.legacy[session] {
		(*cancel)()
	}
	delete(w.legacy, session)
}
