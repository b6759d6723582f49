package erasure

import (
	"context"
	"fmt"
	"time"

	"warren/pkg/store/db"
	"warren/pkg/workspace"
)

// TrialTime is the longest that a trial is kept after its end.
const TrialTime = 90 * 24 * time.Hour

// trials erases those that a user has started with an agent, or with an empty userID all of the agent's.
// That revokes the runs of their attempts, whose principals are left to [Eraser.Finish].
func trials(ctx context.Context, tx *db.Queries, agentID, userID string) error {
	erased, err := tx.EraseTrials(ctx, db.EraseTrialsParams{AgentID: agentID, UserID: userID})
	for i := 0; err == nil && i < len(erased); i++ {
		err = workspace.Unpin(ctx, tx, erased[i])
	}
	if err != nil {
		return fmt.Errorf("erase the trials of agent %s: %w", agentID, err)
	}
	return nil
}

func expireTrials(ctx context.Context, q *db.Queries, before time.Time) error {
	return untilNone(func() (int64, error) {
		return q.DeleteTrialsBefore(ctx, db.DeleteTrialsBeforeParams{Before: before.UnixMicro(), Most: batch})
	})
}
