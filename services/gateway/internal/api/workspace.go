package api

import (
	"context"

	"google.golang.org/protobuf/types/known/emptypb"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

type workspaceService struct {
	warrenv1.UnimplementedWorkspaceServiceServer
	*Backend
}

func (s workspaceService) ListEntries(ctx context.Context, request *warrenv1.ListEntriesRequest) (*warrenv1.ListEntriesResponse, error) {
	files, err := s.workspace(ctx, request.GetAgentId(), access.Keep)
	if err != nil {
		return nil, err
	}
	list := func(from string, most int) (entries []vfs.File, _ error) {
		for entry, err := range files.ListFrom(ctx, request.GetFolder(), from) {
			if entries = append(entries, entry); err != nil || len(entries) == most {
				return entries, err
			}
		}
		return entries, nil
	}
	entries, next, err := paginate(request, list, func(_, next vfs.File) string { return workspace.Cursor(next) })
	return &warrenv1.ListEntriesResponse{Entries: convert(entries, entryMessage), NextPageToken: next}, err
}

func (s workspaceService) MoveEntry(ctx context.Context, request *warrenv1.MoveEntryRequest) (*emptypb.Empty, error) {
	files, err := s.workspace(ctx, request.GetAgentId(), access.Use)
	if err != nil {
		return nil, err
	}
	return &emptypb.Empty{}, files.Move(ctx, request.GetFrom(), request.GetTo())
}

func (s workspaceService) ListRevisions(ctx context.Context, request *warrenv1.ListRevisionsRequest) (*warrenv1.ListRevisionsResponse, error) {
	files, err := s.workspace(ctx, request.GetAgentId(), access.Keep)
	if err != nil {
		return nil, err
	}
	list := func(from workspace.RevisionCursor, most int) ([]workspace.Revision, error) {
		return files.Revisions(ctx, request.GetPath(), from, most)
	}
	revisions, next, err := paginate(request, list, func(_, next workspace.Revision) workspace.RevisionCursor { return next.Cursor() })
	if err != nil {
		return nil, err
	}
	messages := convert(revisions, revisionMessage)
	credits, err := s.Proposals.CreditRevisions(ctx, files.Proof(), convert(messages, (*warrenv1.Revision).GetId))
	for _, revision := range messages {
		revision.ProposerName = credits[revision.GetId()]
	}
	return &warrenv1.ListRevisionsResponse{Revisions: messages, NextPageToken: next}, err
}

func (s workspaceService) DiffRevision(ctx context.Context, request *warrenv1.DiffRevisionRequest) (*warrenv1.DiffRevisionResponse, error) {
	files, err := s.workspace(ctx, request.GetAgentId(), access.Keep)
	if err != nil {
		return nil, err
	}
	list := func(after string, most int) ([]workspace.FileDiff, error) {
		return files.Diff(ctx, request.GetRevisionId(), after, most)
	}
	diffs, next, err := paginate(diffPage{request}, list, func(last, _ workspace.FileDiff) string { return last.Path })
	return &warrenv1.DiffRevisionResponse{Files: convert(diffs, diffMessage), NextPageToken: next}, err
}

func (s workspaceService) RevertRevision(ctx context.Context, request *warrenv1.RevertRevisionRequest) (*warrenv1.Revision, error) {
	feed, err := s.feed(ctx, request.GetAgentId(), access.Use)
	if err != nil {
		return nil, err
	}
	revision, err := feed.Revert(ctx, request.GetRevisionId())
	return revisionMessage(revision), err
}

func entryMessage(file vfs.File) *warrenv1.Entry {
	entry := &warrenv1.Entry{Path: file.Path, Folder: file.Folder, Size: int32(file.Size), Version: file.Version, Mount: file.Mount, ReadOnly: file.ReadOnly}
	if !file.Folder {
		entry.ModifiedAt = timestamp(file.Modified)
	}
	return entry
}

func revisionMessage(revision workspace.Revision) *warrenv1.Revision {
	return &warrenv1.Revision{
		Id: revision.ID, Paths: revision.Paths, PathCount: int32(revision.PathCount), Tree: revision.Mount,
		ActorId: revision.ActorID, ActorName: revision.ActorName, RunId: revision.RunID, Reason: revision.Reason,
		CreatedAt: timestamp(revision.At), Untrusted: revision.Untrusted,
	}
}

func diffMessage(diff workspace.FileDiff) *warrenv1.FileDiff {
	return &warrenv1.FileDiff{
		Path: diff.Path, Change: diff.Change, Patch: diff.Patch, Omitted: diff.Omitted, OldSize: int32(diff.OldSize), NewSize: int32(diff.NewSize),
	}
}
