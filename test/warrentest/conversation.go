package warrentest

import (
	"net/http"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
)

// Conversation is one of a user's conversations.
type Conversation struct {
	Agent *Agent
	ID    string
}

// NewConversation starts a conversation.
func (a *Agent) NewConversation() *Conversation {
	a.t.Helper()
	var created warrenv1.Conversation
	a.Must(http.MethodPost, a.Path("/conversations"), nil, &created)
	return &Conversation{Agent: a, ID: created.GetId()}
}

// Path is a path under the conversation's in the API.
func (c *Conversation) Path(rest string) string {
	return "/conversations/" + c.ID + rest
}

// Send sends text and returns the run's id.
func (c *Conversation) Send(text string, headers ...string) string {
	c.Agent.t.Helper()
	return c.SendMessage(&warrenv1.SendMessageRequest{Text: text}, headers...)
}

// SendMessage sends any message and returns the run's id.
func (c *Conversation) SendMessage(request *warrenv1.SendMessageRequest, headers ...string) string {
	c.Agent.t.Helper()
	var sent warrenv1.SendMessageResponse
	c.Agent.Must(http.MethodPost, c.Path("/messages"), request, &sent, headers...)
	return sent.GetRunId()
}

// Replace edits a run's message or regenerates its answer, and returns the new run's id.
func (c *Conversation) Replace(runID string, request *warrenv1.ReplaceRunRequest) string {
	c.Agent.t.Helper()
	var sent warrenv1.SendMessageResponse
	c.Agent.Must(http.MethodPost, "/runs/"+runID+"/replace", request, &sent)
	return sent.GetRunId()
}

// Ask sends text, and returns the outcome of a run that has to complete.
func (c *Conversation) Ask(text string) Outcome {
	c.Agent.t.Helper()
	return c.Completed(c.Send(text))
}

// Completed waits for a run that has to complete.
func (c *Conversation) Completed(runID string) Outcome {
	c.Agent.t.Helper()
	outcome := c.Ended(runID)
	require.Equal(c.Agent.t, "completed", outcome.Status, "failure: %v", outcome.Failure)
	return outcome
}

// Ended waits for a run to end.
func (c *Conversation) Ended(runID string) Outcome {
	c.Agent.t.Helper()
	watcher := c.Watch(0)
	defer watcher.Close()
	return watcher.Ended(runID)
}

// Outcome is what a run came to.
type Outcome struct {
	Status  string
	Failure *warrenv1.Failure
	Events  []*warrenv1.Event
	// Text is that of all the run's answers.
	Text    string
	Calls   []*warrenv1.ToolCall
	Results []*warrenv1.ToolResult
}

// Watcher is an open event stream, and what it has shown.
type Watcher struct {
	*client.Stream
	Events []*warrenv1.Event
	// Preview is the text of the answer in progress, and Previews counts all that have come.
	Preview  string
	Previews int
	// Streamed has the parts of every preview.
	Streamed []*warrenv1.Part

	user *User
}

// Watch follows the conversation from after an event.
func (c *Conversation) Watch(after int32) *Watcher {
	user := c.Agent.User
	user.t.Helper()
	stream, err := user.Watch(Context(user.t), c.ID, after)
	require.NoError(user.t, err)
	user.t.Cleanup(func() { stream.Close() })
	return &Watcher{Stream: stream, user: user}
}

// Until reads until done says so.
func (w *Watcher) Until(done func() bool) {
	w.user.t.Helper()
	for !done() {
		item, err := w.Next()
		require.NoError(w.user.t, err, "events so far: %v", w.Events)
		if event := item.GetEvent(); event != nil {
			if w.Events = append(w.Events, event); event.GetAssistantMessage() != nil {
				w.Preview = ""
			}
			continue
		}
		if w.Previews++; item.GetPreview().GetRestart() {
			w.Preview = ""
		}
		w.Streamed = append(w.Streamed, item.GetPreview().GetDeltas()...)
		for _, delta := range item.GetPreview().GetDeltas() {
			w.Preview += delta.GetText()
		}
	}
}

// Previewed reads until the answer in progress is this text.
func (w *Watcher) Previewed(text string) {
	w.user.t.Helper()
	w.Until(func() bool { return w.Preview == text })
}

// Ended reads until a run has ended.
func (w *Watcher) Ended(runID string) (outcome Outcome) {
	w.user.t.Helper()
	seen := 0
	w.Until(func() bool {
		for ; seen < len(w.Events); seen++ {
			if event := w.Events[seen]; event.GetRunId() == runID {
				outcome.add(event)
			}
		}
		return outcome.Status != ""
	})
	return outcome
}

func (o *Outcome) add(event *warrenv1.Event) {
	o.Events = append(o.Events, event)
	o.Status, o.Failure = event.GetRunEnded().GetStatus(), event.GetRunEnded().GetFailure()
	if result := event.GetToolResult(); result != nil {
		o.Results = append(o.Results, result)
	}
	for _, part := range event.GetAssistantMessage().GetParts() {
		o.Text += part.GetText()
		if call := part.GetToolCall(); call != nil {
			o.Calls = append(o.Calls, call)
		}
	}
}
