package openapi_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/fault"
	"warren/pkg/httpapi"
	"warren/pkg/httpapi/openapi"
)

// Every operation that is offered can be saved as a tool.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"openapi: 3.0.0\npaths:\n  /a/{id}:\n    get: {parameters: [{name: id, in: path, schema: {type: string}}]}\n",
		`{"openapi":"3.1.0","servers":[{"url":"https://{a}","variables":{"a":null}}],"paths":{"/":{"post":{"requestBody":{"content":{"application/json":{"schema":{"$ref":"#/components/schemas/A"}}}}}}},"components":{"schemas":{"A":{"properties":{"a":{"$ref":"#/components/schemas/A"}}}}}}`,
		"a: &a [*a]",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		reading, err := openapi.Read(t.Context(), []byte(content))
		if err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		for _, offer := range reading.Offers {
			if offer.Problem == "" {
				_, err := httpapi.API{Name: "a", URL: "https://a.example", Operations: map[string]httpapi.Operation{offer.Name: offer.Operation}}.Checked()
				require.NoError(t, err)
			}
		}
	})
}
