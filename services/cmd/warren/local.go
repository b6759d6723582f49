package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"strings"

	"github.com/alecthomas/kong"

	"warren/pkg/egress"
	"warren/pkg/personal"
	"warren/pkg/telemetry"
	"warren/services/gateway"
)

// anyPort is not serve's 8080, which is also llama.cpp's.
const anyPort = "127.0.0.1:0"

// localCommand has none of the flags that would join it to other processes, or let others in.
type localCommand struct {
	Folder string   `arg:"" default:"." type:"path" help:"The agent's folder. An empty one becomes a new agent."`
	Allow  []string `type:"path" sep:"none" placeholder:"DIR" help:"A directory that file tools may reach besides the folder. Repeat it for more."`
	Listen string   `placeholder:"ADDRESS" help:"A loopback address. Default: the port that the folder had last, or else a free one."`
	Data   string   `default:"~/.warren" type:"path" help:"Where each folder's database, history and keys are kept, under local/."`
	modelFlags
	networkFlags
	EgressAllow []egress.Pattern `placeholder:"HOST" help:"Private hosts or networks that web_fetch, HTTP tools and MCP servers' URLs may reach."`
	runnerFlags
}

// Run is serve, with the person's machine in place of the sandbox, and no connector.
func (c localCommand) Run(ctx context.Context, log *slog.Logger) (err error) {
	address, err := loopback(cmp.Or(c.Listen, anyPort))
	if err != nil {
		return err
	}
	var serve serveCommand
	if err := kong.ApplyDefaults(&serve, kong.Vars{"grace": c.Grace.String()}); err != nil {
		return err
	}
	serve.modelFlags, serve.networkFlags, serve.EgressAllow, serve.runnerFlags = c.modelFlags, c.networkFlags, c.EgressAllow, c.runnerFlags

	instance, err := personal.Open(c.Folder, c.Data, c.Allow, log) //nolint:forbidigo // This is the one place.
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, instance.Close()) }()
	front, err := c.listen(ctx, log, address, instance.LastURL())
	if err != nil {
		return err
	}
	defer front.server.Close()
	if err := instance.Listening(front.public.String()); err != nil {
		return flagged("data", err)
	}
	shared, err := serve.open(ctx, log, instance.State(), c.lockLimit())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, shared.close()) }()
	if err := gateway.Furnish(ctx, instance, shared.store, shared.blobs, shared.profiles); err != nil {
		return err
	}
	if err := instance.Sync(ctx, personal.ByHand); err != nil {
		return err
	}
	monitor, err := telemetry.Listen(ctx, "", log)
	if err != nil {
		return err
	}
	defer monitor.Close()
	shared.personal = instance
	return serve.serveAll(ctx, log, monitor, shared, front)
}

// listen keeps to a folder's last address if it can, for the sake of bookmarks and other programs.
func (c localCommand) listen(ctx context.Context, log *slog.Logger, address, lastURL string) (*front, error) {
	if last, err := loopback(strings.TrimPrefix(lastURL, "http://")); c.Listen == "" && err == nil {
		if front, err := (frontFlags{Listen: last}).listen(ctx, log); err == nil {
			return front, nil
		}
	}
	return frontFlags{Listen: address}.listen(ctx, log)
}

// loopback looks up no name, since the answer could be any address.
func loopback(address string) (string, error) {
	host, port, err := net.SplitHostPort(address)
	if host == "localhost" {
		host = "127.0.0.1"
	}
	if ip, _ := netip.ParseAddr(host); err != nil || !ip.IsLoopback() {
		return "", fmt.Errorf("--listen: %q is not a loopback address and port, such as 127.0.0.1:8090; to let others in, use `warren serve`", address)
	}
	return net.JoinHostPort(host, port), nil
}
