package workspace_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/vfs"
	"warren/pkg/workspace"
	"warren/pkg/workspace/workspacetest"
)

func TestHistoryPagesAcrossBothTrees(t *testing.T) {
	each(t, func(t *testing.T, w *workspacetest.Workspace) {
		written := []string{"a", "AGENTS.md", "b", "c", "skills/x", "a"}
		for i, path := range written {
			w.Write(path, strings.Repeat("x", i))
		}
		var cursor workspace.RevisionCursor
		for _, path := range slices.Backward(written) {
			page, err := w.Revisions(t.Context(), "", cursor, 2)
			require.NoError(t, err)
			require.Equal(t, []string{path}, page[0].Paths)
			cursor = page[len(page)-1].Cursor()
		}

		require.NoError(t, w.Delete(t.Context(), "a", vfs.AnyVersion))
		ofFile, err := w.Revisions(t.Context(), "a", workspace.RevisionCursor{}, 10)
		require.NoError(t, err)
		require.Len(t, ofFile, 3)
		require.Equal(t, "delete", ofFile[0].Reason)
	})
}

func TestDiff(t *testing.T) {
	each(t, func(t *testing.T, w *workspacetest.Workspace) {
		latest := func(after string) []workspace.FileDiff {
			diffs, err := w.Diff(t.Context(), w.History()[0].ID, after, 10)
			require.NoError(t, err)
			return diffs
		}
		w.Write("a", "one\n")
		require.NoError(t, w.Move(t.Context(), "a", "b"))
		require.Equal(t, []workspace.FileDiff{
			{Path: "a", Change: "deleted", OldSize: 4, Patch: "--- a/a\n+++ b/a\n@@ -1 +0,0 @@\n-one\n"},
			{Path: "b", Change: "added", NewSize: 4, Patch: "--- a/b\n+++ b/b\n@@ -0,0 +1 @@\n+one\n"},
		}, latest(""))
		require.Len(t, latest("a"), 1)

		w.Write("b", "\x00")
		require.Equal(t, []workspace.FileDiff{{Path: "b", Change: "modified", Omitted: "binary", OldSize: 4, NewSize: 1}}, latest(""))
		w.Write("c", strings.Repeat("x", workspace.MaxDiffSize+1))
		require.Equal(t, "too_large", latest("")[0].Omitted)
	})
}

func TestRevertKeepsLaterChanges(t *testing.T) {
	each(t, func(t *testing.T, w *workspacetest.Workspace) {
		w.Write("a", "one\r\ntwo\r\nthree\r\n")
		w.Write("a", "1\r\ntwo\r\nthree\r\n")
		middle := w.History()[0].ID
		w.Write("a", "1\r\ntwo\r\n3\r\nfour")

		undo, err := w.Revert(t.Context(), middle)
		require.NoError(t, err)
		require.Equal(t, "one\r\ntwo\r\n3\r\nfour", w.Read("a"))
		require.Equal(t, w.History()[0], undo)

		_, err = w.Revert(t.Context(), undo.ID)
		require.NoError(t, err)
		require.Equal(t, "1\r\ntwo\r\n3\r\nfour", w.Read("a"))
	})
}

func TestRevertingTwiceChangesNothing(t *testing.T) {
	each(t, func(t *testing.T, w *workspacetest.Workspace) {
		w.Write("a", "one\ntwo\nthree\nfour\n")
		w.Write("a", "one\nthree\nfour\n")
		removal := w.History()[0].ID
		_, err := w.Revert(t.Context(), removal)
		require.NoError(t, err)
		w.Write("a", "one\ntwo\nthree\n4\n")

		_, err = w.Revert(t.Context(), removal)
		requireReason(t, "already_undone", err)
	})
}

func TestRevertThatWouldLoseSomethingChangesNothing(t *testing.T) {
	each(t, func(t *testing.T, w *workspacetest.Workspace) {
		w.WriteMany("one\n", "a", "b")
		creation := w.History()[0].ID
		w.Write("b", "two\n")
		edit := w.History()[0].ID
		w.Write("b", "three\n")

		for _, revision := range []string{creation, edit} {
			_, err := w.Revert(t.Context(), revision)
			requireReason(t, "revert_conflict", err)
		}
		require.Equal(t, "one\n", w.Read("a"))
		require.Len(t, w.History(), 3)
	})
}

// Both sides put a line at the same place, and only a person can say which order is meant.
func TestRevertDoesNotRestoreALineThatWasReplacedSince(t *testing.T) {
	each(t, func(t *testing.T, w *workspacetest.Workspace) {
		w.Write("a", "one\ntwo\nthree\n")
		w.Write("a", "one\nthree\n")
		removal := w.History()[0].ID
		w.Write("a", "one\ntwo\nand more\nthree\n")

		_, err := w.Revert(t.Context(), removal)
		requireReason(t, "revert_conflict", err)
	})
}

func TestRevertNeverJoinsAnUnendedLineToAnother(t *testing.T) {
	each(t, func(t *testing.T, w *workspacetest.Workspace) {
		w.Write("a", "milk\neggs")
		w.Write("a", "milk\neggs\ntea\n")
		tea := w.History()[0].ID
		w.Write("a", "milk\neggs\ntea\nrice\n")

		_, err := w.Revert(t.Context(), tea)

		require.NoError(t, err)
		require.Equal(t, "milk\neggs\nrice", w.Read("a"))
	})
}

func TestRevertingEitherHalfOfAMoveBetweenTreesUndoesBoth(t *testing.T) {
	each(t, func(t *testing.T, w *workspacetest.Workspace) {
		w.Write("a", "x")
		for half := range 2 {
			require.NoError(t, w.Move(t.Context(), "a", "knowledge/a"))
			reverted := w.History()[half]

			undo, err := w.Revert(t.Context(), reverted.ID)

			require.NoError(t, err)
			require.Equal(t, reverted.Mount, undo.Mount)
			require.Equal(t, []string{"a"}, paths(t, w.Walk(t.Context(), "")))
		}
	})
}
