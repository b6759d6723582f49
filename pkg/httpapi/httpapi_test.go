package httpapi_test

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/growthtest"
	"warren/pkg/httpapi"
	"warren/pkg/toolfile"
)

func parse(operation string) (httpapi.API, error) {
	return httpapi.Parse("Shop", json.RawMessage(`{"url":"https://shop.example/v1/?tenant=a","headers":{"X-Team":"red"},"operations":{"do":`+operation+`}}`))
}

// send returns the request of a call, on one line.
func send(t *testing.T, operation, arguments string) (string, error) {
	t.Helper()
	api, err := parse(operation)
	require.NoError(t, err)
	call, err := api.Operations["do"].Bind(json.RawMessage(arguments))
	if err != nil {
		return "", err
	}
	request, err := call.Request(t.Context(), api.Endpoint(), "op-1")
	require.NoError(t, err)
	require.Equal(t, "shop.example op-1 red", request.URL.Host+" "+request.Header.Get("Idempotency-Key")+" "+request.Header.Get("X-Team"))
	body, err := io.ReadAll(request.Body)
	require.NoError(t, err)
	return strings.Join(strings.Fields(fmt.Sprintln(request.Method, request.URL.RequestURI(), request.Header.Get("X-Note"), request.Header.Get("Content-Type"), string(body))), " "), nil
}

const (
	byID    = `{"path":"/items/{id}"}`
	listing = `{"path":"items","parameters":[{"name":"q","in":"query"},{"name":"tenant","in":"query"},{"name":"ids","in":"query","separator":","},
		{"name":"filter[by]","in":"query"},{"name":"X-Note","in":"header"},{"name":"x-team","in":"header"}]}`
	update = `{"method":"patch","path":"/items/{id}","parameters":[{"name":"id"},{"name":"id","in":"field"},{"name":"note","in":"field"}]}`
)

func TestArgumentsStayTextInTheirPlaces(t *testing.T) {
	t.Parallel()
	for _, test := range [][3]string{
		{byID, `{"id":"a b?c#d&e=@other.example"}`, "GET /v1/items/a%20b%3Fc%23d&e=@other.example?tenant=a"},
		{byID, `{"id":9007199254740993}`, "GET /v1/items/9007199254740993?tenant=a"},
		{byID, `{"id":"${KEY}{id}"}`, "GET /v1/items/$%7BKEY%7D%7Bid%7D?tenant=a"},
		{`{"path":"/发票 a/{id}:send"}`, `{"id":"100%"}`, "GET /v1/%E5%8F%91%E7%A5%A8%20a/100%25:send?tenant=a"},
		{`{"path":"/{id}","parameters":[{"name":"id","slashes":true}]}`, `{"id":"team/site"}`, "GET /v1/team%2Fsite?tenant=a"},
		{`{"path":"/items/{ id }"}`, `{"id":7}`, "GET /v1/items/7?tenant=a"},
		{`{}`, `{}`, "GET /v1/?tenant=a"},
		{listing, `{"q":"a&tenant=b#","tenant":"c","x-team":"blue","X-Note":"hi"}`, "GET /v1/items?q=a%26tenant%3Db%23&tenant=a hi"},
		{listing, `{"q":["a",true],"ids":[1,2],"filter_by":{"name":"x"},"X-Note":null}`, "GET /v1/items?filter%5Bby%5D%5Bname%5D=x&ids=1%2C2&q=a&q=true&tenant=a"},
		{update, `{"id":"7","id_2":8,"note":null}`, `PATCH /v1/items/7?tenant=a application/json {"id":8,"note":null}`},
		{update, `{"id":"7"}`, `PATCH /v1/items/7?tenant=a application/json {}`},
		{
			`{"method":"POST","contentType":"application/x-www-form-urlencoded","parameters":[{"name":"to","in":"field"}]}`, `{"to":"a&b=c"}`,
			"POST /v1/?tenant=a application/x-www-form-urlencoded to=a%26b%3Dc",
		},
		{`{"method":"PUT","contentType":"text/csv","parameters":[{"name":"rows","in":"body"}]}`, `{"rows":"a,b"}`, "PUT /v1/?tenant=a text/csv a,b"},
	} {
		sent, err := send(t, test[0], test[1])
		require.NoError(t, err, test[1])
		assert.Equal(t, test[2], sent)
	}
}

func TestArgumentsThatWouldLeaveTheirPlacesAreRefused(t *testing.T) {
	t.Parallel()
	const withSlashes = `{"path":"/files/{id}","parameters":[{"name":"id","slashes":true}]}`
	for _, test := range [][3]string{
		{byID, `{"id":".."}`, ". or .."}, {byID, `{"id":"."}`, ". or .."}, {byID, `{"id":"%2E%2e"}`, ". or .."}, {byID, `{"id":"..;x"}`, ". or .."},
		{`{"path":"/{a}{b}/x"}`, `{"a":".","b":"."}`, ". or .."},
		{withSlashes, `{"id":"a/../../admin"}`, ". or .."}, {withSlashes, `{"id":"a\\..\\b"}`, ". or .."},
		{byID, `{"id":"1/refund"}`, "slash"}, {byID, `{"id":"1%2Frefund"}`, "slash"}, {byID, `{"id":"//other.example"}`, "slash"},
		{byID, `{"id":""}`, "empty"}, {byID, `{"id":null}`, "required"}, {byID, `{"id":{}}`, "must be text"}, {byID, `{"id":"1","url":"x"}`, `no argument "url"`},
		{listing, `{"X-Note":"a\r\nHost: other.example"}`, "one line"}, {listing, `{"q":{"a][b":1}}`, "brackets"},
		{listing, `{"q":"` + strings.Repeat("x", httpapi.MaxURLLength) + `"}`, "16 KiB"},
		{byID, `{"id":"` + strings.Repeat("x", httpapi.MaxURLLength+1) + `"}`, "the argument id: the path and the query may have 16 KiB"},
		{listing, `{"q":{"` + strings.Repeat("k", 10_000) + `":[` + strings.Repeat("1,", 1000) + `1]}}`, "8 MiB"},
		{
			`{"method":"POST","contentType":"application/x-www-form-urlencoded","parameters":[{"name":"to","in":"field"}]}`,
			`{"to":` + strings.Repeat(`{"key":`, 5000) + "1" + strings.Repeat("}", 5001), "8 MiB",
		},
	} {
		_, err := send(t, test[0], test[1])
		assert.ErrorContains(t, err, test[2], "%.80s", test[1])
	}
}

func TestAWrongEntrySaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	for operation, want := range map[string]string{
		`{"method":"TRACE"}`: "method must be", `{"path":"https://other.example/x"}`: "no host of its own", `{"path":"/a?b=c"}`: "parameters in the query",
		`{"path":"/a/../b"}`: "without dots", `{"path":"/${KEY}"}`: "a variable", `{"path":"/{a"}`: "stray brace", `{"parameters":{}}`: "can't be a JSON object",
		`{"parameters":[{"name":"a"}]}`: `"in" must be`, `{"parameters":[{"name":"a","in":"path"}]}`: "not in the path",
		`{"parameters":[{"name":"host","in":"header"}]}`: "not a header that a call may set", `{"parameters":[{"name":"a","in":"field"}]}`: "GET has no body",
		`{"method":"POST","parameters":[{"name":"a","in":"field"},{"name":"b","in":"body"}]}`:      "whole body",
		`{"parameters":[{"name":"a","in":"query","separator":"` + strings.Repeat(",", 17) + `"}]}`: "at most 16 bytes",
		`{"path":"` + growthtest.Numbered("/{a%d}", httpapi.MaxParameters+1) + `"}`:                "the limit is 200",
	} {
		_, err := parse(operation)
		require.ErrorContains(t, err, want, operation)
	}
	for entry, want := range map[string]string{
		`[]`: "must be an object", `{}`: "url must start", `{"url":"https://${HOST}/v1"}`: "written out", `{"url":"https://a.example/{id}"}`: "operation's path",
		`{"url":"https://a.example","headers":{"Host":"b.example"}}`: "sets the header Host",
	} {
		_, err := httpapi.Parse("Shop", json.RawMessage(entry))
		assert.ErrorContains(t, err, want, entry)
	}
}

func TestSavingChangesOnlyWhatDiffers(t *testing.T) {
	t.Parallel()
	const text = `{
  "httpTools": {
    "Shop": { // ours
      "url": "https://shop.example", "owner": "Ada",
      "operations": {
        "get": {"path": "/items/{id}" /* cheap */},
        "old": {"path": "/old"},
      },
    },
    "Broken": 7,
  },
}`
	file, err := toolfile.Parse([]byte(text))
	require.NoError(t, err)
	entries := httpapi.Entries(file)
	require.NoError(t, entries[0].Problem)
	require.Error(t, entries[1].Problem)
	shop := entries[0]

	same, err := httpapi.Save(file, shop.API, shop.Version)
	require.NoError(t, err)
	require.Equal(t, file.Bytes(), same.Bytes())

	shop.URL = "https://shop.example/v2"
	delete(shop.Operations, "old")
	edited, err := httpapi.Save(file, shop.API, shop.Version)
	require.NoError(t, err)
	require.Equal(t, strings.NewReplacer("shop.example", "shop.example/v2", `        "old": {"path": "/old"},`+"\n", "").Replace(text), string(edited.Bytes()))

	_, err = httpapi.Save(edited, shop.API, shop.Version)
	require.ErrorContains(t, err, "has been changed")
	_, err = httpapi.Save(edited, shop.API, "")
	require.ErrorContains(t, err, "already")
}
