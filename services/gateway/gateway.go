// Package gateway is the service that people and programs talk to: login, the
// catalog, files, event streams and the console. It never calls a tool.
package gateway

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"google.golang.org/grpc"

	"warren/pkg/blob"
	"warren/pkg/bus"
	"warren/pkg/counter"
	"warren/pkg/fault"
	"warren/pkg/personal"
	"warren/pkg/profile"
	"warren/pkg/run"
	"warren/pkg/secret"
	"warren/pkg/store"
	"warren/pkg/telemetry"
	"warren/pkg/vault"
	"warren/services/gateway/internal/account"
	"warren/services/gateway/internal/api"
	"warren/services/gateway/internal/console"
)

// Config is what a gateway is made from.
type Config struct {
	Store    *store.Store
	Blobs    blob.Store
	Bus      *bus.Bus
	Counter  counter.Counter
	Key      secret.Key
	Profiles *profile.Catalog
	// Runners is a connection made with [warren/pkg/rpc.Sign].
	Runners grpc.ClientConnInterface
	Vault   *vault.Vault
	// Guarded makes the requests whose addresses users choose.
	Guarded http.RoundTripper
	Door
	// SSO is nil without single sign-on.
	SSO    *SSO
	Limits run.Limits
	Log    *slog.Logger
	// Personal is nil on a server. Otherwise it has been through [Furnish].
	Personal *personal.Instance
}

// Door is how requests reach a gateway.
type Door = api.Door

// Gateway is the service.
type Gateway struct {
	config     Config
	accounts   *account.Accounts
	api        http.Handler
	console    *console.Console
	endStreams context.CancelFunc
}

// New returns a gateway.
func New(ctx context.Context, config Config) (*Gateway, error) {
	streams, endStreams := context.WithCancel(context.WithoutCancel(ctx))
	backend := newBackend(config)
	backend.Streams = streams
	handler, err := api.New(ctx, backend)
	if err != nil {
		endStreams()
		return nil, err
	}
	return &Gateway{config: config, accounts: backend.Accounts, api: telemetry.Handler(handler), console: console.New(config.Blobs), endStreams: endStreams}, nil
}

// ShareConsole lets gateways of other versions serve the assets that this one's pages name.
func (g *Gateway) ShareConsole(ctx context.Context) error {
	return g.console.Share(ctx)
}

// EnsureAdmin creates the user "admin", unless there has ever been an admin.
func (g *Gateway) EnsureAdmin(ctx context.Context, password string) error {
	return g.accounts.EnsureAdmin(ctx, password)
}

// SetupLink returns the address at which the first admin is created, or "" once that is done.
func (g *Gateway) SetupLink(ctx context.Context) (string, error) {
	if needed, err := g.accounts.NeedsSetup(ctx); err != nil || !needed {
		return "", err
	}
	// Browsers don't send a fragment, so the token is in no proxy's log.
	return g.config.PublicURL.JoinPath("setup").String() + "#token=" + g.accounts.SetupToken(), nil
}

// EndStreams closes the event streams, which would keep a server from shutting down.
func (g *Gateway) EndStreams() {
	g.endStreams()
}

// ServeHTTP routes by hand because [http.ServeMux] would answer a file path
// that has ".." in it with a redirect, where the caller needs a refusal.
func (g *Gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if g.config.Personal != nil && turnsAway(w, r) {
		return
	}
	switch path := r.URL.Path; {
	case strings.HasPrefix(path, "/api/"), api.SpeaksOpenAI(r):
		g.api.ServeHTTP(w, r)
	case path == "/readyz":
		g.ready(w, r)
	default:
		g.console.ServeHTTP(w, r)
	}
}

func (g *Gateway) ready(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
	defer cancel()
	if err := g.config.Store.Ping(ctx); err != nil {
		http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

// RecoverAdmin makes a person an admin, creating them if need be, and returns a link for choosing their password.
func RecoverAdmin(ctx context.Context, st *store.Store, username string, public *url.URL) (string, error) {
	link, err := account.New(account.Config{Store: st, Now: time.Now}).Recover(ctx, username)
	return link.URL(public), err
}

// AnswerStarting answers a request that arrives before there is a gateway.
func AnswerStarting(w http.ResponseWriter, r *http.Request) {
	api.WriteError(w, r, fault.New(fault.Unavailable, "unavailable", "Warren is starting"))
}
