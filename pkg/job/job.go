// Package job keeps track of background work that fails, for admins to see and
// have tried again. It keeps ids and a word for the cause, and never an error's text.
package job

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/telemetry"
)

// Kind says who does a job, and so how it is tried again.
type Kind string

const (
	// Upkeep is a chore, by its name.
	Upkeep Kind = "upkeep"
	// Learning is that of one workspace.
	Learning Kind = "learning"
	// Indexing is begun by searches, and the next one tries again.
	Indexing Kind = "indexing"
	// Delivery is that of an agent's replies to its channels, which the outbox tries again or has given up.
	Delivery Kind = "delivery"
)

// memory is how long a failure of indexing or delivery is kept, since no success makes up for it.
const memory = 24 * time.Hour

var failures = promauto.NewCounterVec(prometheus.CounterOpts{
	Name: "warren_job_failures_total", Help: "Tries at background work that failed.",
}, []string{"kind", "name"})

// Job is a piece of background work.
type Job struct {
	Kind Kind
	// Name is from Warren's source.
	Name string
	// UserID and AgentID are empty unless it is for one workspace.
	UserID, AgentID string
}

// Ended records how a try went, and returns its error with any of its own. A try that ended with ctx says nothing.
func (j Job) Ended(ctx context.Context, st *store.Store, outcome error) error {
	// The counter is made even for a success, since Prometheus sees no rise in one that starts at 1.
	failures.WithLabelValues(string(j.Kind), j.Name)
	switch {
	case ctx.Err() != nil:
		return outcome
	case outcome == nil:
		return st.Write().ClearJobFailure(ctx, j.key())
	}
	return errors.Join(outcome, j.Failed(ctx, st, outcome))
}

// Failed records a try that failed. It returns an error only if it could not.
func (j Job) Failed(ctx context.Context, st *store.Store, cause error) error {
	failures.WithLabelValues(string(j.Kind), j.Name).Inc()
	return st.Write().RecordJobFailure(ctx, db.RecordJobFailureParams{
		ID: id.New(), Job: j.key(), Kind: string(j.Kind), Name: j.Name,
		UserID: store.Reference(j.UserID), AgentID: store.Reference(j.AgentID), Cause: telemetry.ErrorType(cause),
	})
}

func (j Job) key() string {
	return fmt.Sprintf("%s/%s/%s/%s", j.Kind, j.Name, j.UserID, j.AgentID)
}
