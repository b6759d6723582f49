package mcptool

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"warren/pkg/mcpstate"
)

const (
	maxTools, maxPages   = 1000, 200
	maxListingSize       = 4 << 20
	maxDescriptionLength = 4000

	// firstWait is how long a turn waits for a server that has never been tried, and laterWait for one that has never answered.
	firstWait, laterWait = 10 * time.Second, time.Second
	// relistAfter is for a server that is being called anyway.
	relistAfter = 10 * time.Minute
)

// retryAfter is by the state that a server which has never answered is in.
var retryAfter = map[mcpstate.State]time.Duration{mcpstate.Failed: 15 * time.Second, mcpstate.SignIn: time.Hour}

// listing returns what is known of a server's tools. It asks the server only if nothing is,
// and then waits only so long: an answer that comes later is there for the next turn.
func (s *Source) listing(ctx context.Context, caller Caller, t mcpstate.Target) (mcpstate.Listing, error) {
	listing, err := s.state.Listing(ctx, t)
	if err != nil || listing.Tools != nil || listing.Age < retryAfter[listing.State] {
		return listing, err
	}
	wait := s.firstWait
	if listing.State != mcpstate.Untested {
		// Saying so again keeps the turns that follow from waiting for the same attempt.
		if wait, err = laterWait, s.state.SaveProblem(ctx, t, &mcpstate.Problem{State: listing.State, Message: listing.Problem}); err != nil {
			return listing, err
		}
	}
	select {
	case <-s.relist(ctx, caller, t):
	case <-time.After(wait):
		err = s.state.SaveDelay(ctx, t)
	case <-ctx.Done():
		err = context.Cause(ctx)
	}
	if err != nil {
		return listing, err
	}
	return s.state.Listing(ctx, t)
}

// relist lists a server's tools in the background, once for all who ask meanwhile, and closes the channel when that is saved.
func (s *Source) relist(ctx context.Context, caller Caller, t mcpstate.Target) <-chan struct{} {
	done := make(chan struct{})
	started := s.pool.detach(ctx, func(ctx context.Context) {
		defer close(done)
		if _, err, _ := s.listings.Do(t.Key, func() (any, error) { return nil, s.list(ctx, caller, t) }); err != nil && ctx.Err() == nil {
			s.log.WarnContext(ctx, "a server's tools could not be saved", "agent", caller.Agent.ID(), "error", err)
		}
	})
	if !started {
		close(done)
	}
	return done
}

// list saves a server's tools, or why it has none.
func (s *Source) list(ctx context.Context, caller Caller, t mcpstate.Target) error {
	e := &errand{Source: s, caller: caller, target: t}
	var tools []mcpstate.Tool
	err := e.send(ctx, func(ctx context.Context, c *connection) (err error) {
		ctx, cancel := context.WithTimeout(ctx, t.StartTime())
		defer cancel()
		c.listed.Store(new(time.Now()))
		tools, err = listTools(ctx, c.session, e.censor())
		return err
	})
	if problem, ok := errors.AsType[*mcpstate.Problem](err); ok {
		return cmp.Or(ctx.Err(), s.state.SaveProblem(ctx, t, problem))
	}
	if err != nil {
		return err
	}
	return s.state.SaveTools(ctx, t, tools)
}

// listTools sorts them by name, since some servers list theirs in another order each time.
func listTools(ctx context.Context, session *mcp.ClientSession, censor *strings.Replacer) (tools []mcpstate.Tool, _ error) {
	size, cursor := 0, ""
	for range maxPages {
		page, err := session.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
		if err != nil {
			return nil, err
		}
		for _, listed := range page.Tools {
			if listed != nil && listed.Name != "" && censor.Replace(listed.Name) == listed.Name {
				described := describe(listed, censor)
				tools, size = append(tools, described), size+len(described.Name)+len(described.Description)+len(described.Schema)
			}
		}
		if len(tools) > maxTools || size > maxListingSize {
			break
		}
		if cursor = page.NextCursor; cursor == "" {
			slices.SortStableFunc(tools, func(a, b mcpstate.Tool) int { return cmp.Compare(a.Name, b.Name) })
			return slices.CompactFunc(tools, func(a, b mcpstate.Tool) bool { return a.Name == b.Name }), nil
		}
	}
	return nil, mcpstate.Failure("its list of tools is longer than %d tools, %d pages or %d MiB", maxTools, maxPages, maxListingSize>>20)
}

func describe(listed *mcp.Tool, censor *strings.Replacer) mcpstate.Tool {
	schema, _ := json.Marshal(listed.InputSchema) // It was JSON.
	if schema = []byte(censor.Replace(string(schema))); !json.Valid(schema) {
		schema = []byte("{}")
	}
	return mcpstate.Tool{
		Name: listed.Name, Schema: schema, ReadOnly: listed.Annotations != nil && listed.Annotations.ReadOnlyHint,
		Description: fmt.Sprintf("%.*s", maxDescriptionLength, censor.Replace(cmp.Or(listed.Description, listed.Title))),
	}
}
