// Package pipe takes what a program prints. Unlike [os/exec.Cmd.WaitDelay], it loses
// none of that on Unix when its reader is slow, and it still waits for no straggler.
package pipe

import (
	"errors"
	"io"
	"os"
	"time"
)

// Pipe copies to a writer, until that fails.
type Pipe struct {
	// Input is for the program to print to.
	Input  *os.File
	output *os.File
	copied chan struct{}
}

// To returns a pipe, which must be finished.
func To(w io.Writer) (*Pipe, error) {
	output, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p := &Pipe{Input: input, output: output, copied: make(chan struct{})}
	go func() {
		defer close(p.copied)
		if _, err := io.Copy(w, output); errors.Is(err, os.ErrDeadlineExceeded) {
			p.copyHeld(w)
		}
	}()
	return p, nil
}

// Finish is called once the program has ended, and returns when all that it printed has been
// written. Other processes that have the pipe open get no longer than patience to add to that.
func (p *Pipe) Finish(patience time.Duration) {
	p.Input.Close()
	defer p.output.Close()
	defer time.AfterFunc(patience, p.interrupt).Stop()
	<-p.copied
}
