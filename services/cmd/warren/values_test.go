package main

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestATildeIsTheShellsHome(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	parse := func(args ...string) (cli commands) {
		_, err := newParser(&cli).Parse(args)
		require.NoError(t, err)
		return cli
	}
	require.Equal(t, filepath.Join(home, ".warren"), parse("serve").Serve.Data)
	require.Equal(t, "/srv/~/warren", parse("serve", "--data", "/srv/~/warren").Serve.Data)

	local := parse("local", "~/notes", "--allow=~/a", "--allow", "/b,c").Local
	require.Equal(t, filepath.Join(home, ".warren"), local.Data)
	require.Equal(t, filepath.Join(home, "notes"), local.Folder)
	require.Equal(t, []string{filepath.Join(home, "a"), "/b,c"}, local.Allow)

	t.Setenv("WARREN_DATA", "~/state")
	require.Equal(t, filepath.Join(home, "state"), parse("doctor").Doctor.Data)
}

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
