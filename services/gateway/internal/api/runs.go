package api

import (
	"context"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/conversation"
	"warren/pkg/run"
)

func (s conversationService) SendMessage(ctx context.Context, request *warrenv1.SendMessageRequest) (*warrenv1.SendMessageResponse, error) {
	to, err := s.Access.Conversation(ctx, request.GetConversationId(), access.Use)
	if err != nil {
		return nil, err
	}
	runID, err := s.Queue.Send(ctx, to, run.Message{
		Text: request.GetText(), Attachments: request.GetAttachments(), ModelID: request.ModelId, TimeZone: request.GetTimeZone(),
		IdempotencyKey: exchangeOf(ctx).r.Header.Get("Idempotency-Key"),
	})
	return &warrenv1.SendMessageResponse{RunId: runID}, err
}

func (s conversationService) RetryRun(ctx context.Context, request *warrenv1.RetryRunRequest) (*warrenv1.SendMessageResponse, error) {
	earlier, err := s.Access.Run(ctx, request.GetRunId(), access.Use)
	if err != nil {
		return nil, err
	}
	runID, err := s.Queue.Retry(ctx, earlier, request.ModelId)
	return &warrenv1.SendMessageResponse{RunId: runID}, err
}

func (s conversationService) ReplaceRun(ctx context.Context, request *warrenv1.ReplaceRunRequest) (*warrenv1.SendMessageResponse, error) {
	earlier, err := s.Access.Run(ctx, request.GetRunId(), access.Use)
	if err != nil {
		return nil, err
	}
	runID, err := s.Queue.Replace(ctx, earlier, run.Edit{
		Text: request.Text, ModelID: request.ModelId, TimeZone: request.GetTimeZone(), AcceptEffects: request.GetAcceptEffects(),
	})
	return &warrenv1.SendMessageResponse{RunId: runID}, err
}

func (s conversationService) GetActivity(ctx context.Context, _ *warrenv1.GetActivityRequest) (*warrenv1.Activity, error) {
	activity, err := s.Conversations.Activity(ctx)
	return &warrenv1.Activity{Working: int32(activity.Working), Ended: convert(activity.Ended, func(from conversation.EndedRun) *warrenv1.EndedRun {
		return &warrenv1.EndedRun{
			RunId: from.ID, Status: string(from.Status), AgentId: from.AgentID, ConversationId: from.ConversationID, ConversationTitle: from.Title,
		}
	})}, err
}

func (s conversationService) GetRun(ctx context.Context, request *warrenv1.GetRunRequest) (*warrenv1.Run, error) {
	proof, err := s.Access.Run(ctx, request.GetRunId(), access.Keep)
	if err != nil {
		return nil, err
	}
	found, err := s.Queue.Get(ctx, proof)
	return runMessage(found), err
}

func (s conversationService) CancelRun(ctx context.Context, request *warrenv1.CancelRunRequest) (*warrenv1.Run, error) {
	proof, err := s.Access.Run(ctx, request.GetRunId(), access.Keep)
	if err != nil {
		return nil, err
	}
	cancelled, err := s.Queue.Cancel(ctx, proof)
	return runMessage(cancelled), err
}

func runMessage(from run.Run) *warrenv1.Run {
	return &warrenv1.Run{
		Id: from.ID, ConversationId: from.ConversationID, Status: string(from.Status),
		Failure: failureMessage(from.Failure), Usage: usageMessage(from.Usage), CreatedAt: timestamp(from.Created), EndedAt: timestamp(from.Ended),
	}
}
