package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

const (
	streamUsers = 20
	// streamStarters is how many runs are being started at once.
	streamStarters  = 16
	maxStreamMemory = 150_000
)

// measureStreams has one runner hold many runs that are all in the middle of an answer, each with a watcher.
func measureStreams(ctx context.Context, o options, out io.Writer) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	var model group
	o.modelURL, err = model.start(ctx, readyAt, self, nil, []string{drawlVariable + "=1"})
	defer model.kill()
	if err != nil {
		return err
	}
	count := o.size(10_000, 20)
	return withInstallation(ctx, o.with(fmt.Sprint("WARREN_MAX_RUNS=", 2*count)), asServices, func(in *installation) error {
		users, err := in.newUsers(ctx, in.size(streamUsers, 2))
		if err != nil {
			return err
		}
		idle, err := residentMemory(in.own.pids()...)
		if err != nil {
			return err
		}
		var all streams
		all.start(ctx, users, count)
		// Every stream gets two chunks, and every watcher several rounds of checks.
		held := time.Duration(in.size(2, 0)) * drawlInterval
		spent, err := in.cpuPer(1, func() error { time.Sleep(held); return nil }) //nolint:forbidigo // This is the time that is measured.
		loaded, memoryErr := residentMemory(in.own.pids()...)
		early := all.ended.Load()
		if err := cmp.Or(err, memoryErr, endDrawl(ctx, o.modelURL)); err != nil {
			return err
		}
		all.running.Wait()

		each := (loaded - idle) / count
		writeGoalHeader(out)
		writeGoal(out, fmt.Sprint("Runs that failed, of ", count), "none", strconv.Itoa(len(all.failures)), len(all.failures) == 0)
		writeGoal(out, "Memory for each, with its watcher", "under 150 KB", fmt.Sprint(each/1000, " KB"), each < maxStreamMemory)
		fmt.Fprintf(out, "\nHolding them for %s took %s of CPU.\n", held, milliseconds(spent.total()))
		if len(all.failures) > 0 {
			return all.failures[0]
		} else if early > 0 {
			return fmt.Errorf("%d answers had ended before all had begun", early)
		}
		return nil
	})
}

type streams struct {
	running  sync.WaitGroup
	ended    atomic.Int64
	mu       sync.Mutex
	failures []error
}

// start returns when each run's watcher has had its first text, or has failed.
func (s *streams) start(ctx context.Context, users []*tally, count int) {
	patient := &http.Client{Transport: httpClient.Transport}
	starting := make(chan struct{}, streamStarters)
	for i := range count {
		u := users[i%len(users)].user.(warrenUser)
		u.HTTP = patient
		starting <- struct{}{}
		s.running.Go(func() {
			begun := sync.OnceFunc(func() { <-starting })
			defer begun()
			defer s.ended.Add(1)
			if err := watchOne(ctx, u, begun); err != nil {
				s.mu.Lock()
				defer s.mu.Unlock()
				s.failures = append(s.failures, err)
			}
		})
	}
	for range streamStarters {
		starting <- struct{}{}
	}
}

func watchOne(ctx context.Context, u warrenUser, begun func()) error {
	thread, err := u.newThread(ctx)
	if err != nil {
		return err
	}
	answer, err := thread.ask(ctx, "Take your time.", begun)
	if err == nil && answer != standardAnswer {
		return fmt.Errorf("wrong answer %q", answer)
	}
	return err
}

func endDrawl(ctx context.Context, modelURL string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, modelURL+"/end", http.NoBody)
	if err != nil {
		return err
	}
	response, err := httpClient.Do(request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}
