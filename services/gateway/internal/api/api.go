// Package api implements the public API that proto/warren/v1 defines. A handler
// gets its proof from package access, calls one domain package, and converts
// the answer. It decides nothing else.
package api

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/protobuf/encoding/protojson"

	"warren/pkg/access"
	runnerv1 "warren/pkg/api/warren/runner/v1"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/bus"
	"warren/pkg/conversation"
	"warren/pkg/profile"
	"warren/pkg/run"
	"warren/pkg/workspace"
	"warren/services/gateway/internal/account"
	"warren/services/gateway/internal/agent"
)

// Backend is what the handlers call.
type Backend struct {
	Access        *access.Checker
	Accounts      *account.Accounts
	Agents        *agent.Catalog
	Conversations *conversation.Store
	Profiles      *profile.Catalog
	Queue         *run.Queue
	Workspaces    *workspace.Opener
	Bus           *bus.Bus
	Runners       runnerv1.RunnerServiceClient
	PublicURL     *url.URL
	// Streams ends when the event streams must.
	Streams context.Context
	Log     *slog.Logger
}

// wire writes every field, so that clients need no defaults, and refuses
// unknown ones, so that a misspelt setting is never silently ignored.
var wire = &runtime.JSONPb{MarshalOptions: protojson.MarshalOptions{EmitUnpopulated: true}}

// New returns the handler for everything under /api/.
func New(ctx context.Context, b *Backend) (http.Handler, error) {
	mux := runtime.NewServeMux(
		runtime.WithMarshalerOption(runtime.MIMEWildcard, wire),
		runtime.WithErrorHandler(b.answerRPCError),
		runtime.WithRoutingErrorHandler(answerRoutingError),
		runtime.WithDisablePathLengthFallback(),
		// Handlers read the request itself, so no header is copied into metadata.
		runtime.WithIncomingHeaderMatcher(func(string) (string, bool) { return "", false }),
	)
	const file = "/api/v1/agents/{agent_id}/files/{path=**}"
	err := errors.Join(
		warrenv1.RegisterAuthServiceHandlerServer(ctx, mux, authService{Backend: b}),
		warrenv1.RegisterUserServiceHandlerServer(ctx, mux, userService{Backend: b}),
		warrenv1.RegisterAgentServiceHandlerServer(ctx, mux, agentService{Backend: b}),
		warrenv1.RegisterWorkspaceServiceHandlerServer(ctx, mux, workspaceService{Backend: b}),
		warrenv1.RegisterConversationServiceHandlerServer(ctx, mux, conversationService{Backend: b}),
		warrenv1.RegisterModelServiceHandlerServer(ctx, mux, modelService{Backend: b}),
		// FileService and WatchService stream, so they are plain handlers.
		mux.HandlePath(http.MethodGet, file, b.plain(b.getFile)),
		mux.HandlePath(http.MethodPut, file, b.plain(b.putFile)),
		mux.HandlePath(http.MethodDelete, file, b.plain(b.deleteFile)),
		mux.HandlePath(http.MethodGet, "/api/v1/conversations/{conversation_id}/events", b.plain(b.watchEvents)),
	)
	if err != nil {
		return nil, err
	}
	return b.admit(mux)
}

// plain adapts a handler that returns an error only if it has written nothing.
func (b *Backend) plain(handle func(http.ResponseWriter, *http.Request, map[string]string) error) runtime.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request, params map[string]string) {
		if err := handle(w, r, params); err != nil {
			b.answerError(w, r, err)
		}
	}
}
