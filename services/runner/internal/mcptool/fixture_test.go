package mcptool

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"

	"warren/pkg/mcpconfig"
	"warren/pkg/mcpstate"
	"warren/pkg/mcpstate/mcpstatetest"
	"warren/pkg/model"
	"warren/pkg/permission"
	"warren/pkg/store/storetest"
	"warren/pkg/tool"
	"warren/pkg/toolfile"
	"warren/pkg/vault"
	"warren/pkg/workspace/workspacetest"
)

// remote is a server on the SDK, which can forget its sessions as a restart would.
type remote struct {
	*mcp.Server
	url string
	// requests counts all that arrive, and calls those that a tool was run for.
	requests, calls atomic.Int32
	handler         atomic.Pointer[http.HandlerFunc]
}

func newRemote(t *testing.T, options *mcp.ServerOptions, tools ...string) *remote {
	r := &remote{Server: mcp.NewServer(&mcp.Implementation{Name: "remote"}, options)}
	for _, name := range tools {
		r.answer(name, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return says(name), nil })
	}
	r.restart(nil)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.requests.Add(1)
		(*r.handler.Load())(w, request)
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	r.url = server.URL
	return r
}

func (r *remote) serve(handler http.HandlerFunc) { r.handler.Store(&handler) }

func (r *remote) restart(options *mcp.StreamableHTTPOptions) {
	r.serve(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return r.Server }, options).ServeHTTP)
}

func (r *remote) answer(name string, handler mcp.ToolHandler) {
	described := &mcp.Tool{Name: name, InputSchema: json.RawMessage(`{"type":"object"}`), Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}}
	r.AddTool(described, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		r.calls.Add(1)
		return handler(ctx, request)
	})
}

// entry is its config, with any more keys.
func (r *remote) entry(name string, more ...string) string {
	return `"` + name + `": {` + strings.Join(append(more, `"url": "`+r.url+`"`), ",") + `}`
}

func says(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}

// runner is one runner's source, and a workspace that uses it.
type runner struct {
	*testing.T
	*Source
	files *workspacetest.Workspace
}

// newRunner comes after the servers, so that it is closed before them.
func newRunner(t *testing.T) runner {
	st := storetest.SQLite(t)
	return runner{T: t, files: workspacetest.New(t, st)}.over(mcpstatetest.New(t, st))
}

func (r runner) over(state mcpstate.Store) runner {
	r.Source = New(state, &http.Transport{DisableKeepAlives: true}, slog.New(slog.DiscardHandler))
	r.firstWait = time.Hour
	r.Cleanup(r.Close)
	return r
}

func (r runner) entries(entries ...string) []toolfile.Entry {
	file, err := toolfile.Parse([]byte(`{"mcpServers": {` + strings.Join(entries, ",") + `}}`))
	require.NoError(r, err)
	return file.Servers
}

func (r runner) turn(entries ...string) tool.Set {
	tools, err := r.Tools(r.Context(), Caller{Agent: r.files.Agent, Sandbox: noSandbox{}}, r.entries(entries...))
	require.NoError(r, err)
	return tools
}

func (r runner) test(entry string) mcpstate.Listing {
	server := mcpconfig.Entries(r.entries(entry))[0].Server
	require.NoError(r, r.Test(r.Context(), Caller{Agent: r.files.Agent, Sandbox: noSandbox{}}, server))
	target, err := r.state.Resolve(r.Context(), r.files.Agent, server)
	require.NoError(r, err)
	listing, err := r.state.Listing(r.Context(), target)
	require.NoError(r, err)
	return listing
}

func (r runner) invoke(tools tool.Set, name string) (string, error) {
	invocation, err := tools.Prepare(model.Call{Tool: name})
	require.NoError(r, err)
	return invocation.Run(r.Context(), tool.Env{Files: r.files.Stage(), Sight: &tool.Sight{}, Policy: permission.Policy{Mode: permission.AcceptEdits}})
}

func (r runner) result(tools tool.Set, name string) string {
	text, err := r.invoke(tools, name)
	require.NoError(r, err)
	return text
}

func (r runner) save(server *remote, value string) {
	require.NoError(r, r.state.SaveKeys(r.Context(), vault.OfAgent(r.files.Agent.ID()), []mcpconfig.Key{{Name: "KEY", Host: server.url, Value: value}}))
}

func names(tools tool.Set) (all []string) {
	for _, spec := range tools.Specs() {
		all = append(all, spec.Name)
	}
	return all
}

func eventually(t *testing.T, holds func() bool) {
	t.Helper()
	require.Eventually(t, holds, 2*time.Minute, 5*time.Millisecond)
}

// noSandbox starts nothing. Programs are tested from outside, where there is a sandbox service.
type noSandbox struct{ Sandbox }

func (noSandbox) Place() string { return "" }

func (noSandbox) Start(context.Context, mcpconfig.Server, mcpconfig.Server) (Program, error) {
	return nil, errors.New("there is no sandbox")
}
