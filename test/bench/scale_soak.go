package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
)

// levelMargin is how far the median of the last third may be above that of the middle third, and still count as level.
const levelMargin = 1.05

// measureSoak keeps up a mixed load, and compares the medians of what could leak in each third of the time.
func measureSoak(ctx context.Context, o options, out io.Writer) error {
	metrics, err := freeAddress(ctx)
	if err != nil {
		return err
	}
	samples, interval := o.size(180, 3), time.Duration(o.size(10_000, 100))*time.Millisecond
	// The cache of files would take hours to fill, and look like a leak until then.
	return withInstallation(ctx, o.with("WARREN_METRICS_LISTEN="+metrics, "WARREN_CACHE_MIB=2"), onPostgres, func(in *installation) error {
		users, err := in.newUsers(ctx, in.size(8, 1))
		if err != nil {
			return err
		}
		over, sessions := make(chan struct{}), make([]int, len(users))
		load, ctx := errgroup.WithContext(ctx)
		for i, u := range users {
			load.Go(func() (err error) {
				sessions[i], err = keepBusy(ctx, u.user.(warrenUser), fmt.Sprint("user", i), over)
				return err
			})
		}
		series := make([][]int, len(gauges))
		load.Go(func() error {
			defer close(over)
			for tick := time.Tick(interval); len(series[0]) < samples; {
				<-tick
				values, err := readGauges(ctx, in.databaseURL, metrics)
				if err != nil {
					return err
				}
				for i, value := range values {
					series[i] = append(series[i], value)
				}
			}
			return nil
		})
		if err := load.Wait(); err != nil {
			return err
		}
		fmt.Fprintf(out, "%s, in which %d users had at least %d sittings each.\n\n", time.Duration(samples)*interval, len(users), slices.Min(sessions))
		writeThirds(out, series)
		return nil
	})
}

func writeThirds(out io.Writer, series [][]int) {
	writeHeader(out, "Median of", "First third", "Middle third", "Last third", "Levels off")
	for i, values := range series {
		third := len(values) / 3
		first, middle, last := median(values[:third]), median(values[third:2*third]), median(values[2*third:])
		writeRow(out, gauges[i].title, strconv.Itoa(first), strconv.Itoa(middle), strconv.Itoa(last), verdict(float64(last) <= levelMargin*float64(middle)))
	}
}

// keepBusy has a sitting every few seconds, and at least one.
func keepBusy(ctx context.Context, u warrenUser, name string, over <-chan struct{}) (sittings int, err error) {
	for tick := time.Tick(4 * time.Second); ; {
		if sittings%100 == 99 { // An access token would not last.
			if u.Client, err = u.Login(ctx, name, password); err != nil {
				return sittings, err
			}
		}
		if err := sit(ctx, u); err != nil {
			return sittings, err
		}
		sittings++
		select {
		case <-tick:
		case <-over:
			return sittings, nil
		}
	}
}

// sit does a little of everything. It deletes its conversation, so that the tables
// of conversations have a steady number of rows, and whatever they grow by is bloat.
func sit(ctx context.Context, u warrenUser) error {
	thread, err := u.newThread(ctx)
	if err != nil {
		return err
	}
	talker := []*tally{{user: thread}}
	if err := takeTurns(ctx, talker, 3); err != nil {
		return err
	}
	_, _, err = u.Raw(ctx, http.MethodGet, "/agents/"+u.agentID+"/search?q=notes", nil)
	if err := cmp.Or(err, checkFiles(ctx, talker), thread.loadPage(ctx), thread.walkAway(ctx)); err != nil {
		return err
	}
	for _, path := range talker[0].paths {
		if _, _, err := u.Raw(ctx, http.MethodDelete, client.FilePath(u.agentID, path), nil); err != nil {
			return err
		}
	}
	return u.Call(ctx, http.MethodDelete, "/conversations/"+thread.id, nil, nil)
}

// walkAway sends a message, drops the stream unread, and cancels the run.
func (t *thread) walkAway(ctx context.Context) error {
	stream, err := t.Watch(ctx, t.id, 0)
	if err != nil {
		return err
	}
	var sent warrenv1.SendMessageResponse
	err = t.Call(ctx, http.MethodPost, "/conversations/"+t.id+"/messages", &warrenv1.SendMessageRequest{Text: "Never mind."}, &sent)
	if stream.Close(); err != nil {
		return err
	}
	return t.Call(ctx, http.MethodPost, "/runs/"+sent.GetRunId()+"/cancel", nil, nil)
}
