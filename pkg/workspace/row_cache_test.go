package workspace_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/fault"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
	"warren/pkg/workspace/workspacetest"
)

func TestOnlyTheDefinitionThatARunIsPinnedToIsCached(t *testing.T) {
	t.Parallel()
	st, ctx := storetest.SQLite(t), t.Context()
	w := workspacetest.New(t, st)
	caching := w.Opener.CachingDefinitions()
	version := func(definition int64, path string) (string, error) {
		file, err := caching.OpenForRun(w.Agent, definition).At(vfs.Revisions{Definition: definition, Personal: 1}).Stat(ctx, path)
		return file.Version, err
	}
	requireVersion := func(want vfs.File, definition int64) {
		t.Helper()
		found, err := version(definition, want.Path)
		require.NoError(t, err)
		require.Equal(t, want.Version, found)
	}

	first := w.Write("AGENTS.md", "First")
	requireVersion(first, 1)
	second := w.Write("AGENTS.md", "Second")
	requireVersion(second, 2)
	draft, err := caching.OpenForRun(w.Agent, 1).Stat(ctx, "AGENTS.md")
	require.NoError(t, err)
	require.Equal(t, second.Version, draft.Version, "an editor's tools see the latest")

	requireVersion(w.Write("MEMORY.md", "Private"), 1)
	require.NoError(t, st.Tx(ctx, func(tx *db.Queries) error {
		require.NoError(t, workspace.EraseDefinition(ctx, tx, w.Agent.ID()))
		return workspace.ErasePersonal(ctx, tx, w.Agent.ID(), w.Agent.Principal())
	}))
	_, err = version(1, "MEMORY.md")
	require.True(t, fault.Is(err, fault.NotFound), err)
	requireVersion(first, 1) // Its row is gone, so this came from the cache.
}
