package api

import (
	"context"

	"google.golang.org/protobuf/types/known/emptypb"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/feedback"
)

type feedbackService struct {
	warrenv1.UnimplementedFeedbackServiceServer
	*Backend
}

func (s feedbackService) GiveFeedback(ctx context.Context, request *warrenv1.GiveFeedbackRequest) (*warrenv1.Feedback, error) {
	answer, err := s.Access.Run(ctx, request.GetRunId(), access.Use)
	if err != nil {
		return nil, err
	}
	var attached *feedback.Exchange
	if request.GetAttach() {
		shown, err := s.ownExchange(ctx, answer)
		if err != nil {
			return nil, err
		}
		attached = &shown
	}
	given, err := s.Feedback.Give(ctx, answer, feedback.Opinion{Rating: feedback.Rating(request.GetRating()), Correction: request.GetCorrection()}, attached)
	return feedbackMessage(given), err
}

func (s feedbackService) WithdrawFeedback(ctx context.Context, request *warrenv1.WithdrawFeedbackRequest) (*emptypb.Empty, error) {
	answer, err := s.Access.Run(ctx, request.GetRunId(), access.Keep)
	if err != nil {
		return nil, err
	}
	return &emptypb.Empty{}, s.Feedback.Withdraw(ctx, answer)
}

func (s feedbackService) GetExchange(ctx context.Context, request *warrenv1.GetExchangeRequest) (*warrenv1.Exchange, error) {
	answer, err := s.Access.Run(ctx, request.GetRunId(), access.Keep)
	if err != nil {
		return nil, err
	}
	shown, err := s.ownExchange(ctx, answer)
	return exchangeMessage(shown), err
}

func (s feedbackService) ownExchange(ctx context.Context, answer access.Run) (feedback.Exchange, error) {
	user, err := s.Accounts.Me(ctx)
	if err != nil {
		return feedback.Exchange{}, err
	}
	return s.Feedback.Exchange(ctx, answer, user.Username)
}

func (s feedbackService) ListFeedback(ctx context.Context, request *warrenv1.ListFeedbackRequest) (*warrenv1.ListFeedbackResponse, error) {
	in, err := s.Access.Conversation(ctx, request.GetConversationId(), access.Keep)
	if err != nil {
		return nil, err
	}
	list := func(after string, most int) ([]feedback.Feedback, error) {
		return s.Feedback.InConversation(ctx, in, after, most)
	}
	found, next, err := paginate(request, list, func(last, _ feedback.Feedback) string { return last.RunID })
	return &warrenv1.ListFeedbackResponse{Feedback: convert(found, feedbackMessage), NextPageToken: next}, err
}

func (s feedbackService) ListAttachedFeedback(ctx context.Context, request *warrenv1.ListAttachedFeedbackRequest) (*warrenv1.ListAttachedFeedbackResponse, error) {
	proof, err := s.Access.Agent(ctx, request.GetAgentId(), access.Edit)
	if err != nil {
		return nil, err
	}
	list := func(before string, most int) ([]feedback.Attached, error) {
		return s.Feedback.ListAttached(ctx, proof, request.GetResolved(), before, most)
	}
	found, next, err := paginate(request, list, func(last, _ feedback.Attached) string { return last.ID })
	return &warrenv1.ListAttachedFeedbackResponse{Feedback: convert(found, attachedFeedbackMessage), NextPageToken: next}, err
}

func (s feedbackService) ResolveFeedback(ctx context.Context, request *warrenv1.ResolveFeedbackRequest) (*warrenv1.AttachedFeedback, error) {
	proof, err := s.Access.Agent(ctx, request.GetAgentId(), access.Edit)
	if err != nil {
		return nil, err
	}
	changed, err := s.Feedback.Resolve(ctx, proof, request.GetFeedbackId(), request.GetResolved())
	return attachedFeedbackMessage(changed), err
}

func feedbackMessage(from feedback.Feedback) *warrenv1.Feedback {
	return &warrenv1.Feedback{
		RunId: from.RunID, Rating: string(from.Rating), Correction: from.Correction, Attached: from.Attached, UpdatedAt: timestamp(from.Updated),
	}
}

func exchangeMessage(from feedback.Exchange) *warrenv1.Exchange {
	return &warrenv1.Exchange{AuthorName: from.Author, Message: from.Message, Answer: from.Answer}
}

func attachedFeedbackMessage(from feedback.Attached) *warrenv1.AttachedFeedback {
	return &warrenv1.AttachedFeedback{
		Id: from.ID, Version: from.Version, Rating: string(from.Rating), Correction: from.Correction,
		Exchange: exchangeMessage(from.Exchange), Resolved: from.Resolved, CreatedAt: timestamp(from.Created),
	}
}
