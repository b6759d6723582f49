package run

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/bus"
	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/journal"
	"warren/pkg/permission"
	"warren/pkg/policy"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/telemetry"
)

const (
	maxReasonLength = 2000
	// maxDecisions is as many calls as one answer can have.
	maxDecisions = 1024
)

var errClosed = fault.New(fault.Conflict, "approval_closed", "this has been decided already, or is no longer waiting")

// number gives any requests for approval their ids and their expiry, which it returns.
func (c *Claim) number(bodies []journal.Body) (expires time.Time) {
	for _, body := range bodies {
		if request := body.ApprovalRequested; request != nil {
			expires = cmp.Or(expires, time.Now().Add(c.lease.ApprovalTime).UTC())
			request.ID, request.Expires = id.New(), expires
			c.offerForSchedule(request.Always)
		}
	}
	return expires
}

func (c *Claim) request(ctx context.Context, tx *db.Queries, event journal.Event) error {
	request := event.ApprovalRequested
	if err := tx.CreateApproval(ctx, db.CreateApprovalParams{ID: request.ID, RunID: c.RunID, Seq: event.Seq, ExpiresAt: request.Expires.UnixMicro()}); err != nil {
		return err
	}
	return c.audit(ctx, tx, request.Asked)
}

// Approval is a request that waits, with where it is.
type Approval struct {
	*journal.ApprovalRequested
	RunID                             string
	ConversationID, ConversationTitle string
	AgentID, AgentName                string
	// Subagent names who asks, unless that is the agent itself. The conversation is the one at the top.
	Subagent string
}

// Approvals returns what waits for the caller and was asked after the one with this id.
func (q *Queue) Approvals(ctx context.Context, after string, most int) ([]Approval, error) {
	actor, err := access.Caller(ctx)
	if err != nil {
		return nil, err
	}
	rows, err := q.Store.Read().OpenApprovals(ctx, db.OpenApprovalsParams{UserID: actor.ID, After: after, Most: int32(most)})
	if err != nil {
		return nil, fmt.Errorf("list approvals: %w", err)
	}
	approvals := make([]Approval, len(rows))
	for i, row := range rows {
		event, err := conversation.Decode(row.Event)
		if err != nil {
			return nil, err
		}
		event = conversation.Shown(access.Level(row.Level), []journal.Event{event})[0]
		approvals[i] = Approval{
			ApprovalRequested: event.ApprovalRequested, RunID: event.RunID,
			Subagent: row.Subagent, ConversationID: row.RootID, ConversationTitle: row.Title, AgentID: row.AgentID, AgentName: row.AgentName,
		}
	}
	return approvals, nil
}

// Decide answers some of a run's approvals alike, all or none. With the last of them, the run is ready again.
func (q *Queue) Decide(ctx context.Context, proof access.Run, approvalIDs []string, answer journal.Answer, reason string) error {
	switch {
	case !slices.Contains([]journal.Answer{journal.Deny, journal.Once, journal.Always}, answer):
		return fault.New(fault.Invalid, "invalid_field", "decision must be deny, once or always")
	case len(approvalIDs) == 0 || len(approvalIDs) > maxDecisions:
		return fault.New(fault.Invalid, "invalid_field", "name from 1 to %d approvals", maxDecisions)
	}
	if err := fault.CheckText("reason", reason, 0, maxReasonLength); err != nil {
		return err
	}
	in := proof.Conversation()
	var last journal.Event
	var resumed int64
	err := q.Store.Tx(ctx, func(tx *db.Queries) error {
		if err := conversation.Lock(ctx, tx, in.ID()); err != nil {
			return err
		}
		held, err := tx.HoldAwaitingRun(ctx, proof.ID())
		if err != nil || held == 0 {
			return cmp.Or(err, errClosed)
		}
		for _, approvalID := range slices.Compact(slices.Sorted(slices.Values(approvalIDs))) {
			if last, err = decide(ctx, tx, proof, journal.ApprovalDecided{ID: approvalID, Answer: answer, Reason: strings.TrimSpace(reason)}); err != nil {
				return err
			}
		}
		resumed, err = tx.ResumeDecidedRun(ctx, db.ResumeDecidedRunParams{ID: proof.ID(), TraceLink: telemetry.Parent(ctx)})
		return err
	})
	if err != nil {
		return fmt.Errorf("decide for run %s: %w", proof.ID(), err)
	}
	q.Bus.Update(in.ID(), bus.Update{Seq: last.Seq})
	if resumed > 0 {
		q.Runners.Offer(ctx, in.Agent(), proof.ID())
	}
	return nil
}

// decide takes all but the answer from the journal, so a client can't approve or save anything else than what was asked.
func decide(ctx context.Context, tx *db.Queries, proof access.Run, decided journal.ApprovalDecided) (journal.Event, error) {
	in := proof.Conversation()
	seq, err := store.Find(ctx, "approval", decided.ID, func(ctx context.Context, approvalID string) (int64, error) {
		return tx.DecideApproval(ctx, db.DecideApprovalParams{ID: approvalID, RunID: proof.ID()})
	})
	if fault.Is(err, fault.NotFound) {
		return journal.Event{}, errClosed
	}
	var asked []journal.Event
	if err == nil {
		asked, err = conversation.ReadAfter(ctx, tx, in.ID(), seq-1, 1)
	}
	if err != nil {
		return journal.Event{}, err
	}
	request := asked[0].ApprovalRequested
	if decided.CallID = request.CallID; decided.Answer == journal.Always {
		if err := remember(ctx, tx, proof, request.Always); err != nil {
			return journal.Event{}, err
		}
	}
	details := audit.Details{"tool": request.Asked.Tool, "run": proof.ID(), "decision": string(decided.Answer)}
	if err := audit.Record(ctx, tx, audit.Act{Action: "approval.decide", TargetID: in.Agent().ID(), Details: details}); err != nil {
		return journal.Event{}, err
	}
	events, err := conversation.Append(ctx, tx, in.ID(), proof.ID(), journal.Body{ApprovalDecided: &decided})
	if err != nil {
		return journal.Event{}, err
	}
	return events[0], nil
}

func remember(ctx context.Context, tx *db.Queries, proof access.Run, rules []journal.Rule) error {
	if len(rules) == 0 {
		return fault.New(fault.Conflict, "always_not_offered", "no rule could allow this call, so it asks every time; answer once or deny")
	}
	scope := policy.OfWorkspace(proof.Conversation().Agent())
	if rules[0].Source == permission.Schedule {
		asking, err := tx.Run(ctx, proof.ID())
		if err != nil {
			return err
		}
		scope = policy.OfSchedule(asking.ScheduleID)
	}
	for _, rule := range rules {
		if _, err := scope.Add(ctx, tx, rule.Permission()); err != nil {
			return err
		}
	}
	return nil
}
