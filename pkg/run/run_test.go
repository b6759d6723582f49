package run_test

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"warren/pkg/access"
	"warren/pkg/access/accesstest"
	"warren/pkg/bus"
	"warren/pkg/conversation"
	"warren/pkg/journal"
	"warren/pkg/run"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
	"warren/pkg/workspace/workspacetest"
)

type fixture struct {
	*testing.T
	ctx          context.Context
	store        *store.Store
	bus          *bus.Bus
	queue        *run.Queue
	workspace    *workspacetest.Workspace
	conversation access.Conversation

	mu      sync.Mutex
	offered []string
}

func each(t *testing.T, test func(*fixture)) {
	t.Helper()
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		b := bus.InProcess(slog.New(slog.DiscardHandler))
		t.Cleanup(func() { b.Close() })
		f := &fixture{T: t, store: st, bus: b, workspace: workspacetest.New(t, st)}
		f.ctx = access.WithActor(t.Context(), access.Actor{ID: f.workspace.Agent.Principal()})
		f.conversation = accesstest.Conversation(f.ctx, t, st, f.workspace.Agent)
		f.queue = &run.Queue{Store: st, Workspaces: f.workspace.Opener, Bus: b, Runners: f, Limits: run.Limits{PerUser: 100, Total: 1000}}
		test(f)
	})
}

func (f *fixture) Offer(_ context.Context, _ access.Agent, runID string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.offered = append(f.offered, runID)
}

func (f *fixture) send() string {
	f.Helper()
	runID, err := f.queue.Send(f.ctx, f.conversation, run.Message{Text: "Hello"})
	require.NoError(f, err)
	return runID
}

// lease returns a renewed lease. One of negative length has expired already.
func (f *fixture) lease(length time.Duration) *run.Lease {
	f.Helper()
	lease := run.NewLease(f.store, f.bus, length)
	_, err := lease.Renew(f.ctx)
	require.NoError(f, err)
	return lease
}

func (f *fixture) claim(lease *run.Lease, runID string) *run.Claim {
	f.Helper()
	claim, err := lease.Claim(f.ctx, runID)
	require.NoError(f, err)
	return claim
}

func (f *fixture) events() []journal.Event {
	f.Helper()
	events, err := conversation.ReadAll(f.ctx, f.store.Read(), f.conversation.ID())
	require.NoError(f, err)
	return events
}

var (
	started   = journal.Body{RunStarted: &journal.RunStarted{}}
	completed = journal.Body{RunEnded: &journal.RunEnded{Status: journal.Completed}}
)

func TestOneClaimWins(t *testing.T) {
	each(t, func(f *fixture) {
		runID := f.send()
		var winners atomic.Int32
		var runners errgroup.Group
		for range 8 {
			lease := f.lease(time.Hour)
			runners.Go(func() error {
				if _, err := lease.Claim(f.ctx, runID); !errors.Is(err, run.ErrNotReady) {
					winners.Add(1)
					return err
				}
				return nil
			})
		}
		require.NoError(f, runners.Wait())
		require.EqualValues(f, 1, winners.Load())
	})
}

func TestARunIsLearnedFromOnlyOnceItHasEndedOrBeenCompacted(t *testing.T) {
	each(t, func(f *fixture) {
		commit := func(claim *run.Claim, body journal.Body) (learnable bool) {
			_, err := claim.Commit(f.ctx, nil, body)
			require.NoError(f, err)
			agent := f.workspace.Agent
			_, err = f.store.Read().UnlearnedConversation(f.ctx, db.UnlearnedConversationParams{AgentID: agent.ID(), UserID: agent.Principal()})
			require.True(f, err == nil || store.NoRows(err), err)
			return err == nil
		}
		first := f.claim(f.lease(time.Hour), f.send())
		require.False(f, commit(first, started))
		require.True(f, commit(first, completed))

		second := f.claim(f.lease(time.Hour), f.send())
		require.False(f, commit(second, started))
		require.True(f, commit(second, journal.Body{Compacted: &journal.Compacted{ReadFrom: 4}}))
	})
}

func TestConcurrentMessagesRunInJournalOrder(t *testing.T) {
	each(t, func(f *fixture) {
		var senders errgroup.Group
		for range 8 {
			senders.Go(func() error {
				_, err := f.queue.Send(f.ctx, f.conversation, run.Message{Text: "Hello"})
				return err
			})
		}
		require.NoError(f, senders.Wait())
		require.Len(f, f.offered, 1)

		lease, next := f.lease(time.Hour), f.offered[0]
		for i, event := range f.events() {
			require.EqualValues(f, i+1, event.Seq)
			ready, err := lease.Ready(f.ctx, 10)
			require.NoError(f, err)
			require.Equal(f, []run.Candidate{{RunID: event.RunID, UserID: f.workspace.Agent.Principal()}}, ready)
			receipt, err := f.claim(lease, next).Commit(f.ctx, nil, completed)
			require.NoError(f, err)
			next = receipt.Next
		}
		require.Empty(f, next)
	})
}

func TestTakeoverFencesTheOldHolder(t *testing.T) {
	each(t, func(f *fixture) {
		runID := f.send()
		f.workspace.Write("AGENTS.md", "first")
		old, heir := f.claim(f.lease(-time.Second), runID), f.lease(time.Hour)
		f.workspace.Write("AGENTS.md", "second")
		requireFenced := func() {
			for _, body := range []journal.Body{started, completed} {
				_, err := old.Commit(f.ctx, func(*db.Queries) error { return errors.New("a fenced claim changed files") }, body)
				require.ErrorIs(f, err, run.ErrFenced)
			}
		}

		released, err := heir.ReleaseOrphans(f.ctx)
		require.NoError(f, err)
		require.EqualValues(f, 1, released)
		requireFenced()
		claim := f.claim(heir, runID)
		requireFenced()

		require.Equal(f, 1, claim.Strikes)
		require.EqualValues(f, 1, claim.DefinitionRevision, "the first claim pins the definition")
		receipt, err := claim.Commit(f.ctx, nil, started)
		require.NoError(f, err)
		require.EqualValues(f, 2, receipt.Events[0].Seq, "a refused commit leaves no gap")

		released, err = heir.ReleaseOrphans(f.ctx)
		require.NoError(f, err)
		require.Zero(f, released, "a live lease keeps its runs")
	})
}

func TestARunnerWhoseHeartbeatIsLateDoesNotTakeOverFromItself(t *testing.T) {
	each(t, func(f *fixture) {
		late := f.lease(-time.Second)
		claim := f.claim(late, f.send())
		released, err := late.ReleaseOrphans(f.ctx)
		require.NoError(f, err)
		require.Zero(f, released)
		_, err = claim.Commit(f.ctx, nil, started)
		require.NoError(f, err)
	})
}

func TestCommitIsAllOrNothing(t *testing.T) {
	each(t, func(f *fixture) {
		claim := f.claim(f.lease(time.Hour), f.send())
		refused := errors.New("refused")

		_, err := claim.Commit(f.ctx, func(*db.Queries) error { return refused }, started, completed)

		require.ErrorIs(f, err, refused)
		require.Len(f, f.events(), 1)
		_, err = claim.Commit(f.ctx, nil, started, completed)
		require.NoError(f, err)
		_, err = claim.Commit(f.ctx, nil, completed)
		require.ErrorIs(f, err, run.ErrFenced, "a run ends once")
	})
}

func TestCancelReachesARunThatNobodyHolds(t *testing.T) {
	each(t, func(f *fixture) {
		lease, runID := f.lease(time.Hour), f.send()
		require.NoError(f, lease.Fumble(f.ctx, runID, f.claim(lease, runID).Epoch, time.Hour))
		_, err := lease.Claim(f.ctx, runID)
		require.ErrorIs(f, err, run.ErrNotReady)
		proof, err := access.NewChecker(f.store).Run(f.ctx, runID, access.Use)
		require.NoError(f, err)

		_, err = f.queue.Cancel(f.ctx, proof)

		require.NoError(f, err)
		require.Equal(f, []string{runID, runID}, f.offered)
		require.True(f, f.claim(lease, runID).CancelRequested)
	})
}
