// Package learning tests, through real processes, how a team comes to trust what its
// agents learn: lessons and their review, checks, the gate, proposals and feedback.
package learning
