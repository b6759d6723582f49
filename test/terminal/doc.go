// Package terminal tests the commands with which people and scripts use a server: the
// real binary, in a pseudo-terminal where it is interactive, against a real server.
package terminal
