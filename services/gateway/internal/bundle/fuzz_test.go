package bundle_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/archive"
	"warren/pkg/archive/archivetest"
	"warren/pkg/fault"
	"warren/pkg/workspace"
	"warren/services/gateway/internal/bundle"
)

// Whatever another platform's file holds, an import is refused with its cause or gives each file a path of its own.
func FuzzImport(f *testing.F) {
	f.Add("agent.json", `{"name": "A", "mcp": {"clients": {"a": {"url": "https://a.example"}}}}`)
	f.Add("agentscope.json", `{"main": "a", "agents": {"a": {"workspace": "../b", "maxIters": 3}}}`)
	f.Add(".claude/settings.json", `{"permissions": {"deny": ["Bash(rm:*)"]}}`)
	f.Add(".warren/manifest.json", `{"files": {}}`)
	f.Add("CLAUDE.md", "@docs/a.md\n@CLAUDE.md")
	f.Add(".claude/commands/a.md", "---\ndescription: a\n---\nb")
	f.Add("tools.json", `{"mcpServers": {"a": {"url": "https://a.example?key=abcdefgh12345678"}}}`)
	f.Fuzz(func(t *testing.T, name, content string) {
		files := archivetest.Files{"SOUL.md": "Kind.", "skills/a/SKILL.md": "A", "docs/a.md": "B", strings.TrimRight(name, "*@"): content}.Zip()
		read, err := archive.Read(bytes.NewReader(files), int64(len(files)), "")
		var plan bundle.Plan
		if err == nil {
			plan, err = bundle.Read(read, "", bundle.Draft{})
		}
		if err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		seen := map[string]bool{}
		for _, file := range plan.Files {
			clean, err := workspace.CleanPath(file.Path)
			require.NoError(t, err)
			require.False(t, seen[clean], clean)
			seen[clean] = true
		}
	})
}
