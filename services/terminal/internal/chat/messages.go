package chat

import (
	"context"
	"crypto/rand"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/shell"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/services/terminal/internal/screen"
	"warren/services/terminal/internal/talk"
)

const help = `/attach FILE…  Send files with the next message
/detach        Send none after all
/retry         Go on with a run that failed or was stopped
/good, /bad …  Rate the last answer, with any correction
/new           Start another conversation
/exit          Leave

Alt-Enter, Ctrl-J or \ and Enter start a new line. Up and down bring back what you sent.
Ctrl-C stops the agent, and a second one leaves. Ctrl-D leaves it working.`

// command matches no path such as /etc/hosts, and no paste of several lines.
var command = regexp.MustCompile(`^/([a-z]+)(?: +(.*))?$`)

var ratings = map[string]string{"good": "up", "bad": "down"}

func (c *chat) submit() {
	text := c.draft.Text()
	switch words := command.FindStringSubmatch(text); {
	case words != nil:
		c.obey(words[1], strings.TrimSpace(words[2]))
	case len(c.questions.waiting) > 0:
		// A message would withdraw a request that the user has yet to see.
		c.hint = "Answer the request first. What you typed is kept."
	case c.attaching > 0:
		c.hint = "A file is still being attached."
	case strings.TrimSpace(text) != "" || len(c.attached) > 0:
		c.send(talk.Message{Text: c.draft.Take(), Attachments: c.attached, Key: rand.Text()})
	}
}

func (c *chat) obey(name, argument string) {
	switch {
	case name == "help":
		c.screen.Print(screen.Block{}, note(help))
	case name == "exit", name == "quit":
		c.leaving = true
	case name == "attach" && argument != "":
		c.attach(argument)
	case name == "detach":
		c.attached = nil
	case slices.Contains([]string{"new", "retry", "good", "bad"}, name) && c.busy():
		c.hint = "The agent is still working. Ctrl-C stops it."
		return
	case name == "new":
		c.startAnother()
	case name == "retry" && c.transcript.lastRun != "":
		c.retry(c.transcript.lastRun)
	case ratings[name] != "" && c.transcript.lastRun != "":
		c.rate(c.transcript.lastRun, &warrenv1.GiveFeedbackRequest{Rating: ratings[name], Correction: argument})
	default:
		c.hint = "That does nothing here; see /help. To send it as a message, start it with a space."
		return
	}
	c.draft.Take()
}

func (c *chat) send(message talk.Message) {
	if message.Text == c.unsent.Text && slices.Equal(message.Attachments, c.unsent.Attachments) {
		message.Key = c.unsent.Key
	}
	c.attached, c.unsent, c.stopping = nil, talk.Message{}, false
	c.sending++
	thread := c.thread
	c.do(func(ctx context.Context) func() {
		runID, err := thread.Send(ctx, message)
		started := thread.ID != ""
		return func() {
			if c.sending--; started && c.updates == nil {
				c.follow(0)
			}
			if c.began(runID, err); err != nil {
				c.unsent, c.attached = message, append(message.Attachments, c.attached...)
				c.draft.Set(strings.TrimSuffix(message.Text+"\n"+c.draft.Text(), "\n"))
			}
		}
	})
}

func (c *chat) retry(runID string) {
	c.stopping = false
	api := c.thread.API
	c.do(func(ctx context.Context) func() {
		var sent warrenv1.SendMessageResponse
		err := api.Call(ctx, http.MethodPost, "/runs/"+runID+"/retry", nil, &sent)
		return func() { c.began(sent.GetRunId(), err) }
	})
}

func (c *chat) rate(runID string, opinion *warrenv1.GiveFeedbackRequest) {
	api := c.thread.API
	c.do(func(ctx context.Context) func() {
		err := api.Call(ctx, http.MethodPut, "/runs/"+runID+"/feedback", opinion, nil)
		return func() {
			if c.report(err); err == nil {
				c.screen.Print(screen.Block{}, note("Noted. The agent's editors get only the count; in the console you can attach the exchange."))
			}
		}
	})
}

// began also stops a run that the user asked to stop before it had an id.
func (c *chat) began(runID string, err error) {
	if c.report(err); err != nil {
		return
	}
	if c.transcript.expect(runID, nil); c.stopping {
		c.stop(runID)
	}
}

func (c *chat) stop(runIDs ...string) {
	thread := c.thread
	for _, runID := range runIDs {
		c.do(func(ctx context.Context) func() {
			err := thread.Cancel(ctx, runID)
			return func() {
				c.report(err)
				c.stopping = c.stopping && err == nil
			}
		})
	}
}

// attach takes one name as it is, or several as a shell or a dropped file spells them.
func (c *chat) attach(argument string) {
	names := []string{argument}
	if _, missing := os.Stat(argument); missing != nil {
		if fields, err := shell.Fields(argument, nil); err == nil {
			names = fields
		}
	}
	thread := c.thread
	for _, name := range names {
		c.attaching++
		c.do(func(ctx context.Context) func() {
			path, err := thread.Attach(ctx, name)
			return func() {
				c.attaching--
				if c.report(err); err == nil && !slices.Contains(c.attached, path) {
					c.attached = append(c.attached, path)
				}
			}
		})
	}
}

func (c *chat) startAnother() {
	c.stopFollowing()
	c.thread = &talk.Thread{API: c.thread.API, Agent: c.thread.Agent, Temporary: c.thread.Temporary}
	c.updates, c.transcript, c.unsent, c.unreachable = nil, newTranscript(c.screen), talk.Message{}, false
	c.screen.Print(screen.Block{}, note("This is a new conversation."))
}
