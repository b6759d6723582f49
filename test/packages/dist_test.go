//go:build packages

package packages

import (
	"crypto/sha256"
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/test/warrentest"
)

func TestDist(t *testing.T) {
	dist, unpacked, version := t.TempDir(), t.TempDir(), run(t, warrentest.Root(), "scripts/version")
	// With -trimpath, nothing that has been compiled for the other tests could be used.
	run(t, warrentest.Root(), "make", "dist", "DIST="+dist, "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH, "TRIMPATH=false", "DEBFULLNAME=", "DEBEMAIL=")

	built, err := filepath.Glob(filepath.Join(dist, "warren_*"))
	require.NoError(t, err)
	var sums []string
	for _, file := range built {
		sums = append(sums, fmt.Sprintf("%x  %s", sha256.Sum256([]byte(read(t, file))), filepath.Base(file)))
	}
	require.ElementsMatch(t, sums, strings.Split(strings.TrimSpace(read(t, dist, "SHA256SUMS")), "\n"))

	name := fmt.Sprintf("warren_%s_%s_%s", version, runtime.GOOS, runtime.GOARCH)
	run(t, unpacked, "tar", "-xzf", filepath.Join(dist, name+".tar.gz"))
	release := filepath.Join(unpacked, name)
	binary, notices := filepath.Join(release, "warren"), read(t, release, "NOTICES")
	require.Contains(t, read(t, release, "LICENSE"), "Apache License")
	require.Contains(t, notices, "== react@")
	require.Contains(t, notices, "The FreeType Project LICENSE", "which is inside PDFium")
	for line := range strings.Lines(run(t, "", "go", "version", "-m", binary)) {
		if fields := strings.Fields(line); fields[0] == "dep" && !strings.HasPrefix(fields[1], "warren/") {
			require.Contains(t, notices, "== "+fields[1]+"@"+fields[2]+" ==")
		}
	}
	doTheMainJob(t, binary, version)

	// What bash would run at a tab, once it has the script.
	complete := `PATH=$0:$PATH; eval "$(warren completion bash)"; [[ $(complete -p warren) =~ -C\ \'?([a-z]+) ]] && COMP_LINE=$1 "${BASH_REMATCH[1]}"`
	require.Equal(t, "--public-url", run(t, "", "bash", "-c", complete, release, "warren serve --pub"))

	if runtime.GOOS == "linux" {
		checkStaticAndStripped(t, binary)
		checkDeb(t, filepath.Join(dist, fmt.Sprintf("warren_%s_%s.deb", strings.ReplaceAll(version, "-", "~"), runtime.GOARCH)), binary)
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(content)
}

func checkStaticAndStripped(t *testing.T, binary string) {
	program, err := elf.Open(binary)
	require.NoError(t, err)
	defer program.Close()
	for _, section := range []string{".interp", ".dynamic", ".symtab", ".debug_info"} {
		require.Nil(t, program.Section(section), section)
	}
}

func checkDeb(t *testing.T, deb, binary string) {
	tree := t.TempDir()
	run(t, "", "dpkg-deb", "--raw-extract", deb, tree)
	run(t, "", "cmp", binary, filepath.Join(tree, "usr/bin/warren"))
	require.Contains(t, read(t, tree, "lib/systemd/system/warren.service"), "\nExecStart=/usr/bin/warren serve\n")
	require.FileExists(t, filepath.Join(tree, "usr/share/bash-completion/completions/warren"))
	require.Contains(t, read(t, tree, "DEBIAN/control"), "\nMaintainer: The authors of Warren\n")
	// dpkg deletes what a package owns, and the secret key may be in either.
	require.NoDirExists(t, filepath.Join(tree, "etc"))
	require.NoDirExists(t, filepath.Join(tree, "var"))
}
