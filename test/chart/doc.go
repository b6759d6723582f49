// Package chart checks what charts/warren renders, without a cluster. test/deploy installs it.
package chart
