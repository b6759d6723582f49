package backup

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/secret"
)

// A backup that passes its check holds what its summary says.
func FuzzEntries(f *testing.F) {
	f.Add(`{"format": 1, "schema": 1}`, "tables/installation/000001.jsonl", `["id", "oldest_generation", "key_fingerprint", "has_admin", "currency"] [1, 1, "a", true, "CNY"]`, 1)
	f.Add(`{"format": 1, "schema": 1}`, "blobs/a", "", 0)
	f.Add(`{"format": 0, "schema": -1}`, "tables/users/1", `[] []`, 1)
	f.Add(`{"format": 1, "schema": 1}`, "tables/installation/1", `["id", "id"] [null, {}]`, 1)
	f.Fuzz(func(t *testing.T, manifest, name, content string, rows int) {
		if !fs.ValidPath(name) || len(name) > 100 || strings.ContainsRune(name, 0) {
			return // A tar can't be made of it.
		}
		passphrase := strings.Repeat("k", 32)
		key, err := secret.Parse(passphrase)
		require.NoError(t, err)
		opened, err := Open(pack(t, passphrase, manifestName, manifest, name, content, summaryName, fmt.Sprintf(`{"rows": %d}`, rows)), key)
		if err != nil {
			require.True(t, errors.Is(err, ErrDamaged) || errors.Is(err, ErrTooNew), "%v", err)
			return
		}
		if summary, err := opened.Check(t.Context()); err == nil && name != summaryName {
			require.Equal(t, Summary{Rows: int64(rows)}, summary)
			require.True(t, strings.HasPrefix(name, tablesFolder), name)
		}
	})
}
