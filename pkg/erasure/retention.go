package erasure

import (
	"context"
	"errors"
	"fmt"
	"time"

	"warren/pkg/channel"
	"warren/pkg/notice"
	"warren/pkg/proposal"
	"warren/pkg/schedule"
	"warren/pkg/store/db"
	"warren/pkg/workspace"
)

// Chore names the upkeep that calls [Eraser.Expire].
const Chore = "apply retention"

// Expire makes one pass over all that the settings and the bin keep no longer.
func (e Eraser) Expire(ctx context.Context, now time.Time) error {
	settings, err := e.Store.Read().Installation(ctx)
	if err != nil {
		return fmt.Errorf("read the retention settings: %w", err)
	}
	q := e.Store.Write()
	keep := func(days int32, expire func(before time.Time) error) error {
		if days == 0 {
			return nil
		}
		return expire(now.AddDate(0, 0, -int(days)))
	}
	return errors.Join(
		e.emptyBin(ctx, now.Add(-BinTime)),
		keep(settings.HistoryDays, func(before time.Time) error {
			// Lessons go with the history, waiting or not.
			return errors.Join(workspace.Forget(ctx, e.Store, before), q.WithdrawNoticesOfForgottenLessons(ctx))
		}),
		keep(settings.ConversationDays, func(before time.Time) error {
			err := untilNone(func() (int64, error) {
				return q.DeleteConversationsBefore(ctx, db.DeleteConversationsBeforeParams{Before: before.UnixMicro(), Most: batch})
			})
			// Guests and rooms can't erase their own files, so those go with their last conversation.
			return errors.Join(err, q.AbandonIdlePrincipals(ctx, before.UnixMicro()), expireTrials(ctx, q, before))
		}),
		keep(settings.AuditDays, func(before time.Time) error {
			return untilNone(func() (int64, error) {
				return q.DeleteAuditBefore(ctx, db.DeleteAuditBeforeParams{Before: before.UnixMicro(), Most: 100 * batch})
			})
		}),
		q.DeleteLoginFailuresBefore(ctx, now.UnixMicro()),
		expireTrials(ctx, q, now.Add(-TrialTime)),
		proposal.Expire(ctx, e.Store, now),
		schedule.Expire(ctx, q, now),
		notice.Expire(ctx, q, now),
		channel.Expire(ctx, q, now),
		e.Finish(ctx),
	)
}

func (e Eraser) emptyBin(ctx context.Context, before time.Time) error {
	agents, err := e.Store.Read().AgentsDeletedBefore(ctx, before.UnixMicro())
	for _, agentID := range agents {
		err = errors.Join(err, e.Agent(ctx, agentID, before))
	}
	return err
}

func untilNone(deleteSome func() (int64, error)) error {
	for {
		if deleted, err := deleteSome(); err != nil || deleted == 0 {
			return err
		}
	}
}
