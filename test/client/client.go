// Package client is the API's client, under the name by which the tests know it.
package client

import "warren/pkg/client"

// These are documented in [warren/pkg/client].
type (
	Client = client.Client
	Error  = client.Error
	Stream = client.Stream
)

// So are these.
var (
	FilePath      = client.FilePath
	ErrOutOfOrder = client.ErrOutOfOrder
)
