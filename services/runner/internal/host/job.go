package host

import (
	"context"
	"crypto/rand"
	"fmt"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"

	"warren/pkg/sandbox"
)

// firstOutputWait lets a background command that fails at once say so.
const firstOutputWait = 500 * time.Millisecond

// job is a command that has been started.
type job struct {
	*process
	output *output
	// stopped is why Warren ended it, if it did.
	stopped atomic.Pointer[string]
}

// startJob takes a limit of zero for none.
func startJob(command *exec.Cmd, limit time.Duration, preview func(string)) (_ *job, err error) {
	j := &job{output: &output{preview: preview}}
	if j.process, err = start(command, j.output); err != nil {
		return nil, err
	}
	if limit > 0 {
		go func() {
			select {
			case <-time.After(limit):
				j.stop("It was ended because it reached its time limit.")
			case <-j.done:
			}
		}()
	}
	return j, nil
}

// await reports whether the job ended before the channel was closed.
func (j *job) await(until <-chan struct{}) bool {
	select {
	case <-j.done:
	case <-until:
	}
	return j.ended()
}

func (j *job) ended() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

func (j *job) stop(why string) {
	if !j.ended() {
		j.stopped.CompareAndSwap(nil, &why)
	}
	j.kill()
	<-j.done
}

func (j *job) why() string {
	if why := j.stopped.Load(); why != nil {
		return *why
	}
	return ""
}

// makeRoom forgets the jobs that have ended, once there are many.
func (m *Machine) makeRoom() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	for id, job := range m.jobs {
		if len(m.jobs) >= sandbox.MaxCommands && job.ended() {
			delete(m.jobs, id)
		}
	}
	if len(m.jobs) >= sandbox.MaxCommands {
		return fmt.Errorf("%d jobs are running already; stop one", len(m.jobs))
	}
	return nil
}

// detach returns the job's id, which no job from before a restart had.
func (m *Machine) detach(job *job) string {
	id := strings.ToLower(rand.Text()[:8])
	m.mu.Lock()
	m.jobs[id] = job
	m.mu.Unlock()
	soon, cancel := context.WithTimeout(context.Background(), firstOutputWait)
	defer cancel()
	job.await(soon.Done())
	return id
}

func (m *Machine) job(id string) *job {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.jobs[id]
}
