package completion

import "strings"

// restarted goes between an answer that broke off and the one that takes its place.
const restarted = "\n\n[The model's answer broke off, and starts again.]\n\n"

// text joins a run's messages into one text that only grows, since a client can't take back what it has been sent.
type text struct {
	all strings.Builder
	// shown is how much of all has gone to the client.
	shown int
	// start is where the message in progress begins in all, if begun is set.
	start int
	begun bool
	// draft is the latest try at that message, of which matched bytes are in all.
	draft   strings.Builder
	matched int
}

// restart begins another try. One that repeats what was sent, as a replay does, adds only the rest.
func (t *text) restart() {
	t.draft.Reset()
	t.matched = 0
}

func (t *text) add(delta string) {
	t.draft.WriteString(delta)
	draft := t.draft.String()
	if !t.begun {
		if strings.TrimSpace(draft) == "" {
			return
		}
		if t.all.Len() > 0 {
			t.all.WriteString("\n\n")
		}
		t.start, t.begun = t.all.Len(), true
	}
	switch sent, fresh := t.sent()[t.matched:], draft[t.matched:]; {
	case strings.HasPrefix(fresh, sent):
		t.all.WriteString(fresh[len(sent):])
	case !strings.HasPrefix(sent, fresh):
		t.replace(draft)
	}
	t.matched = len(draft)
}

// finish ends the message in progress, with what the journal says that it is.
func (t *text) finish(message string) {
	t.restart()
	if t.add(message); t.begun && t.sent() != message {
		t.replace(message)
	}
	t.restart()
	t.begun = false
}

func (t *text) sent() string { return t.all.String()[t.start:] }

func (t *text) replace(message string) {
	t.all.WriteString(restarted)
	t.start = t.all.Len()
	t.all.WriteString(message)
}

// note adds a paragraph of Warren's own.
func (t *text) note(paragraph string) {
	t.begun = false
	t.finish(paragraph)
}

// unshown returns what has been added since it was last called.
func (t *text) unshown() string {
	rest := t.all.String()[t.shown:]
	t.shown = t.all.Len()
	return rest
}
