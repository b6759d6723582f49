package mcptool

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/model"
)

func TestListedHasWhatWasLastListedAndWhatIsAssumed(t *testing.T) {
	t.Parallel()
	server, r := newRemote(t, nil, "a", "b"), newRunner(t)
	known := r.turn(server.entry("wiki"))
	var assumed []model.ToolSpec
	for _, name := range []string{"mcp__wiki__a", "mcp__wiki__new", "mcp__locked__a", "mcp__locked__unticked", "mcp__off__a", "mcp__undeclared__a"} {
		assumed = append(assumed, model.ToolSpec{Name: name, Description: "Assumed"})
	}

	entries := r.entries(server.entry("wiki"), server.entry("locked", bearer, `"enableTools": ["a"]`), server.entry("off", `"disabled": true`))
	tools, err := r.Listed(t.Context(), r.files.Agent, entries, assumed)
	require.NoError(t, err)
	require.Equal(t, []string{"mcp__wiki__a", "mcp__wiki__b", "mcp__wiki__new", "mcp__locked__a"}, names(tools))
	require.Equal(t, known.Specs(), tools[:2].Specs(), "a server's own description comes first")
}
