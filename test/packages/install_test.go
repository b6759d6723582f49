//go:build packages

package packages

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/test/warrentest"
)

// It installs the last commit, and so none of what is uncommitted.
func TestInstallFromAClone(t *testing.T) {
	clone, staged := t.TempDir(), t.TempDir()
	run(t, "", "git", "clone", "--quiet", "file://"+warrentest.Root(), clone)
	version := run(t, clone, "scripts/version")

	run(t, clone, "make", "install", "DESTDIR="+staged, "PREFIX=/my prefix")

	require.Empty(t, run(t, clone, "git", "status", "--porcelain"))
	require.NoError(t, os.RemoveAll(clone))
	require.FileExists(t, filepath.Join(staged, "my prefix/share/zsh/site-functions/_warren"))
	doTheMainJob(t, filepath.Join(staged, "my prefix/bin/warren"), version)
}

func TestVersion(t *testing.T) {
	outer := t.TempDir()
	tree := filepath.Join(outer, "warren")
	require.NoError(t, os.CopyFS(filepath.Join(tree, "scripts"), os.DirFS(filepath.Join(warrentest.Root(), "scripts"))))
	run(t, tree, "sh", "-c", "mkdir -p pkg/version && echo 1.2.0 >pkg/version/VERSION")
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	const commit = "git init --quiet && git add . && git -c user.name=Test -c user.email=test@example.com commit --quiet -m Change"
	version := func() string { return run(t, tree, "scripts/version") }

	run(t, outer, "sh", "-c", commit)
	require.Equal(t, "1.2.0", version(), "a tree without git, even inside another's repository")
	run(t, tree, "sh", "-c", commit)
	head := run(t, tree, "git", "rev-parse", "--short=10", "HEAD")
	require.Equal(t, "1.2.0+"+head, version())
	run(t, tree, "git", "tag", "v1.2.0")
	require.Equal(t, "1.2.0", version())
	run(t, tree, "touch", "new.go")
	require.Equal(t, "1.2.0+"+head+".modified", version())
}
