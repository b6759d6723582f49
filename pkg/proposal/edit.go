package proposal

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// Edit is one change to a proposal's files. Exactly one of Text, MoveTo and Drop is set.
type Edit struct {
	// Path is a file's or, unless there is Text, a folder's.
	Path   string
	Text   *string
	MoveTo string
	Drop   bool
}

func (e *Edit) clean() (err error) {
	asked := slices.DeleteFunc([]bool{e.Text != nil, e.MoveTo != "", e.Drop}, func(set bool) bool { return !set })
	if len(asked) != 1 {
		return fault.New(fault.Invalid, "invalid_field", "give exactly one of text, moveTo and drop")
	}
	if e.Path, err = workspace.ShareablePath(e.Path); err == nil && e.MoveTo != "" {
		e.MoveTo, err = workspace.ShareablePath(e.MoveTo)
	}
	return err
}

// moved returns the path that a file has afterwards.
func (e Edit) moved(path string) string {
	if e.MoveTo == "" || !vfs.Within(path, e.Path) {
		return path
	}
	return e.MoveTo + strings.TrimPrefix(path, e.Path)
}

// Edit makes the next edition of an open proposal. seen is from [Desk.Diff], or empty.
func (d Desk) Edit(ctx context.Context, proof access.Proposal, edit Edit, seen string) error {
	r, err := d.review(ctx, proof)
	if err != nil {
		return err
	}
	if err := cmp.Or(checkOpen(r.Proposal), edit.clean()); err != nil {
		return err
	}
	if seen != "" && seen != r.seen() {
		return errChanged
	}
	files, err := d.edited(ctx, proof.Agent(), r.files, edit)
	if err != nil {
		return err
	}
	if err := cmp.Or(checkSize(files), checkPaths(files)); err != nil {
		return err
	}
	return d.change(ctx, proof, access.Edit, func(tx *db.Queries, row db.Proposal) error {
		if err := r.checkCurrent(row); err != nil {
			return err
		}
		if err := workspace.Pin(ctx, tx, editionPin(row.ID, row.Edition+1), files); err != nil {
			return err
		}
		if row.Edition != asSent {
			if err := workspace.Unpin(ctx, tx, editionPin(row.ID, row.Edition)); err != nil {
				return err
			}
		}
		if err := repoint(ctx, tx, row.ID, edit, files); err != nil {
			return err
		}
		return tx.EditProposal(ctx, db.EditProposalParams{ID: row.ID, Edition: row.Edition + 1, EditorID: proof.Agent().Principal()})
	})
}

func (d Desk) edited(ctx context.Context, editor access.Agent, files []workspace.Reference, edit Edit) ([]workspace.Reference, error) {
	files = slices.Clone(files)
	touched := func(file workspace.Reference) bool { return vfs.Within(file.Path, edit.Path) }
	switch {
	case edit.Text != nil:
		return d.rewritten(ctx, editor, files, edit.Path, *edit.Text)
	case !slices.ContainsFunc(files, touched):
		return nil, fault.Missing("file")
	case edit.Drop:
		return slices.DeleteFunc(files, touched), nil
	}
	for i := range files {
		files[i].Path = edit.moved(files[i].Path)
	}
	return files, nil
}

func (d Desk) rewritten(ctx context.Context, editor access.Agent, files []workspace.Reference, path, text string) ([]workspace.Reference, error) {
	draft, err := d.Workspaces.OpenDraft(editor)
	if err != nil {
		return nil, err
	}
	file, err := draft.Store(ctx, path, strings.NewReader(text))
	if i := indexOf(files, path); i >= 0 {
		file.Executable = file.Executable || files[i].Executable
		files = slices.Delete(files, i, i+1)
	}
	return append(files, file), err
}

// checkPaths refuses files that no tree could hold together.
func checkPaths(files []workspace.Reference) error {
	if len(files) == 0 {
		return fault.New(fault.Conflict, "proposal_empty", "that would leave no file; decline the proposal instead")
	}
	for i, file := range files {
		if _, err := workspace.ShareablePath(file.Path); err != nil {
			return err
		}
		for _, other := range files[:i] {
			if vfs.Within(file.Path, other.Path) || vfs.Within(other.Path, file.Path) {
				return fault.New(fault.Conflict, "file_exists", "the proposal has %s already", min(file.Path, other.Path))
			}
		}
	}
	return nil
}
