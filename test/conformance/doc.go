// Package conformance holds the one suite that every model adapter passes, in
// every provider's dialect, against the fake provider.
package conformance
