package openapi_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/growthtest"
	"warren/pkg/httpapi/openapi"
)

func BenchmarkGrowth(b *testing.B) {
	growthtest.Tenfold(b, "OpenAPI", 100, func(size int) func() {
		content := []byte("openapi: 3.0.0\npaths:\n" + growthtest.Numbered("  /a%d:\n    get: {operationId: list, parameters: [{name: q, in: query}]}\n", size))
		return func() {
			_, err := openapi.Read(b.Context(), content)
			require.NoError(b, err)
		}
	})
}
