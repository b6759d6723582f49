package process

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	ps "github.com/shirou/gopsutil/v4/process"
)

// Freeze stops the program, until it gets SIGCONT. It waits for that to take hold, since a
// program's other threads run on until the one that has the signal is scheduled.
func (p *Process) Freeze(ctx context.Context) error {
	return freeze(ctx, &ps.Process{Pid: int32(p.PID())})
}

// FreezeWithChildren also stops the programs that this one has started. Call thaw even after an error.
func (p *Process) FreezeWithChildren(ctx context.Context) (thaw func(), err error) {
	parent := &ps.Process{Pid: int32(p.PID())}
	var children []*ps.Process
	thaw = sync.OnceFunc(func() {
		for _, frozen := range append(children, parent) {
			_ = frozen.Resume() // It may have been killed meanwhile.
		}
	})
	// The list of children holds only once the parent can neither start nor reap one.
	if err := freeze(ctx, parent); err != nil {
		return thaw, err
	}
	if children, err = parent.ChildrenWithContext(ctx); err != nil {
		return thaw, err
	}
	for _, child := range children {
		if err := freeze(ctx, child); err != nil {
			return thaw, err
		}
	}
	return thaw, nil
}

func freeze(ctx context.Context, p *ps.Process) error {
	if err := p.SuspendWithContext(ctx); err != nil {
		return err
	}
	for ticks := time.Tick(time.Millisecond); ; {
		status, err := p.StatusWithContext(ctx)
		if err != nil || slices.Contains(status, ps.Stop) || slices.Contains(status, ps.Zombie) {
			return err
		}
		select {
		case <-ticks:
		case <-ctx.Done():
			return fmt.Errorf("process %d is still %v: %w", p.Pid, status, ctx.Err())
		}
	}
}
