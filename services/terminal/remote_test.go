package terminal

import (
	"crypto/tls"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheTokenOfPersonalModeStaysOnItsMachine(t *testing.T) {
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	trust := func(string) (*tls.Config, error) { return &tls.Config{}, nil }

	_, err := remote{URL: "https://warren.test", Token: "local_ABC"}.ProvideClient(trust)
	require.ErrorContains(t, err, "you are not signed in to https://warren.test")

	api, err := remote{URL: "http://127.0.0.1:41873", Token: "local_ABC"}.ProvideClient(trust)
	require.NoError(t, err)
	require.Equal(t, "local_ABC", api.Token)
}
