// Package channels tests the connector through real processes: the suite that every
// kind of channel must pass against its fake, and what all kinds share.
package channels
