package wire

import (
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

func TestJSONWidthIsNeverTooSmall(t *testing.T) {
	for r := range rune(0x20000) {
		if utf8.ValidRune(r) {
			encoded, err := json.Marshal(string(r))
			require.NoError(t, err)
			require.GreaterOrEqual(t, JSONWidth(r), len(encoded)-len(`""`), "%U", r)
		}
	}
}
