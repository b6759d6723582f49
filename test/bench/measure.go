package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"
)

// result is what the standard turn costs one subject.
type result struct {
	subject
	// cpu is per turn.
	cpu               cpu
	turnsPerSecond    float64
	firstToken, ready time.Duration
	idleMemory        int
}

// measureTurns has each subject in turn take the standard turn.
func measureTurns(ctx context.Context, o options, out io.Writer) error {
	var results []result
	for _, subject := range o.subjects {
		fmt.Fprintf(os.Stderr, "Measuring %s.\n", subject.name)
		r := result{subject: subject}
		err := withInstallation(ctx, o, subject, func(in *installation) error {
			if err := r.measureStart(ctx, in); err != nil {
				return err
			}
			return r.measureLoad(ctx, in)
		})
		if err != nil {
			return err
		}
		results = append(results, r)
	}
	fmt.Fprintf(out, "%d turns by %d users at once.\n\n", o.turns/o.users*o.users, o.users)
	writeResults(out, results)
	fmt.Fprintln(out)
	writeGoals(out, results)
	return os.WriteFile(o.chart, []byte(chart(results)), 0o644)
}

// measureStart leaves out the first start, which makes the tables and reads the program from the disk.
func (r *result) measureStart(ctx context.Context, in *installation) (err error) {
	starts := make([]time.Duration, in.size(3, 1))
	for i := range starts {
		if starts[i], err = in.restart(ctx); err != nil {
			return err
		}
	}
	r.ready = median(starts)
	time.Sleep(time.Duration(in.size(10, 0)) * time.Second) //nolint:forbidigo // Every runtime gets the same time to clear up after its start.
	r.idleMemory, err = residentMemory(in.own.pids()...)
	return err
}

func (r *result) measureLoad(ctx context.Context, in *installation) error {
	users, err := in.newUsers(ctx, in.users)
	if err != nil {
		return err
	}
	each := in.turns / in.users
	// It is this long for the peers that compile as they run.
	if err := takeTurns(ctx, users, (each+1)/2); err != nil {
		return fmt.Errorf("warm up: %w", err)
	}
	r.cpu, err = in.cpuPer(each*len(users), func() error {
		began := time.Now()
		err := takeTurns(ctx, users, each)
		r.turnsPerSecond = float64(each*len(users)) / time.Since(began).Seconds()
		return err
	})
	if err != nil {
		return err
	}

	users[0].firstTokens = nil
	if err := takeTurns(ctx, users[:1], each); err != nil {
		return err
	}
	r.firstToken = median(users[0].firstTokens)
	if r.kind == kindWarren {
		err = checkJournals(ctx, users)
	} else {
		err = checkKept(ctx, in.databaseURL, users)
	}
	if err != nil {
		return err
	}
	return checkFiles(ctx, users)
}
