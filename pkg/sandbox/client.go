package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"google.golang.org/grpc"

	sandboxv1 "warren/pkg/api/warren/sandbox/v1"
	"warren/pkg/fault"
	"warren/pkg/projection"
	"warren/pkg/rpc"
)

// killTimeout is longer than the service waits for a keeper before it destroys the sandbox.
const killTimeout = 45 * time.Second

// Client calls the sandbox service.
type Client struct {
	service sandboxv1.SandboxServiceClient
}

// NewClient takes a connection that has [rpc.Sign] and [rpc.SignStreams].
func NewClient(conn grpc.ClientConnInterface) *Client {
	return &Client{service: sandboxv1.NewSandboxServiceClient(conn)}
}

// Status says whether commands can run.
func (c *Client) Status(ctx context.Context) (Status, error) {
	status, err := c.service.GetStatus(ctx, &sandboxv1.GetStatusRequest{})
	return Status{
		Driver: status.GetDriver(), Ready: status.GetReady(), Starting: status.GetStarting(), Reason: status.GetReason(), Fix: status.GetFix(),
		Sandboxes: int(status.GetSandboxes()), MaxSandboxes: int(status.GetMaxSandboxes()),
		Limits: LimitsOf(status.GetLimits()), Images: status.GetImages(),
	}, err
}

// Discard destroys every sandbox, on the replica that it reaches, whose key has this prefix. There need be none.
func (c *Client) Discard(ctx context.Context, prefix string) error {
	_, err := c.service.Discard(ctx, &sandboxv1.DiscardRequest{KeyPrefix: prefix})
	return err
}

// Execute shows the workspace in a sandbox, runs the command, and stages its changes.
//
// A dropped connection or the end of ctx only detaches from the command, unless
// the cause is [ErrKill]: then that is returned once all its processes are dead.
// An error that is a fault other than Unavailable, or that wraps [ErrNotStarted],
// means for certain that the command did not start.
func (c *Client) Execute(ctx context.Context, command Command, workspace projection.Workspace) (Result, error) {
	ctx = rpc.Route(ctx, command.Key)
	call := call{command: command, workspace: workspace, mayHaveStarted: command.Resume}
	result, err := call.execute(ctx, c.service)
	switch {
	case err == nil:
		return result, nil
	case errors.Is(context.Cause(ctx), ErrKill):
		return Result{Ended: EndedKilled}, cmp.Or(c.Kill(context.WithoutCancel(ctx), command.Key, command.OperationID), ErrKill)
	case ctx.Err() != nil:
		err = ctx.Err()
	}
	_, isFault := fault.As(err)
	switch {
	case errors.Is(err, ErrLost):
		return Result{}, err
	case !call.mayHaveStarted:
		return Result{}, fmt.Errorf("%w: %w", ErrNotStarted, err)
	case isFault && !fault.Is(err, fault.Unavailable):
		// As a fault, it would say that the command never started.
		return Result{}, errors.New("fetch the command's result: " + err.Error())
	}
	return Result{}, err
}

// Kill returns once all the processes of a command are dead. There need be none.
func (c *Client) Kill(ctx context.Context, key, operationID string) error {
	ctx, cancel := context.WithTimeout(rpc.Route(ctx, key), killTimeout)
	defer cancel()
	if _, err := c.service.Kill(ctx, &sandboxv1.KillRequest{Key: key, OperationId: operationID}); err != nil {
		return fault.Outage("the sandbox", err)
	}
	return nil
}
