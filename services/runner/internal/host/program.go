package host

import (
	"cmp"
	"os"

	"warren/pkg/fault"
	"warren/pkg/mcpconfig"
	"warren/pkg/sandbox"
)

var errNotGranted = fault.New(fault.Forbidden, "not_granted", "it is a program that would run on this computer, and the user has yet to allow that in the console")

// Program is a stdio MCP server. Reading and writing are its standard output and input.
type Program struct {
	*process
	input, printed *os.File
	complaints     *output
}

// Start starts a server in the folder, if the person has granted it as it is written. filled has its secrets.
func (m *Machine) Start(written, filled mcpconfig.Server) (_ *Program, err error) {
	if !m.MayStart(written) {
		return nil, errNotGranted
	}
	p, command := &Program{complaints: &output{}}, command(m.Folder(), append([]string{filled.Command}, filled.Args...)...)
	for name, value := range filled.Env {
		command.Env = append(command.Env, name+"="+value)
	}
	stdin, input, inErr := os.Pipe()
	printed, stdout, outErr := os.Pipe()
	defer closeAll(stdin, stdout)
	p.input, p.printed, command.Stdin, command.Stdout = input, printed, stdin, stdout
	if err = cmp.Or(inErr, outErr); err == nil {
		p.process, err = start(command, p.complaints)
	}
	if err != nil {
		closeAll(input, printed)
		return nil, fault.New(fault.Conflict, "not_started", "it could not be started: %v", err)
	}
	return p, nil
}

func (p *Program) Read(buffer []byte) (int, error) { return p.printed.Read(buffer) }
func (p *Program) Write(input []byte) (int, error) { return p.input.Write(input) }

// Done is closed when the program has ended.
func (p *Program) Done() <-chan struct{} { return p.done }

// Wait returns how the program ended.
func (p *Program) Wait() *sandbox.ExitError {
	code := p.exitCode()
	return &sandbox.ExitError{OnHost: true, Lost: code < 0, Code: code, Tail: p.complaints.take()}
}

// Close returns once the program, and all that it began, has been ended.
func (p *Program) Close() error {
	p.kill()
	<-p.done
	closeAll(p.input, p.printed)
	return nil
}
