package box

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	sandboxv1 "warren/pkg/api/warren/sandbox/v1"
	"warren/pkg/sandbox"
	"warren/services/sandbox/internal/proxy"
)

// killTimeout is how long a keeper has to kill a command, before the whole sandbox goes.
const killTimeout = 30 * time.Second

// keeperEndings are the limits that a keeper enforces.
var keeperEndings = []string{sandbox.EndedMemory, sandbox.EndedProcesses, sandbox.EndedDisk, sandbox.EndedCPU, sandbox.EndedKilled}

// process is a command that a keeper runs.
type process struct {
	name string
	// origin is the id of the operation that started it.
	origin string
	began  time.Time
	pass   *proxy.Pass
	output *output
	// reported is how much of the output has been in an outcome.
	reported atomic.Int64
	// doomed ends when the command is to be killed.
	doomed context.Context
	doom   context.CancelCauseFunc

	done chan struct{}
	// exit is nil if the sandbox was lost.
	exit *sandboxv1.Exit
}

// ending is why the service kills a command.
type ending string

func (e ending) Error() string { return string(e) }

func (b *Box) spawn(name string, command sandbox.Command) *process {
	log := ".warren/output/" + name + ".log"
	p := &process{
		name: name, origin: command.OperationID, began: time.Now(), pass: b.proxy.Admit(command.Routes),
		output: newOutput(path.Join(sandbox.ScratchFolder, log)), done: make(chan struct{}),
	}
	p.doomed, p.doom = context.WithCancelCause(context.Background())
	request := &sandboxv1.RunRequest{
		Line: command.Line, Directory: command.Folder(), Background: command.Background, Log: log, ProxyToken: p.pass.Token, LocalHosts: p.pass.LocalHosts(),
		Environment: command.Environment,
	}
	timeout := command.Timeout
	if !command.Background {
		timeout = cmp.Or(timeout, sandbox.DefaultTimeout)
	}
	go func() {
		defer close(p.done)
		defer p.output.close()
		defer p.pass.Revoke()
		if timeout > 0 {
			defer time.AfterFunc(timeout, func() { p.kill(sandbox.EndedTimeout) }).Stop()
		}
		if err := p.run(b, request); err != nil {
			// Nothing else would make sure that the command is dead.
			b.end(err)
			<-b.gone
		}
	}()
	return p
}

func (p *process) kill(reason string) {
	p.doom(ending(reason))
}

func (p *process) run(b *Box, request *sandboxv1.RunRequest) error {
	ctx, cancel := context.WithCancel(b.life)
	defer cancel()
	stream, err := b.keeper.Run(ctx)
	if err != nil {
		return err
	}
	if err := stream.Send(request); err != nil {
		return err
	}
	defer context.AfterFunc(p.doomed, func() {
		time.AfterFunc(killTimeout, cancel)
		_ = stream.CloseSend() // It never fails.
	})()
	for printed := 0; ; {
		event, err := stream.Recv()
		if err != nil {
			return err
		}
		if exit := event.GetExit(); exit != nil {
			p.exit = p.explain(believe(exit))
			return nil
		}
		if printed += len(event.GetOutput()); printed > sandbox.MaxPrinted {
			p.kill(sandbox.EndedOutput)
		} else {
			p.output.add(event.GetOutput())
		}
	}
}

// believe returns as much of what the keeper says as could be true.
func believe(exit *sandboxv1.Exit) *sandboxv1.Exit {
	const maxRefusal = 2048
	refusal := exit.GetRefusal()
	believed := &sandboxv1.Exit{Code: exit.GetCode(), Refusal: strings.ToValidUTF8(refusal[:min(len(refusal), maxRefusal)], "")}
	if slices.Contains(keeperEndings, exit.GetEnded()) {
		believed.Ended = exit.GetEnded()
	}
	return believed
}

// explain adds the service's reason for a kill.
func (p *process) explain(believed *sandboxv1.Exit) *sandboxv1.Exit {
	if reason, killed := errors.AsType[ending](context.Cause(p.doomed)); killed && (believed.Ended == sandbox.EndedKilled || reason == sandbox.EndedOutput) {
		believed.Ended = string(reason)
	}
	return believed
}

func (p *process) awaitFirstOutput() {
	deadline := time.After(backgroundWait)
	if text, _, grown := p.output.since(0); text == "" {
		select {
		case <-grown:
		case <-p.done:
		case <-deadline:
			return
		}
	}
	select {
	case <-time.After(afterFirstOutput):
	case <-p.done:
	}
}

// report returns the state, and the output from a position on.
func (p *process) report(from int64) *sandboxv1.Outcome {
	outcome := &sandboxv1.Outcome{Running: !closed(p.done), Refused: p.pass.TakeRefusals()}
	if !outcome.Running {
		outcome.Lost, outcome.Refusal, outcome.ExitCode, outcome.Ended = p.exit == nil, p.exit.GetRefusal(), p.exit.GetCode(), p.exit.GetEnded()
	}
	text, next, _ := p.output.since(from)
	outcome.Output = text
	p.reported.Store(next)
	return outcome
}
