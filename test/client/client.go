// Package client is [warren/pkg/client], under the name by which the tests know it.
package client

import "warren/pkg/client"

type (
	// Client is one caller of one gateway.
	Client = client.Client
	// Error is a refusal by Warren.
	Error = client.Error
	// Stream is an open event stream.
	Stream = client.Stream
)

var (
	// FilePath is the API's path for a file.
	FilePath = client.FilePath
	// ErrOutOfOrder means that a stream broke the order of the journal.
	ErrOutOfOrder = client.ErrOutOfOrder
)
