package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"golang.org/x/sync/errgroup"

	"warren/pkg/client"
)

const (
	largeFileSize = 5000
	// rounds is how often the two kinds of workspace alternate, so that a noisy machine slows both alike.
	rounds = 4
)

// measureLarge compares the CPU time of a turn among many files with that of one in a workspace that started empty.
func measureLarge(ctx context.Context, o options, modelURL string, out io.Writer) error {
	for _, subject := range subjects[1:] {
		var empty, large float64
		err := withServer(ctx, o, modelURL, subject, func(server server, stores []int) (err error) {
			empty, large, err = compareWorkspaces(ctx, o, server, append(stores, server.process().PID()))
			return err
		})
		if err != nil {
			return fmt.Errorf("%s, among many files: %w", subject.name, err)
		}
		_, err = fmt.Fprintf(out, "%s: CPU per turn among %d files: %.2f ms; in an empty workspace: %.2f ms; ratio %.2f\n",
			subject.name, o.largeFiles, 1000*large, 1000*empty, large/empty)
		if err != nil {
			return err
		}
	}
	return nil
}

// compareWorkspaces returns seconds per turn.
func compareWorkspaces(ctx context.Context, o options, server server, pids []int) (empty, large float64, err error) {
	users := []*tally{{}, {}}
	for i, u := range users {
		if u.user, err = server.newUser(ctx, fmt.Sprint("user", i)); err != nil {
			return 0, 0, err
		}
	}
	if err := users[1].user.(warrenUser).fill(ctx, o.largeFiles); err != nil {
		return 0, 0, err
	}
	each := max(o.largeTurns/rounds, 1)
	if err := takeTurns(ctx, users, each/2+1); err != nil {
		return 0, 0, fmt.Errorf("warm up: %w", err)
	}
	var seconds [2]float64
	for range rounds {
		for i := range users {
			before, err1 := cpuTime(ctx, pids...)
			err := takeTurns(ctx, users[i:i+1], each)
			after, err2 := cpuTime(ctx, pids...)
			if err := errors.Join(err1, err, err2); err != nil {
				return 0, 0, err
			}
			seconds[i] += (after - before) / float64(each*rounds)
		}
	}
	return seconds[0], seconds[1], checkFiles(ctx, users)
}

// fill puts half of the files in the definition, and half in the personal tree.
func (u warrenUser) fill(ctx context.Context, files int) error {
	const uploads = 4
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(uploads)
	for i := range files {
		group.Go(func() error {
			name := fmt.Sprintf("%s/%d/%d.md", [...]string{"knowledge", "files"}[i%2], i/100, i)
			content := strings.Repeat(name+"\n", largeFileSize/len(name))[:largeFileSize]
			_, _, err := u.Raw(ctx, http.MethodPut, client.FilePath(u.agentID, name), []byte(content))
			return err
		})
	}
	return group.Wait()
}
