package trial

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"warren/pkg/workspace"
)

// A setting that a release adds must leave the verdicts of earlier versions where they are.
func TestOnlySettingsThatAreSetTellDefinitionsApart(t *testing.T) {
	assert.Equal(t, digest("files", nil), definitionDigest("files", workspace.Settings{StarterPrompts: []string{"Hello"}}))
	assert.Equal(t, digest("files", map[string]string{"modelId": "a"}), definitionDigest("files", workspace.Settings{ModelID: "a"}))
}
