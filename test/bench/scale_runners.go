package main

import (
	"context"
	"fmt"
	"io"
	"time"
)

const (
	manyRunners = 4
	runsEach    = 8
)

// measureRunners keeps capped runners full with a slow model, so that their number alone bounds the turns per second.
func measureRunners(ctx context.Context, o options, out io.Writer) error {
	o, stop, err := o.with(fmt.Sprint("WARREN_MAX_RUNS=", o.size(runsEach, 1))).withModelDelay(time.Duration(o.size(1000, 1)) * time.Millisecond)
	if err != nil {
		return err
	}
	defer stop()
	rates := map[int]float64{}
	for _, o.runners = range []int{1, manyRunners} {
		err := withInstallation(ctx, o, asServices, func(in *installation) error {
			// Twice as many users as there is room for, so that a run is always waiting.
			users, err := in.newUsers(ctx, in.runners*in.size(2*runsEach, 1))
			if err != nil {
				return err
			}
			each, began := in.size(10, 1), time.Now()
			if err := takeTurns(ctx, users, each); err != nil {
				return err
			}
			rates[in.runners] = float64(each*len(users)) / time.Since(began).Seconds()
			return checkFiles(ctx, users)
		})
		if err != nil {
			return err
		}
	}
	gain := rates[manyRunners] / rates[1]
	writeGoalHeader(out)
	writeGoal(out, fmt.Sprintf("Turns per second of %d runners, against 1", manyRunners), "at least 3.8×",
		fmt.Sprintf("%.2f× (%.1f, %.1f)", gain, rates[manyRunners], rates[1]), gain >= 3.8)
	return nil
}
