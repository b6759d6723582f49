package engine

import (
	"cmp"
	"fmt"
	"io"

	"warren/services/sandbox/driver"
)

// Connection copies a keeper's three standard streams until they end.
type Connection func(stdin io.Reader, stdout, stderr io.Writer) error

type stream struct {
	input   *io.PipeWriter
	output  *io.PipeReader
	ended   chan struct{}
	destroy func() error
}

// Stream runs connection, and returns what [driver.Driver.Start] does. destroy
// must make connection return. If the keeper complained before it ended, Read says how.
func Stream(connection Connection, destroy func() error) io.ReadWriteCloser {
	stdin, input := io.Pipe()
	output, stdout := io.Pipe()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		var stderr driver.Complaint
		err := connection(stdin, stdout, &stderr)
		if said := stderr.String(); said != "" {
			err = fmt.Errorf("%w: the sandbox said %q", cmp.Or(err, io.ErrUnexpectedEOF), said)
		}
		stdin.CloseWithError(err)
		stdout.CloseWithError(err)
	}()
	return &stream{input: input, output: output, ended: ended, destroy: destroy}
}

func (s *stream) Read(p []byte) (int, error)  { return s.output.Read(p) }
func (s *stream) Write(p []byte) (int, error) { return s.input.Write(p) }

func (s *stream) Close() error {
	s.input.Close()
	s.output.Close()
	err := s.destroy()
	<-s.ended
	return err
}
