package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// lightUsers each take one turn at a time. They are several only so that there are enough turns for a p99.
const lightUsers = 4

// measureFlood compares the slowest turns of light users alone with those beside a user who has more under way
// than the machine can serve. It does so with a model that takes its time, and with one that takes none.
func measureFlood(ctx context.Context, o options, out io.Writer) error {
	writeGoalHeader(out)
	for _, delay := range []time.Duration{time.Duration(o.size(250, 1)) * time.Millisecond, 0} {
		delayed, stop, err := o.withModelDelay(delay)
		if err != nil {
			return err
		}
		var alone, beside time.Duration
		err = withInstallation(ctx, delayed, onPostgres, func(in *installation) (err error) {
			alone, beside, err = compareWithFlood(ctx, in)
			return err
		})
		if stop(); err != nil {
			return err
		}
		writeTimeGoal(out, fmt.Sprintf("p99 beside a flood, against alone, with %s for each model call", delay), 2, beside, alone)
	}
	return nil
}

func compareWithFlood(ctx context.Context, in *installation) (alone, beside time.Duration, err error) {
	users, err := in.newUsers(ctx, 1+in.size(lightUsers, 1))
	if err != nil {
		return 0, 0, err
	}
	flooder, light := users[0].user, users[1:]
	if err := takeTurns(ctx, light, in.size(4, 1)); err != nil {
		return 0, 0, fmt.Errorf("warm up: %w", err)
	}
	if alone, err = slowestTurns(ctx, light, in.size(50, 1)); err != nil {
		return 0, 0, err
	}

	var over atomic.Bool
	flood, ctx := errgroup.WithContext(ctx)
	for range in.size(500, 3) {
		flood.Go(func() (err error) {
			for err == nil && !over.Load() {
				err = takeTurns(ctx, []*tally{{user: flooder}}, 1)
			}
			return err
		})
	}
	flood.Go(func() (err error) {
		defer over.Store(true)
		// These turns give the flood time to build up.
		if err := takeTurns(ctx, light, in.size(4, 1)); err != nil {
			return err
		}
		if beside, err = slowestTurns(ctx, light, in.size(50, 1)); err != nil {
			return err
		}
		return checkFiles(ctx, light)
	})
	err = flood.Wait()
	return alone, beside, err
}

// slowestTurns returns the 99th percentile of the time to the first token.
func slowestTurns(ctx context.Context, users []*tally, each int) (time.Duration, error) {
	if err := takeTurns(ctx, users, each); err != nil {
		return 0, err
	}
	var times []time.Duration
	for _, u := range users {
		times = append(times, u.firstTokens[len(u.firstTokens)-each:]...)
	}
	slices.Sort(times)
	return times[len(times)*99/100], nil
}
