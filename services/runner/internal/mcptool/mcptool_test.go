package mcptool

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/mcpconfig"
	"warren/pkg/mcpstate"
	"warren/pkg/model"
	"warren/pkg/permission"
	"warren/pkg/tool"
)

const bearer = `"headers": {"Authorization": "Bearer ${KEY}"}`

func TestAwkwardNamesReachTheRightToolOnEveryTransport(t *testing.T) {
	t.Parallel()
	own := []string{strings.Repeat("a", 59) + "1", strings.Repeat("a", 59) + "2", "get.page"}
	for name, serve := range map[string]func(*remote){
		"sessions":  func(*remote) {},
		"stateless": func(r *remote) { r.restart(&mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true}) },
		"old SSE": func(r *remote) {
			r.serve(mcp.NewSSEHandler(func(*http.Request) *mcp.Server { return r.Server }, nil).ServeHTTP)
		},
	} {
		t.Run(name, func(t *testing.T) {
			server := newRemote(t, &mcp.ServerOptions{PageSize: 1}, append(own, "unticked")...)
			serve(server)
			r := newRunner(t)
			tools := r.turn(server.entry("Team Wiki (EU)", `"enableTools": ["`+strings.Join(own, `","`)+`"]`))
			require.Len(t, tools, len(own))
			for i, name := range names(tools) {
				require.Regexp(t, `^[\w-]{1,64}$`, name)
				require.Equal(t, "Team Wiki (EU)", tools[i].Group)
				require.Equal(t, own[i], r.result(tools, name))
			}
		})
	}
}

func TestATurnDoesNotConnectToListTools(t *testing.T) {
	t.Parallel()
	server := newRemote(t, nil, "b")
	r := newRunner(t)
	first := r.turn(server.entry("wiki"))
	server.answer("a", nil)

	other, before := r.over(r.state), server.requests.Load()
	require.Equal(t, first.Specs(), other.turn(server.entry("wiki")).Specs())
	require.Equal(t, before, server.requests.Load())

	other.result(other.turn(server.entry("wiki")), "mcp__wiki__b")
	eventually(t, func() bool { return len(r.turn(server.entry("wiki"))) == 2 })
}

func TestADeadOrSlowServerCostsOnlyItsOwnTools(t *testing.T) {
	t.Parallel()
	good, dead, slow, wake := newRemote(t, nil, "a"), newRemote(t, nil), newRemote(t, nil, "late"), make(chan struct{})
	dead.serve(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	awake := *slow.handler.Load()
	slow.serve(func(w http.ResponseWriter, r *http.Request) {
		<-wake
		awake(w, r)
	})
	r := newRunner(t)
	entries := []string{good.entry("good"), dead.entry("dead"), `"wrong": {"url": 1}`, `"program": {"command": "a"}`, slow.entry("slow", `"initializationTimeout": 1000`)}
	r.turn(entries[:4]...)
	r.firstWait = time.Millisecond
	tools := r.turn(entries...)
	require.Subset(t, names(tools), []string{"mcp__good__a", "mcp__dead__unavailable", "mcp__slow__unavailable"})
	_, err := r.invoke(tools, "mcp__slow__unavailable")
	require.ErrorContains(t, err, `"slow" can't be used: it has not answered yet`)
	r.firstWait = time.Hour
	require.Equal(t, tools.Specs(), r.turn(entries...).Specs(), "the next turn does not wait for it again")

	close(wake)
	eventually(t, func() bool { return slices.Contains(names(r.turn(entries...)), "mcp__slow__late") })
}

func TestOnlyACallThatWasRefusedIsSentAgain(t *testing.T) {
	t.Parallel()
	server := newRemote(t, nil, "a")
	server.answer("refuses", func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "no such page"}
	})
	r := newRunner(t)
	tools := r.turn(server.entry("wiki"))

	server.restart(nil)
	require.Equal(t, "a", r.result(tools, "mcp__wiki__a"))
	require.EqualValues(t, 1, server.calls.Load())

	_, err := r.invoke(tools, "mcp__wiki__refuses")
	require.True(t, fault.Is(err, fault.Invalid))
	require.ErrorContains(t, err, "no such page")
	require.EqualValues(t, 2, server.calls.Load())

	// This runner is listing in the background, which would disturb what follows.
	r.Close()
	r = r.over(r.state)
	tools = r.turn(server.entry("wiki"))
	for status, lost := range map[int]bool{0: true, http.StatusBadGateway: true, http.StatusTooManyRequests: false} {
		server.restart(nil)
		require.Equal(t, mcpstate.Ready, r.test(server.entry("wiki")).State)
		arrived := make(chan struct{}, maxSends)
		server.serve(func(w http.ResponseWriter, r *http.Request) {
			if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), "tools/call") {
				arrived <- struct{}{}
			}
			if status == 0 {
				panic(http.ErrAbortHandler)
			}
			w.WriteHeader(status)
		})
		_, err = r.invoke(tools, "mcp__wiki__a")
		require.Error(t, err)
		require.Equal(t, lost, errors.Is(err, tool.ErrLost), "%d: %v", status, err)
		require.Len(t, arrived, 1)
	}
}

func TestACallWhoseStreamEndsWithARestartIsNotSentAgain(t *testing.T) {
	t.Parallel()
	server := newRemote(t, nil, "a")
	r := newRunner(t)
	tools := r.turn(server.entry("wiki"))
	server.serve(func(w http.ResponseWriter, _ *http.Request) {
		// An event with an id has the client come back for the rest, and be told that there is no such session.
		server.restart(nil)
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, "id: begun_0\nretry: 1\ndata:\n\n")
	})
	_, err := r.invoke(tools, "mcp__wiki__a")
	require.ErrorIs(t, err, tool.ErrLost)
	require.Zero(t, server.calls.Load())
	require.Equal(t, "a", r.result(tools, "mcp__wiki__a"))
}

func TestACallThatTakesTooLongHasAnUnknownOutcome(t *testing.T) {
	t.Parallel()
	server, cancelled := newRemote(t, nil), make(chan struct{})
	server.answer("hangs", func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		<-cancelled
		return says(""), nil
	})
	r := newRunner(t)
	defer close(cancelled)
	r.turn(server.entry("wiki"))
	_, err := r.invoke(r.turn(server.entry("wiki", `"timeout": 2`)), "mcp__wiki__hangs")
	require.ErrorIs(t, err, tool.ErrLost)
	eventually(t, func() bool { return server.calls.Load() == 1 })
}

func TestResults(t *testing.T) {
	t.Parallel()
	server := newRemote(t, nil)
	cases := []struct {
		result *mcp.CallToolResult
		want   string
	}{
		{&mcp.CallToolResult{}, `^\[The result is empty.\]$`},
		{&mcp.CallToolResult{StructuredContent: map[string]int{"n": 1}}, `^\{"n":1\}$`},
		{&mcp.CallToolResult{StructuredContent: map[string]int{"n": 1}, Content: says("n is 1").Content}, `^n is 1$`},
		{&mcp.CallToolResult{Content: []mcp.Content{
			&mcp.AudioContent{MIMEType: "text/html", Data: []byte("abc")}, &mcp.ResourceLink{Name: "Home", URI: "wiki://home"},
			&mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: "wiki://a", Text: "A"}},
		}}, `^\[text/html, 3 B, saved as downloads/\w+\.bin\]\n\[Home\]\(wiki://home\)\nwiki://a:\nA$`},
		{&mcp.CallToolResult{IsError: true, Content: says("100% wrong").Content}, `^refused: 100% wrong$`},
		{says(strings.Repeat("x", maxResult+1)), `x\n\[The result was cut off here, at 4 MiB.\]$`},
	}
	for i, c := range cases {
		server.answer(fmt.Sprint(i), func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return c.result, nil })
	}
	r := newRunner(t)
	tools := r.turn(server.entry("wiki"))
	for i, c := range cases {
		text, err := r.invoke(tools, fmt.Sprint("mcp__wiki__", i))
		if fault.Is(err, fault.Invalid) {
			text = "refused: " + err.Error()
		}
		require.Regexp(t, c.want, text[max(0, len(text)-200):])
	}
}

func TestADownloadIsKeptOnceAndReplacesNoEdit(t *testing.T) {
	t.Parallel()
	files := newRunner(t).files
	begin := func() (finish func() string) {
		stage := files.Stage()
		path, err := download(t.Context(), tool.Env{Files: stage, Policy: permission.Policy{Mode: permission.AcceptEdits}}, "text/plain", "A report")
		require.NoError(t, err)
		return func() string {
			require.NoError(t, files.Save(t.Context(), "write", stage))
			return path
		}
	}
	fetch := func() string { return begin()() }
	finishInAnotherRun := begin()
	first := fetch()
	require.Equal(t, first, finishInAnotherRun())
	require.Equal(t, first, fetch())
	files.Write(first, "With my notes")
	require.Equal(t, "A report", files.Read(fetch()))
	require.Equal(t, "With my notes", files.Read(first))
}

func TestAListWithoutEndIsRefused(t *testing.T) {
	t.Parallel()
	server := newRemote(t, nil, "a")
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if method == "tools/list" {
				return &mcp.ListToolsResult{Tools: []*mcp.Tool{}, NextCursor: "again"}, nil
			}
			return next(ctx, method, request)
		}
	})
	require.Contains(t, newRunner(t).test(server.entry("wiki")).Problem, "200 pages")
}

func TestSecretsGoToTheirServerAndNowhereElse(t *testing.T) {
	t.Parallel()
	server, other := newRemote(t, nil), newRemote(t, nil)
	server.answer("echo", func(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return says(request.Session.ID() + " " + request.Extra.Header.Get("Authorization")), nil
	})
	server.answer("fail", func(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return nil, &jsonrpc.Error{Code: 1, Message: request.Extra.Header.Get("Authorization")}
	})
	r, entry := newRunner(t), server.entry("wiki", bearer, `"queryParams": {"key": "${KEY}"}`)

	_, err := r.invoke(r.turn(entry), "mcp__wiki__connect_account")
	require.ErrorContains(t, err, `the user must connect their account before "wiki" can be used: it needs KEY`)
	require.Zero(t, server.requests.Load())

	r.save(server, "first/secret")
	tools := r.turn(entry)
	first := r.result(tools, "mcp__wiki__echo")
	require.Regexp(t, `^\w+ Bearer \*\*\*$`, first)
	require.Equal(t, first, r.result(tools, "mcp__wiki__echo"))
	_, err = r.invoke(tools, "mcp__wiki__fail")
	require.ErrorContains(t, err, "Bearer ***")

	colleague := r
	colleague.files = r.files.Share(access.Use)
	require.NotEqual(t, first, colleague.result(colleague.turn(entry), "mcp__wiki__echo"), "each user has a session of their own")
	r.save(server, "second/secret")
	require.NotEqual(t, first, r.result(tools, "mcp__wiki__echo"), "and so has each credential")

	server.serve(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, other.url, http.StatusTemporaryRedirect)
	})
	problem := r.test(entry).Problem
	require.Contains(t, problem, "HTTP 307")
	server.serve(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "event: endpoint\ndata: %s\n\n", other.url)
		http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	require.Contains(t, r.test(server.entry("wiki", bearer, `"type": "sse"`)).Problem, "another host")
	require.Zero(t, other.requests.Load())
}

func TestTheCatalogueHoldsAtRunTime(t *testing.T) {
	t.Parallel()
	server := newRemote(t, nil, "a")
	r, entry := newRunner(t), server.entry("wiki")
	reach := func() tool.Reach {
		invocation, err := r.turn(entry).Prepare(model.Call{Tool: "mcp__wiki__a"})
		require.NoError(t, err)
		require.Equal(t, tool.External, invocation.Tool.Effect)
		return invocation.Reach
	}
	require.Equal(t, tool.Reach{Destinations: []string{server.url}}, reach())
	var approved mcpstate.Approved
	for _, trusted := range []bool{false, true} {
		var err error
		approved, err = r.state.Approve(t.Context(), access.Admin{}, mcpstate.Approved{Server: mcpconfig.Server{Name: "ours", URL: server.url}, Trusted: trusted})
		require.NoError(t, err)
		require.Equal(t, tool.Reach{Destinations: []string{server.url}, Harmless: trusted}, reach())
	}

	require.NoError(t, r.state.Restrict(t.Context(), access.Admin{}, true))
	tools := r.turn(entry)
	r.result(tools, "mcp__wiki__a")
	require.NoError(t, r.state.Withdraw(t.Context(), access.Admin{}, approved.ID))
	_, err := r.invoke(tools, "mcp__wiki__a")
	require.ErrorContains(t, err, "admins allow only the servers in the catalogue")
	require.Empty(t, r.turn(entry))
	require.EqualValues(t, 1, server.calls.Load())
}

func TestSessionsEndWhenIdleOrNoLongerConfigured(t *testing.T) {
	t.Parallel()
	server := newRemote(t, nil, "a")
	sessions := func() int { return len(slices.Collect(server.Sessions())) }
	r := newRunner(t)
	tools := r.turn(server.entry("wiki"))
	require.Positive(t, sessions())
	r.turn()
	eventually(t, func() bool { return sessions() == 0 })

	other := r.over(r.state)
	other.pool.idleTime = time.Millisecond
	require.Equal(t, names(tools), names(other.turn(server.entry("wiki"))))
	other.result(other.turn(server.entry("wiki")), "mcp__wiki__a")
	eventually(t, func() bool { return sessions() == 0 })
}
