package blob_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/blob"
	"warren/pkg/blob/blobtest"
)

func TestCacheIsAStore(t *testing.T) {
	t.Parallel()
	blobtest.Run(t, func(t *testing.T) blob.Store { return blob.NewCache(blobtest.Disk(t), 8<<20) })
}

func TestCacheKeepsSmallBlobsOnly(t *testing.T) {
	t.Parallel()
	backend := blobtest.Disk(t)
	cache := blob.NewCache(backend, 8<<20)
	for key, content := range map[string]string{"small": "hello", "large": strings.Repeat("x", 2<<20)} {
		require.NoError(t, cache.Put(t.Context(), key, strings.NewReader(content)))
		require.Len(t, blobtest.Read(t, cache, key), len(content))
		require.NoError(t, backend.Delete(t.Context(), key))
	}

	require.Equal(t, "hello", string(blobtest.Read(t, cache, "small")))
	_, err := cache.Open(t.Context(), "large")
	require.ErrorIs(t, err, blob.ErrNotFound)
}
