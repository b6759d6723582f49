// Command warren is every Warren service. It is the only package that knows
// more than one of them.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/redis/go-redis/v9"

	"warren/pkg/workspace"
)

type commands struct {
	Serve         serveCommand        `cmd:"" set:"grace=10s" help:"Run all of Warren in one process."`
	Gateway       gatewayCommand      `cmd:"" help:"Run a gateway: the console and the API."`
	Runner        runnerCommand       `cmd:"" set:"grace=25s" help:"Run a runner, which drives agents' runs."`
	Sandbox       sandboxCommand      `cmd:"" help:"Run a sandbox service, which runs agents' commands in isolation."`
	SandboxKeeper keeperCommand       `cmd:"" hidden:""`
	SandboxPod    sandboxPodCommand   `cmd:"" hidden:""`
	Admin         adminCommands       `cmd:"" help:"Recover access or rotate the key, from the server's shell."`
	Workspace     workspaceCommands   `cmd:"" help:"Work on an agent from a folder of your own."`
	DefaultModel  defaultModelCommand `cmd:"" help:"Print the model that --model and the environment choose, if any."`

	KubernetesSecret kubernetesSecretCommand `cmd:"" hidden:""`

	LogLevel slog.Level `default:"info" help:"debug, info, warn or error."`
}

func main() {
	var cli commands
	parsed := kong.Parse(&cli,
		kong.Name("warren"),
		kong.Description("Build, share and run agents that learn."),
		kong.DefaultEnvars("WARREN"),
	)
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: cli.LogLevel, ReplaceAttr: hideFileNames}))
	redis.SetLogger(redisLog{log})

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the process at once, which loses nothing.
	context.AfterFunc(ctx, stop)
	parsed.BindTo(ctx, (*context.Context)(nil))
	if err := parsed.Run(log); err != nil && (ctx.Err() == nil || !errors.Is(err, context.Canceled)) {
		fmt.Fprintln(os.Stderr, "warren:", oneLine(err))
		os.Exit(1)
	}
}

// hideFileNames covers every error that is logged, since a storage backend's may quote a blob's key.
func hideFileNames(_ []string, attr slog.Attr) slog.Attr {
	if err, ok := attr.Value.Any().(error); ok {
		return slog.String(attr.Key, workspace.HideNames(err.Error()))
	}
	return attr
}

// oneLine keeps the cause of a failed start in the one line that a supervisor shows.
func oneLine(err error) string {
	return strings.Join(strings.Fields(err.Error()), " ")
}
