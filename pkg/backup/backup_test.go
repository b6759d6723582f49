package backup

import (
	"bytes"
	"database/sql"
	"fmt"
	"io"
	"log/slog"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/access"
	"warren/pkg/access/accesstest"
	"warren/pkg/bus"
	"warren/pkg/chore"
	"warren/pkg/erasure"
	"warren/pkg/id"
	"warren/pkg/run"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
	"warren/pkg/workspace"
)

func TestEveryRowAndBlobComesBackOnEitherEngine(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		ctx, q := t.Context(), st.Write()
		from, w := used(t, st)
		w.Write("empty", "")
		w.Write("知识/<a> \"b\".md", "old")
		require.NoError(t, w.Write("知识/<a> \"b\".md", "new").Derived.Save(ctx, "vision", []byte("paid for")))
		var many []string
		for i := range 100 {
			many = append(many, fmt.Sprint("many/", i))
		}
		w.WriteMany("same", many...)
		require.NoError(t, q.CreateModelTerms(ctx, db.CreateModelTermsParams{ModelID: "m", InputPrice: 0.1 + 0.2, OutputPrice: 3, CacheReadPrice: 1e-300, Restricted: true}))
		_, err := q.DeleteRule(ctx, db.DeleteRuleParams{ID: "00000000-0000-7000-8000-000000000001", Scope: "organisation"})
		require.NoError(t, err)

		// Each task is stored before its parent: its id is lower, and an update has moved the parent's row.
		parent, err := q.CreateConversation(ctx, db.CreateConversationParams{ID: "z", AgentID: w.Agent.ID(), UserID: w.Agent.Principal()})
		require.NoError(t, err)
		line := []string{parent.ID}
		for i := range 40 {
			line = append(line, fmt.Sprint(99-i))
			require.NoError(t, q.CreateTask(ctx, db.CreateTaskParams{ID: line[i+1], ParentID: line[i]}))
		}
		for i, role := range [][]byte{{}, {0, 0xff}, noise(partSize), noise(10)} {
			require.NoError(t, q.SetRole(ctx, db.SetRoleParams{ID: line[i], Role: role}))
		}
		require.NoError(t, q.SetReadFrom(ctx, db.SetReadFromParams{ID: parent.ID, ReadFrom: math.MaxInt64}))
		require.NoError(t, q.RenewLease(ctx, db.RenewLeaseParams{ID: id.New(), LeaseUs: time.Hour.Microseconds()}))
		require.NoError(t, q.RecordJobFailure(ctx, db.RecordJobFailureParams{ID: id.New(), Kind: "learning", AgentID: sql.NullString{String: w.Agent.ID(), Valid: true}}))
		require.NoError(t, q.PlaceSandbox(ctx, db.PlaceSandboxParams{ID: id.New()}))
		_, _, err = workspace.Collector{Store: st, Blobs: from.Blobs}.Collect(ctx)
		require.NoError(t, err)
		backup, want := from.backUp(), from.dump()
		require.Len(t, want["derived_blobs"], 1)

		for _, engine := range []*store.Store{storetest.SQLite(t), storetest.Postgres(t)} {
			to := from.successor(engine)
			require.NoError(t, to.restore(bytes.NewReader(backup)))

			require.Equal(t, want, to.dump())
			row, err := engine.Read().Conversation(ctx, parent.ID)
			require.NoError(t, err)
			assert.EqualValues(t, math.MaxInt64, row.ReadFrom)
			runners, err := engine.Read().CountLiveRunners(ctx)
			require.NoError(t, err)
			assert.Zero(t, runners)
			sandboxes, err := engine.Read().SandboxesExist(ctx)
			require.NoError(t, err)
			assert.False(t, sandboxes)
			require.NoError(t, workspace.CheckPair(ctx, engine, to.Blobs))
			require.ErrorContains(t, workspace.Pair(ctx, engine, from.Blobs), "another database")
			_, marked, err := workspace.Collector{Store: engine, Blobs: to.Blobs}.Collect(ctx)
			require.NoError(t, err)
			assert.Zero(t, marked)
		}
	})
}

func TestErasureDuringABackupLeavesItWhole(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		from, w := used(t, st)
		w.Write("diary", "private")
		want := from.dump()
		eraser := erasure.Eraser{Store: st, Collector: workspace.Collector{Store: st, Blobs: from.Blobs, Grace: time.Hour}}
		upkeep := chore.Chore{Name: erasure.Chore, Every: time.Hour, Pass: eraser.Finish}
		var backup bytes.Buffer
		_, err := Write(t.Context(), &hook{ReadWriter: &backup, first: func() {
			require.NoError(t, eraser.User(t.Context(), w.Agent.Principal()))
			_, err := upkeep.DoIfDue(t.Context(), st)
			require.NoError(t, err)
		}}, from.Installation, Options{Key: from.key})
		require.NoError(t, err)

		to := from.successor(storetest.SQLite(t))
		require.NoError(t, to.restore(&backup))
		require.Equal(t, want, to.dump())

		// This is what a backup leaves that was killed a while ago.
		require.NoError(t, st.Write().RenewBackup(t.Context(), db.RenewBackupParams{ID: id.New(), LeaseUs: -1e6}))
		require.Len(t, from.keys(), 1)
		_, err = upkeep.DoIfDue(t.Context(), st)
		require.NoError(t, err)
		require.Empty(t, from.keys())
	})
}

func TestLostBlobIsNeverPassedOverInSilence(t *testing.T) {
	t.Parallel()
	from, w := used(t, storetest.SQLite(t))
	require.NoError(t, w.Write("my diagnosis", "private").Derived.Save(t.Context(), "text", []byte("made again")))
	for _, key := range from.keys() {
		require.NoError(t, from.Blobs.Delete(t.Context(), key))
	}
	w.Write("kept", "kept")

	var backup bytes.Buffer
	_, err := Write(t.Context(), &backup, from.Installation, Options{Key: from.key})
	require.ErrorIs(t, err, ErrMissingBlob)
	require.NotContains(t, err.Error(), "diagnosis")
	require.ErrorIs(t, from.successor(storetest.SQLite(t)).restore(&backup), ErrDamaged)

	summary, err := Write(t.Context(), io.Discard, from.Installation, Options{Key: from.key, SkipMissing: true})
	require.NoError(t, err)
	assert.Equal(t, Summary{Rows: summary.Rows, Blobs: 1, BlobBytes: 4, Missing: 1}, summary)
	found, err := TakeInventory(t.Context(), from.Installation)
	require.NoError(t, err)
	assert.Equal(t, Inventory{Blobs: 2, Missing: 1, Examples: found.Examples}, found)
}

func TestWhatIsWrittenDuringARestoreIsNotReplaced(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		from, w := used(t, storetest.SQLite(t))
		w.Write("large", string(noise(1<<20)))
		backup, to := from.backUp(), from.successor(st)
		admin := accesstest.User(t, st, "admin")
		require.NoError(t, Begin(t.Context(), st))
		require.ErrorIs(t, CheckFinished(t.Context(), st), ErrUnfinished)

		end := &hook{ReadWriter: bytes.NewBuffer(backup[len(backup)-10:]), first: func() { accesstest.Agent(admin, t, st) }}
		require.ErrorIs(t, to.restore(io.MultiReader(bytes.NewReader(backup[:len(backup)-10]), end)), ErrInUse)

		require.Len(t, to.dump()["agents"], 1)
		require.Empty(t, to.dump()["file_versions"])
		require.ErrorIs(t, CheckUnused(t.Context(), st), ErrInUse)
		require.NoError(t, CheckFinished(t.Context(), st), "what was written must still be served")
	})
}

// The alerts and the admins' page go by how long a run has been queued.
func TestARunThatWasHeldIsQueuedFromTheRestore(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		from, w := used(t, storetest.SQLite(t))
		ctx, runID := access.WithActor(t.Context(), access.Actor{ID: w.Agent.Principal()}), id.New()
		require.NoError(t, from.Store.Write().CreateRun(ctx, db.CreateRunParams{
			ID: runID, ConversationID: accesstest.Conversation(ctx, t, from.Store, w.Agent).ID(), ReadyAt: sql.NullInt64{Valid: true},
		}))
		b := bus.InProcess(slog.New(slog.DiscardHandler))
		defer b.Close()
		_, err := run.NewLease(from.Store, b, time.Hour).Claim(ctx, runID)
		require.NoError(t, err)

		require.NoError(t, from.successor(st).restore(bytes.NewReader(from.backUp())))

		census, err := st.Read().RunCensus(ctx)
		require.NoError(t, err)
		require.Len(t, census, 1)
		assert.Equal(t, "queued", census[0].State)
		assert.Less(t, census[0].OldestUs, time.Hour.Microseconds())
	})
}
