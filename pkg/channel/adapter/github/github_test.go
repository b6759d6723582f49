package github

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

func TestARateLimitThatNamesNoTimeTakesAMinute(t *testing.T) {
	for status, body := range map[int]string{
		http.StatusTooManyRequests:     "",
		http.StatusForbidden:           `{"message":"You have exceeded a secondary rate limit."}`,
		http.StatusUnprocessableEntity: `{"errors":[{"message":"was submitted too quickly"}]}`,
	} {
		failure, ok := fault.As(judge(&wire.Response{Status: status, Body: []byte(body)}))
		require.True(t, ok, status)
		assert.Equal(t, []any{fault.Busy, time.Minute}, []any{failure.Kind, failure.RetryAfter})
	}
}

func TestAnAddressLeadsToTheAPI(t *testing.T) {
	for given, want := range map[string]string{
		"https://api.acme.example":        "https://api.acme.example",
		"https://git.acme.example/":       "https://git.acme.example/api/v3",
		"https://git.acme.example/api/v3": "https://git.acme.example/api/v3",
	} {
		got, err := address(adapter.Settings{"baseUrl": given})
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}
