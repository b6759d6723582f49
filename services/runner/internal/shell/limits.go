package shell

import (
	"strings"

	"warren/pkg/sandbox"
	"warren/pkg/tool"
)

const (
	maxTimeoutSeconds = 3600
	// maxLineLength lets an approval card show any command whole.
	maxLineLength = 64 << 10
)

// DescribeExecute fills a description of execute in with the limits that [CheckCommand] enforces.
func DescribeExecute(description string) string {
	return tool.Describe(description, map[string]int{"seconds": int(sandbox.DefaultTimeout.Seconds()), "most": maxTimeoutSeconds})
}

// CheckCommand holds a command to the limits that apply wherever it runs, in a sandbox or on the host.
func CheckCommand(line string, timeoutSeconds int) error {
	switch {
	case strings.TrimSpace(line) == "" || len(line) > maxLineLength || strings.ContainsRune(line, 0):
		return tool.Mistake("command needs from 1 to %d bytes, and no zero byte; put a longer script in a file", maxLineLength)
	case timeoutSeconds < 0 || timeoutSeconds > maxTimeoutSeconds:
		return tool.Mistake("timeout is in seconds, up to %d; run a longer job in the background", maxTimeoutSeconds)
	}
	return nil
}
