// Package shell is the execute tool: it chooses a run's sandbox, what that is
// shown of the workspace and where it may connect, and sees each command through.
package shell

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"
	"google.golang.org/grpc"

	"warren/pkg/sandbox"
	"warren/pkg/store"
)

const (
	statusLifetime = 2 * time.Second
	statusTimeout  = 15 * time.Second
	// statusPatience is how long a run waits to hear that services which were not ready now are.
	statusPatience = 3 * time.Second
)

// Services is where the sandbox services are.
type Services interface {
	// Addresses lists them as they are now.
	Addresses(ctx context.Context) ([]string, error)
	// Dial returns a connection that signs its calls. It does not wait for the service.
	Dial(address string) (*grpc.ClientConn, error)
}

// Pool finds each sandbox's service.
type Pool struct {
	store    *store.Store
	services Services

	mu    sync.Mutex
	conns map[string]*grpc.ClientConn

	first  sync.Once
	asking singleflight.Group
	known  atomic.Pointer[knownStatus]
}

type knownStatus struct {
	sandbox.Status
	at time.Time
	// unheard means that no service answered.
	unheard bool
}

// NewPool returns a pool of services, or of none if that is nil.
func NewPool(st *store.Store, services Services) *Pool {
	return &Pool{store: st, services: services, conns: map[string]*grpc.ClientConn{}}
}

// Close closes every connection.
func (p *Pool) Close() (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, conn := range p.conns {
		err = errors.Join(err, conn.Close())
	}
	return err
}

func (p *Pool) client(address string) (_ *sandbox.Client, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.conns[address] == nil {
		conn, err := p.services.Dial(address)
		if err != nil {
			return nil, err
		}
		p.conns[address] = conn
	}
	return sandbox.NewClient(p.conns[address]), nil
}

// Status says whether commands can run. Once they can, it answers from what it last heard.
// An old refusal is checked first, or the first run after a service has come up would go without.
func (p *Pool) Status(ctx context.Context) sandbox.Status {
	if p.services == nil {
		return sandbox.Status{Reason: "the runners have no sandbox service", Fix: "start `warren sandbox`, and give the runners --sandboxes"}
	}
	p.first.Do(func() { p.refresh(ctx) })
	known := p.known.Load()
	if time.Since(known.at) <= statusLifetime {
		return known.Status
	}
	refreshed := p.asking.DoChan("", func() (any, error) {
		p.refresh(ctx)
		return nil, nil
	})
	if !known.Ready {
		select {
		case <-refreshed:
		case <-time.After(statusPatience):
		case <-ctx.Done():
		}
	}
	return p.known.Load().Status
}

// refresh keeps services that were ready so while they are merely out of reach, since tools
// that come and go spoil every prompt. Those last heard checking themselves may miss one answer.
func (p *Pool) refresh(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), statusTimeout)
	defer cancel()
	_, status, err := p.choose(ctx, "")
	if before := p.known.Load(); err != nil && before != nil && (before.Ready || before.Starting && !before.unheard) {
		status = before.Status
	} else if err != nil {
		status = sandbox.Status{Reason: "no sandbox service has answered: " + err.Error(), Fix: "if it is not still starting, check --sandboxes and --sandbox-key"}
	}
	p.known.Store(&knownStatus{Status: status, at: time.Now(), unheard: err != nil})
}

// Unheard reports whether there are services, and none answered when they were last asked.
func (p *Pool) Unheard() bool {
	known := p.known.Load()
	return known != nil && known.unheard
}

// choose asks the services, in an order that spreads scopes evenly, until one is ready.
// Failing that, it prefers one that is starting. It fails only if none answers.
func (p *Pool) choose(ctx context.Context, scope string) (chosen string, status sandbox.Status, _ error) {
	addresses, err := p.services.Addresses(ctx)
	slices.SortFunc(addresses, func(a, b string) int {
		first, second := sha256.Sum256([]byte(scope+a)), sha256.Sum256([]byte(scope+b))
		return bytes.Compare(first[:], second[:])
	})
	for _, address := range addresses {
		var client *sandbox.Client
		var said sandbox.Status
		if client, err = p.client(address); err == nil {
			said, err = client.Status(ctx)
		}
		if err == nil && (said.Ready || !status.Starting) {
			chosen, status = address, said
		}
		if status.Ready {
			break
		}
	}
	if chosen == "" {
		return "", status, err
	}
	return chosen, status, nil
}
