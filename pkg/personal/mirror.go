package personal

import (
	"cmp"
	"context"
	"os"
	"strings"
	"time"

	"warren/pkg/fault"
	"warren/pkg/lesson"
	"warren/pkg/projection"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

const (
	// maxPasses allows for a folder with the most files, and for a few races with the console.
	maxPasses = projection.MaxFiles/projection.MaxWrites + 10
	// deliveryInterval is how soon what is learned in the background reaches the folder.
	deliveryInterval = time.Second
)

// ByHand is the cause of what has changed in the folder outside any command.
var ByHand = workspace.Cause{Reason: "folder"}

const ignoresPath = ".gitignore"

// newIgnores keep what a new agent learns of its person out of their commits.
const newIgnores = "# What is private to you\n/MEMORY.md\n/memory/\n/uploads/\n/" + vfs.ResultsFolder + "/\n"

// mirror is [projection] between the folder and the workspace.
type mirror struct {
	store *store.Store
	files *workspace.CompositeFilesystem

	// root and directory are nil until the folder has been opened.
	root      *os.Root
	directory *projection.Folder
	scope     scope
	// delivered is the stamp that the folder has all of.
	delivered workspace.Stamp
	notices   []string
}

// AgentID is empty before the first [Instance.Attach].
func (i *Instance) AgentID() string {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.saved.AgentID
}

// Principal is the person's id.
func (i *Instance) Principal() string { return i.files.Proof().Principal() }

// Attach makes the folder a workspace's, before any service has the instance. An agent that is
// new to the folder gives its first files to one that is empty, and otherwise gives them up.
func (i *Instance) Attach(ctx context.Context, st *store.Store, files *workspace.CompositeFilesystem) error {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.store, i.files = st, files
	if i.saved.AgentID == files.Proof().ID() {
		return nil
	}
	_, version, err := files.Settings(ctx, workspace.Latest)
	if err != nil {
		return err
	}
	first := saved{AgentID: files.Proof().ID(), SettingsVersion: version, Bases: map[string]projection.Content{}}
	if !i.isEmpty() {
		var file vfs.File
		file, err = files.File(ctx, vfs.InstructionsPath)
		first.Bases[file.Path] = projection.Content{Version: file.Version, Size: file.Size}
	} else if i.lacks(ignoresPath) {
		_, err = files.Put(ctx, ignoresPath, vfs.AnyVersion, strings.NewReader(newIgnores))
	}
	if err != nil {
		return err
	}
	return i.save(func(s *saved) { *s = first })
}

// Sync brings each side's changes to the other. A fault says what the person has to put right.
func (i *Instance) Sync(ctx context.Context, cause workspace.Cause) error {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.sync(ctx, cause)
}

// Confirm is [Instance.Sync] for a caller who knows that one has just been tried. It reads the folder only if that failed.
func (i *Instance) Confirm(ctx context.Context) error {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.inStep {
		return nil
	}
	return i.sync(ctx, ByHand)
}

// Deliver is [Instance.Sync] if the workspace has changed. A failure is left for the next run to tell of.
func (i *Instance) Deliver(ctx context.Context) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if stamp, err := i.files.Stamp(ctx); err == nil && stamp != i.delivered {
		_ = i.sync(ctx, ByHand)
	}
}

// Keep delivers until ctx ends. The folder is read only when something is about
// to use the workspace, or each save of a file that keeps changing would be a revision.
func (i *Instance) Keep(ctx context.Context) {
	for ticks := time.Tick(deliveryInterval); ; {
		select {
		case <-ticks:
			i.Deliver(ctx)
		case <-ctx.Done():
			return
		}
	}
}

func (i *Instance) sync(ctx context.Context, cause workspace.Cause) (err error) {
	defer func() { i.inStep = err == nil }()
	if err := i.openFolder(ctx); err != nil {
		return err
	}
	if err := i.syncFiles(ctx, cause); err != nil {
		return err
	}
	if err := i.syncSettings(ctx, cause); err != nil {
		return err
	}
	return i.forgetWithdrawnWishes(ctx)
}

func (i *Instance) syncFiles(ctx context.Context, cause workspace.Cause) error {
	for range maxPasses {
		side := &side{Instance: i, stage: i.files.Stage()}
		report, err := projection.Collect(ctx, side, budgeted{i.directory, &i.scope})
		changes := side.stage.Changes()
		if err == nil && len(changes) > 0 {
			if err = i.apply(ctx, cause, changes); err == nil {
				err = projection.Project(ctx, side, i.directory)
			}
		}
		i.tell(ctx, report)
		err = cmp.Or(err, i.save(func(s *saved) { s.Stamp, s.Bases = side.stamp, i.directory.Bases() }))
		switch {
		case fault.Is(err, fault.Stale):
		case err != nil:
			return err
		case len(changes) == 0 || len(report.LeftBehind.Notes) == 0:
			i.delivered = side.stamp
			return nil
		default:
			// What was past the limit of one pass is offered again only by a folder that is new.
			i.closeFolder()
			if err := i.openFolder(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// apply holds back nothing that a command has learned: the files are the person's own, and may be what git has just checked out.
func (i *Instance) apply(ctx context.Context, cause workspace.Cause, changes []vfs.Change) error {
	if cause.RunID != "" {
		return lesson.Witness(ctx, i.store, i.files, cause, changes)
	}
	return i.store.Tx(ctx, func(tx *db.Queries) error { return i.files.Apply(ctx, tx, cause, changes) })
}
