// Package feedback keeps what users think of answers. Feedback is part of its
// conversation, as private as that and erased with it. An agent's editors get a
// count in a tally, and a copy only if the user attaches the exchange.
package feedback

import (
	"context"
	"fmt"
	"strings"
	"time"

	"warren/pkg/access"
	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/tally"
)

// maxCorrectionLength is in characters.
const maxCorrectionLength = 4000

// Rating is a thumb. It is stored.
type Rating string

// The ratings are the measures that count them.
const (
	Up   = Rating(tally.Up)
	Down = Rating(tally.Down)
)

// Opinion is what a user says of an answer.
type Opinion struct {
	Rating Rating
	// Correction may be empty.
	Correction string
}

func (o Opinion) check() error {
	if o.Rating != Up && o.Rating != Down {
		return fault.New(fault.Invalid, "invalid_field", "rating must be up or down")
	}
	return fault.CheckText("correction", o.Correction, 0, maxCorrectionLength)
}

// Feedback is an opinion as its user has it.
type Feedback struct {
	Opinion
	ConversationID, RunID string
	// Attached says that the editors have a copy.
	Attached bool
	Updated  time.Time
}

// Store is both sides: users' and editors'.
type Store struct {
	Store *store.Store
}

// Give replaces any earlier feedback on a run, and takes back its copy. Unless exchange is nil, the
// editors get a copy of the new one with that, which must be what the user was shown. Giving the same again changes nothing.
func (s Store) Give(ctx context.Context, run access.Run, opinion Opinion, exchange *Exchange) (given Feedback, _ error) {
	opinion.Correction = strings.TrimSpace(opinion.Correction)
	if err := opinion.check(); err != nil {
		return Feedback{}, err
	}
	err := s.change(ctx, run, access.Use, func(tx *db.Queries, of tally.Version) (err error) {
		switch given, err = read(ctx, tx, run); {
		case err == nil && given.Opinion == opinion && given.Attached == (exchange != nil):
			return nil
		case err != nil && !fault.Is(err, fault.NotFound):
			return err
		}
		if err := remove(ctx, tx, run, of); err != nil {
			return err
		}
		if err := add(ctx, tx, run, of, opinion); err != nil {
			return err
		}
		if exchange != nil {
			if err := attach(ctx, tx, run, of, opinion, *exchange); err != nil {
				return err
			}
		}
		given, err = read(ctx, tx, run)
		return err
	})
	return given, err
}

// Withdraw takes back any feedback on a run, with its count and its copy.
func (s Store) Withdraw(ctx context.Context, run access.Run) error {
	return s.change(ctx, run, access.Keep, func(tx *db.Queries, of tally.Version) error { return remove(ctx, tx, run, of) })
}

// change locks the conversation, so that two changes can't both count.
func (s Store) change(ctx context.Context, run access.Run, need access.Level, do func(*db.Queries, tally.Version) error) error {
	err := s.Store.Tx(ctx, func(tx *db.Queries) error {
		if err := conversation.Lock(ctx, tx, run.Conversation().ID()); err != nil {
			return err
		}
		if _, err := run.Conversation().Agent().Recheck(ctx, tx, need); err != nil {
			return err
		}
		of, err := answeredBy(ctx, tx, run)
		if err != nil {
			return err
		}
		return do(tx, of)
	})
	if err != nil {
		return fmt.Errorf("change the feedback on run %s: %w", run.ID(), err)
	}
	return nil
}

// answeredBy returns the version that a run counts for, and refuses one that gave its user no answer.
func answeredBy(ctx context.Context, q *db.Queries, run access.Run) (tally.Version, error) {
	row, err := store.Find(ctx, "run", run.ID(), q.Run)
	if err == nil && (journal.Status(row.Status) != journal.Completed || row.ParentRunID != "" || !row.Version.Valid) {
		err = fault.New(fault.Conflict, "no_answer", "feedback is for the answer of a run that has completed, and not for a subagent's")
	}
	return tally.Version{AgentID: row.AgentID, Number: row.Version.Int32}, err
}

func add(ctx context.Context, tx *db.Queries, run access.Run, of tally.Version, opinion Opinion) error {
	err := tx.CreateFeedback(ctx, db.CreateFeedbackParams{
		RunID: run.ID(), ConversationID: run.Conversation().ID(), Rating: string(opinion.Rating), Correction: opinion.Correction,
	})
	if err != nil {
		return err
	}
	return tally.Count(ctx, tx, of, tally.Measure(opinion.Rating), 1)
}

func remove(ctx context.Context, tx *db.Queries, run access.Run, of tally.Version) error {
	switch rating, err := tx.DeleteFeedback(ctx, run.ID()); {
	case store.NoRows(err):
		return nil
	case err != nil:
		return err
	default:
		return tally.Count(ctx, tx, of, tally.Measure(rating), -1)
	}
}

// Get returns the caller's feedback on a run, or a NotFound fault.
func (s Store) Get(ctx context.Context, run access.Run) (Feedback, error) {
	return read(ctx, s.Store.Read(), run)
}

// InConversation lists the caller's feedback on the runs after the one with this id.
func (s Store) InConversation(ctx context.Context, in access.Conversation, after string, most int) ([]Feedback, error) {
	rows, err := s.Store.Read().FeedbackInConversation(ctx, db.FeedbackInConversationParams{ConversationID: in.ID(), After: after, Most: int32(most)})
	return store.Convert("feedback", rows, err, func(row db.FeedbackInConversationRow) Feedback { return fromRow(row.Feedback, row.Attached) })
}

// InWorkspace lists all the caller's feedback for an agent.
func (s Store) InWorkspace(ctx context.Context, agent access.Agent) ([]Feedback, error) {
	rows, err := s.Store.Read().FeedbackInWorkspace(ctx, db.FeedbackInWorkspaceParams{AgentID: agent.ID(), UserID: agent.Principal()})
	return store.Convert("feedback", rows, err, func(row db.FeedbackInWorkspaceRow) Feedback { return fromRow(row.Feedback, row.Attached) })
}

func read(ctx context.Context, q *db.Queries, run access.Run) (Feedback, error) {
	row, err := store.Find(ctx, "feedback", run.ID(), q.Feedback)
	return fromRow(row.Feedback, row.Attached), err
}

func fromRow(row db.Feedback, attached bool) Feedback {
	return Feedback{
		Opinion:        Opinion{Rating: Rating(row.Rating), Correction: row.Correction},
		ConversationID: row.ConversationID, RunID: row.RunID, Attached: attached, Updated: store.Time(row.UpdatedAt),
	}
}
