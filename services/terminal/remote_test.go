package terminal

import (
	"crypto/tls"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/services/terminal/internal/logins"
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

	const tunnel = "http://127.0.0.1:8080"
	_, err = logins.Save(tunnel, logins.Login{Token: "warren_saved"})
	require.NoError(t, err)
	for printed, token := range map[string]string{"http://127.0.0.1:41873": "warren_saved", tunnel: "local_ABC"} {
		t.Setenv("WARREN_URL", printed)
		api, err = remote{URL: tunnel, Token: "local_ABC"}.ProvideClient(trust)
		require.NoError(t, err)
		require.Equal(t, token, api.Token)
	}
}
