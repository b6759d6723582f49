// Package chat is a conversation in a terminal. One goroutine owns all of its state and never
// waits for the network: keys, the server's updates and the ends of requests all come to it.
package chat

import (
	"context"
	"fmt"
	"time"

	"warren/services/terminal/internal/screen"
	"warren/services/terminal/internal/talk"
)

const (
	// recalled is how many messages of a conversation are shown on continuing it.
	recalled = 3
	// partingTime is how long leaving waits for requests that are under way, such as to stop the run.
	partingTime  = 30 * time.Second
	spinInterval = 150 * time.Millisecond
)

var spinner = []string{"⠋", "⠙", "⠹", "⠸", "⠼", "⠴", "⠦", "⠧", "⠇", "⠏"}

type chat struct {
	*requests
	screen *screen.Screen
	thread *talk.Thread
	// updates is nil until the conversation has been started.
	updates       <-chan talk.Update
	stopFollowing context.CancelFunc
	transcript    *transcript
	questions     questions

	draft    screen.Editor
	attached []string
	// unsent is the last message that failed. It may have arrived, so it keeps its key if it is sent again.
	unsent             talk.Message
	sending, attaching int

	// hint shows until the next key.
	hint                  string
	unreachable, stopping bool
	// interrupted is set while the last key was Ctrl-C.
	interrupted, leaving bool
}

// Run talks until the user leaves. attached are paths in the workspace, for the first message.
func Run(ctx context.Context, terminal *screen.Screen, thread *talk.Thread, attached []string) error {
	// Requests outlive a signal by as long as leaving waits for them.
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	c := &chat{
		requests: newRequests(lasting), screen: terminal, thread: thread, transcript: newTranscript(terminal), attached: attached,
		draft: screen.Editor{Margin: userMargin}, stopFollowing: func() {},
	}
	terminal.Print(
		screen.Block{Margin: screen.Mark("◆", screen.Cyan), Style: screen.Bold, Text: thread.Agent.GetName() + " at " + thread.API.URL, Brief: true},
		note("Enter sends. Ctrl-C stops the agent, Ctrl-D leaves, and /help has the rest."),
	)
	if thread.ID != "" {
		c.do(func(ctx context.Context) func() {
			after, err := thread.Back(ctx, recalled)
			return func() {
				c.report(err)
				c.follow(after)
			}
		})
	}
	err := c.loop(ctx)
	c.part()
	c.sayGoodbye()
	return err
}

func (c *chat) loop(ctx context.Context) error {
	for !c.leaving {
		c.stopping = c.stopping && c.busy()
		c.present()
		if len(c.screen.Keys)+len(c.updates) == 0 {
			c.draw()
		}
		var spin <-chan time.Time
		if c.busy() && !c.questions.asking {
			spin = time.After(spinInterval)
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case key, open := <-c.screen.Keys:
			c.leaving = !open
			c.press(key)
		case update := <-c.updates:
			if update.Err != nil {
				return update.Err
			}
			c.apply(update)
		case then := <-c.ended:
			c.settle(then)
		case <-c.questions.quiet:
			c.questions.ask()
		case <-spin:
		}
	}
	return nil
}

func (c *chat) part() {
	for keys, late := c.screen.Keys, time.After(partingTime); c.pending > 0; {
		c.screen.Draw([]screen.Block{{}, note("Waiting for Warren to answer. Ctrl-C leaves at once.")}, &screen.Editor{})
		select {
		case then := <-c.ended:
			c.settle(then)
		case key, open := <-keys:
			if key.Action == screen.Interrupt {
				return
			} else if !open {
				keys = nil
			}
		case <-late:
			return
		}
	}
}

func (c *chat) follow(after int32) {
	var ctx context.Context
	ctx, c.stopFollowing = context.WithCancel(c.ctx)
	c.updates = c.thread.Follow(ctx, after)
}

func (c *chat) apply(update talk.Update) {
	if update.In == nil {
		c.unreachable = update.Unreachable
	}
	c.transcript.apply(update)
	c.questions.apply(update.Event)
}

func (c *chat) busy() bool {
	return c.pending > 0 || len(c.transcript.openRuns()) > 0
}

func (c *chat) editor() *screen.Editor {
	if c.questions.asking {
		return &c.questions.answer
	}
	return &c.draft
}

func (c *chat) press(key screen.Key) {
	editor, again := c.editor(), c.interrupted
	c.hint, c.interrupted = "", false
	c.questions.noteKey()
	switch {
	case key.Action == screen.Interrupt && again, key.Action == screen.EndOfInput && editor.Text() == "":
		c.leaving = true
	case key.Action == screen.Interrupt:
		c.interrupt()
	case key.Action != screen.Submit:
		editor.Press(key)
	case c.questions.asking:
		c.decide()
	case !editor.Continue():
		c.submit()
	}
}

func (c *chat) interrupt() {
	switch {
	case c.busy():
		c.stopping = true
		c.stop(c.transcript.openRuns()...)
	case c.draft.Text() != "":
		c.draft.Take()
		return
	}
	c.interrupted, c.hint = true, "Press Ctrl-C again to leave."
}

func (c *chat) draw() {
	blocks := append(c.transcript.live(), screen.Block{})
	if status := c.status(); status != "" {
		sign := spinner[time.Now().UnixNano()/int64(spinInterval)%int64(len(spinner))]
		blocks = append(blocks, screen.Block{Margin: screen.Mark(sign, screen.Cyan), Style: screen.Faint, Text: status, Brief: true})
	}
	if c.questions.asking {
		blocks = c.questions.prompt()
	} else {
		for _, path := range c.attached {
			blocks = append(blocks, attachment(path))
		}
	}
	if c.hint != "" {
		blocks = append(blocks, note(c.hint))
	}
	c.screen.Draw(blocks, c.editor())
}

func (c *chat) status() string {
	switch {
	case c.unreachable:
		return "Reconnecting"
	case !c.busy():
		return ""
	case c.stopping:
		return "Stopping"
	case len(c.questions.waiting) > 0:
		return "A call needs your approval"
	case c.attaching > 0:
		return "Attaching"
	case c.sending > 0:
		return "Sending"
	case c.transcript.thinking:
		return "Thinking"
	}
	return "Working"
}

func (c *chat) report(err error) {
	if err != nil {
		c.screen.Print(screen.Block{}, problem(err.Error()))
	}
}

func (c *chat) sayGoodbye() {
	c.screen.Print(screen.Block{})
	switch {
	case c.pending > 0:
		c.screen.Print(problem("Warren has not answered your last request, so it may not have arrived."))
	case c.stopping:
	case len(c.questions.waiting) > 0:
		c.screen.Print(note("The agent is waiting for your approval."))
	case c.busy():
		c.screen.Print(note("The agent goes on working."))
	}
	if c.updates != nil {
		c.screen.Print(note("To come back:"))
		c.screen.PrintWhole(fmt.Sprintf("  warren chat %s --conversation %s", c.thread.Agent.GetId(), c.thread.ID))
	}
}
