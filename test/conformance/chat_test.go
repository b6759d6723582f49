package conformance

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/model"
	fake "warren/test/fakeprovider"
)

// choices is a stream that has these choices, word for word.
func choices(choices ...string) fake.Reply {
	stream := &fake.Error{Status: http.StatusOK}
	for _, choice := range choices {
		stream.Body += `data: {"choices":[` + choice + "]}\r\n\r\n"
	}
	return fake.Reply{Error: stream}
}

func TestArgumentsMayArriveAsAnObject(t *testing.T) {
	t.Parallel()
	reply := start(t, "llamacpp").answer(hello(), choices(
		`{"delta":{"tool_calls":[{"function":{"name":"read_file","arguments":{"path":"a.md"}}}]},"finish_reason":"tool_calls"}`))
	require.JSONEq(t, `{"path":"a.md"}`, reply.Message.Calls()[0].Arguments)
}

func TestALaterFinishReasonDoesNotMendACutAnswer(t *testing.T) {
	t.Parallel()
	reply := start(t, "openrouter").answer(hello(), choices(`{"delta":{"content":"A"},"finish_reason":"length"}`, `{"finish_reason":"stop"}`))
	require.Equal(t, model.StopLength, reply.Stop)
}

func TestARefusalIsShownAsText(t *testing.T) {
	t.Parallel()
	reply := start(t, "openai").answer(hello(), choices(`{"delta":{"refusal":"No."},"finish_reason":"stop"}`))
	require.Equal(t, model.StopRefused, reply.Stop)
	require.Equal(t, "No.", reply.Message.Text())
}

func TestAWindowWithNoRoomForAnAnswerIsAnOverflow(t *testing.T) {
	t.Parallel()
	each(t, only("glm", "anthropic"), func(t *testing.T, s *subject) {
		require.Equal(t, model.Overflow, s.failure(hello(), fake.Reply{Finish: "model_context_window_exceeded"}).Kind)
	})
}

func TestReasoningDetailsThatFollowTheirCallGoBackWithItsID(t *testing.T) {
	t.Parallel()
	const id = "tool_read_file_with_an_id_beyond_forty_characters"
	const details = `"reasoning_details":[{"data":"sealed","id":"` + id + `","type":"reasoning.encrypted"}]`
	s := start(t, "openrouter")
	reply := s.answer(hello(), choices(
		`{"delta":{"tool_calls":[{"id":"`+id+`","function":{"name":"read_file","arguments":"{}"}}]}}`,
		`{"delta":{`+details+`},"finish_reason":"tool_calls"}`))

	// The fake did not make these, and refuses them. What matters is what it was sent.
	require.Equal(t, model.Rejected, s.failure(afterCalls(hello(), reply)).Kind)
	require.Contains(t, s.last().Body, details)
	require.Equal(t, id, s.last().Last().Results[0].CallID)
}
