package conformance

import (
	"bytes"
	"io"
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/model"
	"warren/pkg/model/provider"
	fake "warren/test/fakeprovider"
)

// recording asks the server once and repeats its answer, so that the adapter
// alone is measured.
type recording struct {
	stream []byte
}

func (r *recording) RoundTrip(req *http.Request) (*http.Response, error) {
	if r.stream == nil {
		res, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(req)
		if err != nil {
			return nil, err
		}
		defer res.Body.Close()
		if r.stream, err = io.ReadAll(res.Body); err != nil {
			return nil, err
		}
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(r.stream)), Request: req}, nil
}

func BenchmarkAnswerOf100Chunks(b *testing.B) {
	for _, target := range adapters {
		b.Run(string(target.format), func(b *testing.B) {
			server := fake.Start(b)
			server.Queue(fake.Say(slices.Repeat([]string{" word"}, 100)...))
			config := provider.Config{Provider: target.provider, Model: "a-model", BaseURL: server.URL, APIKey: key}
			m, err := provider.New(config, &http.Client{Transport: &recording{}})
			require.NoError(b, err)
			b.ReportAllocs()
			for b.Loop() {
				_, err := m.Generate(b.Context(), hello(), func(model.Delta) {})
				require.NoError(b, err)
			}
		})
	}
}
