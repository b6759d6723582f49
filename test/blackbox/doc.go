// Package blackbox tests the warren binary through its public API alone.
package blackbox
