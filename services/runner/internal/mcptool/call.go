package mcptool

import (
	"context"
	"errors"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"warren/pkg/fault"
	"warren/pkg/mcpconfig"
	"warren/pkg/mcpstate"
	"warren/pkg/tool"
)

// call resolves the server again, since a run may last longer than a secret, a connection or an admin's approval.
func (s *Source) call(ctx context.Context, env tool.Env, caller Caller, server mcpconfig.Server, params *mcp.CallToolParams) (string, error) {
	t, err := s.state.Resolve(ctx, caller.Agent, server)
	if err != nil {
		return "", s.notMade(ctx, err)
	}
	if obstacle := t.Obstacle(); obstacle != nil {
		return "", unusable(env, server, obstacle)
	}
	e := &errand{Source: s, caller: caller, target: t}
	var result *mcp.CallToolResult
	var listed *time.Time
	err = e.send(ctx, func(ctx context.Context, c *connection) (err error) {
		result, err = c.session.CallTool(ctx, params)
		listed = c.listed.Load()
		return err
	})
	if (err == nil || e.answered) && (listed == nil || time.Since(*listed) > relistAfter) {
		s.relist(ctx, caller, t)
	}
	problem, explained := errors.AsType[*mcpstate.Problem](err)
	switch {
	case err == nil:
		return render(ctx, env, result, e.censor())
	case e.mayHaveRun:
		return "", tool.ErrLost
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case !explained:
		return "", s.notMade(ctx, err)
	case e.answered:
		return "", tool.Mistake("the server did not carry out the call; %s", problem.Message)
	}
	if err := s.state.SaveProblem(ctx, t, problem); err != nil {
		s.log.WarnContext(ctx, "a server's problem could not be saved", "agent", caller.Agent.ID(), "error", err)
	}
	return "", unusable(env, server, problem)
}

// notMade keeps a failure of Warren's own, before anything was sent, from counting as an unknown outcome.
func (s *Source) notMade(ctx context.Context, err error) error {
	s.log.ErrorContext(ctx, "an MCP call could not be prepared", "error", err)
	return tool.Mistake("the call was not made, because Warren failed to prepare it; try once more, then tell the user")
}

// unusable is the result of a call that was not made.
func unusable(env tool.Env, server mcpconfig.Server, problem *mcpstate.Problem) error {
	const ask = "Tell the user to open this agent's Tools page and choose Connect there. Never ask for a key or a password in the chat"
	switch problem.State {
	case mcpstate.SignIn:
		return fault.New(fault.Forbidden, "must_connect", "the user must connect their account before %q can be used. %s", server.Name, ask)
	case mcpstate.Unset:
		return fault.New(fault.Forbidden, "must_connect", "the user must connect their account before %q can be used: %s. %s", server.Name, problem.Message, ask)
	default:
		// What a program prints as it fails may quote its command line.
		env.Sight.Definition = env.Sight.Definition || server.Transport == mcpconfig.Stdio
		return tool.Mistake("the call was not made, because the server %q can't be used: %s", server.Name, problem.Message)
	}
}
