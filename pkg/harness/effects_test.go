package harness_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/fault"
	"warren/pkg/harness"
	"warren/pkg/journal"
	"warren/pkg/permission"
	"warren/pkg/tool"
)

// addEffect adds a permitted tool named "send", and returns the operation ids that it is run with.
func (f *fixture) addEffect(effect tool.Effect, run func(context.Context) error) *[]string {
	var operations []string
	f.policy.Mode = permission.Bypass
	f.addTool("send", effect, func(ctx context.Context, env tool.Env) (string, error) {
		operations = append(operations, env.OperationID)
		return "sent", run(ctx)
	})
	return &operations
}

func succeed(context.Context) error { return nil }

// crashAfter fails the first commit that comes after an event that matches.
func (f *fixture) crashAfter(matches func(journal.Event) bool) {
	f.beforeCommit = func() error {
		if !matches(f.events[len(f.events)-1]) {
			return nil
		}
		f.beforeCommit = func() error { return nil }
		return errCrash
	}
	require.ErrorIs(f.t, harness.Drive(f.t.Context(), f.run), errCrash)
}

func isIntent(event journal.Event) bool { return event.ToolStarted != nil }

func TestNoEffectWithoutItsIntent(t *testing.T) {
	t.Parallel()
	f := newFixture(t, calls("send", ""), say("Done."))
	operations := f.addEffect(tool.External, succeed)

	f.crashAfter(func(event journal.Event) bool { return event.AssistantMessage != nil })
	require.Empty(t, *operations)

	f.drive(t.Context())
	require.Equal(t, []string{"sent"}, f.results())
}

func TestAnEffectOfAReplacedRunIsNotRepeatedUnasked(t *testing.T) {
	t.Parallel()
	f := newFixture(t, calls("send", ""), say("Done."))
	operations := f.addEffect(tool.External, succeed)
	f.policy.Unattended = true
	f.drive(t.Context())

	replacement, acted := journal.Replace(f.events)
	f.events = nil
	f.send("Hello")
	f.events[0].UserMessage.Replaces = replacement
	f.drive(t.Context())

	require.True(t, acted)
	require.Len(t, *operations, 1)
	require.Contains(t, f.results()[0], "only a person")
}

func TestTheModelIsToldOfReplacedEffectsThoughTheEditWasStoppedInTheQueue(t *testing.T) {
	t.Parallel()
	f := newFixture(t, say("Done."))
	f.events[0].UserMessage.Replaces = &journal.Replacement{Calls: []string{"send the invoice"}}
	require.NoError(t, harness.Abort(t.Context(), f.run, harness.ErrCancelled))

	f.send("Go on")
	f.drive(t.Context())

	require.Len(t, f.requests[0].Messages, 1)
	require.Contains(t, f.requests[0].Messages[0].Text(), "send the invoice")
}

func TestInterruptedEffectIsNeverRepeated(t *testing.T) {
	t.Parallel()
	f := newFixture(t, calls("send", ""), calls("send", "{ }"), say("Not sure."), calls("send", "{}"), say("Still not."))
	operations := f.addEffect(tool.External, succeed)

	f.crashAfter(isIntent)
	f.policy.Unattended = true
	f.drive(t.Context())
	f.send("Hello?")
	f.drive(t.Context())

	require.Len(t, *operations, 1)
	require.Contains(t, f.results()[0], "outcome is unknown")
	require.Contains(t, f.results()[1], "only a person")
	require.Contains(t, f.results()[2], "only a person")
}

func TestInterruptedIdempotentEffectRunsAgainWithItsID(t *testing.T) {
	t.Parallel()
	f := newFixture(t, calls("send", ""), say("Done."))
	operations := f.addEffect(tool.Idempotent, succeed)

	f.crashAfter(isIntent)
	f.drive(t.Context())

	require.Equal(t, []string{(*operations)[0], (*operations)[0]}, *operations)
	require.Equal(t, []string{"sent"}, f.results())
}

func TestAnEffectsResultSaysOnlyWhatIsKnown(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		cancelled bool
		err       error
		want      string
	}{
		{false, tool.Mistake("no such address"), "Error: no such address"},
		{false, errors.New("connection reset"), "outcome is unknown"},
		{false, fault.Outage("the other side", errCrash), "outcome is unknown"},
		{true, context.Canceled, "outcome is unknown"},
		{true, nil, "sent"},
	} {
		f := newFixture(t, calls("send", ""), say("Done."))
		ctx, cancel := context.WithCancelCause(t.Context())
		f.addEffect(tool.External, func(context.Context) error {
			if test.cancelled {
				cancel(harness.ErrCancelled)
			}
			return test.err
		})
		f.drive(ctx)
		cancel(nil)
		require.Len(t, f.results(), 1)
		require.Contains(t, f.results()[0], test.want)
	}
}

func TestOutageLeavesACallToBeRunAgain(t *testing.T) {
	t.Parallel()
	for _, effect := range []tool.Effect{tool.ReadOnly, tool.Workspace} {
		f := newFixture(t, calls("send", ""), say("Done."))
		outage := fault.Outage("file storage", errCrash)
		f.addEffect(effect, func(context.Context) error { return outage })

		require.ErrorIs(t, harness.Drive(t.Context(), f.run), errCrash)
		outage = nil

		f.drive(t.Context())
		require.Equal(t, []string{"sent"}, f.results())
	}
}
