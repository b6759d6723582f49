package workspace

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/usage"
	"warren/pkg/vfs"
)

// MaxAdopted is how many personal files are offered to the definition at a time.
const MaxAdopted = 1000

// Draft is the definition as its editors have it, with every revision.
type Draft struct {
	files *CompositeFilesystem
}

// OpenDraft refuses anyone but an editor.
func (o *Opener) OpenDraft(agent access.Agent) (Draft, error) {
	if err := agent.Need(access.Edit); err != nil {
		return Draft{}, err
	}
	return Draft{files: o.Open(agent)}, nil
}

// LockDefinition locks an agent's definition for the rest of the caller's
// transaction, and returns its latest revision.
func LockDefinition(ctx context.Context, tx *db.Queries, agentID string) (int64, error) {
	return store.Find(ctx, "agent", agentID, tx.LockTree)
}

// Differs reports whether two revisions have other files. Changes that cancel out don't count.
func (d Draft) Differs(ctx context.Context, q *db.Queries, from, to int64) (bool, error) {
	deltas, err := d.between(ctx, q, from, to, "", 1)
	return len(deltas) > 0, err
}

// Compare shows how two revisions differ, in the first files whose paths sort after the one given.
func (d Draft) Compare(ctx context.Context, from, to int64, after string, most int) ([]FileDiff, error) {
	deltas, err := d.between(ctx, d.files.store.Read(), from, to, after, most)
	if err != nil {
		return nil, err
	}
	return d.files.definition.diff(ctx, deltas)
}

// Unpublished returns the paths, from first to last, of the files that the published version lacks or has with other contents.
func (d Draft) Unpublished(ctx context.Context, first, last string) (paths []string, _ error) {
	const batch = 200
	// The query starts after a path. This one sorts shortly before first.
	_, width := utf8.DecodeLastRuneInString(first)
	query := db.FilesOnlyAtParams{TreeID: d.files.definition.id, Revision: Latest, Other: d.files.agent.Published(), After: first[:len(first)-width], Most: batch}
	for {
		rows, err := d.files.store.Read().FilesOnlyAt(ctx, query)
		if err != nil {
			return nil, fmt.Errorf("find the unpublished files of tree %s: %w", query.TreeID, err)
		}
		for _, row := range rows {
			if query.After = row.Path; first <= row.Path && row.Path <= last {
				paths = append(paths, row.Path)
			}
		}
		if len(rows) < batch || query.After >= last {
			return paths, nil
		}
	}
}

func (d Draft) between(ctx context.Context, q *db.Queries, from, to int64, after string, most int) ([]delta, error) {
	if from == to {
		return nil, nil
	}
	query := db.FilesOnlyAtParams{TreeID: d.files.definition.id, Revision: from, Other: to, After: after, Most: int32(most)}
	removed, err := q.FilesOnlyAt(ctx, query)
	var added []db.FileVersion
	if query.Revision, query.Other = to, from; err == nil {
		added, err = q.FilesOnlyAt(ctx, query)
	}
	if err != nil {
		return nil, fmt.Errorf("compare revisions %d and %d of tree %s: %w", from, to, query.TreeID, err)
	}
	return pair(removed, added, most), nil
}

// Adoptable returns the paths of the editor's personal files that could be in the definition.
func (d Draft) Adoptable(ctx context.Context) (paths []string, _ error) {
	for _, folder := range slices.Sorted(maps.Keys(wellKnown)) {
		if placementOf(folder) != inEither {
			continue
		}
		for file, err := range walk(ctx, d.files.personal, folder) {
			if err != nil || len(paths) == MaxAdopted {
				return paths, err
			}
			if _, err := d.files.definition.file(ctx, file.Path); fault.Is(err, fault.NotFound) {
				paths = append(paths, file.Path)
			} else if err != nil {
				return nil, err
			}
		}
	}
	return paths, nil
}

// Adopt moves personal files into the definition, in the caller's transaction. It replaces nothing.
func (d Draft) Adopt(ctx context.Context, tx *db.Queries, paths []string) error {
	if len(paths) > MaxAdopted {
		return fault.New(fault.Invalid, "invalid_field", "at most %d personal files can be published at a time", MaxAdopted)
	}
	changes := map[string][]vfs.Change{}
	for _, raw := range paths {
		row, err := d.files.shareable(ctx, tx, raw)
		if err != nil {
			return err
		}
		file := storedFile{FileVersion: *row, tree: d.files.personal}
		changes[row.Path] = []vfs.Change{file.removal(), {Path: row.Path, Mount: vfs.MountDefinition, To: contentOf(row)}}
	}
	return d.files.Apply(ctx, tx, Cause{Reason: "publish"}, slices.Concat(slices.Collect(maps.Values(changes))...))
}

// Fork gives a new agent, as its first revision, the files that origin's
// definition had at a revision. The caller has that locked. Only references are
// copied, and a blob lasts for as long as any tree refers to it.
func (d Draft) Fork(ctx context.Context, tx *db.Queries, origin access.Agent, revision int64) error {
	if err := origin.Need(access.Fork); err != nil {
		return err
	}
	return d.copyOf(ctx, tx, origin.ID(), revision, "fork")
}

// copyOf brings the source's authors along, so that what others wrote consents for nobody.
func (d Draft) copyOf(ctx context.Context, tx *db.Queries, source string, revision int64, reason string) error {
	c, tree := d.files, d.files.definition
	head, err := c.advance(ctx, tx, tree)
	if err != nil {
		return err
	}
	copied, err := tx.CopyFiles(ctx, db.CopyFilesParams{FromTree: source, ToTree: tree.id, Revision: revision})
	if err == nil {
		err = tx.InheritAuthors(ctx, db.InheritAuthorsParams{Fork: tree.id, Origin: source})
	}
	var size int64
	if err == nil {
		size, err = tx.SizeOfFiles(ctx, tree.id)
	}
	if err != nil {
		return fmt.Errorf("copy the files of tree %s: %w", source, err)
	}
	growth := usage.Growth{Current: size}
	first := db.CreateRevisionParams{ID: id.New(), ActorID: c.agent.Principal(), PathCount: int32(copied)}
	if err := tree.record(ctx, tx, head, Cause{Reason: reason}, first, growth); err != nil {
		return err
	}
	return c.checkQuotas(ctx, tx, map[string]usage.Growth{c.agent.Owner(): growth})
}
