package lesson

import (
	"context"
	"time"

	"warren/pkg/fault"
	"warren/pkg/store/db"
	"warren/pkg/trial"
	"warren/pkg/usage"
)

// Outcome is what came of trying a lesson against its agent's checks. It tells nothing of any check, so its user may know it at every level.
type Outcome string

// The outcomes. Only [Passed] lets a lesson through, and each of the others calls for something else from its user.
const (
	Pending Outcome = "pending"
	// Passed means that nothing broke, though a check may fail with the lesson as it does without.
	Passed Outcome = "passed"
	Broke  Outcome = "broke"

	// Stopped is a trial that its user cancelled.
	Stopped       Outcome = "stopped"
	OverBudget    Outcome = "over_budget"
	InvalidChecks Outcome = "invalid_checks"
	TooManyTrials Outcome = "too_many_trials"
	TooManyFiles  Outcome = "too_many_files"
	// Conflict is a lesson that no longer fits the files.
	Conflict Outcome = "conflict"
	// Overtaken is one that passed in every round, each time on something that had changed by the end.
	Overtaken Outcome = "overtaken"
	// Undecided is anything else, such as an outage.
	Undecided Outcome = "undecided"
)

// holdsBack reports whether the gate has done what it can, and leaves the lesson to its user.
func (o Outcome) holdsBack() bool { return o != "" && o != Pending && o != Passed }

func outcomeOfTrial(ctx context.Context, q *db.Queries, ended trial.Outcome) (Outcome, error) {
	switch {
	case ended.Clear():
		return Passed, nil
	case ended.Counts.Broke > 0:
		return Broke, nil
	case ended.Status == trial.Cancelled:
		return Stopped, nil
	case ended.Counts.Invalid > 0:
		return InvalidChecks, nil
	}
	err := usage.CheckBudget(ctx, q, usage.Payer{UserID: ended.UserID, AgentID: ended.AgentID}, time.Now())
	if fault.Is(err, fault.Forbidden) {
		return OverBudget, nil
	}
	return Undecided, err
}

// outcomeOfError is for what kept a lesson from its trial, or from going live after it.
func outcomeOfError(err error) Outcome {
	if refusal, ok := fault.As(err); ok {
		switch refusal.Reason {
		case "too_many_trials":
			return TooManyTrials
		case "too_many_files":
			return TooManyFiles
		case "merge_conflict", "name_in_definition":
			return Conflict
		}
	}
	return Undecided
}
