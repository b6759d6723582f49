package backup

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"warren/pkg/blob"
	"warren/pkg/store"
	"warren/pkg/workspace"
)

const maxExamples = 3

// Inventory is how a blob store compares with the rows that refer to it.
type Inventory struct {
	// Blobs counts those of files and library packages, and Missing is how many of them are lost.
	Blobs, Missing int64
	// Examples are a few of the lost ones' keys, without the names of files.
	Examples []string
}

// TakeInventory looks for each blob that a backup could not do without. It is safe beside writers and erasure.
func TakeInventory(ctx context.Context, of Installation) (found Inventory, _ error) {
	version, err := of.Store.Version(ctx)
	if err != nil {
		return found, err
	}
	schema, err := store.NewScratch(ctx, min(version, store.LatestVersion()))
	if err != nil {
		return found, err
	}
	defer schema.Close()
	listed := listing{blobs: of.Blobs, seed: maphash.MakeSeed(), folders: map[string][]uint64{}}
	for _, source := range keptBlobSources(schema) {
		if slices.Contains(remade, source) {
			continue
		}
		for key, err := range of.Store.BlobKeys(ctx, source) {
			lost := false
			if err == nil {
				lost, err = listed.lacks(ctx, key)
			}
			if err == nil && lost {
				lost, err = of.Store.HasBlobKey(ctx, source, key) // It may have been erased a moment ago.
			}
			if err != nil {
				return found, err
			}
			if found.Blobs++; !lost {
				continue
			}
			if found.Missing++; len(found.Examples) < maxExamples {
				found.Examples = append(found.Examples, workspace.HideNames(key))
			}
		}
	}
	return found, nil
}

// listing spares a request for each blob, for eight bytes of memory each.
type listing struct {
	blobs blob.Store
	seed  maphash.Seed
	// folders has the sorted hashes of the keys under each folder at the top.
	folders map[string][]uint64
}

func (l listing) lacks(ctx context.Context, key string) (bool, error) {
	folder, _, _ := strings.Cut(key, "/")
	hashes, listed := l.folders[folder]
	if !listed {
		for key, err := range l.blobs.Keys(ctx, folder) {
			if err != nil {
				return false, fmt.Errorf("list blobs: %w", err)
			}
			hashes = append(hashes, maphash.String(l.seed, key))
		}
		slices.Sort(hashes)
		l.folders[folder] = hashes
	}
	if _, found := slices.BinarySearch(hashes, maphash.String(l.seed, key)); found {
		return false, nil
	}
	// It may have been written since the listing.
	content, err := l.blobs.Open(ctx, key)
	if errors.Is(err, blob.ErrNotFound) {
		return true, nil
	} else if err != nil {
		return false, err
	}
	return false, content.Close()
}
