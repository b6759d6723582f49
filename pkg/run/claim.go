package run

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"warren/pkg/access"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/usage"
)

var (
	// ErrNotReady means that a run is held, behind another, over or gone.
	ErrNotReady = errors.New("the run is not ready")
	// ErrFenced means that the run is no longer this claim's. Nothing was
	// written, and its holder must stop.
	ErrFenced = errors.New("the run has passed to another claim")
	// ErrHandover means that the holder stopped between two steps, for another to go on.
	ErrHandover = errors.New("the run is being handed over")
)

// Claim is the right to drive a run, until another claim raises the epoch.
type Claim struct {
	RunID          string
	Epoch          int64
	ConversationID string
	AgentID        string
	// Sender is who the run acts for, and Level is the most that it may do as them.
	Sender access.Actor
	Level  access.Level
	// Guest says that it was asked for in a chat, by someone who has linked no account.
	Guest bool
	// Attempt says that its sender is an attempt at a check. Nothing is learned from it, and it is in no list or count.
	Attempt bool
	// Untrusted says that the conversation, or another of its family, had read untrusted content by the last commit. A guest's message is such.
	Untrusted bool
	// HoldsLessons says that an earlier claim left the run with lessons that are not live.
	HoldsLessons bool
	// ScheduleID is the schedule that it comes of, if any. Unattended says that no person started that.
	ScheduleID string
	Unattended bool
	// ModelID is empty if the user chose none.
	ModelID string
	// DefinitionRevision is the one that was published, or for an editor the latest, at the run's first claim.
	DefinitionRevision int64
	// Strikes counts the claims that ended by accident since a tool call last succeeded.
	Strikes int
	// CancelRequested is also set once the sender has lost the level or the token that they sent the message with.
	CancelRequested bool
	// RestoredSeq is nil unless the run comes from a backup. Then it is the last event that the backup had.
	RestoredSeq *int64

	// topRunID is the run that a person started, and delegated says that this is another.
	topRunID  string
	delegated bool
	// starterID is whoever started an attempt's trial.
	starterID string
	// payerID is read with the claim, since a principal may be erased before its model call has been counted.
	payerID string
	// version, traceParent and traceLinks are as in the run's row.
	version                 sql.NullInt32
	traceParent, traceLinks string
	// setupStamp is as the claim or its last commit found it.
	setupStamp int64
	// lineage is nil until it has been read.
	lineage *Lineage

	lease      *Lease
	commits    int64
	progressed atomic.Bool
	// gate is the model gate that the run's row names, and entered is the one that this claim has passed.
	gate, entered string
	// waitingSince is zero unless an outage has held the run up since its last commit.
	waitingSince time.Time
}

// Claim takes a run that is ready, or fails with ErrNotReady.
func (l *Lease) Claim(ctx context.Context, runID string) (*Claim, error) {
	row, err := l.store.Write().ClaimRun(ctx, db.ClaimRunParams{ID: runID, RunnerID: l.runnerID, DraftLevel: int32(access.Edit)})
	if store.NoRows(err) {
		return nil, ErrNotReady
	}
	if err != nil {
		return nil, fmt.Errorf("claim run %s: %w", runID, err)
	}
	claim := &Claim{
		RunID: runID, Epoch: row.Epoch, ConversationID: row.ConversationID, AgentID: row.AgentID,
		Sender: access.Actor{ID: row.UserID, TokenID: row.TokenID, Address: row.Address, EventID: row.EventID}, Level: access.Level(row.Level),
		Guest: row.Guest, Attempt: row.StarterID != "", Untrusted: row.Untrusted || row.Guest, HoldsLessons: row.HoldsLessons,
		ModelID: row.ModelID, DefinitionRevision: row.DefinitionRevision.Int64,
		ScheduleID: row.ScheduleID, Unattended: row.Unattended, starterID: row.StarterID, payerID: row.PayerID,
		Strikes: int(row.Strikes), CancelRequested: row.CancelRequested, lease: l, gate: row.GateID, version: row.Version,
		topRunID: cmp.Or(row.TopRunID, runID), delegated: row.ParentRunID != "", traceParent: row.TraceParent, traceLinks: row.TraceLinks,
		setupStamp: row.SetupStamp,
	}
	if row.RestoredSeq.Valid {
		claim.RestoredSeq = &row.RestoredSeq.Int64
	}
	if row.WaitedUs >= 0 {
		claim.waitingSince = time.Now().Add(-time.Duration(row.WaitedUs) * time.Microsecond)
	}
	return claim, nil
}

// Progressed reports whether the claim has cleared the run's strikes. It is the only
// method that is safe to call from another goroutine than the run's.
func (c *Claim) Progressed() bool {
	return c.progressed.Load()
}

// History returns what a run needs of the conversation's journal.
func (c *Claim) History(ctx context.Context) ([]journal.Event, error) {
	return c.lease.journals.ReadForRun(ctx, c.lease.store.Read(), c.ConversationID)
}

// Payer is whom the run's work counts against.
func (c *Claim) Payer() usage.Payer {
	return usage.Payer{UserID: c.payerID, AgentID: c.AgentID}
}

// Setup returns it as it was when the step began, or later.
func (c *Claim) Setup(ctx context.Context) (*store.Setup, error) {
	return c.lease.store.SetupAt(ctx, c.setupStamp)
}

// CheckBudget refuses another model call once a budget of the payer is used up.
func (c *Claim) CheckBudget(ctx context.Context) error {
	if setup, err := c.Setup(ctx); err != nil || !setup.HasBudgets {
		return err
	}
	return usage.CheckBudget(ctx, c.lease.store.Read(), c.Payer(), time.Now())
}

// CountUnfinished counts a model call that has no answer to be committed with. It
// needs neither the claim nor the conversation to exist still.
func (c *Claim) CountUnfinished(ctx context.Context, modelID string, tokens model.Usage) error {
	now := time.Now()
	return usage.Record(ctx, c.lease.store.Write(), usage.Call{
		Payer: c.Payer(), RunID: c.RunID, Seq: -now.UnixNano(), ModelID: modelID, Tokens: tokens, At: now, Version: c.version,
	})
}

// countErased counts the model calls of a commit that was fenced, if that is because the run has been erased.
// Otherwise an earlier try may have landed, and counted them.
func (c *Claim) countErased(ctx context.Context, bodies []journal.Body) (failed error) {
	if _, err := c.lease.store.Read().Run(ctx, c.RunID); !store.NoRows(err) {
		return err
	}
	for _, body := range bodies {
		switch {
		case isPaidAnswer(body):
			failed = errors.Join(failed, c.CountUnfinished(ctx, body.AssistantMessage.ModelID, body.AssistantMessage.Usage))
		case body.Compacted != nil && body.Compacted.ModelID != "":
			failed = errors.Join(failed, c.CountUnfinished(ctx, body.Compacted.ModelID, body.Compacted.Usage))
		}
	}
	return failed
}
