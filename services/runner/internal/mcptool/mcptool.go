// Package mcptool gives runs the tools of MCP servers.
//
// A turn reads each server's tools from SQL, and connects only to call one. A
// call is sent again only when the server has said that it did not act on it.
// No secret that a server is given is in anything that comes out of here.
package mcptool

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/singleflight"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/mcpconfig"
	"warren/pkg/mcpstate"
	"warren/pkg/model"
	"warren/pkg/tool"
	"warren/pkg/toolfile"
	"warren/services/runner/internal/mcpauth"
)

// Source is what all runs share.
type Source struct {
	state     mcpstate.Store
	transport http.RoundTripper
	authority *mcpauth.Authority
	log       *slog.Logger
	pool      *pool
	listings  singleflight.Group
	firstWait time.Duration
}

// New returns a source that must be closed. The transport decides which addresses may be reached.
func New(state mcpstate.Store, transport http.RoundTripper, log *slog.Logger) *Source {
	authority := &mcpauth.Authority{State: state, Client: &http.Client{Transport: transport}}
	return &Source{state: state, transport: transport, authority: authority, log: log, pool: newPool(), firstWait: firstWait}
}

// Close ends every session, and every program that was started for one.
func (s *Source) Close() {
	s.pool.shutDown()
}

// Caller is who uses a server.
type Caller struct {
	Agent   access.Agent
	Sandbox Sandbox
}

func (c Caller) workspace() string {
	return c.Agent.Principal() + "/" + c.Agent.ID()
}

func (c Caller) slot(t mcpstate.Target) slot {
	at := slot{workspace: c.workspace(), key: t.Key}
	if t.Transport == mcpconfig.Stdio {
		at.place = c.Sandbox.Place()
	}
	return at
}

// offering is what one server has for a run.
type offering struct {
	target mcpstate.Target
	tools  []mcpstate.Tool
	// missing is why it has no tools, if the model is to be told.
	missing *mcpstate.Problem
}

// Tools returns those of the servers in a tools.json, in its order.
func (s *Source) Tools(ctx context.Context, caller Caller, entries []toolfile.Entry) (tool.Set, error) {
	offerings := make([]offering, len(entries))
	var servers errgroup.Group
	for i, entry := range mcpconfig.Entries(entries) {
		if entry.Problem == nil && !entry.Disabled {
			servers.Go(func() (err error) {
				offerings[i], err = s.offering(ctx, caller, entry.Server)
				return err
			})
		}
	}
	if err := servers.Wait(); err != nil {
		return nil, err
	}
	var keys []string
	for _, o := range offerings {
		if !o.target.Forbidden {
			keys = append(keys, o.target.Key)
		}
	}
	s.pool.keepOnly(caller.workspace(), keys)
	return s.offer(caller, offerings), nil
}

// offer gives each tool a name that no other has.
func (s *Source) offer(caller Caller, offerings []offering) tool.Set {
	var offers []mcpconfig.Offer
	var makers []func(name string) *tool.Tool
	for _, o := range offerings {
		if o.missing != nil {
			name, maker := standIn(o.target.Server, o.missing)
			offers, makers = append(offers, mcpconfig.Offer{Server: o.target.Name, Tool: name}), append(makers, maker)
		}
		for _, listed := range o.tools {
			if o.target.Enables(listed.Name) {
				offers = append(offers, mcpconfig.Offer{Server: o.target.Name, Tool: listed.Name})
				makers = append(makers, func(name string) *tool.Tool { return s.tool(caller, o.target, listed, name) })
			}
		}
	}
	tools := make(tool.Set, len(offers))
	for i, name := range mcpconfig.ToolNames(offers) {
		tools[i] = makers[i](name)
		tools[i].Group = offers[i].Server
	}
	return tools
}

func (s *Source) offering(ctx context.Context, caller Caller, server mcpconfig.Server) (o offering, err error) {
	if o.target, err = s.state.Resolve(ctx, caller.Agent, server); err != nil || o.target.Forbidden {
		return o, err
	}
	if o.missing = o.target.Obstacle(); o.missing != nil {
		return o, nil //nolint:nilerr // It costs only this server's tools.
	}
	listing, err := s.listing(ctx, caller, o.target)
	if o.tools = listing.Tools; o.tools == nil {
		o.missing = &mcpstate.Problem{State: listing.State, Message: cmp.Or(listing.Problem, "Warren failed to ask it for its tools")}
	}
	return o, err
}

func (s *Source) tool(caller Caller, t mcpstate.Target, listed mcpstate.Tool, name string) *tool.Tool {
	server, harmless := t.Server, t.Trusted && listed.ReadOnly
	return tool.Foreign(model.ToolSpec{Name: name, Description: cmp.Or(listed.Description, listed.Name), Schema: listed.Schema}, tool.External,
		func(json.RawMessage) (tool.Reach, error) {
			reach := tool.Reach{Destinations: []string{server.Host()}}
			if server.Transport == mcpconfig.Stdio {
				reach.Destinations = server.Hosts
			}
			reach.Harmless = harmless
			return reach, nil
		},
		func(ctx context.Context, env tool.Env, arguments json.RawMessage) (string, error) {
			return s.call(ctx, env, caller, server, &mcp.CallToolParams{Name: listed.Name, Arguments: arguments})
		})
}

// Test lists a server's tools on a new connection, and saves them or why there are none.
func (s *Source) Test(ctx context.Context, caller Caller, server mcpconfig.Server) error {
	t, err := s.state.Resolve(ctx, caller.Agent, server)
	if err != nil || t.Obstacle() != nil {
		return err
	}
	s.pool.dropWhere(func(c *connection) bool { return c.slot == caller.slot(t) })
	return s.list(ctx, caller, t)
}

// BeginSignIn returns where to send the caller's browser, to come back to redirectURL.
func (s *Source) BeginSignIn(ctx context.Context, caller Caller, server mcpconfig.Server, redirectURL string) (string, error) {
	t, err := s.state.Resolve(ctx, caller.Agent, server)
	if err != nil {
		return "", err
	}
	if obstacle := t.Obstacle(); obstacle != nil {
		return "", fault.New(fault.Conflict, "sign_in_failed", "the server can't be used: %s", obstacle.Message)
	}
	if server.Transport == mcpconfig.Stdio {
		return "", fault.New(fault.Conflict, "sign_in_failed", "the server is a program, which takes keys and has no sign-in")
	}
	// Being turned away is how a client learns where to sign in.
	var challenge []string
	session, err := s.dial(ctx, caller, t, "", &connection{})
	if turnedAway, ok := errors.AsType[*failure](err); ok {
		if challenge = turnedAway.challenge; turnedAway.status == 0 {
			return "", fault.New(fault.Conflict, "sign_in_failed", "the server can't be used: %s", explain(t, t.Censor(), err))
		}
	} else if err == nil {
		session.Close()
	}
	return s.authority.Begin(ctx, caller.Agent, t, challenge, redirectURL)
}

// FinishSignIn is [mcpauth.Authority.Finish].
func (s *Source) FinishSignIn(ctx context.Context, userID string, answer mcpauth.Answer) (agentID, server string, _ error) {
	return s.authority.Finish(ctx, userID, answer)
}
