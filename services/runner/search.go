package runner

import (
	"cmp"
	"context"

	"warren/pkg/access"
	runnerv1 "warren/pkg/api/warren/runner/v1"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/fault"
	"warren/pkg/search"
	"warren/pkg/vfs"
)

// Search opens the person's view and not the agent's, so with only "run" it has no definition.
func (s *service) Search(ctx context.Context, request *warrenv1.SearchRequest) (*warrenv1.SearchResponse, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Keep)
	if err != nil {
		return nil, err
	}
	query, err := search.ParseQuery(request.GetQ())
	if err != nil {
		return nil, err
	}
	if request.GetLimit() < 0 {
		return nil, fault.New(fault.Invalid, "invalid_field", "limit can't be negative")
	}
	limit := min(cmp.Or(int(request.GetLimit()), search.DefaultLimit), search.MaxLimit)
	result, err := s.indexes.Of(s.Workspaces.Open(agent))(ctx, query, limit, nil)
	if err != nil {
		return nil, err
	}
	response := &warrenv1.SearchResponse{Partial: len(result.Gaps) > 0, ByMeaning: result.ByMeaning}
	for _, hit := range result.Hits {
		response.Hits = append(response.Hits, &warrenv1.SearchHit{Path: hit.Path, Line: int32(hit.Line), Text: hit.Text, Page: int32(hit.Page), Sheet: hit.Sheet})
	}
	for _, gap := range result.Gaps {
		response.Unsearched = append(response.Unsearched, &warrenv1.UnsearchedFile{Path: gap.Path, Problem: gap.Problem})
	}
	return response, nil
}

// maxConversationHits is as many as a person looks through before they type another word.
const maxConversationHits = 30

func (s *service) SearchConversations(ctx context.Context, request *warrenv1.SearchConversationsRequest) (*warrenv1.SearchConversationsResponse, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Keep)
	if err != nil {
		return nil, err
	}
	query, err := search.ParseQuery(request.GetQ())
	if err != nil {
		return nil, err
	}
	hits, partial, err := s.indexes.ConversationsOf(s.Store, agent).Find(ctx, query, maxConversationHits)
	response := &warrenv1.SearchConversationsResponse{Partial: partial}
	for _, hit := range hits {
		response.Hits = append(response.Hits, &warrenv1.ConversationHit{ConversationId: hit.ID, Title: hit.Title, RunId: hit.RunID, Text: hit.Text})
	}
	return response, err
}

// ListKnowledge has the person's view too.
func (s *service) ListKnowledge(ctx context.Context, request *runnerv1.ListKnowledgeRequest) (*runnerv1.ListKnowledgeResponse, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Keep)
	if err != nil {
		return nil, err
	}
	view := s.Workspaces.Open(agent)
	var files []vfs.File
	for file, err := range view.WalkFrom(ctx, "knowledge", request.GetFrom()) {
		if fault.Is(err, fault.NotFound) || len(files) >= int(request.GetMost()) {
			break
		}
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	statuses, err := s.indexes.Statuses(ctx, view, files)
	if err != nil {
		return nil, err
	}
	response := &runnerv1.ListKnowledgeResponse{}
	for i, status := range statuses {
		response.Files = append(response.Files, &warrenv1.KnowledgeFile{
			Path: files[i].Path, Mount: files[i].Mount, Size: int32(files[i].Size),
			Status: string(status.State), Problem: status.Problem, Pages: int32(status.Pages), Sheets: status.Sheets,
			PagesReadByModel: int32(status.Scans.Read),
		})
	}
	return response, nil
}
