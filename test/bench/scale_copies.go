package main

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path/filepath"
	"strconv"
	"time"

	warrenv1 "warren/pkg/api/warren/v1"
)

// measureCopies counts the blobs on the disk around a publish and a fork of a large agent.
func measureCopies(ctx context.Context, o options, out io.Writer) error {
	paths := make([]string, o.size(10_000, 20))
	for i := range paths {
		paths[i] = fmt.Sprintf("knowledge/%d/%d.md", i/100, i)
	}
	return withInstallation(ctx, o, onPostgres, func(in *installation) error {
		users, err := in.newUsers(ctx, 1)
		if err != nil {
			return err
		}
		owner := users[0].user.(warrenUser)
		if err := owner.importFiles(ctx, paths); err != nil {
			return err
		}
		before, err := in.countBlobs()
		if err != nil || before < len(paths) {
			return fmt.Errorf("found %d blobs for %d files: %w", before, len(paths), err)
		}

		var fork warrenv1.Agent
		began := time.Now()
		if err := owner.Call(ctx, http.MethodPost, "/agents/"+owner.agentID+"/publish", nil, nil); err != nil {
			return err
		}
		published := time.Now()
		if err := owner.Call(ctx, http.MethodPost, "/agents/"+owner.agentID+"/fork", nil, &fork); err != nil {
			return err
		}
		forking := time.Since(published)
		after, err := in.countBlobs()
		if err != nil {
			return err
		}
		writeGoalHeader(out)
		writeGoal(out, fmt.Sprintf("Blobs written by a publish and a fork of %d files", len(paths)), "none", strconv.Itoa(after-before), after == before)
		fmt.Fprintf(out, "\nPublishing took %s, and forking %s.\n", milliseconds(published.Sub(began)), milliseconds(forking))
		return checkFiles(ctx, []*tally{{user: warrenUser{Client: owner.Client, agentID: fork.GetId()}, paths: paths}})
	})
}

func (u warrenUser) importFiles(ctx context.Context, paths []string) error {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, path := range paths {
		file, err := archive.Create(path)
		if err != nil {
			return err
		}
		fmt.Fprint(file, contentOf(path))
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return u.Upload(ctx, http.MethodPost, "/agents/"+u.agentID+"/import", packed.Bytes(), nil)
}

// countBlobs counts those of workspaces.
func (in *installation) countBlobs() (count int, err error) {
	err = filepath.WalkDir(filepath.Join(in.folder, "blobs", "users"), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			count++
		}
		return err
	})
	return count, err
}
