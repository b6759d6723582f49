package keeper

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	sandboxv1 "warren/pkg/api/warren/sandbox/v1"
	"warren/pkg/pipe"
	"warren/pkg/projection"
	"warren/pkg/sandbox"
)

// drainTime bounds the wait for the end of the output, which a neighbour may have opened too.
const drainTime = 2 * time.Second

type service struct {
	sandboxv1.UnimplementedKeeperServiceServer
	supervisor   *supervisor
	proxy, shell string

	// mu is held for writing while the view changes.
	mu        sync.RWMutex
	workspace *projection.Folder
	scratch   *scratch
}

func (s *service) Reset(_ context.Context, request *sandboxv1.ResetRequest) (_ *sandboxv1.ResetResponse, err error) {
	s.supervisor.reset(sandbox.LimitsOf(request.GetLimits()))
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.workspace != nil {
		s.workspace.Close()
		s.scratch.root.Close()
	}
	if err := clearView(); err != nil {
		return nil, err
	}
	if s.scratch, err = openScratch(request.GetRoots()); err != nil {
		return nil, err
	}
	// A quarter of the folder is left for what commands write.
	s.workspace, err = projection.OpenFolder(sandbox.WorkspaceFolder, measure(sandbox.WorkspaceFolder).size/4*3)
	return &sandboxv1.ResetResponse{}, err
}

func (s *service) Directory(ctx context.Context, request *sandboxv1.DirectoryRequest) (*sandboxv1.DirectoryResponse, error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return sandbox.AnswerDirectory(ctx, s.workspace, request)
}

func (s *service) Run(stream sandboxv1.KeeperService_RunServer) error {
	request, err := stream.Recv()
	if err != nil {
		return err
	}
	s.mu.RLock()
	scratch := s.scratch
	s.mu.RUnlock()
	scratch.restore()

	var exit *sandboxv1.Exit
	if len(request.GetArguments()) > 0 {
		exit, err = s.runProgram(stream, request)
	} else {
		exit, err = s.run(stream, request, scratch)
	}
	if err != nil {
		exit = &sandboxv1.Exit{Refusal: err.Error()}
	}
	// Its changes are collected next.
	unlock(sandbox.WorkspaceFolder)
	return stream.Send(&sandboxv1.RunResponse{Event: &sandboxv1.RunResponse_Exit{Exit: exit}})
}

// run fails only if the command could not be started.
func (s *service) run(stream sandboxv1.KeeperService_RunServer, request *sandboxv1.RunRequest, scratch *scratch) (*sandboxv1.Exit, error) {
	if info, err := os.Stat(request.GetDirectory()); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("there is no directory %q", request.GetDirectory())
	}
	nothing, err := os.Open(os.DevNull)
	if err != nil {
		return nil, err
	}
	defer nothing.Close()
	log := scratch.newLog(request.GetLog())
	defer log.close()
	// If sending fails, the stream has ended, which kills the command.
	output, err := pipe.To(io.MultiWriter(log, outputSender{stream}))
	if err != nil {
		return nil, err
	}
	defer output.Finish(drainTime)
	command, err := s.supervisor.start(launch{
		script: `exec "$0" -c "$1"`, arguments: []string{s.shell, request.GetLine()}, environment: environment(s.proxy, request),
		directory: request.GetDirectory(), background: request.GetBackground(), input: nothing, output: output.Input, errors: output.Input,
	}.with(request.GetEnvironment()))
	if err != nil {
		return nil, fmt.Errorf("start a shell: %w", err)
	}
	go func() {
		_, _ = stream.Recv() // Nothing more is sent, so this waits for the service to close its side.
		s.supervisor.kill(command)
	}()
	<-command.done
	return &sandboxv1.Exit{Code: int32(command.code), Ended: command.ended}, nil
}

type outputSender struct {
	stream sandboxv1.KeeperService_RunServer
}

func (s outputSender) Write(p []byte) (int, error) {
	return len(p), s.stream.Send(&sandboxv1.RunResponse{Event: &sandboxv1.RunResponse_Output{Output: bytes.Clone(p)}})
}
