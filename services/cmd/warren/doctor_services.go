package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"

	"google.golang.org/grpc/test/bufconn"

	"warren/pkg/access"
	"warren/pkg/egress"
	"warren/pkg/model/provider"
	"warren/pkg/profile"
	"warren/pkg/sandbox"
	"warren/pkg/secret"
	"warren/pkg/vault"
	"warren/services/runner"
	sandboxservice "warren/services/sandbox"
)

func (d *doctor) checkRunners(ctx context.Context) finding {
	st, err := d.store()
	if err != nil {
		return needsDatabase
	}
	alive, err := within(ctx, d.CheckTimeout, st.Read().CountLiveRunners)
	switch {
	case err != nil:
		return fail(err, "Put the database right, and run this again.")
	case alive == 0:
		return fail(errors.New("none is alive, so messages get no answer"), "Start `warren serve` or `warren runner` on this database. If one has been started, its log says what it waits for.")
	}
	return pass("%d alive", alive)
}

func (d *doctor) checkSandbox(ctx context.Context) finding {
	ctx = access.WithActor(ctx, access.Actor{ID: "doctor"})
	switch {
	case d.Sandboxes != "":
		const fix = "Start the sandbox service, and check --sandboxes, --sandboxes-tls and that it has the same --sandbox-key."
		services, err := d.services(d.trust)
		if err != nil {
			return fail(err, fix)
		}
		return d.trySandboxes(ctx, services, fix)
	case d.checkShared() == nil:
		return skip("there is no --sandboxes, so a runner with these settings runs no commands")
	case d.Sandbox == "none":
		return skip("--sandbox is none, so agents run no commands")
	}
	return d.tryEmbeddedSandbox(ctx)
}

// tryEmbeddedSandbox starts what `warren serve` would.
func (d *doctor) tryEmbeddedSandbox(ctx context.Context) finding {
	const fix = "Give the --sandbox flags that `warren serve` has, and check the engine and the image that they name."
	key, err := secret.Parse(secret.Generate())
	if err != nil {
		return fail(err, fix)
	}
	embedded := embeddedSandbox{pipe: bufconn.Listen(pipeSize), key: key}
	// Under the server's name, it would take the server's containers for leftovers and remove them.
	host := sandboxHost{key: key, installation: "doctor", caFile: d.CAFile, private: []string{d.Data}}
	config, err := d.sandboxConfig(slog.New(slog.DiscardHandler), host, embedded.pipe.Addr())
	if err != nil {
		return fail(err, fix)
	}
	serving, stop := context.WithCancel(ctx)
	stopped := make(chan error, 1)
	go func() { stopped <- sandboxservice.Serve(serving, config, embedded.pipe) }()
	found := d.trySandboxes(ctx, embedded, fix)
	stop()
	if err := d.try(ctx, func(context.Context) error { return <-stopped }); err != nil && found.verdict == passed {
		return fail(err, fix)
	}
	return found
}

// trySandboxes runs a command on every replica. A service's own fix replaces the general one.
func (d *doctor) trySandboxes(ctx context.Context, services runner.Sandboxes, fix string) finding {
	addresses, err := within(ctx, d.CheckTimeout, services.Addresses)
	if err != nil {
		return fail(flagged("sandboxes", err), fix)
	}
	var problems []error
	var worked []string
	for _, address := range addresses {
		status, err := within(ctx, d.CheckTimeout, func(ctx context.Context) (sandbox.Status, error) { return trySandbox(ctx, services, address) })
		if err != nil {
			problems, fix = append(problems, fmt.Errorf("%s: %w", address, err)), cmp.Or(status.Fix, fix)
		} else {
			worked = append(worked, fmt.Sprintf("%s (%s)", address, status.Driver))
		}
	}
	if len(problems) > 0 {
		return fail(errors.Join(problems...), fix)
	}
	return pass("a command ran: %s", strings.Join(worked, ", "))
}

func trySandbox(ctx context.Context, services runner.Sandboxes, address string) (sandbox.Status, error) {
	conn, err := services.Dial(address)
	if err != nil {
		return sandbox.Status{}, err
	}
	defer conn.Close()
	client := sandbox.NewClient(conn)
	tried := client.Try(ctx)
	status, err := client.Status(ctx)
	if err == nil && !status.Ready {
		err = fmt.Errorf("commands can't be run: %s", status.Reason)
	}
	return status, cmp.Or(err, tried)
}

func (d *doctor) checkModels(ctx context.Context) finding {
	const fix = "Check --model and its provider's key and URL variables, or the model on the console's Models page. Behind a proxy, check HTTPS_PROXY and --ca-file."
	configs, err := d.configs()
	if err != nil {
		return fail(err, fix)
	}
	// Without these two, only the models of the flags are known.
	st, noStore := d.store()
	key, noKey := d.key()
	known := noStore == nil && noKey == nil
	if known {
		if configs, err = within(ctx, d.CheckTimeout, profile.NewCatalog(st, vault.New(st, key), configs...).Defaults); err != nil {
			return fail(err, "Put the database right, and run this again.")
		}
	}
	transport := egress.Transport(d.trust)
	var problems []error
	var names []string
	chats := false
	for _, config := range configs {
		name := config.Provider + ":" + config.Model
		names, chats = append(names, name), chats || !config.Embeds
		if err := d.try(ctx, func(ctx context.Context) error { return tryModel(ctx, config, transport) }); err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", name, err))
		}
	}
	switch {
	case len(problems) > 0:
		return fail(errors.Join(problems...), fix)
	case !chats && known:
		return fail(errors.New("none is connected"), "Add one on the console's Models page, or give --model and its provider's key as the runners have them.")
	case !chats:
		return skip("it needs the database and the secret key, or --model")
	}
	return pass("%s answered", strings.Join(names, ", "))
}

func tryModel(ctx context.Context, config provider.Config, transport http.RoundTripper) error {
	if found := provider.Probe(ctx, config, &http.Client{Transport: transport}); !found.OK {
		return errors.New(found.Problem)
	}
	return nil
}
