package mcpconfig_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/fault"
	"warren/pkg/mcpconfig"
)

// A server that is taken from a pasted config can be saved, and then still leads to the same place.
func FuzzBlock(f *testing.F) {
	for _, seed := range []string{
		"https://wiki.example/mcp?key=abcdefgh12345678",
		`{"mcpServers": {"a": {"command": "npx -y 'b c'", "env": {"TOKEN": "abcdefgh12345678"}}}}`,
		`"a": {"url": "${URL:-https://a.example}/b", "timeout": "PT30S", "headers": {"A": 1}}`,
		`{"command": "a <(b) {1..99999999}"}`,
		`{"mcp": {"servers": {"a": {"command": ["cmd", "/c", "b"], "hosts": ["c.example"]}}}}`,
		`{"command": ["cmd", "/c", ""]}`,
		`{"command": ["/my tools/server"]}`,
		`{"url": "https://ada:pw@a.example", "oauth": {"clientId": "a"}}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		entries, err := mcpconfig.ParseBlock([]byte(text))
		if err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		for _, entry := range entries {
			if entry.Problem != nil {
				require.ErrorAs(t, entry.Problem, new(*fault.Error))
				continue
			}
			require.LessOrEqual(t, len(entry.Args), len(text), "nothing is expanded")
			safe, _ := entry.WithoutKeys()
			saved, err := json.Marshal(safe)
			require.NoError(t, err)
			again, err := mcpconfig.Parse("a", saved)
			require.NoError(t, err, "%s", saved)
			require.Equal(t, entry.Host(), again.Host())
			require.Equal(t, safe.Command, again.Command)
			require.Equal(t, safe.Args, again.Args)
		}
	})
}
