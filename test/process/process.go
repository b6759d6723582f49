// Package process runs a real program and watches what it prints.
package process

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
)

// Process is a program that has been started.
type Process struct {
	cmd    *exec.Cmd
	exited chan struct{}

	mu      sync.Mutex
	output  strings.Builder
	printed chan struct{}
}

// Start runs a program with only the given environment, so that no key of the developer's reaches it.
func Start(program string, args, env []string) (*Process, error) {
	return StartAs(nil, program, args, env)
}

// StartAs is Start as another user, unless that is nil.
func StartAs(user *syscall.Credential, program string, args, env []string) (*Process, error) {
	p := &Process{cmd: exec.Command(program, args...), exited: make(chan struct{}), printed: make(chan struct{})} //nolint:noctx // Its owner stops it.
	if user != nil {
		p.cmd.SysProcAttr, p.cmd.Dir = &syscall.SysProcAttr{Credential: user}, "/"
	}
	p.cmd.Env = append([]string{"PATH=" + os.Getenv("PATH")}, env...)
	p.cmd.Stdout, p.cmd.Stderr = p, p
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.cmd.Wait() // Wait reports the exit code.
		close(p.exited)
	}()
	return p, nil
}

// Write records output.
func (p *Process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	close(p.printed)
	p.printed = make(chan struct{})
	return p.output.Write(text)
}

// Output is all that the program has printed, on either stream.
func (p *Process) Output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// Await waits until the output matches, and returns the match and its groups.
func (p *Process) Await(ctx context.Context, pattern string) ([]string, error) {
	expression := regexp.MustCompile(pattern)
	for exited := false; ; {
		p.mu.Lock()
		output, printed := p.output.String(), p.printed
		p.mu.Unlock()
		if match := expression.FindStringSubmatch(output); match != nil {
			return match, nil
		}
		if exited {
			return nil, fmt.Errorf("%s exited without printing %q:\n%s", p.cmd.Path, pattern, output)
		}
		select {
		case <-printed:
		case <-p.exited:
			exited = true
		case <-ctx.Done():
			return nil, fmt.Errorf("%s has not printed %q: %w\n%s", p.cmd.Path, pattern, ctx.Err(), output)
		}
	}
}

// PID is the program's process id.
func (p *Process) PID() int {
	return p.cmd.Process.Pid
}

// Signal does nothing to a program that has exited.
func (p *Process) Signal(signal os.Signal) {
	_ = p.cmd.Process.Signal(signal)
}

// Wait returns the exit code, which is -1 after a signal.
func (p *Process) Wait(ctx context.Context) (int, error) {
	select {
	case <-p.exited:
		return p.cmd.ProcessState.ExitCode(), nil
	case <-ctx.Done():
		return 0, fmt.Errorf("%s is still running: %w\n%s", p.cmd.Path, ctx.Err(), p.Output())
	}
}

// Kill ends the program at once, and waits for that.
func (p *Process) Kill() {
	p.End(os.Kill)
}

// End sends a signal that the program does not survive, and waits for its end.
func (p *Process) End(signal os.Signal) {
	p.Signal(signal)
	<-p.exited
}
