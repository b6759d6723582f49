package judge

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/check"
	"warren/pkg/fault"
)

// Nothing passes that the judge did not pass.
func FuzzVerdict(f *testing.F) {
	for _, seed := range []string{
		"1. PASS: It does.\n2. FAIL: It does not.",
		"**1** pass\n1: PASS",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, answer string) {
		rulings, err := parse(answer, 2)
		if err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		passed := slices.DeleteFunc(rulings, func(ruling check.Ruling) bool { return !ruling.Met })
		require.LessOrEqual(t, len(passed), strings.Count(strings.ToUpper(answer), "PASS"))
	})
}
