package sandbox

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	sandboxv1 "warren/pkg/api/warren/sandbox/v1"
	"warren/pkg/fault"
	"warren/pkg/sandbox"
	"warren/services/sandbox/internal/box"
)

const (
	// statusWait is how long a status waits for a check before it says so.
	statusWait = 3 * time.Second
	// callerTimeout keeps a frozen runner from holding a sandbox's directory.
	callerTimeout = 2 * time.Minute
)

// service needs no access checks: whoever has the key has made them.
type service struct {
	sandboxv1.UnimplementedSandboxServiceServer
	maker  *maker
	pool   *pool
	images []string
}

func (s *service) GetStatus(ctx context.Context, _ *sandboxv1.GetStatusRequest) (*sandboxv1.Status, error) {
	// Runners then look for another service, and leave agents their tools meanwhile.
	if s.pool.draining.Load() {
		return nil, errStopping
	}
	ctx, cancel := context.WithTimeout(ctx, statusWait)
	defer cancel()
	status := &sandboxv1.Status{Driver: s.maker.driver.Name(), Ready: true, Limits: s.maker.boxes.Limits.Message(), Images: s.images}
	status.Sandboxes, status.MaxSandboxes = int32(s.pool.size()), int32(s.pool.max)
	if problem := s.maker.problem(ctx); problem != nil {
		status.Ready, status.Starting, status.Reason, status.Fix = false, problem == stillStarting, problem.Reason, problem.Fix
	}
	return status, nil
}

func (s *service) Kill(ctx context.Context, request *sandboxv1.KillRequest) (*sandboxv1.KillResponse, error) {
	if b := s.pool.find(request.GetKey()); b != nil {
		return &sandboxv1.KillResponse{}, b.Kill(ctx, request.GetOperationId())
	}
	return &sandboxv1.KillResponse{}, nil
}

func (s *service) Discard(ctx context.Context, request *sandboxv1.DiscardRequest) (*sandboxv1.DiscardResponse, error) {
	if request.GetKeyPrefix() == "" {
		return nil, fault.New(fault.Invalid, "invalid_prefix", "an empty prefix would discard everyone's sandboxes")
	}
	return &sandboxv1.DiscardResponse{}, s.pool.discard(ctx, request.GetKeyPrefix())
}

func (s *service) Execute(stream sandboxv1.SandboxService_ExecuteServer) error {
	ctx := stream.Context()
	request, err := receive(stream)
	if err != nil {
		return err
	}
	command := sandbox.CommandOf(request.GetCommand())
	if err := command.Check(); err != nil {
		return err
	}
	create := !command.Resume && command.Job == ""
	if create {
		if err := s.checkImage(command.Image); err != nil {
			return err
		}
	}
	err = s.pool.use(ctx, command.Key, command.Image, create, func(b *box.Box) error {
		if b == nil && command.Resume {
			return sandbox.ErrLost
		} else if b == nil {
			return box.NoSuchJob(command.Job)
		}
		visit, err := b.Enter(ctx, command)
		if err != nil {
			return err
		}
		defer visit.Leave()
		return attend(stream, visit)
	})
	if errors.Is(err, sandbox.ErrLost) {
		return admit(stream, &sandboxv1.Admission{Lost: true})
	}
	return err
}

func (s *service) checkImage(image string) error {
	if image != "" && !slices.Contains(s.images, image) {
		return fault.New(fault.Conflict, "no_sandbox", "the sandbox image that this agent asks for is not offered here; an editor can choose another in its settings")
	}
	return nil
}

func admit(stream sandboxv1.SandboxService_ExecuteServer, admission *sandboxv1.Admission) error {
	return stream.Send(&sandboxv1.ExecuteResponse{Step: &sandboxv1.ExecuteResponse_Admission{Admission: admission}})
}

// attend answers a caller until it has finished.
func attend(stream sandboxv1.SandboxService_ExecuteServer, visit *box.Visit) error {
	if err := admit(stream, &sandboxv1.Admission{Known: visit.Known}); err != nil {
		return err
	}
	for {
		request, err := receive(stream)
		if errors.Is(err, io.EOF) {
			visit.Collected()
			return nil
		} else if err != nil {
			return err
		}
		response, err := answer(stream, visit, request)
		if err != nil {
			return err
		}
		if err := stream.Send(response); err != nil {
			return err
		}
	}
}

func answer(stream sandboxv1.SandboxService_ExecuteServer, visit *box.Visit, request *sandboxv1.ExecuteRequest) (*sandboxv1.ExecuteResponse, error) {
	switch step := request.GetStep().(type) {
	case *sandboxv1.ExecuteRequest_Directory:
		response, err := visit.Directory(stream.Context(), step.Directory)
		return &sandboxv1.ExecuteResponse{Step: &sandboxv1.ExecuteResponse_Directory{Directory: response}}, err
	case *sandboxv1.ExecuteRequest_Start:
		outcome, err := visit.Run(stream.Context(), func(text string) error {
			return stream.Send(&sandboxv1.ExecuteResponse{Step: &sandboxv1.ExecuteResponse_Output{Output: text}})
		})
		return &sandboxv1.ExecuteResponse{Step: &sandboxv1.ExecuteResponse_Outcome{Outcome: outcome}}, err
	}
	return nil, errors.New("a step of Execute is out of order")
}

func receive(stream sandboxv1.SandboxService_ExecuteServer) (*sandboxv1.ExecuteRequest, error) {
	var request *sandboxv1.ExecuteRequest
	received := make(chan error, 1)
	go func() { // It ends with the stream, at the latest.
		var err error
		request, err = stream.Recv()
		received <- err
	}()
	select {
	case err := <-received:
		return request, err
	case <-time.After(callerTimeout):
		return nil, fault.Outage("the sandbox's caller", nil)
	}
}
