package egress_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/egress"
	"warren/pkg/fault"
)

// A host is stored in one spelling, which must mean the same when it is read again.
func FuzzPattern(f *testing.F) {
	for _, seed := range []string{
		"Wiki.Internal.",
		"*.internal:8443",
		"https://bücher.example:443/a",
		"10.1.2.3/16",
		"::ffff:10.0.0.1",
		"[fe80::1%25eth0]:80",
		"http://a:0",
		strings.Repeat("r", 3000) + "é",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if origin, err := egress.Origin(text); err == nil {
			again, err := egress.Origin(origin)
			require.NoError(t, err)
			require.Equal(t, origin, again)
		}
		pattern, err := egress.ParsePattern(text)
		if err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		again, err := egress.ParsePattern(pattern.String())
		require.NoError(t, err)
		require.Equal(t, pattern, again)
	})
}

func TestAMistypedPortNeverOpensEveryPort(t *testing.T) {
	for _, text := range []string{"wiki.internal:0", "http://wiki.internal:0", "wiki.internal:8443#a", "wiki.internal:8443?"} {
		_, err := egress.ParsePattern(text)
		require.Error(t, err, text)
	}
}
