package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"
)

// measureLong takes the standard turn again and again in one conversation. Its prompt grows until
// it is compacted, so a turn's cost depends on where in that cycle it falls: the dearest is shown too.
func measureLong(ctx context.Context, o options, out io.Writer) error {
	early, late := o.size(50, 2), o.size(1000, 6)
	return withInstallation(ctx, o, onPostgres, func(in *installation) error {
		users, err := in.newUsers(ctx, 1)
		if err != nil {
			return err
		}
		thread, err := users[0].user.(warrenUser).newThread(ctx)
		if err != nil {
			return err
		}
		talker := []*tally{{user: thread}}
		// The server is warmed up elsewhere. Each stretch then has a multiple of early at its middle.
		if err := takeTurns(ctx, users, 4*early); err != nil {
			return err
		}
		if err := takeTurns(ctx, talker, early/2); err != nil {
			return err
		}
		stretches := make([]time.Duration, late/early)
		for i := range stretches {
			spent, err := in.cpuPer(early, func() error { return takeTurns(ctx, talker, early) })
			if err != nil {
				return err
			}
			stretches[i] = spent.total()
		}
		writeGoalHeader(out)
		writeTimeGoal(out, fmt.Sprintf("Turn %d against turn %d", late, early), 1.5, stretches[len(stretches)-1], stretches[0])
		writeTimeGoal(out, fmt.Sprintf("The dearest %d turns against turn %d", early, early), 1.5, slices.Max(stretches), stretches[0])
		fmt.Fprintf(out, "\nCPU per turn, by stretches of %d: %v\n", early, stretches)
		return checkFiles(ctx, talker)
	})
}
