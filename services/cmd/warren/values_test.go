package main

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestProxiesAreAddressesOrNetworks(t *testing.T) {
	t.Parallel()
	var cli commands
	_, err := newParser(&cli).Parse([]string{"serve", "--trusted-proxies=127.0.0.1, 10.0.0.0/8,::1"})
	require.NoError(t, err)
	require.Equal(t, "[127.0.0.1/32 10.0.0.0/8 ::1/128]", fmt.Sprint(cli.Serve.TrustedProxies))

	for _, bad := range []string{"proxy.example", "10.0.0.0/33", "10.0.0.0/8 127.0.0.1"} {
		_, err := newParser(&cli).Parse([]string{"serve", "--trusted-proxies", bad})
		require.ErrorContains(t, err, "neither an address nor a network")
	}
}
