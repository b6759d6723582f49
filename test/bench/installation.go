package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"
	"time"

	"warren/pkg/store/storetest"
	"warren/test/process"
)

// startLimit is for a program that neither gets ready nor exits.
const startLimit = 2 * time.Minute

// installation is a subject that runs, with stores of its own.
type installation struct {
	options
	server
	subject subject
	folder  string
	// databaseURL is empty unless the subject uses PostgreSQL.
	databaseURL string
	// env is what the subject's prepare leaves for its start.
	env []string
	// own are the subject's processes, in the order of their start. Only the separate services have the other two.
	own, bus, objectStore group
}

// withInstallation lends use a subject that has just started, on empty stores.
func withInstallation(ctx context.Context, o options, subject subject, use func(*installation) error) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", subject.name, err)
		}
	}()
	in := &installation{options: o, subject: subject}
	if in.folder, err = os.MkdirTemp("", "warren-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(in.folder)
	if subject.usesPostgres {
		var drop func() error
		if in.databaseURL, drop, err = storetest.CreateDatabase(ctx, o.postgres); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, drop()) }()
	}
	defer func() { slices.Concat(in.own, in.bus, in.objectStore).kill() }()
	if subject.prepare != nil {
		if err := subject.prepare(ctx, in); err != nil {
			return err
		}
	}
	if in.server, err = subject.start(ctx, in); err != nil {
		return err
	}
	if err := use(in); err != nil {
		return fmt.Errorf("%w%s", err, in.own.lastWords())
	}
	return nil
}

// restart returns the time that the subject took to get ready again. Its users are left with the old address.
func (in *installation) restart(ctx context.Context) (ready time.Duration, err error) {
	for _, running := range slices.Backward(in.own) {
		running.End(syscall.SIGTERM)
	}
	in.own = nil
	began := time.Now()
	in.server, err = in.subject.start(ctx, in)
	return time.Since(began), err
}

// group is processes whose costs are summed.
type group []*process.Process

// readyAt is how every subject says where it listens.
const readyAt = `ready at (\S+)\n`

// start adds a program, waits until it prints the pattern, and returns the pattern's group.
func (g *group) start(ctx context.Context, pattern, program string, args, env []string) (string, error) {
	running, err := process.Start(program, args, env)
	if err != nil {
		return "", err
	}
	*g = append(*g, running)
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	match, err := running.Await(ctx, pattern)
	if err != nil {
		return "", err
	}
	return match[1], nil
}

func (g group) kill() {
	for _, running := range g {
		running.Kill()
	}
}

func (g group) pids() (pids []int) {
	for _, running := range g {
		pids = append(pids, running.PID())
	}
	return pids
}

func (g group) lastWords() (words string) {
	for _, running := range g {
		output := running.Output()
		words += "\n" + output[max(len(output)-4000, 0):]
	}
	return words
}
