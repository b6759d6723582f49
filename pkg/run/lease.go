package run

import (
	"context"
	"fmt"
	"time"

	"warren/pkg/bus"
	"warren/pkg/conversation"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// Lease is one boot of one runner. The runs that it claims stay its own for as
// long as it renews the lease, however silent they are. All times are the
// database's, so no two clocks are ever compared.
type Lease struct {
	// ApprovalTime is how long the approvals that its runs ask for can be answered.
	ApprovalTime time.Duration
	// LearnAfter is how long a workspace must be quiet before it is learned from. Zero is never.
	LearnAfter time.Duration
	// Boot is shown to admins.
	Boot Boot

	runnerID string
	length   time.Duration
	store    *store.Store
	bus      *bus.Bus
	journals *conversation.Recent
}

// NewLease returns a lease that starts with its first Renew.
func NewLease(st *store.Store, b *bus.Bus, length time.Duration) *Lease {
	return &Lease{ApprovalTime: 24 * time.Hour, runnerID: id.New(), length: length, store: st, bus: b, journals: conversation.NewRecent()}
}

// RunnerID names this boot of the runner.
func (l *Lease) RunnerID() string { return l.runnerID }

// Length is how long the lease lasts after each renewal.
func (l *Lease) Length() time.Duration { return l.length }

// Held is a run that the database says is this runner's.
type Held struct {
	Epoch           int64
	CancelRequested bool
}

// Renew extends the lease, and returns the runs that it holds by id.
func (l *Lease) Renew(ctx context.Context) (map[string]Held, error) {
	err := l.store.Reserved().RenewLease(ctx, db.RenewLeaseParams{
		ID: l.runnerID, LeaseUs: l.length.Microseconds(),
		Host: store.Text(l.Boot.Host), Version: l.Boot.Version, MaxRuns: int32(l.Boot.MaxRuns), StartedAt: l.Boot.Started.UnixMicro(),
	})
	if err != nil {
		return nil, fmt.Errorf("renew the lease: %w", err)
	}
	rows, err := l.store.Reserved().HeldRuns(ctx, l.runnerID)
	if err != nil {
		return nil, fmt.Errorf("list held runs: %w", err)
	}
	held := make(map[string]Held, len(rows))
	for _, row := range rows {
		held[row.ID] = Held{Epoch: row.Epoch, CancelRequested: row.CancelRequested}
	}
	return held, nil
}

// End gives up the lease, so that nobody waits for it to expire.
func (l *Lease) End(ctx context.Context) error {
	if err := l.store.Reserved().EndLease(ctx, l.runnerID); err != nil {
		return fmt.Errorf("end the lease: %w", err)
	}
	return nil
}

// ReleaseOrphans makes the runs of others' expired leases ready, and counts them.
func (l *Lease) ReleaseOrphans(ctx context.Context) (released int64, _ error) {
	if err := l.store.Write().EndExpiredLeases(ctx, l.runnerID); err != nil {
		return 0, fmt.Errorf("end expired leases: %w", err)
	}
	lost, err := l.store.Read().LostRunners(ctx)
	if err != nil {
		return 0, fmt.Errorf("look for orphaned runs: %w", err)
	}
	for _, runnerID := range lost {
		count, err := l.store.Write().ReleaseRunsOf(ctx, runnerID)
		if err != nil {
			return released, fmt.Errorf("release the runs of runner %s: %w", runnerID, err)
		}
		released += count
		l.bus.Wake()
	}
	return released, nil
}

const (
	// SuspectStrikes makes a run a suspect, of which a runner takes only so many.
	SuspectStrikes = 2
	// listedSuspects keeps those that must wait from crowding the others out of a list.
	listedSuspects = 8
)

// Candidate is a run that is waiting for a runner.
type Candidate struct {
	RunID, UserID string
	// Strikes is as in [Claim].
	Strikes int
}

// Ready returns runs that are waiting for a runner, in an order that is fair
// between users. If there are as many as most, it may return a few more.
func (l *Lease) Ready(ctx context.Context, most int) ([]Candidate, error) {
	rows, err := l.store.Read().ReadyRuns(ctx, db.ReadyRunsParams{
		PatienceUs: Patience.Microseconds(), SuspectStrikes: SuspectStrikes, MostSuspects: listedSuspects, Most: int32(most + listedSuspects),
	})
	if err != nil {
		return nil, fmt.Errorf("list ready runs: %w", err)
	}
	candidates := make([]Candidate, len(rows))
	for i, row := range rows {
		candidates[i] = Candidate{RunID: row.ID, UserID: row.UserID, Strikes: int(row.Strikes)}
	}
	return candidates, nil
}

// Release hands a run back, to be claimed at once. It does nothing if the epoch is stale.
func (l *Lease) Release(ctx context.Context, runID string, epoch int64) error {
	defer l.bus.Wake()
	return l.release(ctx, db.ReleaseRunParams{ID: runID, Epoch: epoch})
}

// Fumble hands back a run that Warren failed to carry on with. That counts as
// a strike, and the run rests for a while before it is ready again.
func (l *Lease) Fumble(ctx context.Context, runID string, epoch int64, rest time.Duration) error {
	return l.release(ctx, db.ReleaseRunParams{ID: runID, Epoch: epoch, DelayUs: rest.Microseconds(), Strikes: 1})
}

func (l *Lease) release(ctx context.Context, release db.ReleaseRunParams) error {
	if err := l.store.Write().ReleaseRun(ctx, release); err != nil {
		return fmt.Errorf("release run %s: %w", release.ID, err)
	}
	return nil
}
