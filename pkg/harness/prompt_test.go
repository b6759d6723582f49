package harness_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/harness"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/vfs"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// The golden file shows in review every change to what a model is sent.
func TestPrompt(t *testing.T) {
	t.Parallel()
	f := newFixture(t, say("Hi."))
	f.Write("AGENTS.md", "Be brief.")
	f.drive(t.Context())

	request := f.requests[0]
	var prompt strings.Builder
	fmt.Fprintf(&prompt, "== system\n%s\n== user\n%s\n", request.System, request.Messages[0].Text())
	for _, tool := range request.Tools {
		fmt.Fprintf(&prompt, "\n== %s\n%s\n%s\n", tool.Name, tool.Description, tool.Schema)
	}
	const golden = "testdata/prompt.txt"
	if *update {
		require.NoError(t, os.WriteFile(golden, []byte(prompt.String()), 0o600))
	}
	want, err := os.ReadFile(golden)
	require.NoError(t, err)
	require.Equal(t, string(want), prompt.String(), "go test -update accepts the change")
}

func TestInstructionsAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	for _, saved := range []string{"a\n长", "\uFEFFa\r\n长\r\n", "\xff\xfea\x00\r\x00\n\x00\x7f\x95"} {
		f := newFixture(t, say("Hi."))
		f.Write("agents.md", saved)
		f.drive(t.Context())
		require.True(t, strings.HasSuffix(f.requests[0].System, ":\n\na\n长\n"), "%q", saved)
	}
}

func TestReplacementCharacterIsText(t *testing.T) {
	t.Parallel()
	f := newFixture(t, say("Hi."))
	f.Write("AGENTS.md", "Remove each \uFFFD.")
	require.Equal(t, journal.Completed, f.drive(t.Context()).Status)
}

func TestUnusableInstructionsFailTheRunWithTheCause(t *testing.T) {
	t.Parallel()
	for saved, why := range map[string]string{
		"fine\n\xb3\xa4": "line 2 of AGENTS.md is not UTF-8",
		strings.Repeat("x", vfs.MaxInstructionsSize+1024): "has 257 KiB, and the limit is 256",
	} {
		f := newFixture(t)
		f.Write("AGENTS.md", saved)
		require.Contains(t, f.drive(t.Context()).Failure.Message, why)
	}
}

func TestWhatAProviderKeepsRefusingIsSetAside(t *testing.T) {
	t.Parallel()
	var f *fixture
	misconfigured := false
	filter := func(ctx context.Context, emit func(model.Delta)) (model.Reply, error) {
		for _, message := range f.requests[len(f.requests)-1].Messages {
			if misconfigured || strings.HasPrefix(message.Text(), "Forbidden") {
				return model.Reply{}, &model.Error{Kind: model.Rejected, Message: "no"}
			}
		}
		return say("Hi.")(ctx, emit)
	}
	f = newFixture(t, filter, filter, filter, filter)
	first := func() string { return f.requests[len(f.requests)-1].Messages[0].Text() }

	misconfigured = true
	require.Equal(t, "model_rejected", f.drive(t.Context()).Failure.Reason)
	f.send("Anyone?")
	require.Equal(t, "model_rejected", f.drive(t.Context()).Failure.Reason)
	misconfigured = false
	f.send("Now?")
	require.Equal(t, journal.Completed, f.drive(t.Context()).Status)
	require.Contains(t, first(), "Hello", "leaving it out did not help, so it was not to blame")

	f.send("Forbidden")
	require.Equal(t, "model_rejected", f.drive(t.Context()).Failure.Reason)
	f.send("Sorry")
	require.Equal(t, journal.Completed, f.drive(t.Context()).Status)
	asked := len(f.requests)
	f.send("Thanks")
	require.Equal(t, journal.Completed, f.drive(t.Context()).Status)
	require.Len(t, f.requests, asked+1, "it stays out")
	require.Contains(t, first(), "Hello", "what the model has accepted since stays in")
}

func TestRetryLoadsTheSkillThatAFailedRunNeverDid(t *testing.T) {
	t.Parallel()
	f := newFixture(t, say("Poured."))
	_, err := f.Put(t.Context(), "skills/tea/SKILL.md", "", strings.NewReader("Boil the water."))
	require.NoError(t, err)
	f.events[0].UserMessage.Text = "/tea"
	require.NoError(t, harness.Abort(t.Context(), f.run, &journal.Failure{Reason: "no_model"}))

	f.send("/tea")
	f.events[len(f.events)-1].UserMessage.RetryOf = f.events[0].RunID
	f.drive(t.Context())
	require.Contains(t, f.requests[0].Messages[0].Text(), "Boil the water.")
}
