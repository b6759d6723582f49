// Package blobtest holds the suite that every blob backend passes.
package blobtest

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"warren/pkg/blob"
	"warren/pkg/blob/disk"
)

// Disk returns an empty store that lasts as long as the test.
func Disk(t testing.TB) *disk.Store {
	t.Helper()
	store, err := disk.Open(t.TempDir())
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, store.Close()) })
	return store
}

// Read returns a blob that must exist.
func Read(t testing.TB, store blob.Store, key string) []byte {
	t.Helper()
	r, err := store.Open(t.Context(), key)
	require.NoError(t, err)
	defer r.Close()
	content, err := io.ReadAll(r)
	require.NoError(t, err)
	return content
}

// Run checks the contract of [blob.Store], on a new store for each case.
func Run(t *testing.T, open func(*testing.T) blob.Store) {
	for name, test := range map[string]func(*testing.T, blob.Store){
		"contents come back whole":           testRoundTrip,
		"readers seek":                       testSeek,
		"missing and deleted blobs":          testMissing,
		"a failed upload is reported":        testFailedUpload,
		"writers share a new folder":         testConcurrentWriters,
		"keys may be long and in any script": testKeys,
		"keys are listed":                    testListing,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, open(t))
		})
	}
}

func random(size int) []byte {
	content := make([]byte, size)
	rand.Read(content)
	return content
}

func testRoundTrip(t *testing.T, store blob.Store) {
	for _, size := range []int{0, 1, 1 << 10, 1 << 20, 1<<20 + 1, 5 << 20, 17<<20 + 3} {
		key, content := fmt.Sprintf("users/u/agents/a/file@%d", size), random(size)
		// Uploads come from the network, in pieces and with no length.
		require.NoError(t, store.Put(t.Context(), key, iotest.HalfReader(bytes.NewReader(content))))
		require.True(t, bytes.Equal(content, Read(t, store, key)), "%d bytes", size)
	}
}

func testSeek(t *testing.T, store blob.Store) {
	content := random(3 << 20)
	require.NoError(t, store.Put(t.Context(), "a@1", bytes.NewReader(content)))
	r, err := store.Open(t.Context(), "a@1")
	require.NoError(t, err)
	defer r.Close()

	size, err := r.Seek(0, io.SeekEnd)
	require.NoError(t, err)
	require.EqualValues(t, len(content), size)
	for _, offset := range []int64{2<<20 - 5, 0, size - 10} {
		_, err = r.Seek(offset, io.SeekStart)
		require.NoError(t, err)
		piece := make([]byte, 10)
		_, err = io.ReadFull(r, piece)
		require.NoError(t, err)
		require.Equal(t, content[offset:offset+10], piece)
	}
}

func testMissing(t *testing.T, store blob.Store) {
	_, err := store.Open(t.Context(), "folder/a@1")
	require.ErrorIs(t, err, blob.ErrNotFound)
	require.NoError(t, store.Delete(t.Context(), "folder/a@1"))

	require.NoError(t, store.Put(t.Context(), "folder/a@1", strings.NewReader("x")))
	require.Equal(t, "x", string(Read(t, store, "folder/a@1")))
	require.NoError(t, store.Delete(t.Context(), "folder/a@1"))
	_, err = store.Open(t.Context(), "folder/a@1")
	require.ErrorIs(t, err, blob.ErrNotFound)
}

func testFailedUpload(t *testing.T, store blob.Store) {
	cause := errors.New("connection lost")
	for _, size := range []int{10, 9 << 20} {
		key := fmt.Sprintf("a@%d", size)
		put := func(failure error) error {
			return store.Put(t.Context(), key, io.MultiReader(bytes.NewReader(random(size)), iotest.ErrReader(failure)))
		}
		require.ErrorIs(t, put(cause), cause)
		require.Error(t, put(io.ErrUnexpectedEOF), "that is how a dropped connection reads")
		_, err := store.Open(t.Context(), key)
		require.ErrorIs(t, err, blob.ErrNotFound)
	}
}

func testConcurrentWriters(t *testing.T, store blob.Store) {
	key := func(i int) string { return fmt.Sprintf("deep/new/folder/a@%d", i) }
	var writers errgroup.Group
	for i := range 16 {
		writers.Go(func() error { return store.Put(t.Context(), key(i), strings.NewReader(key(i))) })
	}
	require.NoError(t, writers.Wait())
	for i := range 16 {
		require.Equal(t, key(i), string(Read(t, store, key(i))))
	}
}

func testKeys(t *testing.T, store blob.Store) {
	for _, key := range []string{"笔记/周五 会议 (1)+é.md@1", strings.Repeat(strings.Repeat("x", 200)+"/", 4) + "a@1"} {
		require.NoError(t, store.Put(t.Context(), key, strings.NewReader(key)))
		require.Equal(t, key, string(Read(t, store, key)))
	}
}

func testListing(t *testing.T, store blob.Store) {
	list := func() map[string]bool {
		found := map[string]bool{}
		for key, err := range store.Keys(t.Context(), "users") {
			require.NoError(t, err)
			found[key] = true
		}
		return found
	}
	require.Empty(t, list())
	for _, key := range []string{"users/a@1", "users/deep/笔 记+[1]@2", "users2/a@3", "other/users/a@4"} {
		require.NoError(t, store.Put(t.Context(), key, strings.NewReader("x")))
	}
	require.Equal(t, map[string]bool{"users/a@1": true, "users/deep/笔 记+[1]@2": true}, list())
}
