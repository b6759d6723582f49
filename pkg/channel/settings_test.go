package channel

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/channel/adapter"
)

func TestSettingsFollowTheirFields(t *testing.T) {
	kind := adapter.Kind{Fields: []adapter.Field{
		adapter.Transport, {Name: "key", Secret: true, Multiline: true, When: adapter.OverSocket}, {Name: "token", Secret: true, When: adapter.OverHTTP},
	}}
	all, plain, err := checkSettings(kind, adapter.Settings{"key": " a\r\nb\n", "token": "unused"})
	require.NoError(t, err)
	require.Equal(t, adapter.Settings{"transport": "socket", "key": "a\r\nb"}, all)
	require.Equal(t, adapter.Settings{"transport": "socket"}, plain)

	_, _, err = checkSettings(kind, adapter.Settings{"transport": "pigeon"})
	require.ErrorContains(t, err, "one of: socket, http")
	_, _, err = checkSettings(kind, adapter.Settings{"transport": "http", "token": "a\nb"})
	require.ErrorContains(t, err, "one line")
}
