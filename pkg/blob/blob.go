// Package blob is the contract for storing file contents. A key is written
// once and never reused, and counts only when a row in SQL refers to it. So a
// backend needs no conditional write, and a blob that a crash left unfinished
// is never read.
package blob

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"iter"
	"net"

	"warren/pkg/fault"
)

// ErrNotFound means that nothing is stored under a key.
var ErrNotFound = errors.New("no such blob")

// Store holds blobs. Keys are relative slash-separated paths of at most 1,024
// bytes, whose segments are legal file names on every operating system.
type Store interface {
	// Put stores all that r gives. When it returns nil the blob survives a
	// crash. An error from r is returned, wrapped.
	Put(ctx context.Context, key string, r io.Reader) error
	// Open streams a blob, or fails with ErrNotFound.
	Open(ctx context.Context, key string) (io.ReadSeekCloser, error)
	// Delete removes a blob. A missing one is no error.
	Delete(ctx context.Context, key string) error
	// Keys yields the keys under a folder at the top, in any order and perhaps
	// more than once. That includes unfinished blobs.
	Keys(ctx context.Context, folder string) iter.Seq2[string, error]
}

// Outage returns the fault for a store that has failed.
func Outage(cause error) error {
	return fault.Outage("file storage", cause)
}

// OutageIfUnreachable is for start-up, when a store that can't be reached is
// waited for, and one that refuses is misconfigured.
func OutageIfUnreachable(err error) error {
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return err
	}
	_, failed := errors.AsType[*net.OpError](err)
	if failed || errors.Is(err, io.EOF) || errors.Is(err, context.DeadlineExceeded) {
		return Outage(err)
	}
	return err
}
