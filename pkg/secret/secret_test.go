package secret_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/secret"
)

func newKey(t *testing.T) secret.Key {
	t.Helper()
	key, err := secret.Parse(secret.Generate())
	require.NoError(t, err)
	return key
}

func TestShortKeyIsRefused(t *testing.T) {
	t.Parallel()
	_, err := secret.Parse("hunter2")
	require.ErrorContains(t, err, "at least 32")
}

func TestPurposesGetDifferentKeys(t *testing.T) {
	t.Parallel()
	key := newKey(t)
	require.NotEqual(t, key.Derive("a"), key.Derive("b"))
	require.NotEqual(t, key.Derive("a"), newKey(t).Derive("a"))
}

func TestBoxOpensOnlyWithItsKeyAndDestination(t *testing.T) {
	t.Parallel()
	key := newKey(t)
	sealed := secret.NewBox(key).Seal("sk-123", "https://a.example")
	require.NotContains(t, string(sealed), "sk-123")

	value, err := secret.NewBox(key).Open(sealed, "https://a.example")
	require.NoError(t, err)
	require.Equal(t, "sk-123", value)

	_, err = secret.NewBox(key).Open(sealed, "https://b.example")
	require.Error(t, err)
	_, err = secret.NewBox(newKey(t)).Open(sealed, "https://a.example")
	require.Error(t, err)
}
