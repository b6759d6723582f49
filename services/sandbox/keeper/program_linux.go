package keeper

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	sandboxv1 "warren/pkg/api/warren/sandbox/v1"
)

// runProgram fails only if the program could not be started.
func (s *service) runProgram(stream sandboxv1.KeeperService_RunServer, request *sandboxv1.RunRequest) (*sandboxv1.Exit, error) {
	var readEnds, writeEnds [3]*os.File
	for i := range readEnds {
		var err error
		if readEnds[i], writeEnds[i], err = os.Pipe(); err != nil {
			return nil, err
		}
		defer readEnds[i].Close()
		defer writeEnds[i].Close()
	}
	l := programLaunch(s.proxy, request)
	l.input, l.output, l.errors = readEnds[0], writeEnds[1], writeEnds[2]
	command, err := s.supervisor.start(l)
	if err != nil {
		return nil, fmt.Errorf("start a shell: %w", err)
	}
	for _, handedOver := range []*os.File{l.input, l.output, l.errors} {
		handedOver.Close()
	}
	go func() {
		for next, err := stream.Recv(); err == nil; next, err = stream.Recv() {
			_, _ = writeEnds[0].Write(next.GetInput()) // A program that has closed its input is about to exit.
		}
		s.supervisor.kill(command)
	}()

	var sending sync.Mutex
	relay := func(from io.Reader, event func([]byte) *sandboxv1.RunResponse) {
		buffer := make([]byte, 32<<10)
		for n, err := from.Read(buffer); err == nil; n, err = from.Read(buffer) {
			sending.Lock()
			_ = stream.Send(event(bytes.Clone(buffer[:n]))) // If the stream has ended, that kills the program.
			sending.Unlock()
		}
	}
	var complaints sync.WaitGroup
	complaints.Go(func() {
		relay(readEnds[2], func(p []byte) *sandboxv1.RunResponse {
			return &sandboxv1.RunResponse{Event: &sandboxv1.RunResponse_Errors{Errors: p}}
		})
	})
	relay(readEnds[1], func(p []byte) *sandboxv1.RunResponse {
		return &sandboxv1.RunResponse{Event: &sandboxv1.RunResponse_Output{Output: p}}
	})
	complaints.Wait()
	<-command.done
	return &sandboxv1.Exit{Code: int32(command.code), Ended: command.ended}, nil
}

func programLaunch(proxy string, request *sandboxv1.RunRequest) launch {
	return launch{
		script: `exec "$@"`, arguments: append([]string{"sh"}, request.GetArguments()...), environment: environment(proxy, request), directory: request.GetDirectory(),
	}.with(request.GetEnvironment())
}

// with has more variables set after the gate, since some would make a shell run code before it
// is limited. Until then they go by other names: as arguments, the machine's users could see them.
func (l launch) with(variables map[string]string) launch {
	var script strings.Builder
	for name, value := range variables {
		carrier := fmt.Sprint("WARREN_VALUE_", len(l.environment))
		l.environment = append(l.environment, carrier+"="+value)
		fmt.Fprintf(&script, `export %s="$%s"; unset %[2]s; `, name, carrier)
	}
	l.script = script.String() + l.script
	return l
}
