//go:build !linux

package bubblewrap

import "warren/services/sandbox/driver"

// New returns a driver that says why it can't work.
func New(Config) driver.Driver {
	return driver.Absent(name, driver.Problem{
		Reason: "bubblewrap, the default sandbox, exists only on Linux. Docker can run commands instead, given the warren of this version's Linux archive",
		Fix:    useDocker + " --sandbox-keeper linux/warren",
	})
}
