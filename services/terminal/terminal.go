// Package terminal has the commands with which a person or a script uses a Warren server.
// They know it only by its public API, and print nobody's text before package screen has made it safe.
package terminal

import (
	"github.com/alecthomas/kong"
)

// Group is the heading of these commands in the help. [Commands] is to be embedded with its key.
var Group = kong.Group{Key: "terminal", Title: "Use agents on a server:"}

// Commands are for kong, which must have a context and a [Trust] to give them.
type Commands struct {
	Login     loginCommand      `cmd:"" help:"Sign in to a server, and keep an API token for the other commands."`
	Logout    logoutCommand     `cmd:"" help:"Revoke the saved token, and forget it."`
	Whoami    whoamiCommand     `cmd:"" help:"Say who you are signed in as, and where."`
	Chat      chatCommand       `cmd:"" help:"Talk to an agent."`
	Run       runCommand        `cmd:"" help:"Send an agent one message and print its answer, for scripts."`
	Agent     agentCommands     `cmd:"" help:"List, create, publish, copy and delete agents."`
	File      fileCommands      `cmd:"" help:"Read and change the files in your workspace with an agent."`
	Share     shareCommands     `cmd:"" help:"Choose who may use an agent."`
	Workspace workspaceCommands `cmd:"" help:"Work on an agent from a folder of your own."`
	Check     checkCommand      `cmd:"" help:"Run the checks of an agent's draft, as in CI."`
}

// Chosen reports whether a command line names one of these commands.
func Chosen(parsed *kong.Context) bool {
	group := parsed.Selected().ClosestGroup()
	return group != nil && group.Key == Group.Key
}
