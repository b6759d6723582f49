package trial_test

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/access"
	"warren/pkg/bus"
	"warren/pkg/erasure"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/model/provider"
	"warren/pkg/profile"
	"warren/pkg/run"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
	"warren/pkg/trial"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
	"warren/pkg/workspace/workspacetest"
)

const gate trial.Purpose = "gate"

// bench is a conductor, with an agent whose one check passes while skills/a/SKILL.md says "good".
type bench struct {
	*testing.T
	trial.Store
	lease       *run.Lease
	owner, user *workspacetest.Workspace
	// outcomes has those that were acted on. The first few tries fail, as many as refusals.
	outcomes chan trial.Outcome
	refusals atomic.Int32
	// before is committed ahead of each answer.
	before []journal.Body
}

func newBench(t *testing.T, st *store.Store) *bench {
	log := slog.New(slog.DiscardHandler)
	messages := bus.InProcess(log)
	t.Cleanup(func() { messages.Close() })
	b := &bench{T: t, owner: workspacetest.New(t, st), lease: run.NewLease(st, messages, time.Hour), outcomes: make(chan trial.Outcome, 100)}
	b.Store = trial.Store{Store: st, Workspaces: b.owner.Opener, Bus: messages, Profiles: profile.NewCatalog(st, nil, provider.Config{Model: "unused"})}
	b.owner.Write("skills/a/SKILL.md", "good")
	b.owner.Write("checks/a.yaml", "message: Hello\nexpect: [{says: good}]")
	b.user = b.owner.Share(access.Use)
	b.lease.Boot.MaxRuns = 100
	_, err := b.lease.Renew(t.Context())
	require.NoError(t, err)

	conductor := &trial.Conductor{Trials: b.Store, RunnerID: b.lease.RunnerID(), Log: log, Ended: map[trial.Purpose]trial.Ended{gate: b.ended}}
	stopped := make(chan error)
	go func() { stopped <- conductor.Keep(t.Context()) }()
	t.Cleanup(func() { assert.NoError(t, <-stopped) })
	return b
}

func (b *bench) ended(_ context.Context, _ *db.Queries, outcome trial.Outcome) error {
	if b.refusals.Add(-1) >= 0 {
		return errors.New("not yet")
	}
	b.outcomes <- outcome
	return nil
}

func (b *bench) open(order trial.Order) (trialID string, err error) {
	err = b.Store.Store.Tx(b.Context(), func(tx *db.Queries) (err error) {
		trialID, err = trial.Open(b.Context(), tx, b.user.Agent, order)
		return err
	})
	return trialID, err
}

// await plays the runner until a trial has ended. Its agent answers with its skill.
func (b *bench) await(trialID string) trial.Outcome {
	for ticks, deadline := time.Tick(20*time.Millisecond), time.After(2*time.Minute); ; {
		select {
		case <-deadline:
			require.FailNow(b, "the trial did not end")
		case <-ticks:
		}
		b.Bus.WakeTrials()
		ready, err := b.lease.Ready(b.Context(), 10)
		require.NoError(b, err)
		for _, candidate := range ready {
			b.answer(candidate.RunID)
		}
		if ended, err := b.Store.Store.Read().TrialHasEnded(b.Context(), trialID); ended || err != nil {
			require.NoError(b, err)
			return <-b.outcomes
		}
	}
}

func (b *bench) answer(runID string) {
	claim, err := b.lease.Claim(b.Context(), runID)
	require.NoError(b, err)
	require.True(b, claim.Attempt)
	agent, err := access.NewChecker(b.Store.Store).Agent(access.WithActor(b.Context(), claim.Sender), claim.AgentID, access.Use)
	require.NoError(b, err)
	scene, err := b.Scene(b.Context(), agent)
	require.NoError(b, err)
	text := "I have no skill."
	if skill, err := scene.Files.File(b.Context(), "skills/a/SKILL.md"); !fault.Is(err, fault.NotFound) {
		text, err = skill.Text(b.Context(), 100)
		require.NoError(b, err)
	}
	_, err = claim.Commit(b.Context(), nil, append(slices.Clone(b.before),
		journal.Body{AssistantMessage: &journal.AssistantMessage{Message: model.Message{Role: model.Assistant, Parts: []model.Part{model.TextPart(text)}}}},
		journal.Body{RunEnded: &journal.RunEnded{Status: journal.Completed}})...)
	require.NoError(b, err)
}

// lesson is an order that puts a file of the user's in the place of the definition's skill.
func (b *bench) lesson(text string) trial.Order {
	b.user.Write("draft.md", text)
	files, err := b.user.References(b.Context(), vfs.MountPersonal, "draft.md")
	require.NoError(b, err)
	files[0].Path = "skills/a/SKILL.md"
	published := b.user.Agent.Published()
	return trial.Order{Purpose: gate, Key: text, Baseline: &trial.Side{Revision: published}, Candidate: trial.Side{Revision: published, Files: files}}
}

func (b *bench) proof(of *workspacetest.Workspace, trialID string) (access.Trial, error) {
	return access.NewChecker(b.Store.Store).Trial(access.WithActor(b.Context(), access.Actor{ID: of.Agent.Principal()}), trialID)
}

func TestAnOutcomeIsActedOnOnceAndItsStarterGetsOnlyCounts(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		b := newBench(t, st)
		b.refusals.Store(1)
		order := b.lesson("bad")
		trialID, err := b.open(order)
		require.NoError(t, err)

		// The side's file outlasts the tree that it came from.
		require.NoError(t, st.Tx(t.Context(), func(tx *db.Queries) error {
			return workspace.ErasePersonal(t.Context(), tx, b.user.Agent.ID(), b.user.Agent.Principal())
		}))
		collector := workspace.Collector{Store: st, Blobs: b.owner.Blobs, Grace: time.Hour}
		require.NoError(t, erasure.Eraser{Store: st, Collector: collector}.Finish(t.Context()))

		outcome := b.await(trialID)
		assert.Equal(t, trial.Counts{Checks: 1, Failed: 1, Broke: 1, Attempts: 2}, outcome.Counts)
		assert.Equal(t, b.user.Agent.Principal(), outcome.UserID)
		assert.False(t, outcome.Clear())
		again, err := b.open(order)
		require.NoError(t, err)
		assert.Equal(t, trialID, again)
		assert.Empty(t, b.outcomes)

		proof, err := b.proof(b.user, trialID)
		require.NoError(t, err)
		report, err := b.Get(t.Context(), proof, "checks/a.yaml")
		require.NoError(t, err)
		assert.Equal(t, trial.Report{Summary: outcome.Summary, Concealed: true}, report)
		_, err = b.proof(b.owner, trialID)
		assert.True(t, fault.Is(err, fault.NotFound), "not even the owner sees it: %v", err)

		require.NoError(t, collector.Sweep(t.Context()))
		order.Key = "another"
		_, err = b.open(order)
		assert.True(t, fault.Is(err, fault.Stale), "the file went with the trial's end: %v", err)
	})
}

func TestSidesReplaceAndHideFilesOfTheDefinition(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		b := newBench(t, st)
		order := b.lesson("good, and better")
		order.Shared = true
		trialID, err := b.open(order)
		require.NoError(t, err)
		assert.True(t, b.await(trialID).Clear())
		proof, err := b.proof(b.owner, trialID)
		require.NoError(t, err)
		report, err := b.Get(t.Context(), proof, "checks/a.yaml")
		require.NoError(t, err)
		assert.Equal(t, "good", report.Checks[0].Baseline[0].Steps[1].Text)
		assert.Equal(t, "good, and better", report.Checks[0].Candidate[0].Steps[1].Text)

		order.Key, order.Candidate.Files, order.Candidate.Hidden = "", nil, []string{"skills/a"}
		trialID, err = b.open(order)
		require.NoError(t, err)
		assert.Equal(t, 1, b.await(trialID).Counts.Broke)

		order.Candidate.Hidden = []string{"tools.json"}
		_, err = b.open(order)
		assert.True(t, fault.Is(err, fault.Invalid), err)
	})
}

func TestWhatCouldNotBeTriedIsNeverClear(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		b := newBench(t, st)
		order := b.lesson("good")
		order.Candidate.ModelID = new("removed")
		trialID, err := b.open(order)
		require.NoError(t, err)
		outcome := b.await(trialID)
		assert.Equal(t, trial.Abandoned, outcome.Status)
		assert.Contains(t, outcome.Problem, "does not exist")
		assert.False(t, outcome.Clear())

		order = b.lesson("good again")
		require.NoError(t, st.Tx(t.Context(), func(tx *db.Queries) (err error) {
			trialID, err = trial.Open(t.Context(), tx, b.user.Agent, order)
			return errors.Join(err, trial.Withdraw(t.Context(), tx, trialID))
		}))
		outcome = b.await(trialID)
		assert.Equal(t, trial.Cancelled, outcome.Status)
		assert.False(t, outcome.Clear())

		b.before = []journal.Body{
			{AssistantMessage: &journal.AssistantMessage{Message: model.Message{Parts: []model.Part{{Kind: model.PartCall, Call: &model.Call{ID: "1", Tool: "execute"}}}}}},
			{ToolResult: &journal.ToolResult{Result: model.Result{CallID: "1", IsError: true}, Unserved: true}},
		}
		trialID, err = b.open(b.lesson("good, with no sandbox"))
		require.NoError(t, err)
		outcome = b.await(trialID)
		assert.Equal(t, trial.Counts{Checks: 1, Undecided: 1, Attempts: 2}, outcome.Counts)
		assert.False(t, outcome.Clear())
	})
}

func TestAttemptsWaitBehindPeopleAndKeepTheirRevision(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		b := newBench(t, st)
		b.owner.Write("skills/a/SKILL.md", "a good draft")
		trialID, err := b.open(trial.Order{Purpose: gate, Candidate: trial.Side{Revision: b.user.Agent.Published() + 1}})
		require.NoError(t, err)
		b.owner.Write("skills/a/SKILL.md", "a later draft")
		require.NoError(t, workspace.Forget(t.Context(), st, time.Now().Add(time.Hour)))

		b.Bus.WakeTrials()
		ready := func() []run.Candidate {
			candidates, _ := b.lease.Ready(t.Context(), 10)
			return candidates
		}
		require.Eventually(t, func() bool { return len(ready()) == 1 }, 2*time.Minute, 10*time.Millisecond)
		opening, err := run.NewOpening(t.Context(), b.user.CompositeFilesystem, nil, run.Message{Text: "A person's"})
		require.NoError(t, err)
		require.NoError(t, st.Tx(t.Context(), func(tx *db.Queries) error { return opening.Queue(t.Context(), tx, "later") }))
		require.Equal(t, "later", ready()[0].RunID)

		_, err = b.lease.Claim(t.Context(), "later")
		require.NoError(t, err)
		assert.Equal(t, 1, b.await(trialID).Counts.Passed)
	})
}

func TestAnErasedTrialsRunCanDoNoMoreAndIsStillPaidFor(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		b, ctx := newBench(t, st), t.Context()
		owner := b.owner.Agent
		require.NoError(t, st.Tx(ctx, func(tx *db.Queries) error {
			_, err := trial.Open(ctx, tx, owner, trial.Order{Candidate: trial.Side{Revision: b.user.Agent.Published()}})
			return err
		}))
		var ready []run.Candidate
		require.Eventually(t, func() bool {
			b.Bus.WakeTrials()
			ready, _ = b.lease.Ready(ctx, 1)
			return len(ready) == 1
		}, 2*time.Minute, 10*time.Millisecond)
		claim, err := b.lease.Claim(ctx, ready[0].RunID)
		require.NoError(t, err)

		require.NoError(t, st.Tx(ctx, func(tx *db.Queries) error { return erasure.Workspace(ctx, tx, owner.ID(), owner.Principal()) }))
		_, err = access.NewChecker(st).Agent(access.WithActor(ctx, claim.Sender), owner.ID(), access.Use)
		require.Error(t, err, "it would go on as an ordinary run, with tools that act")

		require.NoError(t, erasure.Eraser{Store: st, Collector: workspace.Collector{Store: st, Blobs: b.owner.Blobs, Grace: time.Hour}}.Finish(ctx))
		require.NoError(t, claim.CountUnfinished(ctx, "unused", model.Usage{Output: 1}))
		_, err = claim.Commit(ctx, nil, journal.Body{AssistantMessage: &journal.AssistantMessage{Usage: model.Usage{Output: 10}}})
		require.ErrorIs(t, err, run.ErrFenced)
		spent, err := st.Read().SpentByUser(ctx, db.SpentByUserParams{Subject: owner.Principal()})
		require.NoError(t, err)
		assert.EqualValues(t, 11, spent.Tokens)
	})
}

func TestOnlyTheLatestTrialsAreKeptAndNoneForEver(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		b := newBench(t, st)
		order, ids := b.lesson("good"), make([]string, trial.MaxKept+1)
		for i := range ids {
			var err error
			order.Key = strconv.Itoa(i)
			ids[i], err = b.open(order)
			require.NoError(t, err)
			b.await(ids[i])
		}
		kept := func(trialID string) bool {
			_, err := trial.Summarise(t.Context(), st.Read(), trialID)
			return !fault.Is(err, fault.NotFound)
		}
		assert.False(t, kept(ids[0]))
		eraser := erasure.Eraser{Store: st, Collector: workspace.Collector{Store: st, Blobs: b.owner.Blobs, Grace: time.Hour}}
		require.NoError(t, eraser.Expire(t.Context(), time.Now()))
		assert.True(t, kept(ids[1]))
		require.NoError(t, eraser.Expire(t.Context(), time.Now().Add(erasure.TrialTime+time.Hour)))
		assert.False(t, kept(ids[1]))
	})
}

func TestMostAttemptsDecide(t *testing.T) {
	verdicts := map[rune]trial.Verdict{'p': trial.Passed, 'f': trial.Failed, '?': trial.Undecided, '.': trial.Pending}
	for given, want := range map[string]rune{"p": 'p', "ppf": 'p', "pp?": 'p', "pf": 'f', "ff.": 'f', "pf.": '.', "pf?": '?', "p?": '?'} {
		var attempts trial.Attempts
		for _, letter := range given {
			attempts = append(attempts, trial.Attempt{Verdict: verdicts[letter]})
		}
		assert.Equal(t, verdicts[want], attempts.Verdict(), given)
	}
}
