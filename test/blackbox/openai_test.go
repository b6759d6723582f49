package blackbox

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

const retryCountHeader = "X-Stainless-Retry-Count"

// lastPromptLines is the first line of each message that the model was last sent.
func lastPromptLines(model *fake.Server) (lines []string) {
	for _, message := range lastRequest(model).Messages {
		line, _, _ := strings.Cut(message.Text, "\n")
		lines = append(lines, message.Role+":"+line)
	}
	return lines
}

func conversationsWith(agent *warrentest.Agent) []*warrenv1.Conversation {
	var list warrenv1.ListConversationsResponse
	agent.Must(http.MethodGet, agent.Path("/conversations"), nil, &list)
	return list.GetConversations()
}

func TestOpenAIHistoryContinuesOnlyTheConversationThatItCameFrom(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		ada := frontEnd{server.Admin().NewAgent(""), t}
		model.Respond(func(fake.Request) fake.Reply { return fake.Say("OK") })
		model.Queue(write("a.md", "A"), fake.Say("Done. "))
		_, first := ada.ask(takingTurns("Write"))
		before := lastRequest(model)
		exactly := []string{"user:Write", "assistant:Done.", "user:More"}
		elsewhere := func(by frontEnd, fields string, want []string) {
			t.Helper()
			_, in := by.ask(fields)
			require.NotEqual(t, first.ID, in.ID)
			require.Equal(t, want, lastPromptLines(model))
		}

		token, _ := ada.NewToken("me", "chat")
		elsewhere(frontEnd{ada.Share(server.Member("bob"), "run"), t}, takingTurns("Write", "Done.", "More"), exactly)
		elsewhere(frontEnd{ada.For(token), t}, takingTurns("Write", "Done.", "More"), exactly)
		elsewhere(ada, takingTurns("Write", "Done.", "More")+`,"user":"eve"`, exactly)
		elsewhere(ada, takingTurns("Write", "Edited.", "More"), []string{"user:Write", "assistant:Edited.", "user:More"})
		require.Equal(t, "Write", lastRequest(model).Messages[0].Text)

		_, second := ada.ask(takingTurns("Write", "Done.", "More"))
		require.Equal(t, first.ID, second.ID)
		require.Equal(t, before.System, lastRequest(model).System)
		require.Equal(t, before.Messages, lastRequest(model).Messages[:3])

		// Once regenerated, two conversations read alike.
		elsewhere(ada, takingTurns("Write", "Done.", "More"), exactly)
		elsewhere(ada, takingTurns("Write", "Done.", "More", "OK", "Last"), append(exactly, "assistant:OK", "user:Last"))

		_, first = ada.ask(takingTurns("Hello"))
		first.Ask("From the console")
		elsewhere(ada, takingTurns("Hello", "OK", "More"), []string{"user:Hello", "assistant:OK", "user:More"})
	})
}

func TestOpenAIRetriesRepeatNoToolCall(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		ada := frontEnd{server.Admin().NewAgent(""), t}
		// The client times out, which cancels the run, and tries again.
		for message, headers := range map[string][]string{"Marked": {retryCountHeader, "1"}, "Unmarked": nil, "Marked as the first": {retryCountHeader, "0"}} {
			slow, hold := held(fake.Say("Never"), 0)
			model.Queue(write(message+".md", "A"), slow, fake.Say("Done."))
			ctx, giveUp := context.WithCancel(warrentest.Context(t))
			go func() { <-hold.Reached(); giveUp() }()
			_, err := ada.request(ctx, http.MethodPost, "/v1/chat/completions", ada.body(takingTurns(message))) //nolint:bodyclose // There is none.
			require.ErrorIs(t, err, context.Canceled)
			warrentest.Await(t, "the model call to be dropped", hold.Abandoned())
			text, _ := ada.ask(takingTurns(message), headers...)
			require.Equal(t, "Done.", text)
			require.Equal(t, 1, resultsIn(lastRequest(model)), message)
		}
		require.Equal(t, "may_repeat", ada.post(http.StatusConflict, takingTurns("Marked"), retryCountHeader, "2").Get("error.code").Str)

		// A proxy has not passed the hang-up on.
		slow, hold := held(fake.Say("One ", "run."), 1)
		model.Queue(slow, fake.Say("Its own."))
		first := ada.stream(takingTurns("Twice"))
		first.until("One")
		second := ada.stream(takingTurns("Twice"))
		second.until("One")
		text, _ := ada.ask(takingTurns("Twice"), retryCountHeader, "0")
		require.Equal(t, "Its own.", text)
		hold.Release()
		require.Equal(t, "One run. One run.", first.until("[DONE]")+" "+second.until("[DONE]"))

		// Other libraries retry an error without saying so.
		model.Queue(write("b.md", "B"), fake.Fail(http.StatusUnauthorized, "no"), fake.Say("Mended."))
		ada.post(http.StatusBadGateway, takingTurns("Again"))
		text, _ = ada.ask(takingTurns("Again"))
		require.Equal(t, "Mended.", text)
		require.Equal(t, 1, resultsIn(lastRequest(model)))

		model.Queue(write("c.md", "C"), fake.Say("Once."))
		for range 2 {
			text, _ = ada.ask(takingTurns("Keyed"), "Idempotency-Key", "1")
			require.Equal(t, "Once.", text)
		}

		// A gateway that stops leaves the run going.
		slow, hold = held(fake.Say("Across ", "a restart."), 1)
		model.Queue(write("d.md", "D"), slow)
		model.Respond(func(fake.Request) fake.Reply { return fake.Say("Across ", "a restart.") })
		stream := ada.stream(takingTurns("Outlast"))
		stream.until("Across")
		server.Signal(syscall.SIGTERM)
		stream.until(`"code":"unavailable"`)
		hold.Release()
		_, err := server.Wait(warrentest.Context(t))
		require.NoError(t, err)
		server.Restart()
		text, _ = ada.ask(takingTurns("Outlast"))
		require.Equal(t, "Across a restart.", text)
		require.Len(t, conversationsWith(ada.Agent), 8)
	})
}

func TestOpenAIStreams(t *testing.T) {
	t.Parallel()
	model := fake.Start(t)
	admin := warrentest.Start(t, warrentest.Options{Model: model}).Admin()

	t.Run("a model call that is tried again is set apart", func(t *testing.T) {
		broken, hold := held(fake.Say("The answer is 4", "1"), 1)
		broken.Cut = fake.CutReset
		model.Queue(broken, fake.Say("It is ", "42."))
		stream := frontEnd{admin.NewAgent(""), t}.stream(takingTurns("Ask"))
		stream.until("The answer is 4")
		stream.until(": still here")
		hold.Release()
		require.Equal(t, "The answer is 4\n\n[The model's answer broke off, and starts again.]\n\nIt is 42.", stream.until("[DONE]"))
	})

	t.Run("hanging up cancels, and the chat goes on from what was shown", func(t *testing.T) {
		ada := frontEnd{admin.NewAgent(""), t}
		slow, hold := held(fake.Say("So far", " and more"), 1)
		model.Queue(write("a.md", "A"), slow, fake.Say("OK"))
		stream := ada.stream(takingTurns("Write"))
		stream.until("So far")
		require.NoError(t, stream.Close())
		warrentest.Await(t, "the model call to be dropped", hold.Abandoned())
		_, in := ada.ask(takingTurns("Write", "So far", "Go on"))
		require.Equal(t, "cancelled", in.Ended(nthRun(in, 0)).Status)
		require.Equal(t, 1, resultsIn(lastRequest(model)))
	})

	t.Run("an approval is decided in the console", func(t *testing.T) {
		ada := frontEnd{admin.NewAgentIn("default"), t}
		model.Queue(write("a.md", "A"), fake.Say("Written."), fake.Say("Yes."))
		text := ada.stream(takingTurns("Write")).until("[DONE]")
		asked := admin.Approvals()[0]
		require.Contains(t, text, "approval of `write_file`. Decide at "+admin.URL+ada.Path("/chat/")+asked.GetConversationId()+" ")
		admin.Decide(asked, "once")
		text, in := ada.ask(takingTurns("Write", text, "Is it done?"))
		require.Equal(t, "Yes. "+asked.GetConversationId(), text+" "+in.ID)
		require.Equal(t, "A", ada.File("a.md"))
	})

	t.Run("so is a subagent's", func(t *testing.T) {
		model.Queue(spawn("general-purpose", "Write"), write("a.md", "A"))
		answer := frontEnd{admin.NewAgentIn("default", "allow agent_spawn"), t}.post(http.StatusOK, takingTurns("Delegate"))
		require.Equal(t, "awaiting_approval", answer.Get("warren.status").Str)
		require.Equal(t, "general-purpose", admin.Approvals()[0].GetSubagent())
	})

	t.Run("a revoked token ends the stream", func(t *testing.T) {
		token, id := admin.NewToken("me", "chat")
		slow, _ := held(fake.Say("So far", " and more"), 1)
		model.Queue(slow)
		stream := frontEnd{admin.NewAgent("").For(token), t}.stream(takingTurns("Ask"))
		stream.until("So far")
		admin.Must(http.MethodDelete, "/users/me/tokens/"+id, nil, nil)
		stream.until(`{"error":`)
	})
}

func TestOpenAIRequests(t *testing.T) {
	t.Parallel()
	model := fake.Start(t, fake.ContextWindow(20_000))
	server := warrentest.Start(t, warrentest.Options{Model: model})
	admin := server.Admin()
	model.Respond(func(fake.Request) fake.Reply { return fake.Say("OK") })

	t.Run("a wrong base URL is told the right one", func(t *testing.T) {
		token, _ := admin.NewToken("me", "chat")
		ada := frontEnd{admin.NewAgent("").For(token), t}
		for _, base := range []string{"", "/api", "/api/v1", "/v1/v1"} {
			status, _, answer := ada.call(http.MethodPost, base+"/chat/completions", ada.body(takingTurns("Hello")))
			require.Equal(t, http.StatusNotFound, status, base)
			require.Contains(t, answer.Get("error.message").String(), "POST /v1/chat/completions")
		}
	})

	t.Run("what front ends send by habit works", func(t *testing.T) {
		ada := frontEnd{admin.NewAgent("Be an otter."), t}
		ada.ask(`"temperature":1,"top_p":1,"max_tokens":5,"n":1,"stop":[],"seed":null,"response_format":{"type":"text"},"chat_id":"a",
			"tools":[{"type":"function","function":{"name":"weather"}}],"tool_choice":"auto","messages":[
			{"role":"system","content":"Be brief."},{"role":"assistant","content":"Welcome!"},{"role":"user","content":"Weather?"},
			{"role":"assistant","content":null,"tool_calls":[{"id":"1","function":{"name":"weather","arguments":"{}"}}]},
			{"role":"tool","tool_call_id":"1","content":"Rain"},{"role":"developer","content":[{"type":"text","text":"Use metres."}]},
			{"role":"user","content":[{"type":"text","text":"Read"},{"type":"file","file":{"filename":"../../AGENTS.md","file_data":"data:text/plain;base64,SGk="}}]}]`)
		request := lastRequest(model)
		require.Regexp(t, `(?s)Be an otter\..*Be brief\.\n\nUse metres\.`, request.System)
		require.Equal(t, []string{"user:[No message]", "assistant:Welcome!", "user:Weather?", "assistant:[Called weather with {}]", "user:Read"}, lastPromptLines(model))
		require.Contains(t, request.Messages[3].Text, "Rain")
		require.False(t, request.Offers("weather"))
		require.Equal(t, "Hi", ada.File("uploads/3639efcd08ab-AGENTS.md"))
	})

	t.Run("what would give a wrong result is refused by name", func(t *testing.T) {
		ada, hi := frontEnd{admin.NewAgent(""), t}, takingTurns("Hi")+","
		part := func(part string) string { return `"messages":[{"role":"user","content":[` + part + `]}]` }
		for fields, param := range map[string]string{
			hi + `"n":2`: "n", hi + `"stop":["\n"]`: "stop", hi + `"tool_choice":"required"`: "tool_choice", hi + `"logprobs":true`: "logprobs",
			hi + `"function_call":{"name":"a"}`: "function_call", hi + `"response_format":{"type":"json_object"}`: "response_format",
			hi + `"modalities":["audio"]`: "modalities", hi + `"stream":"yes"`: "stream", takingTurns("Hi", "Go on with"): "messages",
			part(`{"type":"image_url","image_url":{"url":"` + server.URL + `"}}`): "messages[0].content[0]",
			part(`{"type":"file","file":{"file_id":"a"}}`):                        "messages[0].content[0]",
			takingTurns("Hi", strings.Repeat("a", 8<<20), "More"):                 "messages",
			takingTurns(" "): "",
		} {
			assert.Equalf(t, param, ada.post(http.StatusBadRequest, fields).Get("error.param").Str, "%.100s", fields)
		}
		require.Empty(t, conversationsWith(ada.Agent))
	})

	t.Run("values are counted, and text is not", func(t *testing.T) {
		ada := frontEnd{admin.NewAgent(""), t}
		ada.post(http.StatusRequestEntityTooLarge, `"messages":[`+strings.Repeat("{},", 250_000)+`{}]`)
		ada.ask(takingTurns("Hi") + `,"metadata":"` + strings.Repeat(`\",`, 600_000) + `"`)
	})

	t.Run("a history from elsewhere is compacted, and not learned from", func(t *testing.T) {
		var long []string
		for i := range 41 {
			long = append(long, fmt.Sprint(i, "\n", strings.Repeat("word ", 500)))
		}
		_, in := frontEnd{admin.NewAgent(""), t}.ask(takingTurns(long...))
		require.Contains(t, lastRequest(model).Messages[0].Text, "summary")
		var learned int
		require.NoError(t, server.Database().QueryRowContext(t.Context(), "SELECT learned_seq FROM conversations WHERE id = $1", in.ID).Scan(&learned))
		require.Equal(t, 20*4, learned)
	})

	t.Run("a request for a title changes nothing and leaves nothing", func(t *testing.T) {
		ada := frontEnd{admin.NewAgentIn("bypass"), t}
		for _, body := range []string{
			ada.body(takingTurns("### Task:\nMake a title.\n<chat_history>\nUSER: Write a.md\n</chat_history>")),
			`{"model":"` + ada.ID + `:aside","messages":[{"role":"system","content":"Make a title for: Write a.md"}]}`,
		} {
			model.Queue(write("a.md", "A"))
			_, _, answer := ada.call(http.MethodPost, "/v1/chat/completions", body)
			require.Equal(t, "OK", answer.Get("choices.0.message.content").Str, answer.Raw)
		}
		require.NotContains(t, ada.Entries(""), "a.md")
		require.Empty(t, conversationsWith(ada.Agent))
	})

	t.Run("two requests for one title have a run each", func(t *testing.T) {
		ada := frontEnd{admin.NewAgent(""), t}
		title := takingTurns("### Task:\n<chat_history></chat_history>")
		slow, hold := held(fake.Say("A ", "title"), 1)
		model.Queue(slow)
		first := ada.stream(title)
		first.until("A ")
		text, _ := ada.ask(title)
		hold.Release()
		require.Equal(t, "A title, OK", first.until("[DONE]")+", "+text)
	})

	t.Run("models are the caller's agents, and their own keeps its name", func(t *testing.T) {
		bob := frontEnd{server.Member("bob").NewAgent(""), t}
		private, shared := admin.NewAgent(""), admin.NewAgent("").Share(bob.User, "run")
		_, _, list := bob.call(http.MethodGet, "/v1/models", "")
		require.JSONEq(t, `["`+shared.ID+`","Helper"]`, list.Get("data.#.id").Raw)
		_, _, found := bob.call(http.MethodGet, "/v1/models/helper", "")
		require.Equal(t, "bob", found.Get("owned_by").Str)
		require.Equal(t, "model_not_found", frontEnd{private.For(bob.User), t}.post(http.StatusNotFound, takingTurns("Hi")).Get("error.code").Str)
		_, _, refusal := frontEnd{private, t}.call(http.MethodGet, "/v1/models/Helper", "")
		require.Equal(t, "ambiguous_model", refusal.Get("error.code").Str)
	})

	t.Run("scopes and budgets hold", func(t *testing.T) {
		eve := frontEnd{server.Member("eve").NewAgent(""), t}
		reader, _ := eve.NewToken("me", "read")
		frontEnd{eve.For(reader), t}.post(http.StatusForbidden, takingTurns("Hi"))
		setLimit(admin, &warrenv1.SetLimitRequest{UserId: eve.User.ID, Most: &warrenv1.Amounts{Tokens: 1}})
		eve.ask(takingTurns("Hi"))
		require.Equal(t, "insufficient_quota", eve.post(http.StatusTooManyRequests, takingTurns("More")).Get("error.code").Str)
	})

	t.Run("pages of other origins may call only /v1", func(t *testing.T) {
		page := frontEnd{&warrentest.Agent{User: server.Anonymous()}, t}
		status, header, _ := page.call(http.MethodOptions, "/v1/chat/completions", "", "Origin", "http://127.0.0.1:1")
		require.Equal(t, http.StatusNoContent, status)
		require.Contains(t, header.Get("Access-Control-Allow-Headers"), "Authorization")
		status, header, _ = page.call(http.MethodGet, "/v1/models", "")
		require.Equal(t, "401 *", fmt.Sprint(status, " ", header.Get("Access-Control-Allow-Origin"), header.Get("Access-Control-Allow-Credentials")))
		_, header, _ = page.call(http.MethodOptions, "/api/v1/me", "")
		require.Empty(t, header.Get("Access-Control-Allow-Origin"))
	})
}

func TestOpenAIInPersonalMode(t *testing.T) {
	l := newLaptop(t, zipped{"AGENTS.md": "Be an otter."}).start()
	me := frontEnd{l.agent, t}
	attaching := `"messages":[{"role":"user","content":[{"type":"file","file":{"filename":"a.txt","file_data":"SGk="}}]}]`
	const saved = "uploads/3639efcd08ab-a.txt"
	l.model.Respond(func(fake.Request) fake.Reply { return fake.Say("OK") })
	me.ask(attaching)
	require.Equal(t, "Hi", l.folder.read(saved))

	l.folder.write(zipped{"AGENTS.md": "Be a beaver."})
	require.NoError(t, os.Remove(l.folder.at(saved)))
	me.ask(attaching)
	require.Contains(t, lastRequest(l.model).System, "Be a beaver.")
	require.Equal(t, "Hi", l.folder.read(saved))

	for _, method := range []string{http.MethodOptions, http.MethodPost} {
		status, header, refusal := me.call(method, "/v1/chat/completions", me.body(attaching), "Origin", "http://127.0.0.1:1")
		require.Equal(t, "403 cross_origin", fmt.Sprint(status, " ", refusal.Get("error.code").Str))
		require.Empty(t, header.Get("Access-Control-Allow-Origin"))
	}
}
