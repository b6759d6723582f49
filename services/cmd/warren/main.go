// Command warren is every Warren service. It is the only package that knows
// more than one of them.
package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"os/signal"
	"reflect"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/redis/go-redis/v9"
	"github.com/willabides/kongplete"

	"warren/services/terminal"
)

type commands struct {
	Serve         serveCommand        `cmd:"" set:"grace=10s" help:"Run all of Warren in one process."`
	Local         localCommand        `cmd:"" set:"grace=2s" help:"Run an agent for yourself, from a folder, with your own shell."`
	Gateway       gatewayCommand      `cmd:"" help:"Run a gateway: the console and the API."`
	Runner        runnerCommand       `cmd:"" set:"grace=25s" help:"Run a runner, which drives agents' runs."`
	Sandbox       sandboxCommand      `cmd:"" help:"Run a sandbox service, which runs agents' commands in isolation."`
	Connector     connectorCommand    `cmd:"" help:"Run a connector, which joins agents to chats."`
	SandboxKeeper keeperCommand       `cmd:"" hidden:""`
	SandboxPod    sandboxPodCommand   `cmd:"" hidden:""`
	Probe         probeCommand        `cmd:"" hidden:""`
	Admin         adminCommands       `cmd:"" help:"Recover access or rotate the key, from the server's shell."`
	Backup        backupCommand       `cmd:"" help:"Write all of an installation to one encrypted file, while it serves."`
	Restore       restoreCommand      `cmd:"" help:"Bring a backup into a new installation, on any database and blob store."`
	Doctor        doctorCommand       `cmd:"" help:"Check all that Warren depends on, and say how to fix what is wrong."`
	DefaultModel  defaultModelCommand `cmd:"" help:"Print the model that --model and the environment choose, if any."`
	Version       versionCommand      `cmd:"" help:"Print the version."`
	Completion    completionCommand   `cmd:"" help:"Print the script that completes commands and flags in a shell."`

	KubernetesSecret kubernetesSecretCommand `cmd:"" hidden:""`

	terminal.Commands `group:"terminal"`

	logFlags
}

func newParser(cli *commands) *kong.Kong {
	return kong.Must(cli,
		kong.Name("warren"),
		kong.Description("Build, share and run agents that learn."),
		kong.DefaultEnvars("WARREN"),
		kong.TypeMapper(reflect.TypeFor[netip.Prefix](), kong.MapperFunc(decodeNetwork)),
		kong.NamedMapper("path", kong.MapperFunc(decodePath)),
		kong.Resolvers(kong.ResolverFunc(secretFromFile)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.ExplicitGroups([]kong.Group{terminal.Group}),
		kong.Bind(terminal.Trust(func(caFile string) (*tls.Config, error) { return networkFlags{CAFile: caFile}.trust() })),
	)
}

func main() {
	var cli commands
	parser := newParser(&cli)
	kongplete.Complete(parser)
	unsetEmptyVariables()
	args := os.Args[1:]
	if len(args) == 0 {
		args = []string{"--help"}
	}
	parsed, err := parser.Parse(args)
	parser.FatalIfErrorf(err)
	log := cli.logger()
	redis.SetLogger(redisLog{log})

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the process at once, which loses nothing.
	context.AfterFunc(ctx, stop)
	parsed.BindTo(ctx, (*context.Context)(nil))
	if terminal.Chosen(parsed) {
		os.Exit(terminal.Report(ctx, parsed.Run()))
	}
	if err := runObserved(ctx, parsed, log); err != nil && (ctx.Err() == nil || !errors.Is(err, context.Canceled)) {
		fmt.Fprintln(os.Stderr, "warren:", oneLine(err))
		os.Exit(1)
	}
}

// oneLine keeps the cause of a failed start in the one line that a supervisor shows.
func oneLine(err error) string {
	return strings.Join(strings.Fields(err.Error()), " ")
}
