package forge

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

const (
	pageSize, maxFiles = 30, 300
	// maxDiff is in bytes, of patches.
	maxDiff = 512 << 10
)

// Change is what a request does to one file. A path is empty if the file is not there on that side, and Patch if the forge shows none.
type Change struct{ From, To, Patch string }

// Changes reads a forge's list of changed files, whose items are of type T. It stops at the first page that takes it past 300.
// Forges refuse a large diff as a whole, but do list its files.
func Changes[T interface{ Change() Change }](ctx context.Context, api wire.API, path string) (changes []Change, _ error) {
	for page, size := 1, 0; len(changes) <= maxFiles; page++ {
		response, err := api.Download(ctx, fmt.Sprintf("%s?per_page=%d&page=%d", path, pageSize, page))
		if err != nil {
			return nil, err
		}
		var listed []T
		if json.Unmarshal(response.Body, &listed) != nil {
			return nil, fault.New(fault.Unavailable, "bad_answer", "%s gave a list of changes that Warren can't read", api.Name)
		}
		for _, item := range listed {
			change := item.Change()
			if size+len(change.Patch) > maxDiff {
				change.Patch = ""
			}
			changes, size = append(changes, change), size+len(change.Patch)
		}
		if len(listed) < pageSize {
			break
		}
	}
	return changes, nil
}

// Diff returns a unified one, which says what it leaves out.
func Diff(changes []Change) []byte {
	side := func(prefix, path string) string {
		if path == "" {
			return "/dev/null"
		}
		return prefix + path
	}
	var diff bytes.Buffer
	for _, change := range changes[:min(len(changes), maxFiles)] {
		patch := cmp.Or(strings.TrimSuffix(change.Patch, "\n"), "(No lines are shown: the file is binary, only renamed, or too much for this diff.)")
		fmt.Fprintf(&diff, "--- %s\n+++ %s\n%s\n", side("a/", change.From), side("b/", change.To), patch)
	}
	if len(changes) > maxFiles {
		fmt.Fprintf(&diff, "(More files were changed. Only the first %d are shown.)\n", maxFiles)
	}
	return diff.Bytes()
}
