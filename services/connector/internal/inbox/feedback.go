package inbox

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"warren/pkg/access"
	"warren/pkg/channel"
	"warren/pkg/fault"
	"warren/pkg/feedback"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

var verdicts = map[feedback.Rating]string{feedback.Up: "good", feedback.Down: "bad"}

// lastAnswer is what the feedback commands are about. It is always one to the sender, so nobody
// in a room can send, or have shown, another person's message, or change their feedback.
func (m *message) lastAnswer(ctx context.Context) (access.Run, error) {
	in := db.LastAnswerToParams{EventID: m.eventID, UserID: m.agent.Principal(), Address: m.Chat.String()}
	runID, err := m.Store.Read().LastAnswerTo(ctx, in)
	// Replying to a comment on a forge starts a thread, whose readers can all see the topic.
	if store.NoRows(err) && m.speaker.Kind.Public {
		in.Address = m.Chat.Whole().String()
		runID, err = m.Store.Read().LastAnswerTo(ctx, in)
	}
	switch {
	case store.NoRows(err):
		return access.Run{}, fault.New(fault.NotFound, "not_found", "the agent has given you no answer here lately; only the person who asked can rate one")
	case err != nil:
		return access.Run{}, fmt.Errorf("find the last answer to a sender: %w", err)
	}
	return m.Access.Run(ctx, runID, access.Use)
}

func (m *message) rate(ctx context.Context, opinion feedback.Opinion) error {
	answer, err := m.lastAnswer(ctx)
	if err != nil {
		return err
	}
	if _, err := m.Feedback.Give(ctx, answer, opinion, nil); err != nil {
		return err
	}
	return m.say(ctx, m.chat.Words().Say("Noted. The agent's editors get only the count. `%s` shows what else you could send them, and `%s` takes it back.",
		m.speaker.Kind.Command("attach"), m.speaker.Kind.Command("withdraw")))
}

func (m *message) withdraw(ctx context.Context) error {
	answer, err := m.lastAnswer(ctx)
	if err != nil {
		return err
	}
	if err := m.Feedback.Withdraw(ctx, answer); err != nil {
		return err
	}
	return m.say(ctx, m.chat.Words().Say("Your feedback on the last answer is withdrawn."))
}

// attach shows what would be sent, and sends it once it is given the code of just that.
func (m *message) attach(ctx context.Context, code string) error {
	kind := m.speaker.Kind
	answer, err := m.lastAnswer(ctx)
	if err != nil {
		return err
	}
	given, err := m.Feedback.Get(ctx, answer)
	if fault.Is(err, fault.NotFound) {
		return fault.New(fault.Conflict, "no_feedback", "%s", m.chat.Words().Say("rate the last answer first, with %s or %s", kind.Command("good"), kind.Command("bad")))
	}
	if err != nil {
		return err
	}
	// A sender chooses their own name, so it must not pass for an account's.
	exchange, err := m.Feedback.Exchange(ctx, answer, cmp.Or(m.Sender.Name, m.Sender.ID)+" in "+m.chat.Channel.Name)
	if err != nil {
		return err
	}
	shown := preview(given.Opinion, exchange)
	if wanted := previewCode(answer, shown); !strings.EqualFold(code, wanted) {
		return m.say(ctx, m.chat.Words().Say("Nothing has been sent. The agent's editors would get this, and no more:\n\n%s\n\nTo send it, write `%s %s`.",
			channel.Fenced(shown), kind.Command("attach"), wanted))
	}
	if _, err := m.Feedback.Give(ctx, answer, given.Opinion, &exchange); err != nil {
		return err
	}
	return m.say(ctx, m.chat.Words().Say("Sent to the agent's editors. `%s` takes it back.", kind.Command("withdraw")))
}

func preview(opinion feedback.Opinion, exchange feedback.Exchange) string {
	return fmt.Sprintf("From: %s\nMessage: %s\nAnswer: %s\nRating: %s\nCorrection: %s",
		exchange.Author, exchange.Message, exchange.Answer, verdicts[opinion.Rating], cmp.Or(opinion.Correction, "(none)"))
}

// previewCode needs no storing, and stops working when anything that was shown changes.
func previewCode(answer access.Run, shown string) string {
	return fmt.Sprintf("%.3x", sha256.Sum256([]byte(answer.ID()+shown)))
}
