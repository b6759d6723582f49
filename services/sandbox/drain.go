package sandbox

import (
	"context"
	"time"
)

const drainInterval = 100 * time.Millisecond

// drain returns once no sandbox is in use, or after grace. From then on only a
// sandbox that is in use takes commands. Refusing those too would have their
// runner abandon it, along with the command that it is running.
func (p *pool) drain(grace time.Duration) {
	p.draining.Store(true)
	p.dismissWaiting()
	ctx, cancel := context.WithTimeout(p.life, grace)
	defer cancel()
	for ticks := time.Tick(drainInterval); p.anyInUse(); {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}

// dismissWaiting refuses the calls that wait for a check, which can then go to another service.
func (p *pool) dismissWaiting() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, e := range p.byKey {
		if !e.placed {
			p.remove(e)
		}
	}
}

func (p *pool) anyInUse() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, e := range p.byKey {
		if e.inUse() {
			return true
		}
	}
	return false
}

// inUse holds until a runner has collected the last outcome. Background commands don't count.
func (e *entry) inUse() bool {
	if !e.placed {
		return false
	} else if e.users > 0 || e.box == nil {
		return true
	}
	_, idle := e.box.IdleSince()
	return !idle
}
