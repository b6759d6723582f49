package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"warren/pkg/blob"
	"warren/pkg/secret"
	"warren/pkg/store"
	"warren/pkg/workspace"
)

type doctorCommand struct {
	installationFlags
	RedisURL     string        `placeholder:"URL" help:"The gateways' redis:// URL."`
	CheckTimeout time.Duration `default:"30s" help:"How long anything may take to answer."`
	Skipped      []string      `name:"skip" enum:"sandbox,model,files" placeholder:"CHECK" help:"Checks to leave out, of those that cost time or money: sandbox, model, files."`
	sandboxesFlags
	sandboxFlags
}

// A finding is what one check showed.
type finding struct {
	verdict string
	text    string
	// fix says what to do about a failure.
	fix string
}

const passed, skipped, failed = "ok", "skip", "FAIL"

func pass(format string, args ...any) finding {
	return finding{verdict: passed, text: fmt.Sprintf(format, args...)}
}

func skip(why string) finding { return finding{verdict: skipped, text: why} }

func fail(err error, fix string) finding {
	return finding{verdict: failed, text: workspace.HideNames(oneLine(err)), fix: fix}
}

// doctor has what several checks need. Each function tries once, whoever calls it first.
type doctor struct {
	doctorCommand
	trust *tls.Config
	store func() (*store.Store, error)
	blobs func() (blob.StoreCloser, error)
	key   func() (secret.Key, error)
}

// Run makes the checks side by side, so that whatever hangs costs the timeout once.
// It closes nothing, since that could hang too.
func (c doctorCommand) Run(ctx context.Context) error {
	trust, trustErr := c.trust()
	if trustErr != nil {
		trust = &tls.Config{}
	}
	d := &doctor{doctorCommand: c, trust: trust}
	d.store = sync.OnceValues(func() (*store.Store, error) { return within(ctx, c.CheckTimeout, c.attachStore) })
	d.blobs = sync.OnceValues(func() (blob.StoreCloser, error) {
		return within(ctx, c.CheckTimeout, func(ctx context.Context) (blob.StoreCloser, error) { return c.attachBlobs(ctx, trust) })
	})
	d.key = sync.OnceValues(func() (secret.Key, error) { return d.findKey(ctx) })

	checks := []struct {
		name string
		run  func(context.Context) finding
	}{
		{"network", func(context.Context) finding { return checkNetwork(trustErr) }},
		{"database", d.checkDatabase},
		{"secret key", d.checkKey},
		{"blob store", d.checkBlobs},
		{"NATS", d.checkNATS},
		{"Redis", d.checkRedis},
		{"runners", d.checkRunners},
		{"sandbox", d.checkSandbox},
		{"model", d.checkModels},
		{"files", d.checkFiles},
	}
	findings := make([]chan finding, len(checks))
	for i, check := range checks {
		findings[i] = make(chan finding, 1)
		if slices.Contains(c.Skipped, check.name) {
			findings[i] <- skip("it is in --skip")
			continue
		}
		go func() { findings[i] <- check.run(ctx) }()
	}
	failures := 0
	for i, check := range checks {
		found := <-findings[i]
		if ctx.Err() != nil {
			return errors.New("interrupted")
		}
		fmt.Printf("%-4s  %-12s  %s\n", found.verdict, check.name, found.text)
		if found.verdict == failed {
			failures++
			fmt.Printf("%20sFix: %s\n", "", found.fix)
		}
	}
	if failures > 0 {
		return fmt.Errorf("%d of %d checks failed", failures, len(checks))
	}
	return nil
}

func checkNetwork(err error) finding {
	if err != nil {
		return fail(err, "Give --ca-file a readable file of PEM certificates, and the proxy's variables a URL, or leave them out.")
	}
	return pass("nothing is wrong with --ca-file or the proxy's variables")
}

// within gives up on a call after a time, even if the call takes no notice.
func within[T any](ctx context.Context, limit time.Duration, call func(context.Context) (T, error)) (none T, _ error) {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("no answer within %s", limit))
	defer cancel()
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = call(ctx)
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, context.Cause(ctx)
	}
}

// try is within for a call that has no result.
func (d *doctor) try(ctx context.Context, call func(context.Context) error) error {
	_, err := within(ctx, d.CheckTimeout, func(ctx context.Context) (struct{}, error) { return struct{}{}, call(ctx) })
	return err
}
