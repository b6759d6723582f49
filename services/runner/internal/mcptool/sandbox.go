package mcptool

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"warren/pkg/fault"
	"warren/pkg/mcpconfig"
	"warren/pkg/mcpstate"
	"warren/pkg/sandbox"
	"warren/pkg/toolfile"
)

const (
	// recheckInterval is how soon a program ends once its agent no longer has it.
	recheckInterval = 5 * time.Second
	// maxTail is how many characters of a program's standard error explain its failure.
	maxTail = 1500
	// commandNotFound is the exit code that shells and env give.
	commandNotFound = 127
)

// localFile is a script, or a path from here.
var localFile = regexp.MustCompile(`^\.\.?/.|^[^\s:]+\.(py|[cm]?[jt]s|sh|rb|php|jar)$`)

// Sandbox is where one run's stdio servers are started. None runs on a runner, except in `warren local`.
type Sandbox interface {
	// Place is equal for the runs of a workspace that may share a server's process.
	Place() string
	// Start is given a server as it is written, and with its variables filled. ctx bounds only the start.
	// A fault's message is shown as why the server can't be used.
	Start(ctx context.Context, written, filled mcpconfig.Server) (Program, error)
	// Servers returns those that a run would have if it began now.
	Servers(ctx context.Context) ([]toolfile.Entry, error)
}

// Program is a server's standard input and output. Close ends it, and all that it began.
type Program interface {
	io.ReadWriteCloser
	Done() <-chan struct{}
	Wait() *sandbox.ExitError
}

// launch opens a session with a new program.
func (s *Source) launch(ctx context.Context, client *mcp.Client, caller Caller, t mcpstate.Target, c *connection) (*mcp.ClientSession, error) {
	program, err := caller.Sandbox.Start(ctx, t.Server, t.Filled)
	if err != nil {
		return nil, &failure{error: err}
	}
	session, err := client.Connect(ctx, &mcp.IOTransport{Reader: program, Writer: program, MaxLineLength: maxMessage}, nil)
	if err != nil {
		program.Close()
		return nil, lastWords(t, program.Wait(), err)
	}
	s.pool.detach(ctx, func(ctx context.Context) {
		for ticks := time.Tick(recheckInterval); ; {
			select {
			case <-program.Done():
				// Its session ends only once its sandbox is forgotten, and a call made meanwhile would have an unknown outcome.
				s.pool.drop(c)
				return
			case <-ctx.Done():
				return
			case <-ticks:
				// Dropping lets a call that is in flight finish.
				if s.outdated(ctx, caller, t) {
					s.pool.drop(c)
				}
			}
		}
	})
	return session, nil
}

// outdated reports whether a run that began now would not use the target: its entry or a secret has changed, or it
// has been forbidden. No run may come to notice, since the next can be on another runner. An outage says nothing.
func (s *Source) outdated(ctx context.Context, caller Caller, t mcpstate.Target) bool {
	entries, err := caller.Sandbox.Servers(ctx)
	if refusal, ok := fault.As(err); err != nil {
		return ok && refusal.Kind != fault.Unavailable
	}
	if !slices.ContainsFunc(mcpconfig.Entries(entries), func(entry mcpconfig.Entry) bool { return !entry.Disabled && entry.Identity() == t.Identity() }) {
		return true
	}
	now, err := s.state.Resolve(ctx, caller.Agent, t.Server)
	return err == nil && (now.Key != t.Key || now.Obstacle() != nil)
}

// lastWords explains a program that did not get as far as a session.
func lastWords(t mcpstate.Target, exit *sandbox.ExitError, err error) *mcpstate.Problem {
	var lines []string
	censor := t.Censor()
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		lines = append(lines, "it did not answer in time")
	case exit.Lost:
		lines = append(lines, fmt.Sprintf("it does not answer as an MCP server: %.300s", censor.Replace(err.Error())))
	default:
		lines = append(lines, exit.Error())
	}
	// A program that lacks a file names it, in whatever words.
	lacks := func(word string) bool {
		return localFile.MatchString(word) && strings.Contains(exit.Tail, path.Base(word))
	}
	switch {
	case exit.OnHost:
	case slices.ContainsFunc(t.Args, lacks) || lacks(t.Command):
		lines = append(lines, "It starts in an empty folder, with none of the agent's files or your computer's. "+
			"Start it from a package, with npx or uvx, or run it elsewhere and give its url.")
	case exit.Code == commandNotFound:
		lines = append(lines, "The sandbox lacks a command that it needs. Whoever runs Warren can add that to the sandbox's machine or image.")
	}
	if len(exit.Refused) > 0 {
		lines = append(lines, "It was kept from reaching "+censor.Replace(strings.Join(exit.Refused, ", "))+
			". An admin can list a package registry under Sandbox; any other host must be listed there and in the server's hosts.")
	}
	if tail := []rune(strings.TrimSpace(censor.Replace(exit.Tail))); len(tail) > 0 {
		lines = append(lines, "It last printed:", string(tail[max(len(tail)-maxTail, 0):]))
	}
	return mcpstate.Failure("%s", strings.Join(lines, "\n"))
}
