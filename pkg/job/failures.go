package job

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/telemetry"
)

// maxListed is as many as anyone would go through by hand.
const maxListed = 100

// Failure is a job whose last try failed.
type Failure struct {
	ID string
	Job
	// Cause is a [telemetry.ErrorType].
	Cause string
	// Count is how many tries have failed since one was known to succeed.
	Count int
	At    time.Time
	// Retrying means that an admin has asked for another try since.
	Retrying bool
}

// Retriable reports whether [Failures.Retry] can do anything for it.
func (j Job) Retriable() bool { return j.Kind == Upkeep || j.Kind == Learning }

// Failures is all of them.
type Failures struct {
	Store *store.Store
}

// List returns the latest, and how many there are.
func (f Failures) List(ctx context.Context, _ access.Admin) (latest []Failure, total int, _ error) {
	rows, err := f.Store.Read().FailedJobs(ctx, maxListed)
	if latest, err = store.Convert("failed jobs", rows, err, failureOf); err != nil {
		return nil, 0, err
	}
	counts, err := f.Store.Read().CountFailedJobs(ctx)
	for _, count := range counts {
		total += int(count.Jobs)
	}
	return latest, total, err
}

func failureOf(row db.FailedJob) Failure {
	return Failure{
		ID: row.ID, Job: Job{Kind: Kind(row.Kind), Name: row.Name, UserID: row.UserID.String, AgentID: row.AgentID.String},
		Cause: row.Cause, Count: int(row.Failures), At: store.Time(row.FailedAt), Retrying: row.Retrying,
	}
}

// Retry makes a job due now. It stays listed until it has succeeded.
func (f Failures) Retry(ctx context.Context, _ access.Admin, failureID string) error {
	return f.Store.Tx(ctx, func(tx *db.Queries) error {
		row, err := store.Find(ctx, "failed job", failureID, tx.RetryJob)
		if err != nil {
			return err
		}
		switch failure := failureOf(row); {
		case !failure.Retriable():
			err = fault.New(fault.Conflict, "not_retriable", "only upkeep and learning can be made due")
		case failure.Kind == Learning:
			err = tx.LearnLater(ctx, db.LearnLaterParams{AgentID: failure.AgentID, UserID: failure.UserID})
		default:
			err = tx.PostponeChore(ctx, db.PostponeChoreParams{Name: failure.Name})
		}
		if err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Act{Action: "job.retry", TargetID: row.ID, TargetName: row.Name})
	})
}

// Expire forgets the old failures that no success would clear.
func (f Failures) Expire(ctx context.Context) error {
	return f.Store.Write().ExpireJobFailures(ctx, memory.Microseconds())
}

// Measure is for [telemetry.OnScrape].
func (f Failures) Measure(ctx context.Context, out chan<- prometheus.Metric) {
	rows, err := f.Store.Read().CountFailedJobs(ctx)
	if err != nil {
		return
	}
	counts := map[Kind]int64{Upkeep: 0, Learning: 0, Indexing: 0, Delivery: 0}
	for _, row := range rows {
		counts[Kind(row.Kind)] = row.Jobs
	}
	for kind, count := range counts {
		out <- telemetry.Gauge("warren_jobs_failing", "The installation's background jobs whose last try failed.", float64(count), prometheus.Labels{"kind": string(kind)})
	}
}
