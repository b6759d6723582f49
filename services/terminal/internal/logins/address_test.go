package logins

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnAddressHasOneSpelling(t *testing.T) {
	for given, want := range map[string]string{
		"Warren.Example":                       "https://warren.example",
		"HTTPS://warren.example:443/agents#x":  "https://warren.example",
		"http://warren.example:443":            "http://warren.example:443",
		"warren.example:8443":                  "https://warren.example:8443",
		"localhost:8080":                       "http://localhost:8080",
		"[::1]:8080":                           "http://[::1]:8080",
		"https://warren.example@other.example": "",
		"ftp://warren.example":                 "",
		"https://":                             "",
	} {
		address, err := Address(given)
		assert.Equal(t, want, address, given)
		assert.Equal(t, want == "", err != nil, given)
	}
	assert.True(t, Exposed("http://warren.example"))
	assert.False(t, Exposed("http://127.0.0.1:8080") || Exposed("https://warren.example"))
}
