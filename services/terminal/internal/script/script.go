// Package script sends one message with nobody watching, and sees to its end all that
// the message starts. When it returns, nothing of that is left running or waiting.
package script

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/services/terminal/internal/talk"
)

// grace is how long there is to stop a run, once the caller has given up on it.
const grace = 30 * time.Second

// Policy is what to do about a call that needs approval.
type Policy string

// The policies. None approves, since a rule is the way to allow something in advance.
const (
	// Stop cancels the run.
	Stop Policy = "stop"
	// Deny refuses the call, and lets the agent go on.
	Deny Policy = "deny"
	// Wait leaves it for a person to answer elsewhere.
	Wait Policy = "wait"
)

const denial = "This run is a script's, and nobody is there to approve. Go on without this call if you can, and say what you left undone."

// The statuses of an [Outcome], besides those with which a run ends.
const (
	NeedsApproval = "needs_approval"
	// Abandoned means that the caller's context ended first.
	Abandoned = "abandoned"
)

// Outcome is what became of a message.
type Outcome struct {
	RunID  string
	Status string
	// Answer has the last words of the message's run, and of each that a task in the background started.
	Answer  string
	Failure *warrenv1.Failure
	// Asked are the calls that needed approval.
	Asked []*warrenv1.Approval
}

// Run returns an error only if it does not know the outcome. notify is given what a person should hear of meanwhile.
func Run(ctx context.Context, thread *talk.Thread, message talk.Message, policy Policy, notify func(string)) (Outcome, error) {
	// A send that was broken off might still start a run, which nobody could then stop.
	lingering, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })()
	runID, err := thread.Send(lingering, message)
	if err != nil {
		return Outcome{}, err
	}
	e := &errand{
		Outcome: Outcome{RunID: runID}, thread: thread, policy: policy, notify: notify,
		runs: map[string]bool{runID: true}, open: map[string]bool{runID: true}, tasks: map[string]bool{},
	}
	if e.read, err = thread.Before(lingering, runID); err == nil {
		e.updates = thread.Follow(lingering, e.read)
		err = e.watch(ctx)
	}
	if ctx.Err() != nil && e.Status == "" {
		e.Status, err = Abandoned, nil
	}
	e.Answer = strings.Join(e.answers, "\n\n")
	return e.Outcome, errors.Join(err, e.stop(lingering))
}

type errand struct {
	Outcome
	thread *talk.Thread
	policy Policy
	notify func(string)

	// updates is nil if the conversation can't be followed.
	updates     <-chan talk.Update
	unreachable bool

	// runs are the agent's own that the message led to, and tasks the conversations of their subagents. open has the runs of either that have not ended.
	runs, tasks, open map[string]bool
	// read is the number of the conversation's last event that has been seen.
	read    int32
	last    *warrenv1.AssistantMessage
	answers []string
}

func (e *errand) watch(ctx context.Context) (err error) {
	for latest := int32(0); err == nil && e.Status == ""; {
		if len(e.open) > 0 || e.read < latest {
			err = e.next(ctx)
			continue
		}
		// A task's end and the message that reports it are stored together, so any such message is there by now.
		if len(e.tasks) > 0 {
			latest, err = e.thread.Latest(ctx)
		}
		if err == nil && e.read >= latest {
			e.Status = "completed"
		}
	}
	return err
}

// stop cancels what is open. Until that took effect a run could give a task, and a task could report, so it then looks again.
func (e *errand) stop(ctx context.Context) error {
	for again := e.Status != "completed"; again; again = len(e.open) > 0 {
		for _, runID := range e.inStoppingOrder() {
			if err := e.thread.Cancel(ctx, runID); err != nil {
				return fmt.Errorf("run %s may be going on, since it could not be stopped: %w", runID, err)
			}
		}
		if clear(e.open); e.Status == "" || e.updates == nil {
			return nil
		}
		if err := e.catchUp(ctx); err != nil {
			e.notify(fmt.Sprintf("A task in the background may be going on, since the conversation could not be read: %s", err))
			e.updates = nil
		}
	}
	return nil
}

// inStoppingOrder has the queued runs first, so that none starts, and tasks last, so that no run goes on with their results.
func (e *errand) inStoppingOrder() []string {
	var own, tasks []string
	for _, runID := range slices.Sorted(maps.Keys(e.open)) { // Ids sort by age.
		if e.runs[runID] {
			own = slices.Insert(own, 0, runID)
		} else {
			tasks = append(tasks, runID)
		}
	}
	return append(own, tasks...)
}

func (e *errand) catchUp(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, grace)
	defer cancel()
	latest, err := e.thread.Latest(ctx)
	for err == nil && e.read < latest {
		err = e.next(ctx)
	}
	return err
}

// next takes one update. Once there is an outcome, it only keeps track of what is open.
func (e *errand) next(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case update := <-e.updates:
		if update.In == nil {
			if update.Unreachable && !e.unreachable {
				e.notify("Warren can't be reached. Reconnecting.")
			}
			e.unreachable = update.Unreachable
		}
		if update.Err != nil || update.Event == nil || !e.track(update) || e.Status != "" {
			return update.Err
		}
		return e.apply(ctx, update)
	}
}

// track reports whether the message led to an event.
func (e *errand) track(update talk.Update) bool {
	event := update.Event
	if update.In == nil {
		e.read = event.GetSeq()
	}
	if e.tasks[event.GetUserMessage().GetReport().GetTaskId()] {
		e.runs[event.GetRunId()], e.open[event.GetRunId()] = true, true
	}
	switch {
	case !e.runs[update.Origin()]:
		return false
	case update.Started != nil:
		e.tasks[update.Started.ID], e.open[update.Started.RunID] = true, true
	case event.GetRunEnded() != nil:
		delete(e.open, event.GetRunId())
	}
	return true
}

func (e *errand) apply(ctx context.Context, update talk.Update) error {
	switch event := update.Event; {
	case event.GetApprovalRequested() != nil:
		return e.answer(ctx, event.GetApprovalRequested())
	case event.GetNotice() != nil:
		e.notify(event.GetNotice().GetMessage())
	case event.GetAssistantMessage() != nil && update.In == nil:
		e.last = event.GetAssistantMessage()
	case event.GetRunEnded() != nil && update.In == nil:
		e.end(event.GetRunEnded())
	}
	return nil
}

func (e *errand) answer(ctx context.Context, approval *warrenv1.Approval) error {
	e.Asked = append(e.Asked, approval)
	switch e.policy {
	case Stop:
		e.Status = NeedsApproval
	case Deny:
		e.notify("Denied, since nobody is here to approve it: " + Call(approval))
		return e.thread.Decide(ctx, approval, "deny", denial)
	case Wait:
		e.notify(fmt.Sprintf("Waiting for an answer at %s/approvals: %s", e.thread.API.URL, Call(approval)))
	}
	return nil
}

func (e *errand) end(ended *warrenv1.RunEnded) {
	if ended.GetStatus() != "completed" {
		e.Status, e.Failure = ended.GetStatus(), ended.GetFailure()
		return
	}
	e.answers = append(e.answers, talk.Text(e.last.GetParts()))
	if shortfall := talk.Shortfall(e.last); shortfall != "" {
		e.notify(shortfall)
	}
}

// Call names what an approval is for.
func Call(approval *warrenv1.Approval) string {
	return strings.TrimSpace(fmt.Sprintf("%s %.200s", approval.GetTool(), approval.GetTarget()))
}
