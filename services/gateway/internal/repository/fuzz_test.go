package repository

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/fault"
)

// An address that is accepted is HTTPS, and holds no login and no query.
func FuzzAddress(f *testing.F) {
	for _, seed := range []string{
		"https://git.example/a/b/-/tree/main/skills/c/SKILL.md?token=a",
		"https://ada:token@git.example/a",
		"git@git.example:a/b.git",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		address, err := Parse(Address{URL: text})
		if err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		parsed, err := url.Parse(address.URL)
		require.NoError(t, err)
		require.Equal(t, url.URL{Scheme: "https", Host: parsed.Host, Path: parsed.Path, RawPath: parsed.RawPath}, *parsed)
	})
}
