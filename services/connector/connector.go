// Package connector is the service that joins agents to chats. It stores what
// comes in, starts ordinary runs for it, and delivers what they put in the outbox.
// All that it knows is in SQL, so any connector can carry on any chat.
package connector

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"

	"warren/pkg/access"
	runnerv1 "warren/pkg/api/warren/runner/v1"
	"warren/pkg/blob"
	"warren/pkg/bus"
	"warren/pkg/channel"
	"warren/pkg/conversation"
	"warren/pkg/counter"
	"warren/pkg/feedback"
	"warren/pkg/profile"
	"warren/pkg/run"
	"warren/pkg/store"
	"warren/pkg/telemetry"
	"warren/pkg/vault"
	"warren/pkg/workspace"
	"warren/services/connector/internal/chats"
	"warren/services/connector/internal/inbox"
	"warren/services/connector/internal/intake"
	"warren/services/connector/internal/outbox"
	"warren/services/connector/internal/sockets"
)

// Config is what a connector is made from.
type Config struct {
	Store    *store.Store
	Blobs    blob.Store
	Bus      *bus.Bus
	Counter  counter.Counter
	Profiles *profile.Catalog
	Vault    *vault.Vault
	// Runners is a connection made with [warren/pkg/rpc.Sign].
	Runners grpc.ClientConnInterface
	// Guarded makes every request to a channel, whose address its owner chooses.
	Guarded http.RoundTripper
	// PublicURL is the console's.
	PublicURL *url.URL
	Limits    run.Limits
	Log       *slog.Logger
}

// Connector is the service.
type Connector struct {
	store   *store.Store
	intake  *intake.Intake
	pool    *chats.Pool
	sockets *sockets.Holder
}

// New returns a connector. Run must follow.
func New(config Config) *Connector {
	st := config.Store
	checker, conversations, workspaces := access.NewChecker(st), conversation.NewStore(st), workspace.NewOpener(st, config.Blobs)
	// A redirect would take a signed reply to a host that nobody chose.
	client := &http.Client{Transport: config.Guarded, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	speakers := &channel.Speakers{Vault: config.Vault, Client: client}
	pool := chats.NewPool(chats.Config{
		Store: st, Bus: config.Bus, Log: config.Log,
		Inbox: inbox.New(inbox.Config{
			Speakers: speakers, Counter: config.Counter, Feedback: feedback.Store{Store: st}, Log: config.Log,
			Store: st, Access: checker, Conversations: conversations, Workspaces: workspaces, LinkPage: config.PublicURL.JoinPath("account", "chats").String(),
			Queue: &run.Queue{
				Store: st, Workspaces: workspaces, Bus: config.Bus, Models: config.Profiles, Limits: config.Limits, Counter: config.Counter,
				Runners: run.Dispatcher{Runners: runnerv1.NewRunnerServiceClient(config.Runners), Bus: config.Bus, Log: config.Log},
			},
		}),
		Outbox: &outbox.Outbox{Store: st, Access: checker, Conversations: conversations, Workspaces: workspaces, Speakers: speakers, Log: config.Log},
	})
	events := intake.New(intake.Config{Store: st, Counter: config.Counter, Speakers: speakers, Stored: pool.Wake, Log: config.Log})
	return &Connector{
		store: st, pool: pool, intake: events,
		sockets: sockets.NewHolder(sockets.Config{Store: st, Bus: config.Bus, Speakers: speakers, Keep: events.Keep, Log: config.Log}),
	}
}

// Route adds the paths that channels post to.
func (c *Connector) Route(routes *http.ServeMux) {
	routes.Handle("/hooks/{channel}", telemetry.Handler(c.intake))
	routes.HandleFunc("/hooks/", http.NotFound)
}

// Run holds sockets and works on chats until ctx ends, and then leaves them to other connectors.
func (c *Connector) Run(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return c.pool.Run(ctx) })
	group.Go(func() error { return c.sockets.Run(ctx) })
	return group.Wait()
}

// Ready answers a probe. An event can be taken whenever it can be stored.
func (c *Connector) Ready(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
	defer cancel()
	if err := c.store.Ping(ctx); err != nil {
		http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}
