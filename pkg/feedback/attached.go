package feedback

import (
	"cmp"
	"context"
	"time"

	"warren/pkg/access"
	"warren/pkg/id"
	"warren/pkg/notice"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/tally"
)

// attachedNotice is about the agent and has nothing of the feedback, so many make one, and withdrawing leaves no trace.
const attachedNotice notice.Kind = "feedback_attached"

// Attached is the copy that an agent's editors have. Nothing in it leads to the conversation.
type Attached struct {
	ID string
	Opinion
	Exchange
	// Version is the number of the one that answered, or [tally.Draft].
	Version int32
	// Resolved says that an editor has dealt with it.
	Resolved bool
	Created  time.Time
}

func attach(ctx context.Context, tx *db.Queries, run access.Run, of tally.Version, opinion Opinion, exchange Exchange) error {
	err := tx.AttachFeedback(ctx, db.AttachFeedbackParams{
		ID: id.New(), RunID: run.ID(), AgentID: of.AgentID, Version: of.Number, Rating: string(opinion.Rating), Correction: opinion.Correction,
		AuthorName: exchange.Author, Message: exchange.Message, Answer: exchange.Answer,
	})
	if err != nil {
		return err
	}
	editors, err := tx.NamedEditors(ctx, db.NamedEditorsParams{
		AgentID: of.AgentID, LeastLevel: int32(access.Edit), AuthorID: run.Conversation().Agent().Principal(),
	})
	if err != nil {
		return err
	}
	for _, editor := range editors {
		news := notice.Notice{Kind: attachedNotice, AgentID: of.AgentID, SubjectID: of.AgentID, SubjectName: editor.AgentName}
		if err := notice.Post(ctx, tx, editor.UserID, news); err != nil {
			return err
		}
	}
	return nil
}

// ListAttached returns an agent's that are open, or else resolved, from before the one with this id, newest first.
func (s Store) ListAttached(ctx context.Context, agent access.Agent, resolved bool, before string, most int) ([]Attached, error) {
	if err := agent.Need(access.Edit); err != nil {
		return nil, err
	}
	rows, err := s.Store.Read().AttachedFeedbackOf(ctx, db.AttachedFeedbackOfParams{
		AgentID: agent.ID(), Resolved: resolved, Before: cmp.Or(before, id.Last), Most: int32(most),
	})
	return store.Convert("attached feedback", rows, err, attachedFromRow)
}

// GetAttached returns one of an agent's.
func (s Store) GetAttached(ctx context.Context, agent access.Agent, feedbackID string) (Attached, error) {
	return findAttached(ctx, agent, feedbackID, func(ctx context.Context, feedbackID string) (db.AttachedFeedback, error) {
		return s.Store.Read().AttachedFeedback(ctx, db.AttachedFeedbackParams{ID: feedbackID, AgentID: agent.ID()})
	})
}

// Resolve marks one as dealt with, or as open again, for all the editors.
func (s Store) Resolve(ctx context.Context, agent access.Agent, feedbackID string, resolved bool) (Attached, error) {
	return findAttached(ctx, agent, feedbackID, func(ctx context.Context, feedbackID string) (db.AttachedFeedback, error) {
		return s.Store.Write().ResolveFeedback(ctx, db.ResolveFeedbackParams{ID: feedbackID, AgentID: agent.ID(), Resolved: resolved})
	})
}

func findAttached(ctx context.Context, agent access.Agent, feedbackID string, query func(context.Context, string) (db.AttachedFeedback, error)) (Attached, error) {
	if err := agent.Need(access.Edit); err != nil {
		return Attached{}, err
	}
	row, err := store.Find(ctx, "feedback", feedbackID, query)
	return attachedFromRow(row), err
}

func attachedFromRow(row db.AttachedFeedback) Attached {
	return Attached{
		ID: row.ID, Version: row.Version, Resolved: row.Resolved, Created: store.Time(row.CreatedAt),
		Opinion:  Opinion{Rating: Rating(row.Rating), Correction: row.Correction},
		Exchange: Exchange{Author: row.AuthorName, Message: row.Message, Answer: row.Answer},
	}
}
