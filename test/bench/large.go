package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"warren/pkg/client"
)

const (
	largeFileSize = 5000
	// rounds is how often the two kinds of workspace alternate, so that a noisy machine slows both alike.
	rounds = 4
)

// measureLarge compares the CPU time of a turn among many files with that of one in a workspace that started empty.
func measureLarge(ctx context.Context, o options, out io.Writer) error {
	files := o.size(10_000, 20)
	for _, subject := range o.chosen(onSQLite, onPostgres) {
		var empty, large time.Duration
		err := withInstallation(ctx, o, subject, func(in *installation) (err error) {
			empty, large, err = compareWorkspaces(ctx, in, files)
			return err
		})
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "- %s: CPU per turn among %d files: %s; in an empty workspace: %s; ratio %.2f\n",
			subject.name, files, milliseconds(large), milliseconds(empty), ratio(large, empty))
	}
	return nil
}

func compareWorkspaces(ctx context.Context, in *installation, files int) (empty, large time.Duration, err error) {
	users, err := in.newUsers(ctx, 2)
	if err != nil {
		return 0, 0, err
	}
	if err := users[1].user.(warrenUser).fill(ctx, files); err != nil {
		return 0, 0, err
	}
	each := in.size(100, 1)
	if err := takeTurns(ctx, users, each/2+1); err != nil {
		return 0, 0, fmt.Errorf("warm up: %w", err)
	}
	var perTurn [2]time.Duration
	for range rounds {
		for i := range users {
			spent, err := in.cpuPer(each*rounds, func() error { return takeTurns(ctx, users[i:i+1], each) })
			if err != nil {
				return 0, 0, err
			}
			perTurn[i] += spent.total()
		}
	}
	return perTurn[0], perTurn[1], checkFiles(ctx, users)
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
