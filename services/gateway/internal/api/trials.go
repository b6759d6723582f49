package api

import (
	"context"
	"time"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/check"
	"warren/pkg/trial"
)

// trialWait is well within what proxies allow a request.
const trialWait = 10 * time.Second

type trialService struct {
	warrenv1.UnimplementedTrialServiceServer
	*Backend
}

func (s trialService) StartTrial(ctx context.Context, request *warrenv1.StartTrialRequest) (*warrenv1.Trial, error) {
	agent, order, err := s.order(ctx, request.GetAgentId(), request.GetPlan())
	if err != nil {
		return nil, err
	}
	order.Key = exchangeOf(ctx).r.Header.Get("Idempotency-Key")
	trialID, err := s.Trials.Start(ctx, agent, order)
	if err != nil {
		return nil, err
	}
	return s.GetTrial(ctx, &warrenv1.GetTrialRequest{TrialId: trialID})
}

func (s trialService) PreviewTrial(ctx context.Context, request *warrenv1.PreviewTrialRequest) (*warrenv1.Trial, error) {
	agent, order, err := s.order(ctx, request.GetAgentId(), request.GetPlan())
	if err != nil {
		return nil, err
	}
	report, err := s.Trials.Preview(ctx, agent, order, request.GetStepsOf())
	return trialMessage(report), err
}

func (s trialService) order(ctx context.Context, agentID string, plan *warrenv1.TrialPlan) (access.Agent, trial.Order, error) {
	agent, err := s.Access.Agent(ctx, agentID, access.Edit)
	if err != nil {
		return agent, trial.Order{}, err
	}
	wish := trial.OfDraft{Revision: int64(plan.GetRevision()), AgainstPublished: plan.GetAgainstPublished(), PersonalPaths: plan.GetPersonalPaths()}
	if plan != nil {
		wish.ModelID = plan.ModelId
	}
	order, err := s.Trials.Order(ctx, agent, wish)
	order.Checks, order.Fresh = plan.GetChecks(), plan.GetFresh()
	return agent, order, err
}

func (s trialService) GetTrial(ctx context.Context, request *warrenv1.GetTrialRequest) (*warrenv1.Trial, error) {
	proof, err := s.Access.Trial(ctx, request.GetTrialId())
	if err == nil && request.GetWait() {
		waiting, stop := context.WithTimeout(ctx, trialWait)
		defer stop()
		defer context.AfterFunc(s.Streams, stop)()
		s.Trials.Await(waiting, proof)
		proof, err = s.Access.Trial(ctx, request.GetTrialId()) // The caller may have lost it meanwhile.
	}
	if err != nil {
		return nil, err
	}
	report, err := s.Trials.Get(ctx, proof, request.GetStepsOf())
	return trialMessage(report), err
}

func (s trialService) CancelTrial(ctx context.Context, request *warrenv1.CancelTrialRequest) (*warrenv1.Trial, error) {
	proof, err := s.Access.Trial(ctx, request.GetTrialId())
	if err == nil {
		err = s.Trials.Cancel(ctx, proof)
	}
	if err != nil {
		return nil, err
	}
	report, err := s.Trials.Get(ctx, proof, "")
	return trialMessage(report), err
}

func trialMessage(from trial.Report) *warrenv1.Trial {
	return &warrenv1.Trial{
		Id: from.ID, Status: string(from.Status), Problem: from.Problem, Counts: trialCountsMessage(from.Counts), Compared: from.Compared, Concealed: from.Concealed,
		Baseline: trialSideMessage(from.Baseline), Candidate: trialSideMessage(from.Candidate), Checks: convert(from.Checks, trialCheckMessage),
		Currency: from.Currency, CreatedAt: timestamp(from.Created), EndedAt: timestamp(from.Ended),
	}
}

func trialCountsMessage(from trial.Counts) *warrenv1.TrialCounts {
	return &warrenv1.TrialCounts{
		Checks: int32(from.Checks), Passed: int32(from.Passed), Failed: int32(from.Failed), Broke: int32(from.Broke), Mended: int32(from.Mended),
		Noisy: int32(from.Noisy), Undecided: int32(from.Undecided), Invalid: int32(from.Invalid), Attempts: int32(from.Attempts), Pending: int32(from.Pending),
	}
}

func trialSideMessage(from trial.Totals) *warrenv1.TrialSide {
	return &warrenv1.TrialSide{Model: from.ModelName, Passed: int32(from.Passed), Cost: from.Cost, Tokens: from.Tokens, Seconds: from.Took.Seconds()}
}

func trialCheckMessage(from trial.Comparison) *warrenv1.TrialCheck {
	message := &warrenv1.TrialCheck{
		Path: from.Path, Name: check.Name(from.Path), Version: from.Version, Problem: from.Problem,
		Baseline: checkResultMessage(from.Baseline), Candidate: checkResultMessage(from.Candidate),
	}
	if from.Broke() {
		message.Change = "broke"
	} else if from.Mended() {
		message.Change = "mended"
	}
	return message
}

func checkResultMessage(from trial.Attempts) *warrenv1.CheckResult {
	return &warrenv1.CheckResult{Verdict: string(from.Verdict()), Noisy: from.Noisy(), Attempts: convert(from, attemptMessage)}
}

func attemptMessage(from trial.Attempt) *warrenv1.Attempt {
	return &warrenv1.Attempt{
		Verdict: string(from.Verdict), Problem: from.Problem, Cached: from.Cached, Cost: from.Cost, Tokens: from.Tokens, Seconds: from.Took.Seconds(),
		Findings: convert(from.Findings, func(found check.Finding) *warrenv1.Finding {
			return &warrenv1.Finding{Expectation: expectationMessage(found.Expectation), Met: found.Met, Reason: found.Reason}
		}),
		Steps: convert(from.Steps, func(step check.Step) *warrenv1.AttemptStep {
			return &warrenv1.AttemptStep{Kind: string(step.Kind), Subagent: step.Subagent, Text: step.Text, Tool: step.Tool, Arguments: step.Arguments, IsError: step.IsError}
		}),
	}
}
