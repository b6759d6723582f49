package toolfile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/growthtest"
	"warren/pkg/toolfile"
)

func BenchmarkGrowth(b *testing.B) {
	growthtest.Tenfold(b, "tools.json", 100, func(size int) func() {
		content := []byte(`{"mcpServers": {` + growthtest.Numbered(`"s%d": {"url": "https://a.example"},`, size) + "}}")
		return func() {
			file, err := toolfile.Parse(content)
			require.NoError(b, err)
			_, err = file.Remove(toolfile.ServersKey, "s0")
			require.NoError(b, err)
		}
	})
}

func TestRemovingGivesUpOnANameThatIsRepeatedWithoutEnd(t *testing.T) {
	file, err := toolfile.Parse([]byte("{" + strings.Repeat(`"a": 1,`, 1000) + "}"))
	require.NoError(t, err)
	_, err = file.Remove("a")
	require.ErrorContains(t, err, "more than 10 times")
}
