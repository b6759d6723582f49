package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/bus"
	"warren/pkg/check"
	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/usage"
)

// Receipt is what a commit stored and learned.
type Receipt struct {
	Events          []journal.Event
	CancelRequested bool
	// Next is the run that became ready because this one ended, if any.
	Next string
}

// commit is one in the making.
type commit struct {
	*Claim
	tx     *db.Queries
	family Lineage
	Receipt
	// standing is what the next step must know, if the run goes on. Otherwise reports is as in its row.
	standing db.FenceRunRow
	reports  bool
	// afterwards tells others of it, once it is certain.
	afterwards []func(*bus.Bus)
}

// Commit stores at least one event, with all that follows from it and whatever
// alongside does, or stores nothing. alongside may be nil. After an Unavailable fault it
// is safe to try again: if the first try did land, the second is fenced.
func (c *Claim) Commit(ctx context.Context, alongside func(*db.Queries) error, bodies ...journal.Body) (Receipt, error) {
	// Only a finished call clears a run: one whose tool kills runners still gets answers, intents and unknown outcomes stored.
	progress := slices.ContainsFunc(bodies, func(body journal.Body) bool { return body.ToolResult != nil && !body.ToolResult.IsError })
	expires := c.number(bodies)
	for i := 0; i < len(bodies) && c.Level < access.Edit; i++ {
		bodies[i].Level = c.Level.String()
	}
	for i := 0; i < len(bodies) && c.Untrusted; i++ {
		bodies[i].Untrusted = true
	}
	family, err := c.Lineage(ctx)
	if err != nil {
		return Receipt{}, err
	}
	made := &commit{Claim: c, family: family}
	err = c.lease.store.Tx(ctx, func(tx *db.Queries) error {
		made.tx = tx
		if err := made.append(ctx, bodies, progress); err != nil {
			return err
		}
		if alongside != nil {
			if err := alongside(tx); err != nil {
				return err
			}
		}
		for _, event := range made.Events {
			if err := made.follow(ctx, event); err != nil {
				return err
			}
		}
		if err := made.countUses(ctx); err != nil {
			return err
		}
		if err := made.lockSchedule(ctx); err != nil {
			return err
		}
		if err := made.tellChat(ctx); err != nil {
			return err
		}
		if err := made.tellSchedule(ctx); err != nil || expires.IsZero() {
			return err
		}
		return tx.AwaitApproval(ctx, db.AwaitApprovalParams{ID: c.RunID, ExpiresAt: expires.UnixMicro()})
	})
	if errors.Is(err, ErrFenced) {
		err = errors.Join(err, c.countErased(ctx, bodies))
	}
	if err != nil {
		return Receipt{}, fmt.Errorf("commit to run %s: %w", c.RunID, err)
	}
	c.commits++
	c.Untrusted, c.setupStamp = c.Untrusted || made.standing.Untrusted, made.standing.SetupStamp
	c.progressed.CompareAndSwap(false, progress)
	c.waitingSince = time.Time{}
	if ended := bodies[len(bodies)-1].RunEnded; ended != nil {
		noteEnd(ctx, ended)
	}
	c.lease.bus.Committed(c.ConversationID, made.Events)
	for _, tell := range made.afterwards {
		tell(c.lease.bus)
	}
	return made.Receipt, nil
}

// append stores the events, and locks the run if it is still this claim's.
func (c *commit) append(ctx context.Context, bodies []journal.Body, progress bool) (err error) {
	ended := bodies[len(bodies)-1].RunEnded
	if c.delegated && ended != nil {
		err = conversation.Lock(ctx, c.tx, c.family.ParentID) // A parent is always locked before its tasks.
	}
	if err == nil {
		c.Events, err = conversation.Append(ctx, c.tx, c.ConversationID, c.RunID, bodies...)
	}
	switch {
	case err != nil:
	case ended != nil:
		c.reports, err = c.tx.EndRun(ctx, c.endOf(ended))
	default:
		c.standing, err = c.tx.FenceRun(ctx, db.FenceRunParams{ID: c.RunID, Epoch: c.Epoch, Commits: c.commits, Progress: progress})
		c.Receipt.CancelRequested = c.standing.CancelRequested
	}
	if store.NoRows(err) || fault.Is(err, fault.NotFound) {
		return ErrFenced
	}
	return err
}

func (c *Claim) endOf(ended *journal.RunEnded) db.EndRunParams {
	row := db.EndRunParams{ID: c.RunID, Epoch: c.Epoch, Commits: c.commits, Status: string(ended.Status)}
	if ended.Failure != nil {
		row.FailureReason, row.FailureMessage = ended.Failure.Reason, store.Text(ended.Failure.Message)
	}
	return row
}

// follow does what an event calls for outside the journal.
func (c *commit) follow(ctx context.Context, event journal.Event) error {
	switch {
	case isPaidAnswer(event.Body):
		return c.spend(ctx, event, event.AssistantMessage.ModelID, event.AssistantMessage.Usage)
	case event.Compacted != nil:
		return c.compacted(ctx, event)
	case event.ToolStarted != nil:
		return c.audit(ctx, c.tx, event.ToolStarted.Decision)
	case event.TaskStarted != nil:
		return c.startTask(ctx, event.TaskStarted)
	case event.ToolResult != nil:
		return c.audit(ctx, c.tx, event.ToolResult.Decision)
	case event.ApprovalRequested != nil:
		return c.request(ctx, c.tx, event)
	case event.RunEnded != nil:
		return c.ended(ctx, event.RunEnded)
	}
	return nil
}

func (c *commit) spend(ctx context.Context, event journal.Event, modelID string, tokens model.Usage) error {
	return usage.Record(ctx, c.tx, usage.Call{
		Payer: c.Payer(), RunID: c.RunID, Seq: event.Seq, ModelID: modelID, Tokens: tokens, At: event.At,
		Version: c.version, Completes: event.Seq == c.completingAnswer(),
	})
}

// countUses takes the skills in one order, so that two runs that load the same ones can't deadlock.
func (c *commit) countUses(ctx context.Context) error {
	var folders []string
	for _, event := range c.Events {
		switch {
		case event.RunStarted != nil && event.RunStarted.Skill != nil:
			folders = append(folders, event.RunStarted.Skill.Folder)
		case event.ToolResult != nil && event.ToolResult.Skill != "":
			folders = append(folders, event.ToolResult.Skill)
		case event.TaskStarted != nil:
			folders = append(folders, event.TaskStarted.Role.Skills...)
		}
	}
	slices.Sort(folders)
	for _, folder := range folders {
		if err := c.tx.CountSkillUse(ctx, db.CountSkillUseParams{AgentID: c.AgentID, UserID: c.Sender.ID, Folder: folder}); err != nil {
			return err
		}
		if err := c.tallyUse(ctx, folder); err != nil {
			return err
		}
	}
	return nil
}

// compacted has what the prompt no longer holds learned from at once. The journal still has it.
func (c *commit) compacted(ctx context.Context, event journal.Event) (err error) {
	cut := event.Compacted
	if cut.ModelID != "" {
		err = c.spend(ctx, event, cut.ModelID, cut.Usage)
	}
	if err != nil || cut.Failure != "" {
		return err
	}
	if err := c.tx.SetReadFrom(ctx, db.SetReadFromParams{ID: c.ConversationID, ReadFrom: cut.ReadFrom}); err != nil {
		return err
	}
	return c.learnAfter(ctx, 0)
}

func (c *commit) learnAfter(ctx context.Context, delay time.Duration) error {
	if c.delegated || c.Attempt || c.ScheduleID != "" || c.lease.LearnAfter == 0 {
		return nil
	}
	return c.tx.LearnLater(ctx, db.LearnLaterParams{AgentID: c.AgentID, UserID: c.Sender.ID, DelayUs: delay.Microseconds()})
}

func (c *commit) ended(ctx context.Context, ended *journal.RunEnded) error {
	if c.Attempt {
		c.afterwards = append(c.afterwards, (*bus.Bus).WakeTrials)
	}
	next, err := readyNext(ctx, c.tx, c.ConversationID)
	// Only a person's run that completes leaves its tasks to go on.
	if c.Next = next; err == nil && (c.delegated || ended.Status != journal.Completed) {
		err = c.cancelTasks(ctx)
	}
	switch {
	case err != nil:
		return err
	case c.delegated:
		return c.tellParent(ctx, ended)
	}
	if err := c.tallyEnd(ctx, ended.Status); err != nil {
		return err
	}
	return c.learnAfter(ctx, c.lease.LearnAfter)
}

// audit puts an attempt's calls down to whoever started its trial, and leaves out those that only a recording answers.
func (c *Claim) audit(ctx context.Context, tx *db.Queries, decision *journal.Decision) error {
	if decision == nil || c.Attempt && check.Recordable(decision.Tool) {
		return nil
	}
	// A user's rule may quote their command, so a rule is given by its id.
	act := audit.Act{Action: "tool." + string(decision.Behavior), TargetID: c.AgentID, Details: audit.Details{"tool": decision.Tool, "run": c.RunID, "reason": decision.Reason}}
	if decision.Rule != nil {
		act.Details["source"], act.Details["rule"] = string(decision.Rule.Source), decision.Rule.ID
	}
	actor := c.Sender
	if c.Attempt {
		actor, act.Details["inCheck"] = access.Actor{ID: c.starterID}, "true"
	}
	return audit.Record(access.WithActor(ctx, actor), tx, act)
}
