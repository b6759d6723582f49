package trial

import (
	"cmp"
	"context"
	"slices"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// OfDraft is what an editor wants to know about the draft.
type OfDraft struct {
	// Revision is zero for the latest.
	Revision int64
	// AgainstPublished makes the published version the baseline, if there is one.
	AgainstPublished bool
	// ModelID is as in [Side], for the candidate. Unless there is another baseline, the draft with its own model is one.
	ModelID *string
	// PersonalPaths are files of the editor's own that the candidate has too. With any, no other editor sees the trial.
	PersonalPaths []string
}

// Order returns the sides that an editor's wish comes to, and who may see them.
func (s Store) Order(ctx context.Context, agent access.Agent, wish OfDraft) (order Order, err error) {
	if err := agent.Need(access.Edit); err != nil {
		return order, err
	}
	files := s.Workspaces.Open(agent)
	now, err := files.Stamp(ctx)
	switch {
	case err != nil:
		return order, err
	case wish.Revision < 0 || wish.Revision > now.Definition:
		return order, fault.New(fault.Invalid, "invalid_field", "revision must be one of the draft's, or zero for the latest")
	}
	order = Order{Candidate: Side{Revision: cmp.Or(wish.Revision, now.Definition), ModelID: wish.ModelID}, Shared: len(wish.PersonalPaths) == 0}
	if wish.AgainstPublished && agent.Published() != 0 {
		order.Baseline = &Side{Revision: agent.Published()}
	} else if wish.ModelID != nil {
		order.Baseline = &Side{Revision: order.Candidate.Revision}
	}
	order.Candidate.Files, err = personalFiles(ctx, files, wish.PersonalPaths)
	return order, err
}

func personalFiles(ctx context.Context, files *workspace.CompositeFilesystem, paths []string) (all []workspace.Reference, _ error) {
	if len(paths) > workspace.MaxAdopted {
		return nil, fault.New(fault.Invalid, "invalid_field", "at most %d personal files can be tried at a time", workspace.MaxAdopted)
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		found, err := files.References(ctx, vfs.MountPersonal, path)
		switch {
		case err != nil:
			return nil, err
		case len(found) != 1 || found[0].Path != path || !slices.Contains(workspace.Mounts(path), vfs.MountDefinition):
			return nil, fault.New(fault.Invalid, "invalid_path", "%.200q is not a file of your personal skills, subagents or knowledge", path)
		}
		all = append(all, found[0])
	}
	return all, nil
}
