package fault

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOnlyWhatIsOutsideStringsCountsAsValues(t *testing.T) {
	for _, text := range []string{`a,[{`, `\`, `\",`} {
		quoted, err := json.Marshal(text)
		require.NoError(t, err)
		list := func(more int) []byte { return fmt.Appendf(nil, "[%s%s]", quoted, strings.Repeat(",1", more)) }
		require.NoError(t, CheckValues(list(maxValues-2)))
		require.True(t, Is(CheckValues(list(maxValues-1)), TooLarge))
	}
}
