package disk_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/blob"
	"warren/pkg/blob/blobtest"
	"warren/pkg/blob/disk"
)

func TestDisk(t *testing.T) {
	t.Parallel()
	blobtest.Run(t, func(t *testing.T) blob.Store { return blobtest.Disk(t) })
}

func TestKeysStayInsideTheFolder(t *testing.T) {
	t.Parallel()
	outer := t.TempDir()
	store, err := disk.Open(filepath.Join(outer, "blobs"))
	require.NoError(t, err)
	defer store.Close()

	require.Error(t, store.Put(t.Context(), "../escaped", strings.NewReader("x")))
	_, err = os.Stat(filepath.Join(outer, "escaped"))
	require.ErrorIs(t, err, os.ErrNotExist)
}
