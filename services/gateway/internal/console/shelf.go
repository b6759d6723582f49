package console

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/singleflight"

	"warren/pkg/blob"
	"warren/pkg/id"
)

const (
	shelfFolder = "consoles"
	// shelfSize is how many builds are kept, at about 4 MiB each.
	shelfSize = 4
	// maxBuildSize bounds what is read of one.
	maxBuildSize = 64 << 20
)

// shelf keeps the last builds of the console in the blob store, a zip each. A page
// names its assets by hash, and may ask any gateway for them: one of another version
// during an upgrade, or long after it from a tab that stayed open.
//
// Nothing in SQL says that a zip is whole. One that a crash cut short doesn't open, and is passed over.
type shelf struct {
	blobs   blob.Store
	reading singleflight.Group

	mu sync.Mutex
	// builds are those that have been read, by key.
	builds map[string]fs.FS
}

// put makes a build the latest, as it is again after a rollback, and drops the oldest.
func (s *shelf) put(ctx context.Context, build fs.FS) error {
	// The page names the assets that name all the others.
	page, err := fs.ReadFile(build, pageName)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%.8x.zip", sha256.Sum256(page))
	keys, err := s.keys(ctx)
	if err != nil {
		return err
	}
	if last := len(keys) - 1; last >= 0 && buildName(keys[last]) == name {
		if _, err := s.read(ctx, keys[last]); err == nil {
			return nil
		}
	}
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	if err := archive.AddFS(build); err != nil {
		return err
	}
	if err := archive.Close(); err != nil {
		return err
	}
	if err := s.blobs.Put(ctx, shelfFolder+"/"+id.New()+"-"+name, &zipped); err != nil {
		return err
	}
	return s.prune(ctx, keys, name)
}

// prune counts builds rather than zips, since replicas that start together each put their own.
func (s *shelf) prune(ctx context.Context, keys []string, added string) error {
	kept := map[string]bool{added: true}
	for _, key := range slices.Backward(keys) {
		if len(kept) < shelfSize {
			kept[buildName(key)] = true
		}
		if buildName(key) == added || !kept[buildName(key)] {
			if err := s.blobs.Delete(ctx, key); err != nil {
				return err
			}
		}
	}
	return nil
}

func buildName(key string) string { return key[strings.LastIndex(key, "-")+1:] }

// find returns a file of any build, or [fs.ErrNotExist].
func (s *shelf) find(ctx context.Context, name string) ([]byte, error) {
	if content, err := s.known(name); err == nil {
		return content, nil
	}
	// Anyone can ask for an asset that there is not, so they all share one look at the store.
	if _, err, _ := s.reading.Do("", func() (any, error) { return nil, s.refresh(context.WithoutCancel(ctx)) }); err != nil {
		return nil, err
	}
	return s.known(name)
}

func (s *shelf) known(name string) ([]byte, error) {
	for _, build := range s.snapshot() {
		if content, err := fs.ReadFile(build, name); err == nil {
			return content, nil
		}
	}
	return nil, fs.ErrNotExist
}

func (s *shelf) snapshot() map[string]fs.FS {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.builds
}

func (s *shelf) refresh(ctx context.Context) error {
	keys, err := s.keys(ctx)
	if err != nil {
		return err
	}
	before, builds := s.snapshot(), map[string]fs.FS{}
	for _, key := range keys {
		if build, known := before[key]; known {
			builds[key] = build
		} else if build, err := s.read(ctx, key); err == nil {
			builds[key] = build
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.builds = builds
	return nil
}

// keys are oldest first.
func (s *shelf) keys(ctx context.Context) (keys []string, _ error) {
	for key, err := range s.blobs.Keys(ctx, shelfFolder) {
		if err != nil {
			return nil, err
		}
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return slices.Compact(keys), nil
}

func (s *shelf) read(ctx context.Context, key string) (fs.FS, error) {
	stored, err := s.blobs.Open(ctx, key)
	if err != nil {
		return nil, err
	}
	defer stored.Close()
	zipped, err := io.ReadAll(io.LimitReader(stored, maxBuildSize))
	if err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
}
