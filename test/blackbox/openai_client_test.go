package blackbox

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	fake "warren/test/fakeprovider"
	"warren/test/process"
	"warren/test/warrentest"
)

func TestOpenAIsOwnClientsWorkUnchanged(t *testing.T) {
	t.Parallel()
	model := fake.Start(t)
	server := warrentest.Start(t, warrentest.Options{Model: model})
	model.Respond(func(request fake.Request) fake.Reply {
		line, _, _ := strings.Cut(request.UserText(), "\n")
		switch called := request.Last().Role == fake.Tool; {
		case line == "Count":
			return fake.Say(fmt.Sprint(resultsIn(request), " results, "), fmt.Sprint(len(request.Last().Images), " images"))
		case line == "Write" && called:
			return fake.Say("Written.")
		case line == "Fail" || called:
			return fake.Fail(http.StatusUnauthorized, "no")
		case line == "Fail later":
			return fake.Reply{Text: []string{"Looking."}, Calls: []fake.Call{{Name: "list_files", Arguments: "{}"}}}
		}
		return write("a.md", "A")
	})
	for _, client := range []struct{ name, program, script string }{{"python", "python-with-openai", "client.py"}, {"node", "node", "client.js"}} {
		agent, before := server.Member(client.name).NewAgent(""), len(model.Requests())
		token, _ := agent.NewToken("me", "chat")
		program, err := exec.LookPath(client.program)
		require.NoError(t, err)
		running, err := process.Start(program, []string{filepath.Join(warrentest.Root(), "test", "openai", client.script)},
			[]string{"OPENAI_BASE_URL=" + server.URL + "/v1", "OPENAI_API_KEY=" + token.Token})
		require.NoError(t, err)
		t.Cleanup(running.Kill)
		code, err := running.Wait(warrentest.Context(t))
		require.NoError(t, err)
		require.Zero(t, code, running.Output())

		require.Equal(t, "A", agent.File("a.md"))
		failures := 0
		for _, request := range model.Requests()[before:] {
			if strings.HasPrefix(request.UserText(), "Fail\n") {
				failures++
			}
		}
		require.Equal(t, 1, failures, "%s tried a failed run again", client.name)
	}
}

func resultsIn(request fake.Request) (count int) {
	for _, message := range request.Messages {
		count += len(message.Results)
	}
	return count
}

// frontEnd calls /v1 as a chat front end does, with one agent.
type frontEnd struct {
	*warrentest.Agent
	t *testing.T
}

// takingTurns is a request's fields for messages that take turns, from the user's.
func takingTurns(texts ...string) string {
	messages := make([]map[string]string, len(texts))
	for i, text := range texts {
		messages[i] = map[string]string{"role": []string{"user", "assistant"}[i%2], "content": text}
	}
	encoded, _ := json.Marshal(messages)
	return `"messages":` + string(encoded)
}

func (f frontEnd) request(ctx context.Context, method, path, body string, headers ...string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, f.URL+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+f.Token)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return f.HTTP.Do(request)
}

func (f frontEnd) call(method, path, body string, headers ...string) (int, http.Header, gjson.Result) {
	f.t.Helper()
	response, err := f.request(warrentest.Context(f.t), method, path, body, headers...)
	require.NoError(f.t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	require.NoError(f.t, err)
	return response.StatusCode, response.Header, gjson.ParseBytes(content)
}

func (f frontEnd) body(fields string) string { return `{"model":"` + f.ID + `",` + fields + `}` }

func (f frontEnd) post(status int, fields string, headers ...string) gjson.Result {
	f.t.Helper()
	got, _, answer := f.call(http.MethodPost, "/v1/chat/completions", f.body(fields), headers...)
	require.Equal(f.t, status, got, answer.Raw)
	return answer
}

// ask returns the answer's text, and the conversation that it was given in.
func (f frontEnd) ask(fields string, headers ...string) (string, *warrentest.Conversation) {
	f.t.Helper()
	answer := f.post(http.StatusOK, fields, headers...)
	return answer.Get("choices.0.message.content").Str, &warrentest.Conversation{Agent: f.Agent, ID: answer.Get("warren.conversation_id").Str}
}

// streamedAnswer is an answer that is being streamed.
type streamedAnswer struct {
	io.Closer
	t     *testing.T
	lines *bufio.Scanner
	// text is all so far, and line is the last that was read.
	text, line string
}

func (f frontEnd) stream(fields string) *streamedAnswer {
	f.t.Helper()
	response, err := f.request(warrentest.Context(f.t), http.MethodPost, "/v1/chat/completions", f.body(fields+`,"stream":true`))
	require.NoError(f.t, err)
	f.t.Cleanup(func() { response.Body.Close() })
	require.Equal(f.t, http.StatusOK, response.StatusCode)
	return &streamedAnswer{Closer: response.Body, t: f.t, lines: bufio.NewScanner(response.Body)}
}

// until reads up to a line that has this in it, or until the text so far does.
func (c *streamedAnswer) until(part string) string {
	c.t.Helper()
	for c.line = ""; !strings.Contains(c.line, part) && !strings.Contains(c.text, part); {
		require.True(c.t, c.lines.Scan(), "no %q after %q", part, c.text)
		c.line = c.lines.Text()
		c.text += gjson.Get(strings.TrimPrefix(c.line, "data: "), "choices.0.delta.content").Str
	}
	return c.text
}
