package api

import (
	"context"
	"slices"

	"google.golang.org/protobuf/types/known/emptypb"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/search"
)

type conversationService struct {
	warrenv1.UnimplementedConversationServiceServer
	*Backend
}

func (s conversationService) CreateConversation(ctx context.Context, request *warrenv1.CreateConversationRequest) (*warrenv1.Conversation, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Use)
	if err != nil {
		return nil, err
	}
	key := exchangeOf(ctx).r.Header.Get("Idempotency-Key")
	created, err := s.Conversations.CreateOnce(ctx, agent, key, request.GetTitle(), request.GetPermissionMode(), request.GetTemporary())
	return conversationMessage(created), err
}

func (s conversationService) ListConversations(ctx context.Context, request *warrenv1.ListConversationsRequest) (*warrenv1.ListConversationsResponse, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Keep)
	if err != nil {
		return nil, err
	}
	list := func(after conversation.Cursor, most int) ([]conversation.Conversation, error) {
		if request.GetPinned() {
			return s.Conversations.ListPinned(ctx, agent, after, most)
		}
		return s.Conversations.List(ctx, agent, after, most)
	}
	found, next, err := paginate(request, list, func(last, _ conversation.Conversation) conversation.Cursor { return last.Cursor() })
	return &warrenv1.ListConversationsResponse{Conversations: convert(found, conversationMessage), NextPageToken: next}, err
}

func (s conversationService) SearchConversations(ctx context.Context, request *warrenv1.SearchConversationsRequest) (*warrenv1.SearchConversationsResponse, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Keep)
	if err != nil {
		return nil, err
	}
	// The runner checks it too, but gRPC would fail first on text that is not UTF-8.
	if err := fault.CheckText("q", request.GetQ(), 1, search.MaxQueryLength); err != nil {
		return nil, err
	}
	return s.Runners.SearchConversations(toIndexes(ctx, agent), request)
}

func (s conversationService) GetConversation(ctx context.Context, request *warrenv1.GetConversationRequest) (*warrenv1.Conversation, error) {
	proof, err := s.Access.Conversation(ctx, request.GetConversationId(), access.Keep)
	if err != nil {
		return nil, err
	}
	found, err := s.Conversations.Get(ctx, proof)
	return conversationMessage(found), err
}

func (s conversationService) UpdateConversation(ctx context.Context, request *warrenv1.UpdateConversationRequest) (*warrenv1.Conversation, error) {
	proof, err := s.Access.Conversation(ctx, request.GetConversationId(), access.Use)
	if err != nil {
		return nil, err
	}
	updated, err := s.Conversations.Update(ctx, proof, request.Title, request.PermissionMode, request.Pinned)
	return conversationMessage(updated), err
}

func (s conversationService) DeleteConversation(ctx context.Context, request *warrenv1.DeleteConversationRequest) (*emptypb.Empty, error) {
	proof, err := s.Access.Conversation(ctx, request.GetConversationId(), access.Keep)
	if err != nil {
		return nil, err
	}
	return &emptypb.Empty{}, s.Conversations.Delete(ctx, proof)
}

func (s conversationService) ListEvents(ctx context.Context, request *warrenv1.ListEventsRequest) (*warrenv1.ListEventsResponse, error) {
	proof, err := s.Access.Conversation(ctx, request.GetConversationId(), access.Keep)
	if err != nil {
		return nil, err
	}
	events, next, err := paginate(request,
		func(before int64, most int) ([]journal.Event, error) {
			return s.Conversations.History(ctx, proof, int64(request.GetReplacedBy()), before, most)
		},
		func(last, _ journal.Event) int64 { return last.Seq })
	slices.Reverse(events)
	return &warrenv1.ListEventsResponse{Events: convert(events, eventMessage), NextPageToken: next}, err
}

func (s conversationService) GetPrompt(ctx context.Context, request *warrenv1.GetPromptRequest) (*warrenv1.Prompt, error) {
	if _, err := s.Access.Conversation(ctx, request.GetConversationId(), access.Use); err != nil {
		return nil, err
	}
	return s.Runners.GetPrompt(ctx, request)
}

func conversationMessage(from conversation.Conversation) *warrenv1.Conversation {
	return &warrenv1.Conversation{
		Id: from.ID, AgentId: from.AgentID, Title: from.Title, ModelId: from.ModelID, PermissionMode: string(from.Mode),
		Temporary: from.Temporary, Pinned: from.Pinned, ParentId: from.ParentID, Subagent: from.Subagent,
		CreatedAt: timestamp(from.Created), UpdatedAt: timestamp(from.Updated),
	}
}
