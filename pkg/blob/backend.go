package blob

import (
	"context"
	"crypto/tls"
	"io"
	"net/url"
)

// Backend is a kind of [Store], which the scheme of a URL chooses.
type Backend struct {
	Schemes []string
	// Open fails with an [Outage] if trying again may help. No error quotes the URL, which may hold a password.
	Open func(context.Context, Location) (StoreCloser, error)
}

// Location is where an operator has put a store.
type Location struct {
	URL *url.URL
	// Trust has the roots for any TLS connection.
	Trust *tls.Config
	// Create lets a missing folder or bucket be made. A backup or a diagnosis must not, since the URL may be mistyped.
	Create bool
}

// StoreCloser is a store as whoever opened it has it.
type StoreCloser interface {
	Store
	io.Closer
}
