package backup

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/blob/blobtest"
	"warren/pkg/secret"
	"warren/pkg/store"
	"warren/pkg/workspace"
	"warren/pkg/workspace/workspacetest"
)

// site is an installation that Warren has started on.
type site struct {
	Installation
	key secret.Key
	t   *testing.T
}

func newKey(t *testing.T) secret.Key {
	t.Helper()
	key, err := secret.Parse(secret.Generate())
	require.NoError(t, err)
	return key
}

func start(t *testing.T, at Installation, key secret.Key) site {
	t.Helper()
	require.NoError(t, at.Store.Write().AdoptKey(t.Context(), key.Fingerprint()))
	require.NoError(t, workspace.Pair(t.Context(), at.Store, at.Blobs))
	return site{Installation: at, key: key, t: t}
}

// used returns a site with one workspace.
func used(t *testing.T, st *store.Store) (site, *workspacetest.Workspace) {
	t.Helper()
	w := workspacetest.New(t, st)
	return start(t, Installation{Store: st, Blobs: w.Blobs}, newKey(t)), w
}

// successor is an unused site with the same key.
func (s site) successor(st *store.Store) site {
	return start(s.t, Installation{Store: st, Blobs: blobtest.Disk(s.t)}, s.key)
}

func (s site) backUp() []byte {
	s.t.Helper()
	var out bytes.Buffer
	_, err := Write(s.t.Context(), &out, s.Installation, Options{Key: s.key})
	require.NoError(s.t, err)
	return out.Bytes()
}

func (s site) restore(r io.Reader) error {
	backup, err := Open(r, s.key)
	if err == nil {
		_, err = backup.Restore(s.t.Context(), s.Installation, s.key)
	}
	return err
}

func (s site) keys() (keys []string) {
	s.t.Helper()
	for key, err := range s.Blobs.Keys(s.t.Context(), "users") {
		require.NoError(s.t, err)
		keys = append(keys, key)
	}
	return keys
}

// dump returns every row and blob of every workspace.
func (s site) dump() map[string][]string {
	s.t.Helper()
	snapshot, err := s.Store.Snapshot(s.t.Context(), isKept)
	require.NoError(s.t, err)
	defer snapshot.Close()
	all := map[string][]string{}
	for _, table := range snapshot.Tables {
		for row, err := range snapshot.Rows(s.t.Context(), table) {
			require.NoError(s.t, err)
			encoded, err := json.Marshal(row)
			require.NoError(s.t, err)
			all[table.Name] = append(all[table.Name], string(encoded))
		}
		slices.Sort(all[table.Name])
	}
	delete(all, "audit_entries")
	delete(all, "installation")
	for _, key := range s.keys() {
		digest, _, err := digestOf(s.t.Context(), s.Blobs, key)
		require.NoError(s.t, err)
		all[key] = []string{string(digest)}
	}
	return all
}

// noise does not compress.
func noise(size int) []byte {
	data := make([]byte, size)
	rand.Read(data)
	return data
}

// hook calls a function before the first read or write that passes through it.
type hook struct {
	io.ReadWriter
	first func()
}

func (h *hook) fire() {
	if first := h.first; first != nil {
		h.first = nil
		first()
	}
}

func (h *hook) Read(p []byte) (int, error) {
	h.fire()
	return h.ReadWriter.Read(p)
}

func (h *hook) Write(p []byte) (int, error) {
	h.fire()
	return h.ReadWriter.Write(p)
}
