// Package backends tests the blob stores and counters that need a server, against real ones.
package backends
