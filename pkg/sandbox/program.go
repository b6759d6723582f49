package sandbox

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// Limits on a program.
const (
	// MaxProgramSize is for its arguments and variables together.
	MaxProgramSize = 100 << 10
	// MaxProgramWords is how many of those it may have.
	MaxProgramWords = 500
	// MaxErrorTail is how much of the end of its standard error is kept.
	MaxErrorTail = 4 << 10
)

// Program is something that talks on its standard input and output, such as an MCP
// server. It gets a new sandbox that shows no workspace and that nothing else enters,
// so it alone can read its variables, and it knows only what it is told.
type Program struct {
	// Key names the sandbox, for [Client.Discard]. It is used once.
	Key string
	// Image is as in [Command].
	Image string
	// Arguments start with its name. No shell reads them.
	Arguments []string
	// Environment is added to what a command has.
	Environment map[string]string
	Routes      []Route
	// Lease is how long it lasts after its last input or [Process.Renew].
	Lease time.Duration
}

// Check returns an Invalid fault for a program that can't be run. It quotes no value.
func (p Program) Check() error {
	words := append([]string{}, p.Arguments...)
	for name, value := range p.Environment {
		words = append(words, name+"="+value)
	}
	switch all := strings.Join(words, " "); {
	case p.Key == "" || len(p.Key) > maxNameLength || p.Lease <= 0:
		return invalid("a program needs a key of up to %d bytes, and a lease", maxNameLength)
	case len(p.Arguments) == 0 || p.Arguments[0] == "":
		return invalid("say which program to run")
	case len(words) > MaxProgramWords || len(all) > MaxProgramSize:
		return invalid("a program may have %d arguments and variables, of %d KiB in all", MaxProgramWords, MaxProgramSize>>10)
	case !isText(all):
		return invalid("a program's arguments and variables must be UTF-8, with no zero byte")
	}
	return cmp.Or(checkNames(p.Environment), checkRoutes(p.Routes))
}

// ExitError is how a program came to an end that its caller did not ask for.
type ExitError struct {
	// Lost means that its sandbox went first, so there is no Code or Ended.
	Lost bool
	// Code and Ended are as in [Result].
	Code  int
	Ended string
	// Tail is the end of its standard error, which may quote its variables.
	Tail string
	// Refused are the origins that the proxy refused.
	Refused []string
	// OnHost means that it ran in no sandbox, as in `warren local`.
	OnHost bool
}

func (e *ExitError) Error() string {
	switch {
	case e.Lost:
		return "its sandbox was destroyed"
	case e.Ended != "":
		return "it passed the sandbox's limit on " + e.Ended
	}
	return fmt.Sprintf("it exited with code %d", e.Code)
}
