package lesson_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/pkg/access"
	"warren/pkg/erasure"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/lesson"
	"warren/pkg/notice"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
	"warren/pkg/workspace/workspacetest"
)

const skill = "skills/a/SKILL.md"

// hold has a run write a skill that waits for review, and returns the lesson's id.
func hold(t *testing.T, st *store.Store, w *workspacetest.Workspace, text string) string {
	pupil, stage := &lesson.Pupil{Store: st, Files: w.CompositeFilesystem, Policy: workspace.LearningPolicy{Skills: workspace.LearnAfterReview}, RunID: id.New()}, w.Stage()
	require.NoError(t, stage.Write(t.Context(), skill, vfs.AnyVersion, strings.NewReader(text)))
	batch, err := pupil.Prepare(t.Context(), "write_file", lesson.Work{Changes: stage.Changes()})
	require.NoError(t, err)
	require.NoError(t, st.Tx(t.Context(), func(tx *db.Queries) error { return batch.Apply(t.Context(), tx) }))
	require.Equal(t, "waiting", batch.Events()[0].Learned.State)
	return batch.Events()[0].Learned.LessonID
}

func TestApprovingLosesNoLaterChange(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		w := workspacetest.New(t, st)
		feed := lesson.Feeds{Store: st, Workspaces: w.Opener}.Of(w.Agent)
		w.Write(skill, "a\nb\nc\n")
		fits, overlaps := hold(t, st, w, "A\nb\nc\n"), hold(t, st, w, "a\nb\nsee\n")
		w.Write(skill, "a\nb\nC\n")

		require.NoError(t, feed.Approve(t.Context(), fits, false))
		require.Equal(t, "A\nb\nC\n", w.Read(skill))
		require.ErrorContains(t, feed.Approve(t.Context(), overlaps, false), "has changed since")
		require.NoError(t, feed.Undo(t.Context(), fits, false))
		require.Equal(t, "a\nb\nC\n", w.Read(skill))
	})
}

func TestTheNoticeOfAWaitingLessonExpiresWithIt(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		w := workspacetest.New(t, st)
		ctx := access.WithActor(t.Context(), access.Actor{ID: w.Agent.Principal()})
		w.Write("AGENTS.md", "Help.")
		hold(t, st, w, "Private")
		require.NoError(t, st.Write().SaveSettings(ctx, db.SaveSettingsParams{HistoryDays: 10}))
		after := func(days int) []notice.Notice {
			eraser := erasure.Eraser{Store: st, Collector: workspace.Collector{Store: st, Blobs: w.Blobs, Grace: time.Hour}}
			require.NoError(t, eraser.Expire(ctx, time.Now().AddDate(0, 0, days)))
			notices, err := notice.Store{Store: st}.List(ctx, "", 10)
			require.NoError(t, err)
			return notices
		}
		require.Len(t, after(9), 1)
		require.Empty(t, after(11))
	})
}

func TestHeldFilesOutlastCollectionButNotRetentionOrErasure(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		w, ctx := workspacetest.New(t, st), t.Context()
		w.Write("AGENTS.md", "Help.")
		for _, end := range []func() error{
			func() error { return workspace.Forget(ctx, st, time.Now().Add(time.Hour)) },
			func() error { return workspace.ErasePersonal(ctx, st.Write(), w.Agent.ID(), w.Agent.Principal()) },
		} {
			held, err := w.Amendment(ctx, st.Read(), hold(t, st, w, "Private"))
			require.NoError(t, err)
			collector := workspace.Collector{Store: st, Blobs: w.Blobs, Grace: time.Hour}
			_, marked, err := collector.Collect(ctx)
			require.NoError(t, err)
			require.Zero(t, marked)

			require.NoError(t, end())
			require.NoError(t, collector.Sweep(ctx))
			_, err = w.Blobs.Open(ctx, held.Changes()[0].To.BlobKey)
			require.Error(t, err)
			_, err = w.Amendment(ctx, st.Read(), held.ID)
			require.True(t, fault.Is(err, fault.NotFound))
		}
	})
}

func TestAnOfferedFileIsEditedAndReachesTheDraft(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		owner, ctx, amendmentID := workspacetest.New(t, st), t.Context(), id.New()
		owner.Write("AGENTS.md", "Help.")
		author := owner.Share(access.Use)
		author.Write(skill, "Hers")
		offered, err := author.References(ctx, vfs.MountPersonal, skill)
		require.NoError(t, err)
		require.NoError(t, st.Tx(ctx, func(tx *db.Queries) error {
			changes := []vfs.Change{{Path: skill, Mount: vfs.MountDefinition, To: &offered[0].Content}}
			require.NoError(t, author.CreateAmendment(ctx, tx, amendmentID, vfs.MountDefinition))
			return author.Amend(ctx, tx, amendmentID, changes)
		}))
		read := func() workspace.Amendment {
			a, err := owner.Amendment(ctx, st.Read(), amendmentID)
			require.NoError(t, err)
			return a
		}
		enact := func(a workspace.Amendment) error {
			merged, err := owner.Merge(ctx, a)
			require.NoError(t, err)
			return st.Tx(ctx, func(tx *db.Queries) error { _, err := owner.Enact(ctx, tx, workspace.Cause{}, merged); return err })
		}
		unedited := read()
		stage := owner.Amended(unedited).Stage()
		require.NoError(t, stage.Write(ctx, skill, vfs.AnyVersion, strings.NewReader("Edited")))
		require.NoError(t, st.Tx(ctx, func(tx *db.Queries) error { return owner.Amend(ctx, tx, amendmentID, stage.Changes()) }))

		require.True(t, fault.Is(enact(unedited), fault.Stale))
		require.NoError(t, enact(read()))
		require.Equal(t, "Edited", owner.Read(skill))
	})
}
