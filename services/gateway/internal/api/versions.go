package api

import (
	"context"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/workspace"
	"warren/services/gateway/internal/agent"
)

type versionService struct {
	warrenv1.UnimplementedVersionServiceServer
	*Backend
}

// draftCursor keeps every page of a listing on the revision that the first one showed.
type draftCursor struct {
	Revision int64
	After    string
}

func (s versionService) DiffDraft(ctx context.Context, request *warrenv1.DiffDraftRequest) (*warrenv1.DiffDraftResponse, error) {
	proof, err := s.Access.Agent(ctx, request.GetAgentId(), access.Edit)
	if err != nil {
		return nil, err
	}
	var shown agent.Standing
	list := func(from draftCursor, most int) (diffs []workspace.FileDiff, err error) {
		diffs, shown, err = s.Agents.DiffDraft(ctx, proof, from.Revision, from.After, most)
		return diffs, err
	}
	diffs, next, err := paginate(diffPage{request}, list, func(last, _ workspace.FileDiff) draftCursor { return draftCursor{shown.Revision, last.Path} })
	response := &warrenv1.DiffDraftResponse{Files: convert(diffs, diffMessage), NextPageToken: next, Revision: int32(shown.Revision), PublishedVersion: shown.Version}
	if err != nil || request.GetPageToken() != "" {
		return response, err
	}
	draft, err := s.Workspaces.OpenDraft(proof)
	if err == nil {
		response.PersonalPaths, err = draft.Adoptable(ctx)
	}
	return response, err
}

func (s versionService) Publish(ctx context.Context, request *warrenv1.PublishRequest) (*warrenv1.Version, error) {
	proof, err := s.Access.Agent(ctx, request.GetAgentId(), access.Edit)
	if err != nil {
		return nil, err
	}
	version, err := s.Agents.Publish(ctx, proof, agent.Publication{
		Note: request.GetNote(), PersonalPaths: request.GetPersonalPaths(),
		Seen: agent.Standing{Revision: int64(request.GetRevision()), Version: request.GetPublishedVersion()},
	})
	return versionMessage(version), err
}

func (s versionService) ListVersions(ctx context.Context, request *warrenv1.ListVersionsRequest) (*warrenv1.ListVersionsResponse, error) {
	proof, err := s.Access.Agent(ctx, request.GetAgentId(), access.Edit)
	if err != nil {
		return nil, err
	}
	list := func(from int32, most int) ([]agent.Version, error) {
		return s.Agents.Versions(ctx, proof, from, most)
	}
	found, next, err := paginate(request, list, func(_, next agent.Version) int32 { return next.Number })
	if err != nil {
		return nil, err
	}
	versions := convert(found, versionMessage)
	credits, err := s.Proposals.CreditVersions(ctx, proof, convert(versions, (*warrenv1.Version).GetNumber))
	for _, version := range versions {
		version.ProposerNames = credits[version.GetNumber()]
	}
	return &warrenv1.ListVersionsResponse{Versions: versions, NextPageToken: next}, err
}

func (s versionService) DiffVersion(ctx context.Context, request *warrenv1.DiffVersionRequest) (*warrenv1.DiffVersionResponse, error) {
	proof, err := s.Access.Agent(ctx, request.GetAgentId(), access.Edit)
	if err != nil {
		return nil, err
	}
	list := func(after string, most int) ([]workspace.FileDiff, error) {
		return s.Agents.DiffVersion(ctx, proof, request.GetNumber(), after, most)
	}
	found, next, err := paginate(diffPage{request}, list, func(last, _ workspace.FileDiff) string { return last.Path })
	return &warrenv1.DiffVersionResponse{Files: convert(found, diffMessage), NextPageToken: next}, err
}

func (s versionService) RollBack(ctx context.Context, request *warrenv1.RollBackRequest) (*warrenv1.Version, error) {
	proof, err := s.Access.Agent(ctx, request.GetAgentId(), access.Edit)
	if err != nil {
		return nil, err
	}
	version, err := s.Agents.RollBack(ctx, proof, request.GetNumber())
	return versionMessage(version), err
}

func versionMessage(from agent.Version) *warrenv1.Version {
	return &warrenv1.Version{Number: from.Number, Note: from.Note, PublisherName: from.Publisher, Restores: from.Restores, CreatedAt: timestamp(from.Created)}
}
