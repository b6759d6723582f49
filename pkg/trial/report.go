package trial

import (
	"slices"
	"time"

	"warren/pkg/check"
)

// Status is how a trial stands. It says nothing of whether its checks passed.
type Status string

// The statuses.
const (
	Running   Status = "running"
	Completed Status = "completed"
	Cancelled Status = "cancelled"
	// Abandoned is a trial that could not be carried out.
	Abandoned Status = "failed"
	// Preview is one that has not been started.
	Preview Status = "preview"
)

// Verdict is what an attempt came to, or a check on one side.
type Verdict string

// The verdicts.
const (
	Pending Verdict = "pending"
	Passed  Verdict = "passed"
	Failed  Verdict = "failed"
	// Undecided is an attempt that could not be made, or a side on which too few could.
	Undecided Verdict = "undecided"
)

// Summary is all that may be told of a trial to someone who may not read the definition.
type Summary struct {
	ID     string
	Status Status
	// Problem is why it was [Abandoned].
	Problem string
	// Compared says that it has a baseline.
	Compared bool
	Counts   Counts
	// Ended is zero while it is running.
	Created, Ended time.Time
}

// Counts are of checks, but for the last two.
type Counts struct {
	Checks int
	// Passed and Failed are of the candidate.
	Passed, Failed int
	Broke, Mended  int
	// Noisy and Undecided are of either side.
	Noisy, Undecided int
	// Invalid checks have a problem in their files, and were not run.
	Invalid           int
	Attempts, Pending int
}

// Clear reports whether the trial has shown that nothing broke. Whatever could not be tested stands in the way of that.
func (s Summary) Clear() bool {
	return s.Status == Completed && s.Counts.Broke+s.Counts.Undecided+s.Counts.Invalid == 0
}

// Report is a trial in full, unless it is Concealed. Then it has only its summary.
type Report struct {
	Summary
	Concealed           bool
	Baseline, Candidate Totals
	Checks              []Comparison
	// Currency is that of the costs.
	Currency string
}

// Totals are of one side.
type Totals struct {
	ModelName string
	// Passed counts checks.
	Passed int
	Effort
}

// Effort is what attempts took, whichever trial paid. Its JSON form is stored.
type Effort struct {
	// Cost and Tokens include the judge's call.
	Cost   float64 `json:"cost,omitempty"`
	Tokens int64   `json:"tokens,omitempty"`
	// Took is the time of the model and the tools, without any waiting.
	Took time.Duration `json:"took,omitempty"`
}

// Comparison is one check on both sides.
type Comparison struct {
	Path, Version string
	// Problem is why the check could not be run.
	Problem             string
	Baseline, Candidate Attempts
}

// Broke reports whether it passed on the baseline, and failed on the candidate.
func (c Comparison) Broke() bool {
	return c.Baseline.Verdict() == Passed && c.Candidate.Verdict() == Failed
}

// Mended is the opposite.
func (c Comparison) Mended() bool {
	return c.Baseline.Verdict() == Failed && c.Candidate.Verdict() == Passed
}

// Attempts are those at one check on one side.
type Attempts []Attempt

// Verdict is [Passed] if most did, and [Failed] once most can't. It is empty if there are none.
func (a Attempts) Verdict() Verdict {
	switch {
	case len(a) == 0:
		return ""
	case 2*a.count(Passed) > len(a):
		return Passed
	case 2*a.count(Failed) >= len(a):
		return Failed
	case a.count(Pending) > 0:
		return Pending
	}
	return Undecided
}

// Noisy reports whether some passed and some failed.
func (a Attempts) Noisy() bool { return a.count(Passed) > 0 && a.count(Failed) > 0 }

func (a Attempts) count(verdict Verdict) (count int) {
	for _, attempt := range a {
		count += one(attempt.Verdict == verdict)
	}
	return count
}

// Attempt is one check, run once on one side.
type Attempt struct {
	Verdict Verdict
	// Cached means that it was made earlier, and this trial did not pay for it.
	Cached bool
	Result
	// Steps is nil unless they were asked for.
	Steps []check.Step
}

// Result is what is known of an attempt. Its JSON form is stored.
type Result struct {
	// Problem is why it could not be made, or why its run failed. Then there are no findings.
	Problem  string          `json:"problem,omitempty"`
	Findings []check.Finding `json:"findings,omitempty"`
	Effort
}

// add counts a check.
func (r *Report) add(c Comparison) {
	r.Checks = append(r.Checks, c)
	r.Baseline.add(c.Baseline)
	r.Candidate.add(c.Candidate)

	all := slices.Concat(c.Baseline, c.Candidate)
	r.Counts.Checks++
	r.Counts.Passed += one(c.Candidate.Verdict() == Passed)
	r.Counts.Failed += one(c.Candidate.Verdict() == Failed)
	r.Counts.Broke += one(c.Broke())
	r.Counts.Mended += one(c.Mended())
	r.Counts.Noisy += one(c.Baseline.Noisy() || c.Candidate.Noisy())
	r.Counts.Undecided += one(c.Baseline.Verdict() == Undecided || c.Candidate.Verdict() == Undecided)
	r.Counts.Invalid += one(c.Problem != "")
	r.Counts.Attempts += len(all)
	r.Counts.Pending += all.count(Pending)
}

func (t *Totals) add(attempts Attempts) {
	t.Passed += one(attempts.Verdict() == Passed)
	for _, attempt := range attempts {
		t.Cost += attempt.Cost
		t.Tokens += attempt.Tokens
		t.Took += attempt.Took
	}
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
