package toolfile_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/fault"
	"warren/pkg/toolfile"
)

// An entry that is added and removed again leaves a file that says what it said.
func FuzzEdit(f *testing.F) {
	for _, seed := range []string{
		"",
		"{}",
		"\ufeff{\r\n\t// a\r\n\t\"Deny\": \"a, b\",\r\n\t\"mcpServers\": {\"a\": {\"url\": \"u\"},},\r\n}",
		`{"mcpServers": {"a": 1, "a": 2 /* b */}, "allow": ["x"]}`,
		`{"mcpServers": null} // end`,
		"\xff\xfe{\x00}\x00",
		"{\u00a0\"groups\": []}",
		`{“a”: 1}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		file, err := toolfile.Parse([]byte(content))
		if err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		const name = "added by the test"
		added, err := file.Set(true, toolfile.ServersKey, name)
		require.NoError(t, err)
		require.Contains(t, valuesOf(added.Servers), name+"=true")
		removed, err := added.Remove(toolfile.ServersKey, name)
		require.NoError(t, err)
		again, err := toolfile.Parse(removed.Bytes())
		require.NoError(t, err)
		said := func(f toolfile.File) [][]string {
			return [][]string{f.Allow, f.Deny, valuesOf(f.Servers), valuesOf(f.HTTPTools), valuesOf(f.Groups)}
		}
		require.Equal(t, said(file), said(again))
	})
}

func valuesOf(entries []toolfile.Entry) (values []string) {
	for _, entry := range entries {
		values = append(values, entry.Name+"="+string(entry.Value))
	}
	return values
}
