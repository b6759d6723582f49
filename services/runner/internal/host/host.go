// Package host gives the agent of `warren local` the person's own machine: its
// shell, its programs, and the files in the folder and the allowed directories.
//
// Nothing here isolates anything. What stands between a model and the machine is the permission engine.
package host

import (
	"context"
	"sync"

	"warren/pkg/access"
	"warren/pkg/personal"
)

// Machine is what all runs share.
type Machine struct {
	*personal.Instance

	mu   sync.Mutex
	jobs map[string]*job
}

// New returns nil, which serves nobody, unless there is an instance.
func New(instance *personal.Instance) *Machine {
	if instance == nil {
		return nil
	}
	return &Machine{Instance: instance, jobs: map[string]*job{}}
}

// Serves reports whether this is the folder's agent, used by its person.
func (m *Machine) Serves(agent access.Agent) bool {
	return m != nil && agent.ID() == m.AgentID() && agent.Principal() == m.Principal()
}

// Stop is for when no run is left. It ends the background jobs, and leaves the folder up to date.
func (m *Machine) Stop(ctx context.Context) {
	m.Deliver(context.WithoutCancel(ctx))
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, job := range m.jobs {
		job.kill()
	}
}
