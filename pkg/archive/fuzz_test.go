package archive_test

import (
	"bytes"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/archive"
	"warren/pkg/archive/archivetest"
	"warren/pkg/fault"
)

// requireSound holds a zip that is accepted to the package's promise.
func requireSound(t *testing.T, zipped []byte) {
	read, err := archive.Read(bytes.NewReader(zipped), int64(len(zipped)), "")
	if err != nil {
		require.ErrorAs(t, err, new(*fault.Error))
		return
	}
	seen := map[string]bool{}
	for _, file := range read.Files {
		require.True(t, fs.ValidPath(file.Path) && file.Path != "." && !strings.Contains(file.Path, `\`) && !seen[file.Path], "%q", file.Path)
		seen[file.Path] = true
		if content, err := file.ReadAll(1 << 20); err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
		} else {
			require.Len(t, content, int(file.Size))
		}
	}
}

func FuzzZip(f *testing.F) {
	f.Add(archivetest.Files{"a/b.md": "B", "run*": "#!", "link@": "a/b.md", "__MACOSX/._a": ""}.Zip())
	f.Add([]byte("PK\x05\x06"))
	f.Fuzz(requireSound)
}

func FuzzNames(f *testing.F) {
	f.Add("a/b", "a")
	f.Add(`a\..\..\b`, "C:/a")
	f.Add("\xd6\xd0\xce\xc4.md", "./a//b")
	f.Add("cafe\u0301", "caf\u00e9")
	f.Fuzz(func(t *testing.T, one, other string) {
		requireSound(t, archivetest.Files{one + "x": "1", other + "x": "2", "link@": one}.Zip())
	})
}
