package workspace_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
	"warren/pkg/workspace/workspacetest"
)

func TestLockAtFailsOnceWhatThePrincipalSeesHasChanged(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		owner := workspacetest.New(t, st)
		owner.Write("AGENTS.md", "Help.")
		user := owner.Share(access.Fork)
		outdates := func(w *workspacetest.Workspace, change func()) bool {
			stamp, err := w.Stamp(t.Context())
			require.NoError(t, err)
			change()
			err = st.Tx(t.Context(), func(tx *db.Queries) error { return w.LockAt(t.Context(), tx, stamp) })
			require.True(t, err == nil || fault.Is(err, fault.Stale), err)
			return err != nil
		}

		require.False(t, outdates(user, func() { owner.Write("AGENTS.md", "A draft.") }))
		require.True(t, outdates(user, func() { user.Write("skills/a/SKILL.md", "Hers.") }))
		require.True(t, outdates(owner, func() { owner.Write("AGENTS.md", "Another draft.") }))
		require.True(t, outdates(user, func() { owner.Share(access.Use) }), "sharing here publishes")
	})
}
