package harness

import (
	"context"

	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/permission"
	"warren/pkg/tool"
	"warren/pkg/vfs"
)

// attempt is one try at one call, and what its result has to record.
type attempt struct {
	call       model.Call
	invocation tool.Invocation
	described  permission.Call
	// asks is set if the call may not run until its user says so.
	asks *permission.Decision
	// decision is nil until the call has been allowed or denied, and again once that is in the journal.
	decision *journal.Decision
	stage    vfs.Stage
	files    *screened
	env      tool.Env
	// runTool is as in [Run].
	runTool func(context.Context, tool.Invocation, tool.Env) (string, error)
}

// permit is the only source of attempts, so no tool runs without being judged.
// It returns one even with an error, for the result to be made from.
func (l *loop) permit(ctx context.Context, policy permission.Policy, call model.Call) (a *attempt, err error) {
	a = l.newAttempt(policy, call)
	switch l.lastStop {
	case model.StopLength:
		return a, tool.Mistake("your answer was cut off at the output limit, so none of its calls was run; do the work in smaller pieces")
	case model.StopRefused:
		return a, tool.Mistake("the provider stopped your answer, so none of its calls was run")
	case model.StopDone:
	}
	if a.invocation, err = l.Tools.Prepare(call); err != nil {
		return a, err
	}
	if a.described, err = a.invocation.Call(ctx, l.Files); err != nil {
		return a, err
	}
	a.described.MayRepeat = len(l.unknown) > 0 && l.unknown[digestOf(call)] || l.mayRepeatLostWork(a)
	judged := policy.Judge(a.described)
	switch answered := l.answerTo(call); {
	case answered != nil && judged.Behavior != permission.Deny:
		return a, a.obey(answered, l.warnedOfRepeat(answered))
	case judged.Behavior == permission.Ask:
		// Nobody is asked to approve a write that could not be made.
		for _, path := range a.described.Writes {
			if _, err := l.Files.MountFor(ctx, path); err != nil && !a.described.OnHost {
				return a, err
			}
		}
		a.asks = &judged
		return a, nil
	}
	if a.decision = journal.DecisionOf(call.Tool, judged); judged.Behavior == permission.Deny {
		return a, fault.New(fault.Forbidden, "denied", "%s", judged.Message)
	}
	return a, nil
}

func (l *loop) newAttempt(policy permission.Policy, call model.Call) *attempt {
	stage := l.Files.Stage()
	files := &screened{Reader: stage, policy: policy}
	return &attempt{call: call, stage: stage, files: files, runTool: l.RunTool, env: tool.Env{
		Files: screenedStage{files, stage}, Root: l.Root, OperationID: call.ID, Policy: policy, Message: l.message, Task: l.tasks[call.ID],
		Sight: &tool.Sight{Earlier: l.seen, Pinned: func(ctx context.Context, path string) (vfs.File, error) {
			return l.at(0).Stat(ctx, path)
		}},
		Withholds: func(ctx context.Context, path string) (bool, error) {
			if l.Withholds == nil {
				return false, nil
			}
			return l.Withholds(ctx, path, stage.Changes())
		},
		Output: func(text string) { l.Preview(model.Delta{Kind: model.DeltaOutput, CallID: call.ID, Text: text}) },
	}}
}

func (a *attempt) obey(answered *approval, warnedOfRepeat bool) error {
	if answered.decided.Answer == journal.Deny {
		a.decision = &journal.Decision{Tool: a.call.Tool, Behavior: permission.Deny, Reason: journal.ByUser}
		message := "the user denied this call, so it was not run; don't try to do the same another way"
		if reason := answered.decided.Reason; reason != "" {
			message += ". They said: " + reason
		}
		return fault.New(fault.Forbidden, "denied", "%s", message)
	}
	if a.described.MayRepeat && !warnedOfRepeat {
		return tool.Mistake("this was not run, because the same call may have had its effect since the user approved it; check first, or call it again to ask them")
	}
	a.decision = &journal.Decision{Tool: a.call.Tool, Behavior: permission.Allow, Reason: journal.ByUser}
	a.approve(answered)
	return nil
}

// approve lets the call touch what its user was asked about, as it was then.
func (a *attempt) approve(answered *approval) {
	a.env.Policy = a.env.Policy.Approved(a.described)
	a.files.policy, a.env.Shown = a.env.Policy, answered.versions
}

func (a *attempt) run(ctx context.Context) (text string, err error) {
	if a.runTool != nil {
		text, err = a.runTool(ctx, a.invocation, a.env)
	} else {
		text, err = a.invocation.Run(ctx, a.env)
	}
	if err != nil {
		return text, err
	}
	for _, change := range a.stage.Changes() {
		if version, shown := a.env.Shown[change.Path]; shown && version != change.Base {
			return "", tool.Mistake("%s has changed since the user was shown this edit, so it was not made; read the file again", change.Path)
		}
	}
	if a.files.hid.Load() {
		text += tool.ScreenedNote
	}
	return text, nil
}
