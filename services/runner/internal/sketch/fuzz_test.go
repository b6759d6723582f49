package sketch

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/fault"
	"warren/pkg/workspace"
)

// Whatever a model writes, a sketch that is accepted can become an agent.
func FuzzAnswer(f *testing.F) {
	for _, seed := range []string{
		"<think><name>x</name></think><name>A</name><instructions>B</instructions><starter>C</starter>",
		"<skill><name>a b</name><description>c</description><instructions>d</instructions></skill><name>A</name><instructions>B</instructions>",
		"<name>A",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, answer string) {
		sketch, err := parse(answer)
		if err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		require.NoError(t, cmp.Or(fault.CheckLine("name", sketch.Name, 1, maxName), fault.CheckText("instructions", sketch.Instructions, 1, maxInstructions)))
		for _, prompt := range sketch.StarterPrompts {
			require.NoError(t, fault.CheckLine("prompt", prompt, 1, workspace.MaxStarterLength))
		}
	})
}
