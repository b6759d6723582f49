// Package sandbox is how a runner has commands run in isolation: the client of
// the sandbox service, and the words that the two share.
package sandbox

import (
	"errors"
	"time"

	"warren/pkg/projection"
)

// The folders that a command can write to.
const (
	// WorkspaceFolder shows the workspace, and changes to it are brought back.
	WorkspaceFolder = "/workspace"
	// ScratchFolder lasts as long as the sandbox, except for the home folder in it, which goes with the view.
	ScratchFolder = "/scratch"
	// TempFolder lasts as long as the view.
	TempFolder = "/tmp"
)

// Limits on a command.
const (
	MaxLineLength = 100 << 10
	MaxRoutes     = 1000
	// MaxOutput is the most of its output that a result holds.
	MaxOutput = 32 << 10
	// MaxSavedOutput is the most that is saved under [ScratchFolder] when a result can't hold it all.
	MaxSavedOutput = 8 << 20
	// MaxPrinted is how much it may print before it is ended.
	MaxPrinted = 64 << 20
	// MaxCommands is how many may run in one sandbox at once.
	MaxCommands = 16
	// MaxMessageSize has room for the longest listing of a workspace.
	MaxMessageSize = 32 << 20
	// DefaultTimeout is for a foreground command that has none.
	DefaultTimeout = 2 * time.Minute
	// StartTimeout bounds the start of a sandbox, and allows for pulling an image.
	StartTimeout = 15 * time.Minute
)

var (
	// ErrKill kills the command instead of detaching from it, if it is the cause of a context's end.
	ErrKill = errors.New("the command was killed")
	// ErrLost means that the command may have run, and its outcome can't be had.
	ErrLost = errors.New("the sandbox that had the command is gone")
	// ErrNotStarted is wrapped by an error that came for certain before the command could start.
	ErrNotStarted = errors.New("the command did not start")
)

// Command is one call into a sandbox.
type Command struct {
	// Key names the sandbox, which is made if need be.
	Key string
	// Image is what that is made from, and the same for every use of a key. Empty means the default.
	Image string
	// View names whose workspace is shown. Commands of one view may run together.
	// Another view waits for them, ends all processes that are left, and starts
	// with nothing but the scratch folder.
	View string
	// OperationID never runs twice. The same id attaches to the running command,
	// or gets the kept result, changes included.
	OperationID string
	// Resume only attaches. An id that is not known fails with [ErrLost].
	Resume bool

	// Line is for bash, or for sh where there is none.
	Line string
	// Environment is added to the usual variables.
	Environment map[string]string
	// Directory is relative to [WorkspaceFolder], or under [ScratchFolder].
	Directory string
	// Timeout, if zero, is [DefaultTimeout] in the foreground and none in the background.
	Timeout time.Duration
	// Background returns soon, with the first output. The command goes on until it ends,
	// is stopped or the sandbox is reaped, and its changes come back with later commands.
	Background bool

	// Job, instead of a Line, asks for the new output and the state of a background command.
	Job string
	// Stop kills the job first.
	Stop bool

	// Routes are the only places that it may reach.
	Routes []Route
	// Output, if not nil, is given valid UTF-8 as it is printed. A flood is thinned out.
	Output func(text string)
}

// Route is a place that a command may reach through the proxy.
type Route struct {
	// Origin is https://host[:port] or http://host[:port]. A host may start with "*.".
	Origin string
	// Private lets the host resolve to a private or loopback address.
	Private bool
	// Header and Value, if not empty, are a credential that the proxy adds and the command never sees.
	Header, Value string
	// Setup closes the route, and its connections, before a [Program]'s first output is passed on.
	Setup bool
}

// Why Warren ended a command.
const (
	EndedTimeout   = "timeout"
	EndedMemory    = "memory"
	EndedProcesses = "processes"
	EndedDisk      = "disk"
	EndedCPU       = "cpu"
	EndedOutput    = "output"
	EndedKilled    = "killed"
)

// Result is what a command did.
type Result struct {
	// ExitCode is 128 plus the number of the signal, if one ended it.
	ExitCode int
	// Ended is empty unless Warren ended it.
	Ended string
	// Running is true of a background command that goes on. Job names it, running or not.
	Running bool
	Job     string
	// Output is the start and the end of both streams, with a note of what was cut and where more is.
	Output string
	// Refused are the origins that the proxy refused.
	Refused []string
	Report  projection.Report
}

// Limits are those of each sandbox.
type Limits struct {
	// CPUs is how many cores its commands may keep busy together.
	CPUs float64
	// CPUTime is for each command, with all of its processes.
	CPUTime time.Duration
	// Memory is in bytes, for its commands together.
	Memory int64
	// Processes counts threads too.
	Processes int
	// Disk is in bytes. The scratch folder gets half, and the other two a quarter each.
	Disk int64
	// Idle is how long it lasts without a call.
	Idle time.Duration
}

// Status says whether commands can run.
type Status struct {
	Driver string
	Ready  bool
	// Starting means that the first sandbox, which shows whether any can be made, is on its way.
	Starting bool
	// Reason says why it is not ready, and Fix is the one command that puts it right.
	Reason, Fix string
	Limits      Limits
	// Sandboxes is how many the service has, of at most MaxSandboxes.
	Sandboxes, MaxSandboxes int
	// Images are those on offer, of which the first is the default. A driver to which images don't apply has none.
	Images []string
}

// TakesCommands reports whether agents should have them. Those sent to a service that is starting wait for it.
func (s Status) TakesCommands() bool { return s.Ready || s.Starting }

// ImageFor returns the Image of a [Command] or a [Program], for an agent that has chosen one.
func (s Status) ImageFor(chosen string) string {
	if len(s.Images) == 0 || chosen == s.Images[0] {
		return ""
	}
	return chosen
}
