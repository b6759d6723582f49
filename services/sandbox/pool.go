package sandbox

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"warren/pkg/fault"
	"warren/services/sandbox/internal/box"
)

// These go to any user, so they leave out causes, which may name the operator's machines.
var (
	errStopping = fault.Outage("the sandbox service", nil)
	errBroken   = fault.New(fault.Conflict, "no_sandbox", "no sandbox can be made; an admin can see why under Sandbox")
	errNotMade  = fault.Outage("the sandbox", nil)
	errNoImage  = fault.Outage("the sandbox image that this agent asks for", nil)
)

// pool holds the sandboxes by key.
type pool struct {
	life    context.Context
	maker   *maker
	max     int
	metrics poolMetrics

	draining atomic.Bool

	mu    sync.Mutex
	byKey map[string]*entry
	// all also has those that are being destroyed.
	all map[*entry]bool
}

type entry struct {
	key, image string
	destroy    context.CancelFunc
	// users are the calls that have it in hand.
	users int
	// placed is set once it counts against the limit. Until then it only waits for a check.
	placed bool
	// ready is closed when box or err is set, and gone when nothing of it is left.
	ready, gone chan struct{}
	box         *box.Box
	err         error
}

func newPool(life context.Context, maker *maker, size int) *pool {
	return &pool{
		life: life, maker: maker, max: size, metrics: newPoolMetrics(maker.driver.Name(), size),
		byKey: map[string]*entry{}, all: map[*entry]bool{},
	}
}

func (p *pool) size() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.placesTaken()
}

func (p *pool) placesTaken() (taken int) {
	for _, e := range p.byKey {
		if e.placed {
			taken++
		}
	}
	return taken
}

// use calls do with the sandbox for a key, which is not reaped meanwhile. If there
// is none and create is false, it calls do with nil.
func (p *pool) use(ctx context.Context, key, image string, create bool, do func(*box.Box) error) error {
	e, err := p.take(key, image, create)
	if err != nil {
		return err
	} else if e == nil {
		return do(nil)
	}
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if e.users--; e.users == 0 && !e.placed {
			p.remove(e)
		}
	}()
	select {
	case <-e.ready:
	case <-ctx.Done():
		return ctx.Err()
	}
	if e.err != nil {
		return e.err
	}
	return do(e.box)
}

// find returns nil for a sandbox that has yet to start, as for one that there is not.
func (p *pool) find(key string) *box.Box {
	p.mu.Lock()
	defer p.mu.Unlock()
	if e := p.byKey[key]; e != nil {
		return e.box
	}
	return nil
}

func (p *pool) take(key, image string, create bool) (*entry, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	e := p.byKey[key]
	if create && p.draining.Load() && (e == nil || !e.inUse()) {
		return nil, errStopping
	}
	if e != nil && !e.placed && !create {
		return nil, nil // It has run nothing that a caller could ask about, so no check is waited for.
	}
	if e != nil && (e.box == nil || e.box.Alive()) {
		if e.image != image {
			return nil, fault.New(fault.Conflict, "other_image", "the sandbox was made from another image")
		}
		e.users++
		return e, nil
	}
	delete(p.byKey, key)
	switch {
	case p.life.Err() != nil:
		return nil, errStopping
	case !create:
		return nil, nil
	}
	ctx, destroy := context.WithCancel(p.life)
	e = &entry{key: key, image: image, destroy: destroy, users: 1, ready: make(chan struct{}), gone: make(chan struct{})}
	p.byKey[key], p.all[e] = e, true
	go p.keep(ctx, e)
	return e, nil
}

// keep sees a sandbox through its life.
func (p *pool) keep(ctx context.Context, e *entry) {
	var made *box.Box
	err := p.place(ctx, e)
	if err == nil {
		p.metrics.open.Inc()
		defer p.metrics.open.Dec()
		made, err = p.open(ctx, e.image)
	}
	p.mu.Lock()
	if e.box, e.err = made, err; err != nil {
		p.unlist(e)
	}
	p.mu.Unlock()
	close(e.ready)
	if err == nil {
		if cause := made.Wait(); ctx.Err() == nil {
			p.metrics.lost.Inc()
			p.maker.log.WarnContext(ctx, "a sandbox was lost", "error", cause)
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.remove(e)
	delete(p.all, e)
	close(e.gone)
}

// place counts an entry in, once any check in progress has passed. The key is listed
// before that wait, so that a discard finds it, and room is made after, so that no live
// sandbox is given up for one that can't be made.
func (p *pool) place(ctx context.Context, e *entry) error {
	problem := p.maker.problem(ctx)
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.draining.Load():
		return errStopping
	case ctx.Err() != nil:
		return errNotMade
	case problem != nil:
		return errBroken
	case p.placesTaken() >= p.max && !p.makeRoom():
		p.metrics.refused.Inc()
		return fault.New(fault.Busy, "too_many_sandboxes", "all %d sandboxes are busy; try again shortly", p.max)
	}
	e.placed = true
	return nil
}

func (p *pool) open(ctx context.Context, image string) (*box.Box, error) {
	began := time.Now()
	made, err := p.maker.make(ctx, image)
	if err == nil {
		noteStart(p.metrics.started, began)
		return made, nil
	} else if ctx.Err() != nil {
		return nil, errNotMade
	}
	noteStart(p.metrics.failed, began)
	p.maker.log.ErrorContext(ctx, "a sandbox could not be made", "image", image, "error", err)
	if image != "" {
		return nil, errNoImage // A check tries only the default image, so it would show nothing.
	}
	p.maker.doubt()
	return nil, errNotMade
}

func (p *pool) unlist(e *entry) {
	if p.byKey[e.key] == e {
		delete(p.byKey, e.key)
	}
}

func (p *pool) remove(e *entry) {
	p.unlist(e)
	e.destroy()
}

// makeRoom gives up a background command only if every idle sandbox has one.
func (p *pool) makeRoom() bool {
	now := time.Now()
	return p.removeIdlest(now, sparingJobs) || p.removeIdlest(now, despiteJobs)
}

const sparingJobs, despiteJobs = true, false

// removeIdlest removes the sandbox that has been idle longest, if that is since before a time.
func (p *pool) removeIdlest(before time.Time, spareJobs bool) bool {
	var idlest *entry
	for _, e := range p.byKey {
		if e.users > 0 || e.box == nil || spareJobs && e.box.HasJobs() {
			continue
		}
		if since, idle := e.box.IdleSince(); idle && !since.After(before) {
			idlest, before = e, since
		}
	}
	if idlest != nil {
		p.remove(idlest)
	}
	return idlest != nil
}

func (p *pool) reapIdle(idle time.Duration) {
	for ticks := time.Tick(idle / 10); ; {
		select {
		case now := <-ticks:
			p.mu.Lock()
			for more := true; more; {
				more = p.removeIdlest(now.Add(-idle), despiteJobs)
			}
			p.mu.Unlock()
		case <-p.life.Done():
			return
		}
	}
}

// discard returns when the sandboxes whose keys have a prefix are gone.
func (p *pool) discard(ctx context.Context, prefix string) error {
	var doomed []*entry
	p.mu.Lock()
	for e := range p.all {
		if strings.HasPrefix(e.key, prefix) {
			p.remove(e)
			doomed = append(doomed, e)
		}
	}
	p.mu.Unlock()
	for _, e := range doomed {
		select {
		case <-e.gone:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (p *pool) close() {
	_ = p.discard(context.Background(), "") // It fails only with its context.
}
