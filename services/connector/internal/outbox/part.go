package outbox

import (
	"context"
	"fmt"
	"time"

	"warren/pkg/channel"
	"warren/pkg/channel/adapter"
	"warren/pkg/fault"
	"warren/pkg/store/db"
	"warren/services/connector/internal/wording"
)

const (
	// The wait between attempts doubles, unless the channel asks for longer.
	firstDelay, lastDelay, maxRetryAfter = time.Second, 5 * time.Minute, time.Hour
	// patience is how long a letter is retried for. After that each of its parts gets one attempt.
	patience = 24 * time.Hour
)

// repeatMark needs no formatting for any vendor. It is longest in English.
func repeatMark(words wording.Language) string {
	return words.Say("(This may be a repeat.)") + "\n\n"
}

// sendPart makes one attempt at the first part that is not done.
func (l *letter) sendPart(ctx context.Context) error {
	switch left, err := l.askerHasLeft(ctx); {
	case err != nil:
		return l.failed(ctx, l.explain(ctx, err), l.row.Doubtful)
	case left:
		return l.shutOut(ctx)
	}
	message, err := l.message(ctx)
	if err != nil {
		return l.failed(ctx, l.explain(ctx, err), l.row.Doubtful)
	}
	if err := l.advance(ctx, db.AdvanceLetterParams{Done: l.row.Done, Failures: l.row.Failures, Doubtful: true}); err != nil {
		return err
	}
	attempt, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	switch err := l.speaker.Send(attempt, message); {
	case err != nil && ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		failure := l.explain(ctx, err)
		return l.failed(ctx, failure, l.row.Doubtful || failure.Kind != fault.Busy)
	}
	if err := l.passPart(ctx); err != nil {
		return err
	}
	return l.Store.Write().NoteDelivered(ctx, l.chat.ChannelID)
}

func (l *letter) message(ctx context.Context) (_ adapter.Message, err error) {
	part, number := l.Parts[l.row.Done], int(l.row.Done)+1
	message := adapter.Message{
		ID: fmt.Sprint(l.row.ID, "-", number), Chat: l.to, ReplyTo: l.replyTo, Ref: l.ref,
		Part: number, Parts: len(l.Parts), Text: part.Text, MayRepeat: l.row.Doubtful,
	}
	if limits := l.speaker.Limits(); message.MayRepeat && !limits.TellsRepeats && (l.restored || l.age+sendTimeout > limits.DropsRepeatsFor) {
		message.Text = repeatMark(l.chat.Words()) + message.Text
	}
	if part.Apology {
		message.ID += "-apology"
	}
	if part.Path != "" {
		message.File, err = l.file(ctx, part)
	}
	return message, err
}

// failed has a part tried again, or gives it up. An apology then takes its place, and gets the same care.
func (l *letter) failed(ctx context.Context, failure *fault.Error, doubtful bool) error {
	hopeless, apology := failure.Kind == fault.Invalid || l.age > patience, l.Parts[l.row.Done].Apology
	note := db.NoteNotDeliveredParams{ID: l.chat.ChannelID, Problem: failure.Message}
	if hopeless && !apology {
		note.GivenUp = 1
		l.Log.WarnContext(ctx, "a part of a reply was given up", "channel", l.chat.ChannelID, "letter", l.row.ID, "part", l.row.Done+1)
	}
	// The channel's row is locked before a chat's, and so not in its transaction.
	if err := l.Store.Write().NoteNotDelivered(ctx, note); err != nil {
		return err
	}
	if err := l.report(ctx, failure, note.GivenUp > 0); err != nil {
		return err
	}
	switch {
	case !hopeless:
		delay := max(min(firstDelay<<min(l.row.Failures, 20), lastDelay), min(failure.RetryAfter, maxRetryAfter))
		return l.advance(ctx, db.AdvanceLetterParams{Done: l.row.Done, Failures: l.row.Failures + 1, Doubtful: doubtful, DelayUs: delay.Microseconds()})
	case apology:
		return l.passPart(ctx)
	}
	l.Parts[l.row.Done] = channel.Part{Text: l.chat.Words().Say("Part %d of %d of this reply could not be delivered.", l.row.Done+1, len(l.Parts)), Apology: true}
	return l.chat.Tx(ctx, func(tx *db.Queries) error {
		if err := l.rewrite(ctx, tx, l.Parts); err != nil {
			return err
		}
		return tx.AdvanceLetter(ctx, db.AdvanceLetterParams{ID: l.row.ID, Done: l.row.Done})
	})
}

func (l *letter) passPart(ctx context.Context) error {
	if int(l.row.Done)+1 == len(l.Parts) {
		return l.finish(ctx)
	}
	return l.advance(ctx, db.AdvanceLetterParams{Done: l.row.Done + 1})
}

func (l *letter) advance(ctx context.Context, to db.AdvanceLetterParams) error {
	to.ID = l.row.ID
	return l.chat.Tx(ctx, func(tx *db.Queries) error { return tx.AdvanceLetter(ctx, to) })
}
