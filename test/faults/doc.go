// Package faults breaks a cluster of real processes while it is under load, and
// then checks Warren's promises against what the cluster stored. Its tests have
// the build tag "faults", which also gives the runner tools with outside effects.
package faults
