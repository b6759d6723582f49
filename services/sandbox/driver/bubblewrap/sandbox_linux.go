package bubblewrap

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"time"

	"golang.org/x/sys/unix"

	"warren/services/sandbox/driver"
)

// dyingTime bounds the wait for a sandbox's processes once bubblewrap has gone.
const dyingTime = 10 * time.Second

// sandbox is a running bubblewrap.
type sandbox struct {
	process       *os.Process
	input, output *os.File
	groups        groups

	exited chan struct{}
	// failure is why it exited, with what it said.
	failure error
}

func launch(command *exec.Cmd) (*sandbox, error) {
	stdin, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer stdin.Close()
	output, stdout, err := os.Pipe()
	if err != nil {
		input.Close()
		return nil, err
	}
	defer stdout.Close()
	var said driver.Complaint
	command.Stdin, command.Stdout, command.Stderr, command.WaitDelay = stdin, stdout, &said, dyingTime

	s := &sandbox{input: input, output: output, exited: make(chan struct{})}
	started := make(chan error)
	go func() {
		// The sandbox dies with the thread that started it, so this one is kept, and never used again.
		runtime.LockOSThread()
		// It would inherit Warren's keyring, which may hold a login's keys. This fails only where keyrings can't be used.
		_, _ = unix.KeyctlInt(unix.KEYCTL_JOIN_SESSION_KEYRING, 0, 0, 0, 0)
		err := command.Start()
		if started <- err; err != nil {
			return
		}
		defer close(s.exited)
		if err := command.Wait(); err != nil {
			s.failure = fmt.Errorf("%w: %s", err, &said)
		}
	}()
	if err := <-started; err != nil {
		input.Close()
		output.Close()
		return nil, err
	}
	s.process = command.Process
	return s, nil
}

func (s *sandbox) Read(p []byte) (int, error) {
	n, err := s.output.Read(p)
	if err == io.EOF {
		if <-s.exited; s.failure != nil {
			err = s.failure
		}
	}
	return n, err
}

func (s *sandbox) Write(p []byte) (int, error) {
	return s.input.Write(p)
}

// Close kills bubblewrap, and so the keeper, and so every process in its namespace.
func (s *sandbox) Close() error {
	_ = s.process.Kill() // It may have exited.
	s.input.Close()
	<-s.exited
	s.output.Close()
	return s.groups.remove()
}
