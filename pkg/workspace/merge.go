package workspace

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"warren/pkg/fault"
	"warren/pkg/memory"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
)

// Merged is what it takes to bring amendments into the files as they are now, or to take them
// out, with all else kept. Its blobs are stored, so that no transaction has to wait for one.
type Merged struct {
	// Changes is empty if the files are like that already.
	Changes []vfs.Change

	sources []Amendment
	undoes  bool
}

// Merge prepares to put an amendment in force. If that would lose any change made since, it fails with a Conflict fault.
func (c *CompositeFilesystem) Merge(ctx context.Context, a Amendment) (Merged, error) {
	return c.merge(ctx, Merged{sources: []Amendment{a}})
}

// MergeUndo is Merge for undoing amendments that were put in force, the latest first.
func (c *CompositeFilesystem) MergeUndo(ctx context.Context, amendments ...Amendment) (Merged, error) {
	return c.merge(ctx, Merged{sources: amendments, undoes: true})
}

// merging is one file on its way from what the tree has.
type merging struct {
	place
	stored, now *db.FileVersion
	// began is as in [vfs.Content].
	began time.Time
}

func (c *CompositeFilesystem) merge(ctx context.Context, merged Merged) (Merged, error) {
	var files []*merging
	byPlace := map[place]*merging{}
	for _, a := range merged.sources {
		for _, file := range a.files {
			t, at := c.treeAt(file.mount), place{file.mount, file.path}
			if err := c.checkWritable(t); err != nil {
				return Merged{}, err
			}
			if byPlace[at] == nil {
				stored, err := t.row(ctx, t.q, file.path)
				if err != nil {
					return Merged{}, err
				}
				byPlace[at] = &merging{place: at, stored: stored, now: stored}
				files = append(files, byPlace[at])
			}
			from, to := file.before, file.after
			if merged.undoes {
				from, to = to, from
			}
			if ok, err := t.mergeFile(ctx, byPlace[at], from, to); err != nil {
				return Merged{}, err
			} else if !ok {
				return Merged{}, merged.overlap(file.path)
			}
		}
	}
	for _, file := range files {
		if alike(file.stored, file.now) {
			continue
		}
		change := vfs.Change{Path: file.path, Mount: file.mount, Base: versionOf(file.stored), To: contentOf(file.now)}
		if change.To != nil {
			change.To.Began = file.began
		}
		// A version that was published meanwhile may have taken the name.
		if !merged.undoes && file.stored == nil && c.definition.readOnly && placementOf(file.path) == inEither {
			if err := c.checkBeside(ctx, file.path); err != nil {
				return Merged{}, err
			}
		}
		merged.Changes = append(merged.Changes, change)
	}
	return merged, nil
}

func (m Merged) overlap(path string) error {
	if m.undoes {
		return fault.New(fault.Conflict, "revert_conflict", "%s has changed again since, in a way that this undo would lose; undo the later change first", path)
	}
	return fault.New(fault.Conflict, "merge_conflict", "%s has changed since, in a way that this would lose", path)
}

// mergeFile does to a file what makes one version another, unless that overlaps what else has been done to it.
func (t *tree) mergeFile(ctx context.Context, file *merging, from, to *db.FileVersion) (ok bool, _ error) {
	byEntry := t.mount == vfs.MountPersonal && memory.IsList(file.path)
	switch {
	case alike(file.now, to):
		return true, nil
	case alike(file.now, from):
		file.now, file.began = to, time.Time{}
		return true, nil
	case !byEntry && (file.now == nil || from == nil || to == nil):
		return false, nil
	}
	texts, omitted, err := t.texts(ctx, from, to, file.now)
	if err != nil || omitted != "" {
		return false, err
	}
	var text string
	switch {
	case byEntry:
		text, ok = memory.Merge(texts[0], texts[1], texts[2]), true
	case file.path == settingsPath:
		text, ok = mergeSettings(texts[0], texts[1], texts[2])
	default:
		text, ok = mergeLines(texts[0], texts[1], texts[2])
	}
	if !ok {
		return false, nil
	}
	var next db.FileVersion
	if file.now != nil {
		next = *file.now
	}
	if from != nil && to != nil && from.Executable != to.Executable {
		next.Executable = to.Executable
	}
	if from != nil && to != nil && from.Origin == next.Origin {
		next.Origin = to.Origin
	}
	switch {
	case text != texts[2]:
		content, err := t.put(ctx, file.path, strings.NewReader(text))
		if err != nil {
			return false, err
		}
		next.Version, next.Size, next.BlobKey, file.began = content.Version, content.Size, content.BlobKey, content.Began
	case file.now == nil:
		return true, nil
	}
	file.now = &next
	return true, nil
}

// mergeLines applies to base both what makes it one text and what makes it the other, unless they overlap.
func mergeLines(base, one, other string) (string, bool) {
	// With every line ended, an edit to an unended last line can't join it to another.
	first, second := udiff.Lines(base+"\n", one+"\n"), udiff.Lines(base+"\n", other+"\n")
	edits, ok := udiff.Merge(first, second)
	// Two insertions at one place merge in either order, and neither is surely right.
	if swapped, _ := udiff.Merge(second, first); !ok || !slices.Equal(edits, swapped) {
		return "", false
	}
	merged, err := udiff.Apply(base+"\n", edits)
	return strings.TrimSuffix(merged, "\n"), err == nil
}

// Enact is [CompositeFilesystem.Revise] for a merge. It fails with a Stale fault if the files or the amendments
// have changed since. An amendment that it puts in force holds from then on what that really changed.
func (c *CompositeFilesystem) Enact(ctx context.Context, tx *db.Queries, cause Cause, merged Merged) (revisionID string, _ error) {
	shared := slices.ContainsFunc(merged.sources, func(a Amendment) bool { return a.keeper == vfs.MountDefinition })
	if err := c.lock(ctx, tx, shared || touches(merged.Changes, vfs.MountDefinition)); err != nil {
		return "", err
	}
	// While their rows are there, so are the blobs that the changes refer to.
	for _, source := range merged.sources {
		now, err := c.Amendment(ctx, tx, source.ID)
		if err != nil {
			return "", err
		}
		if !slices.EqualFunc(now.files, source.files, amended.sameAs) {
			return "", fault.New(fault.Stale, "amendment_changed", "these changes have been edited meanwhile; look at them again")
		}
		if merged.undoes || len(merged.Changes) == 0 {
			continue
		}
		keys, err := tx.DeleteAmendedFiles(ctx, source.ID)
		if err == nil {
			err = release(ctx, tx, keys)
		}
		if err != nil {
			return "", err
		}
		if err := c.Trace(ctx, tx, source.ID, merged.Changes); err != nil {
			return "", err
		}
	}
	return c.Revise(ctx, tx, cause, merged.Changes)
}

func (a amended) sameAs(other amended) bool {
	same := func(one, other *db.FileVersion) bool {
		return alike(one, other) && (one == nil || one.BlobKey == other.BlobKey)
	}
	return a.path == other.path && a.mount == other.mount && same(a.before, other.before) && same(a.after, other.after)
}

func alike(a, b *db.FileVersion) bool {
	return versionOf(a) == versionOf(b) && (a == nil || a.Executable == b.Executable)
}

func versionOf(row *db.FileVersion) string {
	if row == nil {
		return ""
	}
	return row.Version
}
