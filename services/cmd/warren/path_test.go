package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPathsStartFromHomeAndTheWorkingFolder(t *testing.T) {
	home, here := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Chdir(here)
	parse := func(args ...string) (cli commands) {
		_, err := newParser(&cli).Parse(args)
		require.NoError(t, err)
		return cli
	}

	assert.Equal(t, filepath.Join(home, ".warren"), parse("serve").Serve.Data)
	assert.Equal(t, here, parse("workspace", "sync", "--agent=Notes").Workspace.Sync.Folder)
	local := parse("local", "--allow=~", "--allow=~/a,b", "--allow=~c").Local
	assert.Equal(t, here, local.Folder)
	assert.Equal(t, filepath.Join(home, ".warren"), local.Data)
	assert.Equal(t, []string{home, filepath.Join(home, "a,b"), filepath.Join(here, "~c")}, local.Allow)

	_, err := newParser(new(commands)).Parse([]string{"serve", "--data", ""})
	assert.ErrorContains(t, err, "--data: is empty")
}
