package outbox

import (
	"context"
	"time"

	"warren/pkg/channel"
	"warren/pkg/channel/adapter"
	"warren/pkg/store/db"
)

// membershipLifetime is how long after their message a guest is taken to be a member still. A schedule answers one for months.
const membershipLifetime = time.Hour

// lapsing returns the event that a letter of the agent's answers, if only an old check of membership admits its sender.
func lapsing(on db.Channel, next db.NextLetterRow) *adapter.Event {
	guest := next.AuthorID.Valid && next.AskedAt.Valid && next.LinkID.String == ""
	if !guest || on.Guests != channel.GuestsMembers || next.Now-next.AskedAt.Int64 < membershipLifetime.Microseconds() {
		return nil
	}
	return &adapter.Event{ID: next.ReplyTo.String, Ref: next.Ref.String, Sender: adapter.Sender{ID: next.SenderID.String, Name: next.SenderName.String}}
}

// askerHasLeft asks the vendor, where it can be asked. A notice that a part was given up needs no such check.
func (l *letter) askerHasLeft(ctx context.Context) (bool, error) {
	roster, ok := l.speaker.Adapter.(adapter.Roster)
	if !ok || l.lapsing == nil || l.Parts[l.row.Done].Apology {
		return false, nil
	}
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	l.lapsing.Chat = l.to
	member, err := roster.IsMember(ctx, *l.lapsing)
	return err == nil && !member, err
}

// shutOut ends the event's admission, which drops its letters, cancels its runs and pauses its schedules.
func (l *letter) shutOut(ctx context.Context) error {
	return l.chat.Tx(ctx, func(tx *db.Queries) error {
		return tx.AdmitChannelEvent(ctx, db.AdmitChannelEventParams{ID: l.row.EventID})
	})
}
