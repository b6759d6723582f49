package sandbox

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"log/slog"
	"strings"
	"sync"
	"time"

	"warren/pkg/sandbox"
	"warren/services/sandbox/driver"
	"warren/services/sandbox/internal/box"
)

// recheckInterval is how soon a fix is noticed.
const recheckInterval = 5 * time.Second

// stillStarting stands in for a verdict until there is one.
var stillStarting = &driver.Problem{Reason: "the first sandbox is still starting"}

// maker makes sandboxes, and knows whether it can.
type maker struct {
	life   context.Context
	driver driver.Driver
	boxes  box.Config
	log    *slog.Logger
	checks sync.WaitGroup
	// checked may be nil.
	checked func()
	// tidied belongs to the check in progress.
	tidied bool

	mu sync.Mutex
	// verdict is the last that was reached, and pending that of the check in progress. Either may be nil.
	verdict, pending *verdict
}

type verdict struct {
	// reached is closed when the rest is set.
	reached chan struct{}
	// problem is nil if sandboxes work.
	problem *driver.Problem
	at      time.Time
}

// check begins a check if one is due. It returns the last verdict, and the one to come, if any.
func (m *maker) check() (last, pending *verdict) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.pending == nil && m.life.Err() == nil && (m.verdict == nil || m.verdict.problem != nil && time.Since(m.verdict.at) > recheckInterval) {
		m.pending = &verdict{reached: make(chan struct{})}
		m.checks.Go(func() {
			if m.conclude(m.try()); m.checked != nil && m.life.Err() == nil {
				m.checked()
			}
		})
	}
	return m.verdict, m.pending
}

// problem waits for a check in progress, though not beyond ctx. It is nil if sandboxes work.
func (m *maker) problem(ctx context.Context) *driver.Problem {
	verdict, pending := m.check()
	if pending != nil {
		select {
		case <-pending.reached:
			verdict = pending
		case <-ctx.Done():
		}
	}
	if verdict == nil {
		return stillStarting
	}
	return verdict.problem
}

// try makes a real sandbox, since nothing less shows that one can be made.
func (m *maker) try() error {
	ctx, cancel := context.WithTimeout(m.life, sandbox.StartTimeout)
	defer cancel()
	if err := m.driver.Check(ctx); err != nil {
		return err
	}
	if !m.tidied {
		if err := m.driver.RemoveLeftovers(ctx); err != nil {
			return err
		}
		m.tidied = true
	}
	trial, err := m.make(ctx, "")
	if err == nil {
		cancel()
		_ = trial.Wait()
	}
	return err
}

func (m *maker) conclude(err error) {
	problem, known := errors.AsType[*driver.Problem](err)
	if err != nil && !known {
		problem = &driver.Problem{Reason: strings.ToValidUTF8(err.Error(), "")}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if problem != nil && m.life.Err() == nil && (m.verdict == nil || m.verdict.problem == nil) && m.driver.Name() != driver.None {
		m.log.WarnContext(m.life, "agents can't run commands", "reason", problem.Reason, "fix", problem.Fix)
	}
	noteVerdict(m.driver.Name(), problem == nil)
	m.verdict, m.pending = m.pending, nil
	m.verdict.problem, m.verdict.at = problem, time.Now()
	close(m.verdict.reached)
}

// doubt has the next caller check again.
func (m *maker) doubt() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.verdict = nil
}

// make returns a sandbox that lasts no longer than ctx.
func (m *maker) make(ctx context.Context, image string) (*box.Box, error) {
	starting, cancel := context.WithTimeout(ctx, sandbox.StartTimeout)
	defer cancel()
	name := "warren-" + strings.ToLower(rand.Text())
	stream, err := m.driver.Start(starting, driver.Spec{Name: name, Image: image, Limits: m.boxes.Limits})
	if err != nil {
		return nil, err
	}
	return box.Open(ctx, loggedStream{stream, m.log.With("sandbox", name)}, m.boxes)
}

// loggedStream reports a failure to destroy a sandbox, which no caller is there to hear.
type loggedStream struct {
	io.ReadWriteCloser
	log *slog.Logger
}

func (s loggedStream) Close() error {
	err := s.ReadWriteCloser.Close()
	if err != nil {
		s.log.Error("a sandbox could not be removed", "error", err)
	}
	return err
}
