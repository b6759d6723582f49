package api

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"warren/pkg/archive"
	"warren/pkg/fault"
	"warren/pkg/workspace"
	"warren/services/gateway/internal/openai"
)

// slowBody is how long a body may take before its sender is checked again. Otherwise
// someone could begin a request, wait to be revoked, and then finish it.
const slowBody = 5 * time.Millisecond

const (
	// maxJSON has room for the largest message, of which JSON may spell one byte as six.
	maxJSON     = 8 << 20
	maxAuthJSON = 16 << 10
)

var errRequestTooLarge = fault.New(fault.TooLarge, "request_too_large", "a request may have at most %d MiB of JSON, or %d KiB when signing in", maxJSON>>20, maxAuthJSON>>10)

// limitBody bounds a body's size and time, and calls recheck at the end of a slow one.
func limitBody(w http.ResponseWriter, r *http.Request, recheck func() error) error {
	if r.ContentLength == 0 {
		return nil
	}
	size, patience, tooLarge, upload := int64(maxJSON), time.Minute, errRequestTooLarge, r.Method == http.MethodPut && filePath.MatchString(r.URL.Path)
	switch {
	case upload:
		size, patience, tooLarge = workspace.MaxFileSize, time.Hour, workspace.ErrFileTooLarge
	case r.Method == http.MethodPost && zipPath.MatchString(r.URL.Path):
		size, patience, tooLarge, upload = archive.MaxZipSize, time.Hour, archive.ErrZipTooLarge, true
	case strings.HasPrefix(r.URL.Path, authPrefix):
		size = maxAuthJSON
	case SpeaksOpenAI(r):
		size, patience, tooLarge = openai.MaxRequestSize, 5*time.Minute, openai.ErrRequestTooLarge
	}
	if r.ContentLength > size {
		return tooLarge
	}
	r.Body = limitedBody{ReadCloser: http.MaxBytesReader(w, r.Body, size), tooLarge: tooLarge, began: time.Now(), recheck: recheck}
	if err := http.NewResponseController(w).SetReadDeadline(time.Now().Add(patience)); err != nil || upload {
		return err
	}
	// A decoder would stop before the end, and generated code goes on whatever it meets there.
	whole, err := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(whole))
	return cmp.Or(err, fault.CheckValues(whole))
}

// limitedBody makes the failure of a body the client's fault, wherever it is read.
type limitedBody struct {
	io.ReadCloser
	tooLarge error
	began    time.Time
	recheck  func() error
}

func (l limitedBody) Read(p []byte) (int, error) {
	n, err := l.ReadCloser.Read(p)
	_, exceeded := errors.AsType[*http.MaxBytesError](err)
	switch {
	case exceeded:
		return n, l.tooLarge
	case err != nil && !errors.Is(err, io.EOF):
		return n, fault.New(fault.Invalid, "incomplete_request", "the request was cut short, so nothing was saved")
	case err != nil && time.Since(l.began) > slowBody:
		// Without the last bytes, a reader that has counted them all still can't take this for the end.
		if refusal := l.recheck(); refusal != nil {
			return 0, refusal
		}
	}
	return n, err
}
