// Package driver is the contract of what makes sandboxes. A driver only starts
// an isolated place with the keeper in it; all else is the same code on each.
package driver

import (
	"context"
	"io"
	"strings"

	"warren/pkg/sandbox"
)

const (
	// KeeperCommand is the argument that makes the warren binary a keeper.
	KeeperCommand = "sandbox-keeper"
	// OwnUserFlag may follow it if the kernel counts no other process against the
	// sandbox's user. The keeper then caps processes with RLIMIT_NPROC as well.
	OwnUserFlag = "--own-user"
	// User is the usual user and group id in a sandbox.
	User = 65534
)

// Driver makes sandboxes. In each one:
//
//   - the keeper is process 1 of a process namespace that holds nothing else;
//   - its user is not root, has no capabilities and can gain none;
//   - the root is read-only, has /bin/sh and /proc, and shows nothing of Warren's;
//   - each of [Spec.Folders] is an empty file system of that size, on which the user can write and run programs;
//   - the only network is a loopback of its own.
type Driver interface {
	// Name is the value of --sandbox.
	Name() string
	// Check returns nil if sandboxes can be made here, and a [*Problem] if it knows why not.
	Check(ctx context.Context) error
	// RemoveLeftovers removes what an earlier boot left. It is called after the first
	// Check that passes, and before any Start.
	RemoveLeftovers(ctx context.Context) error
	// Start returns the keeper's standard input and output. ctx bounds only the start.
	// Close destroys the sandbox, ends any Read or Write, and is called once.
	Start(ctx context.Context, spec Spec) (io.ReadWriteCloser, error)
}

// Problem is why a driver can't work.
type Problem struct {
	Reason string
	// Fix is the one command that puts it right.
	Fix string
}

func (p *Problem) Error() string { return p.Reason }

// Sentence ends text with a full stop, unless it has an end already, as other programs' errors may.
func Sentence(text string) string {
	text = strings.TrimRight(text, ": \n")
	if strings.TrimRight(text, ".?!") != text {
		return text
	}
	return text + "."
}

// Spec describes a sandbox.
type Spec struct {
	// Name is never used twice, is a DNS label, and says nothing of whose sandbox it is.
	Name string
	// Image, if not empty, takes the place of the driver's own.
	Image string
	sandbox.Limits
}

// Folder is a file system in memory.
type Folder struct {
	Path string
	Size int64
}

const (
	sharedMemorySize = 64 << 20
	// The keeper enforces the limits, because it can end one command alone. The
	// kernel's are a backstop, with room for the keeper and for its time to react.
	spareMemory    = 256 << 20
	spareProcesses = 128
)

// Folders are all that a sandbox can write to.
func (s Spec) Folders() []Folder {
	return []Folder{
		{sandbox.WorkspaceFolder, s.Disk / 4},
		{sandbox.ScratchFolder, s.Disk / 2},
		{sandbox.TempFolder, s.Disk / 4},
		{"/dev/shm", sharedMemorySize},
	}
}

// HardMemory is the kernel's limit for the whole sandbox, whose files count as memory.
func (s Spec) HardMemory() int64 {
	return s.Memory + s.Disk + sharedMemorySize + spareMemory
}

// HardProcesses is the kernel's limit for the whole sandbox.
func (s Spec) HardProcesses() int {
	return 2*s.Processes + spareProcesses
}
