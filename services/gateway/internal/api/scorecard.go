package api

import (
	"context"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/tally"
	"warren/pkg/trial"
	"warren/services/gateway/internal/agent"
)

type scorecardService struct {
	warrenv1.UnimplementedScorecardServiceServer
	*Backend
}

func (s scorecardService) GetScorecard(ctx context.Context, request *warrenv1.GetScorecardRequest) (*warrenv1.GetScorecardResponse, error) {
	proof, err := s.Access.Agent(ctx, request.GetAgentId(), access.Edit)
	if err != nil {
		return nil, err
	}
	list := func(from int32, most int) ([]agent.Score, error) {
		return s.Agents.Scores(ctx, proof, from, most)
	}
	scores, next, err := paginate(request, list, func(_, next agent.Score) int32 { return next.Version.Number })
	if err != nil {
		return nil, err
	}
	draft, err := s.Agents.DraftTally(ctx, proof)
	if err != nil {
		return nil, err
	}
	versions := convert(scores, scoreMessage)
	for i, score := range scores {
		var checks trial.Tally
		if score.Revision() != 0 {
			if checks, err = s.Trials.Tally(ctx, proof, score.Revision()); err != nil {
				return nil, err
			}
		}
		versions[i].Checks = &warrenv1.CheckTally{Passed: int32(checks.Passed), Failed: int32(checks.Failed), Untried: int32(checks.Untried)}
	}
	chosen, err := s.Settings.Get(ctx)
	return &warrenv1.GetScorecardResponse{Versions: versions, NextPageToken: next, Draft: tallyMessage(draft), Currency: chosen.Currency}, err
}

func scoreMessage(from agent.Score) *warrenv1.VersionTally {
	return &warrenv1.VersionTally{Version: versionMessage(from.Version), Tally: tallyMessage(from.Tally)}
}

func tallyMessage(from tally.Tally) *warrenv1.Tally {
	return &warrenv1.Tally{
		CompletedRuns: from.Completed, FailedRuns: from.Failed, Up: from.Up, Down: from.Down, Tokens: from.Tokens, Cost: from.Cost,
		Skills: convert(from.Skills, func(skill tally.Skill) *warrenv1.SkillTally {
			return &warrenv1.SkillTally{Folder: skill.Folder, Uses: skill.Uses}
		}),
	}
}
