package backup

import (
	"archive/tar"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"filippo.io/age"
	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/blob/blobtest"
	"warren/pkg/secret"
	"warren/pkg/store"
	"warren/pkg/store/storetest"
)

func TestBadBackupIsRefusedAndAGoodOneCanFollow(t *testing.T) {
	t.Parallel()
	from, w := used(t, storetest.SQLite(t))
	for _, name := range []string{"a", "b", "c"} {
		w.Write(name, string(noise(300<<10)))
	}
	good, to := from.backUp(), from.successor(storetest.SQLite(t))
	before := to.dump()
	flipped := slices.Clone(good)
	flipped[len(good)/2] ^= 1

	for name, test := range map[string]struct {
		backup []byte
		want   error
	}{
		"empty":           {nil, ErrNotBackup},
		"a zip":           {[]byte("PK\x03\x04"), ErrNotBackup},
		"from a terminal": {bytes.ReplaceAll(good, []byte("\n"), []byte("\r\n")), ErrNotBackup},
		"from PowerShell": {[]byte("\xff\xfea\x00g\x00e\x00"), ErrNotBackup},
		"cut at once":     {good[:40], ErrDamaged},
		"cut in a blob":   {good[:len(good)/2], ErrDamaged},
		"a byte short":    {good[:len(good)-1], ErrDamaged},
		"a byte long":     {append(slices.Clone(good), '\n'), ErrDamaged},
		"a bit flipped":   {flipped, ErrDamaged},
	} {
		require.ErrorIs(t, to.restore(bytes.NewReader(test.backup)), test.want, name)
		assert.Equal(t, before["users"], to.dump()["users"], name)
	}
	_, err := Open(bytes.NewReader(good), newKey(t))
	require.ErrorIs(t, err, secret.ErrOtherKey)

	// A kill leaves half a blob, and a loss of power may leave one of zeros.
	for i, left := range [][]byte{[]byte("half"), make([]byte, 300<<10)} {
		key := from.keys()[i]
		require.NoError(t, to.Blobs.Delete(t.Context(), key))
		require.NoError(t, to.Blobs.Put(t.Context(), key, bytes.NewReader(left)))
	}
	require.ErrorContains(t, to.restore(bytes.NewReader(good)), "run this again")
	require.NoError(t, to.restore(bytes.NewReader(good)))
	require.Equal(t, from.dump(), to.dump())
}

// pack follows docs/backup.md, and shares no code with the writer. It takes a name and contents for each entry.
func pack(t *testing.T, passphrase string, pairs ...string) *bytes.Buffer {
	t.Helper()
	var out bytes.Buffer
	recipient, err := age.NewScryptRecipient(passphrase)
	require.NoError(t, err)
	recipient.SetWorkFactor(2)
	encrypted, err := age.Encrypt(&out, recipient)
	require.NoError(t, err)
	compressed, err := zstd.NewWriter(encrypted)
	require.NoError(t, err)
	entries := tar.NewWriter(compressed)
	for pair := range slices.Chunk(pairs, 2) {
		require.NoError(t, entries.WriteHeader(&tar.Header{Name: pair[0], Size: int64(len(pair[1]))}))
		_, err := entries.Write([]byte(pair[1]))
		require.NoError(t, err)
	}
	require.NoError(t, entries.Close())
	require.NoError(t, compressed.Close())
	require.NoError(t, encrypted.Close())
	return &out
}

// The first backup here is of the first format and the first schema. Never change it: every release has to restore it.
func TestFormatAsDocumented(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		passphrase := strings.Repeat("k", 32)
		key, err := secret.Parse(passphrase)
		require.NoError(t, err)
		to := start(t, Installation{Store: st, Blobs: blobtest.Disk(t)}, key)
		first := []string{
			"manifest.json", `{"format": 1, "schema": 1, "taken": "2027-01-01T00:00:00Z"}`,
			"tables/installation/000001.jsonl", `["id", "oldest_generation", "key_fingerprint", "has_admin", "currency"]
				[1, 1, "` + key.Fingerprint() + `", true, "CNY"]`,
			"blobs/library/package", "zip",
			"summary.json", `{"rows": 1, "blobs": 1, "blobBytes": 3, "missing": 0}`,
		}
		with := func(i int, text string) *bytes.Buffer {
			return pack(t, passphrase, slices.Replace(slices.Clone(first), i, i+1, text)...)
		}
		require.ErrorIs(t, to.restore(with(1, `{"format": 2, "schema": 1}`)), ErrTooNew)
		require.ErrorIs(t, to.restore(with(1, fmt.Sprintf(`{"format": 1, "schema": %d}`, store.LatestVersion()+1))), ErrTooNew)
		require.ErrorIs(t, to.restore(with(4, "blobs/../outside")), ErrDamaged)
		require.ErrorIs(t, to.restore(with(7, `{"rows": 2, "blobs": 1, "blobBytes": 3}`)), ErrDamaged)
		require.ErrorIs(t, to.restore(pack(t, passphrase, first[:6]...)), ErrDamaged)
		require.ErrorContains(t, to.restore(with(2, "tables/unheard_of/000001.jsonl")), "the schema lacks")

		require.NoError(t, to.restore(pack(t, passphrase, first...)))

		installation, err := st.Read().Installation(t.Context())
		require.NoError(t, err)
		assert.Equal(t, "CNY", installation.Currency)
		assert.Equal(t, "zip", string(blobtest.Read(t, to.Blobs, "library/package")))
	})
}
