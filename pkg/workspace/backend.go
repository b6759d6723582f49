package workspace

import (
	"context"
	"errors"
	"io"

	"warren/pkg/blob"
	"warren/pkg/fault"
)

func (t *tree) open(ctx context.Context, key string) (io.ReadSeekCloser, error) {
	content, err := t.blobs.Open(ctx, key)
	if err != nil {
		return nil, storageError(err)
	}
	return storedContent{content}, nil
}

// storageError takes a backend's failure for one that may pass. A missing blob
// will not, and a fault is about what was being stored.
func storageError(err error) error {
	if _, isFault := errors.AsType[*fault.Error](err); isFault || errors.Is(err, blob.ErrNotFound) {
		return err
	}
	return blob.Outage(err)
}

// storedContent reports a failure in the middle of a file like one at its start.
type storedContent struct{ io.ReadSeekCloser }

func (s storedContent) Read(p []byte) (int, error) {
	n, err := s.ReadSeekCloser.Read(p)
	if err == nil || err == io.EOF { //nolint:errorlint // Only a bare EOF is the end.
		return n, err
	}
	// The cause is flattened, since a lost connection may wrap an EOF that a reader would take for the end.
	return n, blob.Outage(errors.New(err.Error()))
}
