package sandbox

import (
	"context"
	"time"

	sandboxv1 "warren/pkg/api/warren/sandbox/v1"
	"warren/pkg/sandbox"
	"warren/services/sandbox/internal/box"
)

// RunProgram ends a program by destroying its sandbox, which no process can outlive.
func (s *service) RunProgram(stream sandboxv1.SandboxService_RunProgramServer) error {
	ctx := stream.Context()
	request, err := stream.Recv()
	if err != nil {
		return err
	}
	program := sandbox.ProgramOf(request.GetProgram())
	if err := program.Check(); err != nil {
		return err
	}
	if err := s.checkImage(program.Image); err != nil {
		return err
	}
	destroy := func() { _ = s.pool.discard(context.WithoutCancel(ctx), program.Key) } // It fails only with its context.
	defer destroy()
	var started *box.Program
	err = s.pool.use(ctx, program.Key, program.Image, true, func(b *box.Box) (err error) {
		started, err = b.Start(program)
		return err
	})
	if err != nil {
		return err
	}
	// A failure to send ends ctx.
	defer context.AfterFunc(ctx, destroy)()
	_ = stream.Send(&sandboxv1.RunProgramResponse{Step: &sandboxv1.RunProgramResponse_Start{Start: &sandboxv1.Start{}}})
	go feed(stream, started, program.Lease, destroy)
	outcome := started.Follow(func(output []byte) error {
		return stream.Send(&sandboxv1.RunProgramResponse{Step: &sandboxv1.RunProgramResponse_Output{Output: output}})
	})
	return stream.Send(&sandboxv1.RunProgramResponse{Step: &sandboxv1.RunProgramResponse_Outcome{Outcome: outcome}})
}

// feed passes on a caller's input. A caller that is frozen or cut off may leave
// its stream open for hours, so silence for a whole lease counts as leaving.
func feed(stream sandboxv1.SandboxService_RunProgramServer, program *box.Program, lease time.Duration, destroy func()) {
	defer destroy()
	expiry := time.AfterFunc(lease, destroy)
	defer expiry.Stop()
	for request, err := stream.Recv(); err == nil; request, err = stream.Recv() {
		expiry.Reset(lease)
		if input := request.GetInput(); len(input) > 0 {
			_ = program.Write(input) // If it has ended, its outcome is on the way.
		}
	}
}
