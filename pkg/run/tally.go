package run

import (
	"context"

	"warren/pkg/journal"
	"warren/pkg/tally"
)

// tallied returns the version that the run counts for, if it counts for any.
func (c *Claim) tallied() (tally.Version, bool) {
	return tally.Version{AgentID: c.AgentID, Number: c.version.Int32}, c.version.Valid
}

// completingAnswer returns the event with which this commit completes a run that is no subagent's, or zero.
// The record of that answer's usage also counts the run.
func (c *commit) completingAnswer() int64 {
	if c.delegated || len(c.Events) < 2 {
		return 0
	}
	answer, end := c.Events[len(c.Events)-2], c.Events[len(c.Events)-1].RunEnded
	if end == nil || end.Status != journal.Completed || !isPaidAnswer(answer.Body) {
		return 0
	}
	return answer.Seq
}

// isPaidAnswer leaves out one that was interrupted, which [Claim.CountUnfinished] counts.
func isPaidAnswer(body journal.Body) bool {
	return body.AssistantMessage != nil && body.AssistantMessage.Stop != journal.StopInterrupted
}

func (c *commit) tallyEnd(ctx context.Context, status journal.Status) error {
	switch of, counts := c.tallied(); {
	case counts && status == journal.Failed:
		return tally.Count(ctx, c.tx, of, tally.Failed, 1)
	case counts && status == journal.Completed && c.completingAnswer() == 0:
		return tally.Count(ctx, c.tx, of, tally.Completed, 1)
	}
	return nil
}

func (c *commit) tallyUse(ctx context.Context, folder string) error {
	if of, counts := c.tallied(); counts {
		return tally.CountSkill(ctx, c.tx, of, c.DefinitionRevision, folder)
	}
	return nil
}
