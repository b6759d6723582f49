package bundle_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/archive"
	"warren/pkg/archive/archivetest"
	"warren/pkg/growthtest"
	"warren/services/gateway/internal/bundle"
)

func BenchmarkGrowth(b *testing.B) {
	for name, format := range map[string]string{"plain": "skills/s%d/SKILL.md", "Claude Code": ".claude/skills/s%d/SKILL.md", "commands": ".claude/commands/c%d.md", "clutter": "p%d/node_modules/a.js"} {
		growthtest.Tenfold(b, "import "+name, 200, func(size int) func() {
			files := archivetest.Files{"AGENTS.md": "Help."}
			for i := range size {
				files[fmt.Sprintf(format, i)] = "---\ndescription: A\n---\nDo it."
			}
			zipped := files.Zip()
			return func() {
				read, err := archive.Read(bytes.NewReader(zipped), int64(len(zipped)), "")
				require.NoError(b, err)
				_, err = bundle.Read(read, "", bundle.Draft{})
				require.NoError(b, err)
			}
		})
	}
}
