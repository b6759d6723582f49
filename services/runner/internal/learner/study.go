package learner

import (
	"context"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/lesson"
	"warren/pkg/memory"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
)

var errOvertaken = fault.New(fault.Stale, "overtaken", "the conversation has been learned from, or deleted")

// study learns from the next stretch of a conversation. Its facts are committed with how far it has read, so each stretch counts once.
func (l *Learner) study(ctx context.Context, agent access.Agent, unread db.Conversation) error {
	s, err := l.open(ctx, agent, unread.ID, unread.ModelID)
	if err != nil {
		return err
	}
	read, err := readStretch(ctx, l.Store.Read(), unread, s.room())
	if err != nil {
		return err
	}
	s.pupil.RunID, s.pupil.ConversationID, s.pupil.Untrusted = read.runID, unread.ID, read.untrusted
	facts, err := s.prepare(ctx, lesson.Memory, func(files vfs.FS) (string, error) { return s.distil(ctx, memory.Open(files), read) })
	if err != nil {
		return err
	}
	procedure, err := s.prepare(ctx, lesson.Skill, func(files vfs.FS) (string, error) { return s.review(ctx, files, read) })
	if err != nil {
		return err
	}
	advance := func(tx *db.Queries) error {
		moved, err := tx.SetLearnedSeq(ctx, db.SetLearnedSeqParams{ID: unread.ID, FromSeq: unread.LearnedSeq, ToSeq: read.last.Seq})
		switch {
		case err != nil:
			return err
		case moved == 0:
			return errOvertaken
		case len(facts.Changes) == 0 && len(read.saved) == 0:
			return nil
		}
		return s.setUntidy(ctx, tx, true)
	}
	err = s.commit(ctx, "learning", advance, facts, procedure)
	if err != nil && passOver(err) == nil && len(procedure.Changes) > 0 {
		// The work will recur if it is worth a skill, but a fact may not be said again.
		return s.commit(ctx, "learning", advance, facts)
	}
	return err
}
