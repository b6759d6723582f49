// Package notice tells users about work that they were not watching. A notice
// takes the place of the last one of its kind and subject, so none can flood a list.
package notice

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

const lifetime = 30 * 24 * time.Hour

// Kind is a stable lower_snake name, which the console words.
type Kind string

// Notice is one thing to tell. It belongs to a workspace, and is erased with it.
type Notice struct {
	Kind                   Kind
	AgentID                string
	SubjectID, SubjectName string
	// Detail is a word that the kind gives a meaning to.
	Detail string
	// ConversationID is where there is more to see, if anywhere.
	ConversationID string

	// The rest is zero until it is stored.
	ID      string
	Seen    bool
	Created time.Time
}

// Post gives a user a notice, in the transaction of what it tells of.
func Post(ctx context.Context, tx *db.Queries, userID string, n Notice) error {
	err := tx.PostNotice(ctx, db.PostNoticeParams{
		ID: id.New(), UserID: userID, AgentID: n.AgentID, Kind: string(n.Kind),
		SubjectID: n.SubjectID, SubjectName: n.SubjectName, Detail: store.Text(n.Detail), ConversationID: n.ConversationID,
	})
	if err != nil {
		return fmt.Errorf("post a notice: %w", err)
	}
	return nil
}

// Withdraw removes the notices about something that is being deleted.
func Withdraw(ctx context.Context, tx *db.Queries, subjectID string) error {
	return tx.WithdrawNotices(ctx, subjectID)
}

// Erase removes a workspace's notices or, with an empty agentID, all of a user's.
func Erase(ctx context.Context, tx *db.Queries, agentID, userID string) error {
	return tx.EraseNotices(ctx, db.EraseNoticesParams{UserID: userID, AgentID: agentID})
}

// Expire removes old notices, seen or not.
func Expire(ctx context.Context, q *db.Queries, now time.Time) error {
	return q.DeleteNoticesBefore(ctx, now.Add(-lifetime).UnixMicro())
}

// Store is the callers' side.
type Store struct {
	Store *store.Store
}

// List returns the caller's notices from before the one with this id, newest first.
func (s Store) List(ctx context.Context, before string, most int) ([]Notice, error) {
	actor, err := access.Caller(ctx)
	if err != nil {
		return nil, err
	}
	rows, err := s.Store.Read().Notices(ctx, db.NoticesParams{UserID: actor.ID, Before: cmp.Or(before, id.Last), Most: int32(most)})
	return store.Convert("notices", rows, err, func(found db.NoticesRow) Notice {
		row := found.Notice
		if !found.HasConversation {
			row.ConversationID = ""
		}
		return Notice{
			ID: row.ID, Kind: Kind(row.Kind), AgentID: row.AgentID, SubjectID: row.SubjectID, SubjectName: row.SubjectName,
			Detail: row.Detail, ConversationID: row.ConversationID, Seen: row.Seen, Created: store.Time(row.CreatedAt),
		}
	})
}

// See marks the caller's notices as seen, up to the one with this id.
func (s Store) See(ctx context.Context, upTo string) error {
	actor, err := access.Caller(ctx)
	if err != nil {
		return err
	}
	if !id.Valid(upTo) {
		return fault.Missing("notice")
	}
	return s.Store.Write().SeeNotices(ctx, db.SeeNoticesParams{UserID: actor.ID, UpTo: upTo})
}
