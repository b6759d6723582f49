package workspace

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var spellings = map[string]string{
	"":                "",
	".":               "",
	"/":               "",
	"./a//b/./c/":     "a/b/c",
	"cafe\u0301.md":   "caf\u00e9.md",
	"agents.MD":       "AGENTS.md",
	"Skills/Memory":   "skills/Memory",
	"a..b/...":        "a..b/...",
	"C:notes":         "C:notes",
	"docs/agents.md":  "docs/agents.md",
	"docs/.warren/ok": "docs/.warren/ok",
}

var refusals = map[string]string{
	"..":                      `".."`,
	"a/../b":                  `".."`,
	"/etc/passwd":             "absolute",
	"C:/Users/a":              "absolute",
	`a\b`:                     "backslash",
	"a\x00b":                  "control character",
	"a\nb":                    "control character",
	"photo\u202egnp.exe":      "control character",
	"a\xffb":                  "not UTF-8",
	".warren/settings.json":   "reserved",
	"./.Warren":               "reserved",
	strings.Repeat("长", 86):   "limit is 255",
	strings.Repeat("a/", 513): "limit is 1024",
}

func TestCleanPath(t *testing.T) {
	t.Parallel()
	for path, want := range spellings {
		clean, err := cleanPath(path)
		require.NoError(t, err, path)
		require.Equal(t, want, clean)
	}
	for path, why := range refusals {
		_, err := cleanPath(path)
		require.ErrorContains(t, err, why, path)
	}
}

// A clean path is stable, and its key stays in the namespace on any backend.
func FuzzCleanPath(f *testing.F) {
	for _, paths := range []map[string]string{spellings, refusals} {
		for path := range paths {
			f.Add(path)
		}
	}
	f.Add("./C:/x")
	f.Add("con.txt/a./b?@")
	f.Add(strings.Repeat("a", 199) + "/" + strings.Repeat(strings.Repeat("长", 83)+"/", 3) + "x")
	f.Fuzz(func(t *testing.T, path string) {
		clean, err := cleanPath(path)
		if err != nil || clean == "" {
			return
		}
		again, err := cleanPath(clean)
		require.NoError(t, err)
		require.Equal(t, clean, again)

		key := namespace{principal: "u", agent: "a"}.newKey(clean)
		require.True(t, fs.ValidPath(key) && strings.HasPrefix(key, "users/u/agents/a/"), key)
		require.LessOrEqual(t, len(key), 900)
		require.Equal(t, 1, strings.Count(key, "@"))
		for name := range strings.SplitSeq(key, "/") {
			require.LessOrEqual(t, len(name), 255)
		}
	})
}
