package conformance

import (
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/model"
	fake "warren/test/fakeprovider"
)

func TestReasoningGoesBackToTheModelThatWroteIt(t *testing.T) {
	t.Parallel()
	each(t, targets, func(t *testing.T, s *subject) {
		req := afterCalls(hello(), s.answer(hello(), thoughtful))
		req = extended(afterCalls(req, s.answer(req, thoughtful)), user("And then?"))

		sent := s.accepts(req)
		require.Equal(t, "I should look.", sent.Messages[1].Reasoning)
		require.Equal(t, "I should look.", sent.Messages[3].Reasoning)

		s.config.Model = "another-model"
		require.NotContains(t, s.accepts(req).Body, "I should")
	})
}

func TestHiddenReasoningGoesBackSealed(t *testing.T) {
	t.Parallel()
	each(t, only("openai-responses", "anthropic"), func(t *testing.T, s *subject) {
		script := thoughtful
		script.Quirks = []fake.Quirk{fake.HiddenReasoning}
		reply := s.answer(hello(), script)

		require.Empty(t, reply.Message.Parts[0].Text)
		require.Regexp(t, `"redacted_thinking"|"encrypted_content"`, s.accepts(afterCalls(hello(), reply)).Body)
	})
}

func TestThinkingIsDroppedWhenItsPrefixChanges(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(*model.Request){
		"system prompt": func(req *model.Request) { req.System = "Be thorough." },
		"tools":         func(req *model.Request) { req.Tools = nil },
		"compaction": func(req *model.Request) {
			req.Messages = slices.Concat([]model.Message{user("A summary")}, req.Messages[1:])
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			each(t, only("anthropic", "openrouter"), func(t *testing.T, s *subject) {
				s.config.Model = "anthropic/claude"
				req := afterCalls(hello(), s.answer(hello(), thoughtful))
				change(&req)

				sent := s.accepts(afterCalls(req, s.answer(req, thoughtful)))
				require.Empty(t, sent.Messages[1].Reasoning)
				require.Equal(t, "I should look.", sent.Messages[3].Reasoning, "what was thought since is kept")
			})
		})
	}
}

func TestThinkingBeforeAChangeIsKept(t *testing.T) {
	t.Parallel()
	s := start(t, "anthropic")
	req := afterCalls(hello(), s.answer(hello(), thoughtful))
	req = afterCalls(req, s.answer(req, thoughtful))
	req.Messages[2].Parts[0].Result.IsError = true

	sent := s.accepts(req)
	require.NotEmpty(t, sent.Messages[1].Reasoning)
	require.True(t, sent.Messages[2].Results[0].IsError)
	require.Empty(t, sent.Messages[3].Reasoning)
}

func TestAdaptiveThinkingIsAskedOnlyOfModelsThatHaveIt(t *testing.T) {
	t.Parallel()
	s := start(t, "anthropic")
	s.config.Model = "claude-sonnet-5-6"
	require.Contains(t, s.accepts(hello()).Body, `"adaptive"`)
	s.config.Model = "claude-haiku-4-5"
	require.NotContains(t, s.accepts(hello()).Body, `"thinking"`)
}

func TestResponsesStoresNothingAndKeepsThePhase(t *testing.T) {
	t.Parallel()
	s := start(t, "openai-responses")
	for _, script := range []fake.Reply{thoughtful, {Text: thoughtful.Text, Calls: twoCalls}} {
		body := s.accepts(afterCalls(hello(), s.answer(hello(), script))).Body
		require.Contains(t, body, `"store":false`)
		require.Contains(t, body, `"phase":"commentary"`)
	}
}

func TestAnAccountThatIsDeniedSummariesStillWorks(t *testing.T) {
	t.Parallel()
	s := start(t, "openai-responses")
	s.config.Model = "gpt-6.2-sol"
	s.Queue(fake.Fail(http.StatusBadRequest, "Your organization must be verified to generate reasoning summaries."))

	require.NotContains(t, s.accepts(hello()).Body, `"summary"`)
	require.Contains(t, s.Requests()[0].Body, `"summary":"auto"`)
}

func TestAModelThatTakesNoToolsOnChatIsSentToResponses(t *testing.T) {
	t.Parallel()
	s := start(t, "openai")
	s.config.Model = "gpt-5.6-sol"
	failure := s.failure(hello())
	require.Equal(t, model.Rejected, failure.Kind)
	require.Contains(t, failure.Message, "openai-responses")
}

func TestGLMStreamsCallsAndKeepsOlderThinking(t *testing.T) {
	t.Parallel()
	each(t, only("glm", "zhipu"), func(t *testing.T, s *subject) {
		s.answer(hello(), fake.CallTool("read_file", `{"path":"a.md"}`))
		require.Len(t, s.deltas, 3, "the name, then two pieces")
		require.Contains(t, s.last().Body, `"clear_thinking":false`)
	})
}
