package openapi_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"warren/pkg/httpapi"
	"warren/pkg/httpapi/openapi"
)

func read(t *testing.T, text string) openapi.Reading {
	t.Helper()
	reading, err := openapi.Read(t.Context(), []byte(text))
	require.NoError(t, err)
	return reading
}

func sample(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func TestAFileOffersWhatItCanAndSaysWhatItCannot(t *testing.T) {
	t.Parallel()
	reading := read(t, sample(t, "testdata/billing.yaml"))
	require.Equal(t, httpapi.API{
		Name: "Billing 账单", URL: "https://eu.billing.example:8443/v1", Headers: map[string]string{"X-Api-Key": "${BILLING_API_KEY}"}, Query: map[string]string{},
	}, reading.API)
	offers := map[string]openapi.Offer{}
	for _, offer := range reading.Offers {
		offers[offer.Name] = offer
	}
	for name, want := range map[string]string{
		"listInvoices": `{"method":"GET","path":"/invoices","description":"List invoices.","parameters":[
			{"name":"status","in":"query","separator":",","schema":{"type":"array","items":{"type":"string","enum":["open","paid"]}}},
			{"name":"since","in":"query","description":"The first day.","schema":{"type":"string","format":"date","default":"2026-01-01"}}]}`,
		"createInvoice": `{"method":"POST","path":"/invoices","idempotent":true,"parameters":[
			{"name":"example","in":"field","schema":{"type":["string","null"]}},
			{"name":"replaces","in":"field","schema":{}},
			{"name":"total","in":"field","required":true,"description":"In euros.","schema":{"type":"number"}}]}`,
		"delete_invoices_id": `{"method":"DELETE","path":"/invoices/{id}","description":"Deprecated. Void an invoice.","parameters":[
			{"name":"id","in":"path","required":true,"schema":{"type":"integer","minimum":1}}]}`,
	} {
		got, err := json.Marshal(offers[name].Operation)
		require.NoError(t, err)
		assert.JSONEq(t, want, string(got), name)
	}
	assert.Equal(t, []string{"It goes without the parameter session: it is in a cookie."}, offers["listInvoices"].Notes)
	assert.Contains(t, offers["uploadScan"].Problem, "multipart/form-data")
	assert.Contains(t, offers["refund"].Problem, `"https://schemas.example/refund.json", which is not in this file`)
}

func TestAFileReadsAlikeHoweverItIsSaved(t *testing.T) {
	t.Parallel()
	const asJSON = `{"openapi": "3.1.0", "paths": {"/é": {"get": {"summary": "a\/b", "parameters": [{"name": "n", "in": "query", "schema": {"type": ["integer", "null"]}}]}}}}`
	for _, clean := range []string{sample(t, "testdata/billing.yaml"), asJSON} {
		want := read(t, clean)
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
		require.NoError(t, err)
		for _, variant := range []string{"\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), wide, "\n\n" + clean + "\n\n"} {
			assert.Equal(t, want, read(t, variant))
		}
	}
	assert.Equal(t, read(t, asJSON), read(t, strings.NewReplacer("}}}}", "},},},}", `\/`, "/").Replace(asJSON)), "with trailing commas")
}

func TestWarrensOwnAPIBecomesTools(t *testing.T) {
	t.Parallel()
	api := httpapi.API{Name: "Warren", URL: "https://warren.example", Operations: map[string]httpapi.Operation{}}
	var uploads []string
	for _, offer := range read(t, sample(t, "../../api/openapi.yaml")).Offers {
		if strings.Contains(offer.Problem, "application/octet-stream") {
			uploads = append(uploads, offer.Name)
			continue
		}
		require.Empty(t, offer.Problem, offer.Name)
		api.Operations[offer.Name] = offer.Operation
	}
	require.ElementsMatch(t, []string{
		"BundleService_ImportAgent", "BundleService_ImportNewAgent", "BundleService_PushDraft", "FileService_PutFile", "SkillFileService_UploadSkill",
	}, uploads, "a model can't send raw bytes")
	require.Greater(t, len(api.Operations), 100)
	_, err := api.Checked()
	require.NoError(t, err)
}

func TestNoReferenceIsFollowedOutOfTheFile(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a reference was fetched") }))
	defer server.Close()
	for _, reference := range []string{server.URL + "/a.json", "testdata/billing.yaml#/components/parameters/Id", "#/components/parameters/Gone"} {
		reading := read(t, fmt.Sprintf(`{"openapi":"3.0.0","paths":{"/a":{"get":{"parameters":[{"$ref":%q}]}},"/b":{"$ref":%[1]q}}}`, reference))
		assert.Contains(t, reading.Offers[0].Problem, "not in this file")
		assert.Contains(t, reading.Notes[len(reading.Notes)-1], "/b is left out")
	}
}

func TestARequestMayUseASchemaFromAnywhereAndOthersCostItNothing(t *testing.T) {
	t.Parallel()
	const answer = `{"content":{"application/json":{"schema":{"properties":{"total":{"$ref":"#/components/schemas/Sum"}}}}}}`
	for _, place := range []string{"components/responses/Invoice", "paths/~1b/get/responses/200", "webhooks/paid/post/requestBody"} {
		offer := read(t, fmt.Sprintf(`{"openapi":"3.1.0","webhooks":{"paid":{"post":{"requestBody":%s}}},
			"components":{"responses":{"Invoice":%[1]s},"schemas":{"Sum":{"type":"number"},"Broken":{"maximum":"many"}}},
			"paths":{"/b":{"get":{"responses":{"200":%[1]s}}},
			"/a":{"put":{"requestBody":{"content":{"application/json":{"schema":{"$ref":"#/%s/content/application~1json/schema"}}}}}}}}`, answer, place)).Offers[0]
		assert.Equal(t, []httpapi.Parameter{{Name: "total", In: httpapi.InField, Schema: json.RawMessage(`{"type":"number"}`)}}, offer.Parameters, place)
	}
}

func TestAPathMayHaveALabelOrAQuery(t *testing.T) {
	t.Parallel()
	offers := read(t, `{"openapi":"3.0.0","paths":{"/a#shared":{"get":{}},"/a?beta=true":{"get":{}},"/a?q={q}":{"get":{}}}}`).Offers
	assert.Equal(t, httpapi.Operation{Method: "GET", Path: "/a"}, offers[0].Operation)
	assert.Equal(t, httpapi.Operation{Method: "GET", Path: "/a", Parameters: []httpapi.Parameter{
		{Name: "beta", In: httpapi.InQuery, Required: true, Schema: json.RawMessage(`{"enum":["true"],"type":"string"}`)},
	}}, offers[1].Operation)
	assert.Contains(t, offers[2].Problem, "can't have a ?")
}

func TestSchemasThatMultiplyAreCutShort(t *testing.T) {
	t.Parallel()
	var schemas []string
	for i := range 40 {
		next := fmt.Sprintf(`{"$ref":"#/components/schemas/S%d"}`, i+1)
		schemas = append(schemas, fmt.Sprintf(`"S%d":{"type":"object","properties":{"a":%s,"b":%[2]s,"c":%[2]s,"d":%[2]s}}`, i, next))
	}
	offer := read(t, `{"openapi":"3.0.0","components":{"schemas":{"S40":{},`+strings.Join(schemas, ",")+`}},
		"paths":{"/a":{"post":{"requestBody":{"content":{"application/json":{"schema":{"$ref":"#/components/schemas/S0"}}}}}}}}`).Offers[0]
	require.Len(t, offer.Parameters, 4)
	require.Less(t, len(offer.Schema()), 32<<10)
	require.Contains(t, offer.Notes[0], "deeply nested")
}

func TestAFileThatCannotBeUsedSaysWhy(t *testing.T) {
	t.Parallel()
	var paths []string
	for i := range openapi.MaxOperations + 1 {
		paths = append(paths, fmt.Sprintf(`"/%d":{"get":{}}`, i))
	}
	for _, test := range [][2]string{
		{"", "not an OpenAPI 3 file"}, {"<html>Sign in</html>", "not an OpenAPI 3 file"}, {`{"swagger":"2.0"}`, "Swagger 2.0"},
		{"openapi: 3.0.0\npaths:\n\t/a: {}", "line 3"}, {"openapi: 3.0.0\ninfo: {title: caf\xe9}", "save it as UTF-8"},
		{"openapi: 3.0", "no operations"}, {"openapi: 3.0.0\npaths: {/a: {get: {parameters: 7}}}", "not valid OpenAPI"},
		{strings.Repeat(" ", openapi.MaxSize+1), "more than 5 MiB"}, {`{"openapi":"3.0.0","paths":{` + strings.Join(paths, ",") + `}}`, "more than 2000 operations"},
		{`{"openapi":"3.0.0","x":` + strings.Repeat("[", 200) + strings.Repeat("]", 200) + "}", "nested more than"},
		{"openapi: 3.0.0\na: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 50) + "]", "aliases"},
		{`{"openapi":"3.0.0","x":[` + strings.Repeat("{},true,", 30_000) + "{}]}", "more than 60000 objects"},
		{"openapi: 3.0.0\nx: [" + strings.Repeat("a,", 500_000) + "]", "more than 500000 lines, commas"},
		{"openapi: 3.0.0\n" + strings.Repeat("a: 1\n", 1000), `"a" is at line 2 and again at line 3`},
		{"openapi: 3.0.0\n" + strings.Repeat("a: 1\n", 10_000), "more than 10000 keys"},
	} {
		_, err := openapi.Read(t.Context(), []byte(test[0]))
		assert.ErrorContains(t, err, test[1], "%.60s", test[0])
	}
}
