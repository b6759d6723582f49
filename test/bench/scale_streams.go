package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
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

// measureStreams holds very many slow answers. Every stream gets two chunks, and every watcher several rounds of checks.
func measureStreams(ctx context.Context, o options, out io.Writer) error {
	count := o.size(10_000, 20)
	held, err := holdStreams(ctx, o, count, 5*time.Second)
	if err != nil {
		return err
	}
	writeGoalHeader(out)
	writeGoal(out, fmt.Sprint("Runs that failed, of ", count), "none", strconv.Itoa(len(held.failures)), len(held.failures) == 0)
	writeGoal(out, "Memory for each, with its watcher", "under 150 KB", fmt.Sprint(held.memory/1000, " KB"), held.memory < maxStreamMemory)
	fmt.Fprintf(out, "\nHolding them took %.2f cores.\n", held.cores)
	return cmp.Or(held.failures...)
}

// measureLiveText finds what answers cost while they come at the pace of a real model. On a
// busy machine the model may fall behind, or watchers skip text, so it also says how much arrived.
func measureLiveText(ctx context.Context, o options, out io.Writer) error {
	writeHeader(out, "Streams of 40 chunks a second", "Chunks a second that a watcher got", "Cores", "CPU for a second of one")
	for _, count := range []int{o.size(50, 2), o.size(250, 4)} {
		held, err := holdStreams(ctx, o, count, 25*time.Millisecond)
		if err := cmp.Or(err, cmp.Or(held.failures...)); err != nil {
			return err
		}
		fmt.Fprintf(out, "| %d | %.1f | %.2f | %.1f ms |\n", count, held.pace, held.cores, 1000*held.cores/float64(count))
	}
	return nil
}

// holding is what some streams cost while all were in the middle of an answer.
type holding struct {
	// memory is for each, as is pace: the chunks a second that reached its watcher.
	memory   int
	pace     float64
	cores    float64
	failures []error
}

// holdStreams has one runner hold runs whose model sends a chunk at each interval, each with a watcher.
func holdStreams(ctx context.Context, o options, count int, interval time.Duration) (held holding, _ error) {
	self, err := os.Executable()
	if err != nil {
		return held, err
	}
	var model group
	o.modelURL, err = model.start(ctx, readyAt, self, nil, []string{drawlVariable + "=" + interval.String()})
	defer model.kill()
	if err != nil {
		return held, err
	}
	err = withInstallation(ctx, o.with(fmt.Sprint("WARREN_MAX_RUNS=", 2*count)), asServices, func(in *installation) error {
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
		span := time.Duration(in.size(10_000, 1)) * time.Millisecond
		var heard int64
		spent, err := in.cpuPer(1, func() error {
			all.heard.Store(0)
			time.Sleep(span) //nolint:forbidigo // This is the time that is measured.
			heard = all.heard.Load()
			return nil
		})
		loaded, memoryErr := residentMemory(in.own.pids()...)
		early := all.ended.Load()
		if err := cmp.Or(err, memoryErr, endDrawl(ctx, o.modelURL)); err != nil {
			return err
		}
		all.running.Wait()
		held = holding{memory: (loaded - idle) / count, cores: float64(spent.total()) / float64(span), failures: all.failures}
		held.pace = float64(heard) / float64(len(chunks[0])*count) / span.Seconds()
		if early > 0 && len(all.failures) == 0 {
			return fmt.Errorf("%d answers had ended before all had begun", early)
		}
		return nil
	})
	return held, err
}

type streams struct {
	running  sync.WaitGroup
	ended    atomic.Int64
	heard    atomic.Int64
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
			if err := s.watchOne(ctx, u, begun); err != nil {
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

func (s *streams) watchOne(ctx context.Context, u warrenUser, begun func()) error {
	thread, err := u.newThread(ctx)
	if err != nil {
		return err
	}
	thread.heard = &s.heard
	answer, err := thread.ask(ctx, "Take your time.", begun)
	if err == nil && answer != strings.Repeat(standardAnswer, max(len(answer)/len(standardAnswer), 1)) {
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
