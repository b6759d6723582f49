package indexes

import (
	"context"
	"errors"
	"time"

	"warren/pkg/extract"
	"warren/pkg/fault"
	"warren/pkg/search"
	"warren/pkg/tool/filetool"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
	"warren/services/runner/internal/senses"
)

// maxViewing is how many files a runner has a vision model read at once.
const maxViewing = 4

// ScansOf returns what has the scans in a view of a workspace read, for a tool that is about to show one.
func (c *Cache) ScansOf(view *workspace.CompositeFilesystem) filetool.AwaitScans {
	return func(ctx context.Context, file vfs.File, hides func(string) bool) (reading bool, _ error) {
		aids, err := c.aids(ctx, view.Proof(), hides)
		if err != nil || aids.Viewer == nil {
			return false, err
		}
		v, err := c.visit(ctx, view, func() (senses.Senses, error) { return aids, nil })
		if err != nil {
			return false, err
		}
		statuses, err := v.statuses(ctx, []vfs.File{file})
		return statuses[0].State == search.Reading, err
	}
}

// startViewing is called with a turn.
func (v *visit) startViewing(e *entry) {
	viewer := v.aids.Viewer.On(e.tree.Mount)
	if nextScan(e.index, viewer.ID(), v.aids.Withholds) != "" {
		e.viewing.start(&v.background, func(ctx context.Context) { v.view(ctx, e, viewer, v.aids.Withholds) })
	}
}

// nextScan returns the path of the file that is due and has the fewest pages left, or "".
func nextScan(index *search.Index, viewer string, skips func(string) bool) (next string) {
	now, fewest := time.Now(), extract.MaxScans+1
	for path := range index.Scanned {
		if scans := index.Status(path).Scans; scans.Left < fewest && scans.Due(viewer, now) && !skips(path) {
			next, fewest = path, scans.Left
		}
	}
	return next
}

// view reads one file at a time, and looks at each only once.
func (c *Cache) view(ctx context.Context, e *entry, viewer senses.Viewer, withholds func(string) bool) {
	for tried := map[string]bool{}; ; {
		var path string
		var isPicture bool
		var tree workspace.Snapshot
		err := e.with(ctx, 1, func() {
			path, tree = nextScan(e.index, viewer.ID(), func(path string) bool { return tried[path] || withholds(path) }), e.tree
			isPicture = e.index.Status(path).Pages == 0
		})
		if err != nil || path == "" || !c.holds(tree.Key, e) {
			return
		}
		tried[path] = true
		if err = c.transcribe(ctx, tree, path, isPicture, viewer); err == nil {
			err = c.reindex(ctx, e, path)
		}
		if errors.Is(err, senses.ErrWithdrawn) || ctx.Err() != nil {
			return
		}
		if err != nil && !fault.Is(err, fault.NotFound) {
			c.log.WarnContext(ctx, "a scan was not read, and a later search will try again", "tree", tree.Key, "error", c.failed(ctx, "read scans", err))
		}
	}
}

func (c *Cache) transcribe(ctx context.Context, tree workspace.Snapshot, path string, isPicture bool, viewer senses.Viewer) error {
	if err := c.viewingSlots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer c.viewingSlots.Release(1)
	file, err := tree.File(ctx, path)
	if err != nil {
		return err
	}
	return extract.Transcribe(ctx, file, isPicture, whileThere{Viewer: viewer, tree: tree, file: file})
}

// whileThere stops paying for a file once it has been replaced or deleted.
type whileThere struct {
	senses.Viewer
	tree workspace.Snapshot
	file vfs.File
}

func (w whileThere) View(ctx context.Context, picture []byte) (string, error) {
	if err := stillThere(ctx, w.tree, w.file); err != nil {
		return "", err
	}
	return w.Viewer.View(ctx, picture)
}

// stillThere fails with a NotFound fault if the tree no longer has those contents at that path.
func stillThere(ctx context.Context, tree workspace.Snapshot, file vfs.File) error {
	tree, err := tree.Renewed(ctx)
	if err != nil {
		return err
	}
	now, err := tree.File(ctx, file.Path)
	if err == nil && now.Version != file.Version {
		return fault.Missing("file")
	}
	return err
}

// reindex takes in what a model has read of a file since it was indexed, on this runner or another.
func (c *Cache) reindex(ctx context.Context, e *entry, path string) error {
	var tree workspace.Snapshot
	if err := e.with(ctx, 1, func() { tree = e.tree }); err != nil || tree.Key == "" {
		return err
	}
	file, err := tree.File(ctx, path)
	if fault.Is(err, fault.NotFound) {
		return nil
	}
	var document search.Document
	if err == nil {
		err = c.reader.readIndexed(ctx, file, func(text search.Text) { document = text.Document() })
	}
	if err != nil || document.State == "" {
		return err
	}
	return e.with(ctx, allTurns, func() {
		if version, _ := e.index.Version(path); version == file.Version {
			e.put(file, document, 0)
			c.weigh(tree.Key, e)
		}
	})
}
