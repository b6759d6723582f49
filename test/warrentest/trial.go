package warrentest

import (
	"net/http"
	"net/url"
	"strings"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/test/fakeprovider"
)

// StartTrial starts a trial of the draft. A nil plan is all its checks, with no baseline.
func (a *Agent) StartTrial(plan *warrenv1.TrialPlan, headers ...string) *warrenv1.Trial {
	a.t.Helper()
	if plan == nil {
		plan = &warrenv1.TrialPlan{}
	}
	var started warrenv1.Trial
	a.Must(http.MethodPost, a.Path("/trials"), plan, &started, headers...)
	return &started
}

// Try starts a trial and waits for its end.
func (a *Agent) Try(plan *warrenv1.TrialPlan) *warrenv1.Trial {
	a.t.Helper()
	return a.TrialEnded(a.StartTrial(plan).GetId())
}

// PreviewTrial returns what is cached of a trial.
func (a *Agent) PreviewTrial(plan *warrenv1.TrialPlan) *warrenv1.Trial {
	a.t.Helper()
	var preview warrenv1.Trial
	a.Must(http.MethodPost, a.Path("/trials/preview"), &warrenv1.PreviewTrialRequest{Plan: plan}, &preview)
	return &preview
}

// Trial returns a trial as it stands, with the steps of the check at a path, which may be empty.
func (u *User) Trial(trialID, stepsOf string) *warrenv1.Trial {
	u.t.Helper()
	var trial warrenv1.Trial
	u.Must(http.MethodGet, "/trials/"+trialID+"?stepsOf="+url.QueryEscape(stepsOf), nil, &trial)
	return &trial
}

// TrialEnded waits for a trial to end.
func (u *User) TrialEnded(trialID string) *warrenv1.Trial {
	u.t.Helper()
	var trial warrenv1.Trial
	for ctx := Context(u.t); trial.GetEndedAt() == nil; {
		u.Check(u.Call(ctx, http.MethodGet, "/trials/"+trialID+"?wait=true", nil, &trial))
	}
	return &trial
}

// Judging reports whether a request is for a ruling on rubrics, which is a line such as "1: PASS - why" for each.
func Judging(request fakeprovider.Request) bool {
	return strings.HasPrefix(request.System, "You judge how an AI agent")
}

// InSteps returns the reply that is next, by how many the model has given since the user's latest message.
// Unlike a queue, it serves any number of runs at once.
func InSteps(request fakeprovider.Request, replies ...fakeprovider.Reply) fakeprovider.Reply {
	given := 0
	for _, message := range request.Messages {
		switch message.Role {
		case fakeprovider.User:
			given = 0
		case fakeprovider.Assistant:
			given++
		}
	}
	if given >= len(replies) {
		return fakeprovider.Unscripted(request)
	}
	return replies[given]
}
