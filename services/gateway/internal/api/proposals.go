package api

import (
	"context"

	"google.golang.org/protobuf/types/known/emptypb"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/fault"
	"warren/pkg/proposal"
	"warren/pkg/trial"
)

type proposalService struct {
	warrenv1.UnimplementedProposalServiceServer
	*Backend
}

func (s proposalService) PreviewProposal(ctx context.Context, request *warrenv1.PreviewProposalRequest) (*warrenv1.ProposalPreview, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Use)
	if err != nil {
		return nil, err
	}
	preview, err := s.Proposals.Preview(ctx, agent, request.GetPaths())
	return &warrenv1.ProposalPreview{Files: convert(preview.Files, diffMessage), Provenance: string(preview.Provenance), Seen: preview.Seen}, err
}

func (s proposalService) Propose(ctx context.Context, request *warrenv1.ProposeRequest) (*warrenv1.Proposal, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Use)
	if err != nil {
		return nil, err
	}
	proposalID, err := s.Proposals.Propose(ctx, agent, request.GetPaths(), request.GetSeen())
	if err != nil {
		return nil, err
	}
	return s.standing(ctx, proposalID)
}

func (s proposalService) ListProposals(ctx context.Context, request *warrenv1.ListProposalsRequest) (*warrenv1.ListProposalsResponse, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Keep)
	if err != nil {
		return nil, err
	}
	list := func(from string, most int) ([]proposal.Proposal, error) {
		return s.Proposals.List(ctx, agent, proposal.State(request.GetState()), from, most)
	}
	found, next, err := paginate(request, list, func(_, next proposal.Proposal) string { return next.ID })
	return &warrenv1.ListProposalsResponse{Proposals: convert(found, proposalMessage), NextPageToken: next}, err
}

func (s proposalService) GetProposal(ctx context.Context, request *warrenv1.GetProposalRequest) (*warrenv1.GetProposalResponse, error) {
	proof, err := s.Access.Proposal(ctx, request.GetProposalId())
	if err != nil {
		return nil, err
	}
	details, err := s.Proposals.Get(ctx, proof)
	if err != nil {
		return nil, err
	}
	tried, err := trial.Summarise(ctx, s.Trials.Store.Read(), details.TrialID)
	if err != nil && !fault.Is(err, fault.NotFound) { // It may have had none, and trials expire.
		return nil, err
	}
	response := &warrenv1.GetProposalResponse{
		Proposal: proposalMessage(details.Proposal), Comments: convert(details.Comments, commentMessage),
		TrialStatus: string(tried.Status), TrialCounts: trialCountsMessage(tried.Counts), TrialStale: details.TrialStale,
		Edited: details.Edited, Aside: details.Aside, KeptPaths: details.KeptPaths,
	}
	if proof.Agent().Level() >= access.Edit {
		response.TrialId = tried.ID
	}
	return response, nil
}

func (s proposalService) DiffProposal(ctx context.Context, request *warrenv1.DiffProposalRequest) (*warrenv1.DiffProposalResponse, error) {
	proof, err := s.Access.Proposal(ctx, request.GetProposalId())
	if err != nil {
		return nil, err
	}
	diffs, seen, err := s.Proposals.Diff(ctx, proof)
	return &warrenv1.DiffProposalResponse{Files: convert(diffs, diffMessage), Seen: seen}, err
}

func (s proposalService) GetProposedFile(ctx context.Context, request *warrenv1.GetProposedFileRequest) (*warrenv1.ProposedFile, error) {
	proof, err := s.Access.Proposal(ctx, request.GetProposalId())
	if err != nil {
		return nil, err
	}
	file, err := s.Proposals.File(ctx, proof, request.GetPath())
	if err != nil {
		return nil, err
	}
	content, err := file.ReadAll(ctx)
	return &warrenv1.ProposedFile{Content: content}, err
}

func (s proposalService) CommentOnProposal(ctx context.Context, request *warrenv1.CommentOnProposalRequest) (*emptypb.Empty, error) {
	return &emptypb.Empty{}, s.act(ctx, request.GetProposalId(), func(ctx context.Context, proof access.Proposal) error {
		return s.Proposals.Comment(ctx, proof, request.GetText())
	})
}

func (s proposalService) WithdrawProposal(ctx context.Context, request *warrenv1.WithdrawProposalRequest) (*emptypb.Empty, error) {
	return &emptypb.Empty{}, s.act(ctx, request.GetProposalId(), s.Proposals.Withdraw)
}

func (s proposalService) EditProposal(ctx context.Context, request *warrenv1.EditProposalRequest) (*emptypb.Empty, error) {
	edit := proposal.Edit{Path: request.GetPath(), Text: request.Text, MoveTo: request.GetMoveTo(), Drop: request.GetDrop()}
	return &emptypb.Empty{}, s.act(ctx, request.GetProposalId(), func(ctx context.Context, proof access.Proposal) error {
		return s.Proposals.Edit(ctx, proof, edit, request.GetSeen())
	})
}

func (s proposalService) TryProposal(ctx context.Context, request *warrenv1.TryProposalRequest) (*emptypb.Empty, error) {
	return &emptypb.Empty{}, s.act(ctx, request.GetProposalId(), s.Proposals.Try)
}

func (s proposalService) DeclineProposal(ctx context.Context, request *warrenv1.DeclineProposalRequest) (*warrenv1.Proposal, error) {
	if err := s.act(ctx, request.GetProposalId(), s.Proposals.Decline); err != nil {
		return nil, err
	}
	return s.standing(ctx, request.GetProposalId())
}

func (s proposalService) AcceptProposal(ctx context.Context, request *warrenv1.AcceptProposalRequest) (*warrenv1.Proposal, error) {
	accept := func(ctx context.Context, proof access.Proposal) error {
		return s.Proposals.Accept(ctx, proof, request.GetSeen())
	}
	if err := s.act(ctx, request.GetProposalId(), accept); err != nil {
		return nil, err
	}
	return s.standing(ctx, request.GetProposalId())
}

func (s proposalService) act(ctx context.Context, proposalID string, action func(context.Context, access.Proposal) error) error {
	proof, err := s.Access.Proposal(ctx, proposalID)
	if err != nil {
		return err
	}
	return action(ctx, proof)
}

func (s proposalService) standing(ctx context.Context, proposalID string) (*warrenv1.Proposal, error) {
	response, err := s.GetProposal(ctx, &warrenv1.GetProposalRequest{ProposalId: proposalID})
	return response.GetProposal(), err
}

func proposalMessage(from proposal.Proposal) *warrenv1.Proposal {
	return &warrenv1.Proposal{
		Id: from.ID, AgentId: from.AgentID, Title: from.Title, AuthorId: from.AuthorID, AuthorName: from.AuthorName,
		State: string(from.State), Version: from.Version, Provenance: string(from.Provenance), CreatedAt: timestamp(from.Created),
	}
}

func commentMessage(from proposal.Comment) *warrenv1.ProposalComment {
	return &warrenv1.ProposalComment{Id: from.ID, AuthorName: from.AuthorName, Text: from.Text, CreatedAt: timestamp(from.Created)}
}
