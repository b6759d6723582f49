package harness_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/journal"
	"warren/pkg/permission"
	"warren/pkg/tool"
)

func (f *fixture) restore() { f.run.RestoredSeq = new(int64(len(f.events))) }

// approveRepeat answers the last event, which has to ask about a call that may have run.
func (f *fixture) approveRepeat() {
	f.t.Helper()
	asked := f.events[len(f.events)-1].ApprovalRequested
	require.NotNil(f.t, asked)
	require.Equal(f.t, permission.ReasonMayRepeat, asked.Asked.Reason)
	f.events = append(f.events, journal.Event{
		Seq: int64(len(f.events) + 1), RunID: f.run.ID,
		Body: journal.Body{ApprovalDecided: &journal.ApprovalDecided{CallID: asked.CallID, Answer: journal.Once}},
	})
}

func TestRestoredRunAsksBeforeItActsOutside(t *testing.T) {
	t.Parallel()
	for _, effect := range []tool.Effect{tool.External, tool.Idempotent, tool.Command} {
		f := newFixture(t, calls("write_file", `{"path":"a","content":"A"}`), calls("send", ""), calls("send", ""), say("Done."))
		operations := f.addEffect(effect, succeed)
		f.restore()
		f.drive(t.Context())
		require.Equal(t, "A", f.Read("a"))
		f.approveRepeat()

		// The approval is in this backup, and the call may have followed it.
		f.restore()
		f.drive(t.Context())
		require.Empty(t, *operations)

		f.approveRepeat()
		require.Equal(t, journal.Completed, f.drive(t.Context()).Status)
		require.Len(t, *operations, 1)
	}
}
