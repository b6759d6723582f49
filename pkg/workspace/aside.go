package workspace

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
)

// keptFolder has what users changed in files that have since stepped aside. Nothing loads from it.
const keptFolder = "set-aside"

// Copy is a user's own skill or file, of which the definition may have taken a copy.
//
// Its methods are the only way in which one person changes another's personal tree. They make a
// revision in the name of that person, tell them nothing of the tree, and never fail for what is
// in it or for a quota. The caller has the definition locked.
type Copy struct {
	AgentID, UserID string
	// Path is that of the file, or of the skill's folder.
	Path string
	// Pin is the name under which its files are pinned while they are aside.
	Pin string
}

// StepAside takes the files out of the user's tree. Those that are not among
// the ones sent move to a folder where the user can find them, at the path returned.
func (c Copy) StepAside(ctx context.Context, tx *db.Queries, actorID string, sent []Reference) (keptAt string, _ error) {
	t, err := c.lock(ctx, tx)
	if t == nil {
		return "", err
	}
	rows, err := t.rowsAt(ctx, tx, c.Path, MaxFilesPerChange)
	if err != nil {
		return "", err
	}
	files := referencesTo(rows)
	if err := Pin(ctx, tx, c.Pin, files); err != nil {
		return "", err
	}
	changed := slices.DeleteFunc(slices.Clone(files), func(file Reference) bool { return slices.ContainsFunc(sent, file.sameAs) })
	keptAt, changes, err := c.keep(ctx, tx, t, changed)
	if err != nil {
		return "", err
	}
	for _, file := range files {
		changes = append(changes, vfs.Change{Path: file.Path, Base: file.Version})
	}
	return keptAt, c.revise(ctx, tx, t, actorID, "step_aside", changes)
}

// StepBack undoes StepAside. A file whose place the user has filled since is kept where they
// can find it instead. What StepAside kept goes only if it is the same as what returns.
func (c Copy) StepBack(ctx context.Context, tx *db.Queries, actorID, keptAt string) error {
	t, err := c.lock(ctx, tx)
	if t == nil {
		return err
	}
	files, err := Pinned(ctx, tx, c.Pin)
	if err != nil {
		return err
	}
	var changes []vfs.Change
	var displaced []Reference
	for _, file := range files {
		free, err := t.vacant(ctx, tx, file.Path)
		var kept *db.FileVersion
		if err == nil && keptAt != "" {
			kept, err = t.row(ctx, tx, c.under(keptAt, file))
		}
		switch isKept := alike(kept, file.row()); {
		case err != nil:
			return err
		case free && isKept:
			changes = append(changes, vfs.Change{Path: file.Path, To: &file.Content}, vfs.Change{Path: kept.Path, Base: kept.Version})
		case free:
			changes = append(changes, vfs.Change{Path: file.Path, To: &file.Content})
		case !isKept:
			displaced = append(displaced, file)
		}
	}
	_, keeping, err := c.keep(ctx, tx, t, displaced)
	if err != nil {
		return err
	}
	if err := c.revise(ctx, tx, t, actorID, "step_back", append(changes, keeping...)); err != nil {
		return err
	}
	return Unpin(ctx, tx, c.Pin)
}

// keep returns the changes that add files, if there are any, at a path where the tree has nothing.
func (c Copy) keep(ctx context.Context, tx *db.Queries, t *tree, files []Reference) (keptAt string, changes []vfs.Change, err error) {
	if len(files) > 0 {
		keptAt, err = t.placeToKeep(ctx, tx, c.Path)
	}
	for _, file := range files {
		changes = append(changes, vfs.Change{Path: c.under(keptAt, file), To: &file.Content})
	}
	return keptAt, changes, err
}

// under returns the path that one of the files has when the copy is somewhere else.
func (c Copy) under(place string, file Reference) string {
	return place + strings.TrimPrefix(file.Path, c.Path)
}

// lock returns nil if the user has no tree.
func (c Copy) lock(ctx context.Context, tx *db.Queries) (*tree, error) {
	t := &tree{id: personalTreeID(c.AgentID, c.UserID), at: Latest}
	switch _, err := tx.LockTree(ctx, t.id); {
	case store.NoRows(err):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("lock tree %s: %w", t.id, err)
	}
	return t, nil
}

func (c Copy) revise(ctx context.Context, tx *db.Queries, t *tree, actorID, reason string, changes []vfs.Change) error {
	if len(changes) == 0 {
		return nil
	}
	// The actor adds no word of their own, so the tree has no new author.
	head, err := tx.AdvanceTree(ctx, db.AdvanceTreeParams{ID: t.id, SoleAuthor: c.UserID})
	if err != nil {
		return fmt.Errorf("advance tree %s: %w", t.id, err)
	}
	growth, err := t.replace(ctx, tx, head, changes)
	if err != nil {
		return err
	}
	revision := db.CreateRevisionParams{ID: id.New(), ActorID: actorID, PathCount: int32(len(changes))}
	return t.record(ctx, tx, head, Cause{Reason: reason}, revision, growth)
}

// placeToKeep returns a path at and under which the tree has nothing.
func (t *tree) placeToKeep(ctx context.Context, tx *db.Queries, path string) (string, error) {
	for n, folder := 2, keptFolder; ; n, folder = n+1, fmt.Sprintf("%s-%d", keptFolder, n) {
		if free, err := t.vacant(ctx, tx, folder+"/"+path); free || err != nil {
			return folder + "/" + path, err
		}
	}
}

// vacant reports whether a file could be added at a path.
func (t *tree) vacant(ctx context.Context, tx *db.Queries, path string) (bool, error) {
	if row, err := t.row(ctx, tx, path); row != nil || err != nil {
		return false, err
	}
	err := t.checkRoom(ctx, tx, path, map[string]bool{".": true})
	if fault.Is(err, fault.Conflict) {
		return false, nil
	}
	return err == nil, err
}

func (r Reference) sameAs(other Reference) bool {
	return r.Path == other.Path && alike(r.row(), other.row())
}
