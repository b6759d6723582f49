package trial

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"warren/pkg/access"
	"warren/pkg/check"
	"warren/pkg/erasure"
	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// Judge has a model rule on rubrics.
type Judge interface {
	// Rule returns a ruling for each of the check's rubrics. A fault other than
	// an outage means that there are none to be had, and says why.
	Rule(ctx context.Context, hearing Hearing) ([]check.Ruling, error)
}

// Hearing is an attempt that a judge is to rule on.
type Hearing struct {
	// Agent is the attempt's proof. The call is counted under its principal's id.
	Agent access.Agent
	// StarterID pays, since that principal may be erased while the judge is at work.
	StarterID string

	ModelID string
	Check   check.Check
	Conduct check.Conduct
}

// maxClaims is how often setting an attempt up, or assessing it, may be begun.
const maxClaims = 5

// ending is what an attempt comes to.
type ending struct {
	Attempt
	// lasting means that its problem would meet the trial's other attempts too.
	lasting bool
}

func undecided(problem string) *ending {
	return &ending{Attempt: Attempt{Verdict: Undecided, Result: Result{Problem: problem}}}
}

// work takes an attempt one step on: it queues its run or, once that has ended, keeps its result.
func (c *Conductor) work(ctx context.Context, due db.DueAttemptsRow) error {
	claims, err := c.Trials.Store.Write().ClaimAttempt(ctx, db.ClaimAttemptParams{ID: due.ID, RunnerID: c.RunnerID, LastHolder: due.Holder})
	if err != nil {
		return store.UnlessNoRows(err)
	}
	a, err := c.Trials.pending(ctx, due.ID)
	if err != nil {
		return err
	}
	if claims > maxClaims {
		return c.settle(ctx, a, undecided("Warren failed to carry it out; the runners' logs have the cause"))
	}
	end, err := c.step(ctx, a)
	if why, refused := refusal(err); refused {
		end, err = undecided(why), nil
	}
	if end == nil || err != nil {
		return err
	}
	return c.settle(ctx, a, end)
}

// step returns nil for an attempt that goes on.
func (c *Conductor) step(ctx context.Context, a attempt) (*ending, error) {
	if Status(a.Trial.Status) != Running {
		return undecided(cmp.Or(a.Trial.Problem, wasCancelled)), nil
	}
	if _, _, err := c.actAs(ctx, a.Trial.UserID, a.Trial.AgentID); fault.Is(err, fault.NotFound) {
		return undecided(lostAccess), c.Trials.stop(ctx, a.Trial.ID, Abandoned, lostAccess)
	} else if err != nil {
		return nil, err
	}
	ctx, agent, err := c.actAs(ctx, a.id, a.Trial.AgentID)
	if err != nil {
		return nil, err
	}
	scene, err := c.Trials.sceneOf(ctx, agent, a)
	switch {
	case err != nil:
		return nil, err
	case a.RunID == "":
		return nil, c.Trials.stage(ctx, a, scene)
	}
	return c.assess(ctx, a, scene)
}

func (c *Conductor) assess(ctx context.Context, a attempt, scene Scene) (*ending, error) {
	seen, err := c.Trials.observe(ctx, a)
	if err != nil {
		return nil, err
	}
	conduct := check.Conduct{Steps: seen.steps}
	if conduct.Written, err = seen.written(ctx, c.Trials.Store.Read(), scene.Files); err != nil {
		return nil, err
	}
	abridged := conduct.Abridged()
	end := &ending{Attempt: Attempt{Verdict: Failed, Steps: abridged.Steps, Result: Result{Effort: Effort{Took: seen.took}}}}
	switch {
	case seen.mishap != nil:
		end.Verdict, end.Problem, end.lasting = Undecided, seen.mishap.Message, slices.Contains(lastingFailures, seen.mishap.Reason)
	case seen.failure != nil:
		end.Problem = seen.failure.Message
	default:
		hearing := Hearing{Agent: scene.Files.Proof(), StarterID: a.Trial.UserID, ModelID: a.plan.judge().ModelID, Check: scene.Check, Conduct: abridged}
		err = c.rule(ctx, end, hearing, conduct)
	}
	return end, err
}

// rule gives an attempt whose run completed its findings and its verdict. Only the judge is kept to the abridged conduct.
func (c *Conductor) rule(ctx context.Context, end *ending, hearing Hearing, whole check.Conduct) (err error) {
	var rulings []check.Ruling
	if len(hearing.Check.Rubrics()) > 0 {
		rulings, err = c.Judge.Rule(ctx, hearing)
	}
	if why, refused := refusal(err); refused {
		end.Verdict, end.Problem = Undecided, why
		return nil
	}
	if err != nil {
		return err
	}
	end.Findings = hearing.Check.Assess(whole, rulings)
	if !slices.ContainsFunc(end.Findings, func(found check.Finding) bool { return !found.Met }) {
		end.Verdict = Passed
	}
	return nil
}

// refusal returns the message of an error that trying again would not mend.
func refusal(err error) (why string, refused bool) {
	found, ok := fault.As(err)
	if !ok || found.Kind == fault.Unavailable {
		return "", false
	}
	return found.Message, true
}

// settle keeps an attempt's result and erases its principal, both or neither.
func (c *Conductor) settle(ctx context.Context, a attempt, end *ending) error {
	return whileOpen(ctx, c.Trials.Store, a.Trial.ID, func(tx *db.Queries) error {
		used, err := tx.AttemptUsage(ctx, a.id)
		if err != nil {
			return fmt.Errorf("sum its usage: %w", err)
		}
		end.Cost, end.Tokens = used.Cost, used.Tokens
		row := db.SettleAttemptParams{ID: a.id, TrialID: a.Trial.ID, CacheKey: a.CacheKey, Verdict: string(end.Verdict)}
		if row.Result, err = json.Marshal(end.Result); err == nil {
			row.Steps, err = json.Marshal(end.Steps)
		}
		if err == nil {
			err = tx.SettleAttempt(ctx, row)
		}
		if err == nil && end.lasting {
			err = giveUpWaiting(ctx, tx, a.Trial.ID, end.Problem)
		}
		if err == nil {
			err = erasure.Workspace(ctx, tx, a.Trial.AgentID, a.id)
		}
		if err != nil {
			return err
		}
		return tx.DeleteUser(ctx, a.id)
	})
}
