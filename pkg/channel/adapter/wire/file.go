package wire

import (
	"bytes"
	"context"
	"maps"
	"mime/multipart"
	"net/http"
	"slices"

	"warren/pkg/channel/adapter"
	"warren/pkg/fault"
)

const (
	// MaxDownload is in bytes.
	MaxDownload  = 20 << 20
	maxRedirects = 3
)

// Download gets a file. It follows redirects, without the token. Judge sees the file too, which may well be JSON.
func (a API) Download(ctx context.Context, path string) (*Response, error) {
	for range maxRedirects + 1 {
		response, err := a.exchange(ctx, http.MethodGet, path, Body{}, MaxDownload+1)
		if err != nil {
			return nil, err
		}
		next, err := response.asked.Parse(response.Header.Get("Location"))
		switch {
		case response.Status/100 == 3 && err == nil:
			a, path = a.At(next.String()), ""
		case response.Status == http.StatusNotFound:
			return nil, response.Fault(fault.Invalid, "")
		case len(response.Body) > MaxDownload:
			return nil, fault.New(fault.Invalid, "file_too_large", "a file may have at most %d MiB", MaxDownload>>20)
		default:
			return response, response.verdict()
		}
	}
	return nil, fault.New(fault.Invalid, "too_many_redirects", "%s redirected more than %d times", a.Name, maxRedirects)
}

// Upload returns a multipart form that has a file in one field, after the others.
func Upload(field string, file adapter.File, others map[string]string) Body {
	var content bytes.Buffer
	form := multipart.NewWriter(&content)
	// Writing to memory can't fail.
	for _, name := range slices.Sorted(maps.Keys(others)) {
		_ = form.WriteField(name, others[name])
	}
	part, _ := form.CreateFormFile(field, file.Name)
	_, _ = part.Write(file.Content)
	_ = form.Close()
	return Body{Type: form.FormDataContentType(), Content: content.Bytes()}
}
