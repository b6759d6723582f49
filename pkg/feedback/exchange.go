package feedback

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"warren/pkg/access"
	"warren/pkg/conversation"
	"warren/pkg/store"
)

// maxTextLength is in characters, for a message and for an answer.
const maxTextLength = 20_000

// Exchange is all that attaching tells the editors, besides the opinion. It has
// nothing of tools or files, whose very names can be private, and no other turn.
type Exchange struct {
	Author string
	// Message is the author's own words, if there are any, and Answer is the agent's last. One that was cut ends in "…".
	Message, Answer string
}

// Exchange returns that of a run, for its user to look at. author is the name that they would send it under.
func (s Store) Exchange(ctx context.Context, run access.Run, author string) (Exchange, error) {
	q := s.Store.Read()
	if _, err := answeredBy(ctx, q, run); err != nil {
		return Exchange{}, err
	}
	message, err := conversation.ReadMessage(ctx, q, run.ID())
	if err != nil {
		return Exchange{}, err
	}
	answer, err := conversation.ReadAnswer(ctx, q, run.ID())
	if err != nil {
		return Exchange{}, err
	}
	return Exchange{Author: storable(author), Message: storable(message.OwnWords()), Answer: storable(answer)}, nil
}

// storable is applied before a text is shown, so that what is sent does not differ.
func storable(text string) string {
	text = strings.TrimSpace(store.Text(text))
	if utf8.RuneCountInString(text) > maxTextLength {
		return fmt.Sprintf("%.*s…", maxTextLength-1, text)
	}
	return text
}
