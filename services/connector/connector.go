// Package connector is the service that joins agents to chats.
package connector

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"time"

	"google.golang.org/grpc"

	"warren/pkg/blob"
	"warren/pkg/bus"
	"warren/pkg/counter"
	"warren/pkg/profile"
	"warren/pkg/run"
	"warren/pkg/store"
	"warren/pkg/vault"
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
	store *store.Store
}

// New returns a connector. Run must follow.
func New(config Config) *Connector {
	return &Connector{store: config.Store}
}

// Route adds the paths that channels post to.
func (c *Connector) Route(routes *http.ServeMux) {
	routes.HandleFunc("/hooks/", http.NotFound)
}

// Run works until ctx ends.
func (c *Connector) Run(ctx context.Context) error {
	<-ctx.Done()
	return nil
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
