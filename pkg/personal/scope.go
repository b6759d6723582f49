package personal

import (
	"context"
	"io"
	"path"
	"regexp"
	"strings"

	"warren/pkg/archive"
	"warren/pkg/fault"
	"warren/pkg/memory"
	"warren/pkg/projection"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// The agent's own files are all in the workspace. Of the others, which may be a whole
// checkout, it takes in this much unasked, and any more when a tool is about to change one.
const (
	maxOtherFiles    = 500
	maxOtherFileSize = 4 << 20
	maxOthersSize    = 64 << 20
	// maxLooks bounds the names that one scan considers for that.
	maxLooks = 5000
	// spareFiles is room that is left for what the agent writes.
	spareFiles = 2000
)

// scratchName is what editors keep beside a file that is open.
var scratchName = regexp.MustCompile(`^\.#|^~\$|~$|\.sw[a-p]$`)

// holdings is what the workspace has.
type holdings struct {
	// names has the files, and the folders that they are in.
	names         map[string]bool
	files, others int
	othersSize    int64
}

func (h *holdings) add(file vfs.File) {
	for name := file.Path; name != "." && !h.names[name]; name = path.Dir(name) {
		h.names[name] = true
	}
	h.count(file.Path, file.Size)
}

func (h *holdings) count(name string, size int64) {
	if h.files++; !isAgents(name) {
		h.others, h.othersSize = h.others+1, h.othersSize+size
	}
}

// scope decides which of the folder's files the workspace has.
type scope struct {
	held holdings
	// spent is held, and what the scan in progress has let in.
	spent holdings
	looks int
	// wanted is the file that is being taken in whatever the budget, if any is.
	wanted string
}

// budgeted starts each scan with the budget that the workspace leaves.
type budgeted struct {
	*projection.Folder
	scope *scope
}

func (b budgeted) Changes(ctx context.Context) (projection.Changes, error) {
	b.scope.spent, b.scope.looks = b.scope.held, 0
	return b.Folder.Changes(ctx)
}

// isAgents reports whether a clean path means something to Warren.
func isAgents(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return workspace.Mounts(name)[0] == vfs.MountDefinition || top == memory.Path || top == "memory"
}

// takesPart is a [projection.Scope].
func (i *Instance) takesPart(name string) bool {
	s := &i.scope
	if s.held.names[name] || strings.HasPrefix(s.wanted+"/", name+"/") {
		return true
	}
	if clean, err := workspace.CleanPath(name); err == nil && clean != name && isAgents(clean) {
		i.notify(context.Background(), name+" is left out until it is renamed to "+clean+", which is how a workspace spells it.")
		return false
	}
	own := isAgents(name)
	if !own {
		if s.looks++; s.looks > maxLooks || s.spent.others >= maxOtherFiles {
			return false
		}
	}
	info, err := i.root.Lstat(name)
	switch {
	case err != nil, scratchName.MatchString(path.Base(name)), !i.mayHold(name):
		return false
	case !info.Mode().IsRegular():
		return true
	case !own && (info.Size() > maxOtherFileSize || s.spent.othersSize+info.Size() > maxOthersSize):
		return false
	case s.spent.files >= projection.MaxFiles-spareFiles:
		i.notify(context.Background(), "The folder has too many files in skills/, knowledge/ and the like, so some are left out.")
		return false
	}
	s.spent.count(name, info.Size())
	return true
}

// mayHold keeps out what a workspace can't spell, what is nobody's work, and credentials.
func (i *Instance) mayHold(name string) bool {
	if clean, err := workspace.CleanPath(name); err != nil || clean != name || archive.Clutter(name) != "" || projection.InDependencies(name) {
		return false
	}
	file, place := archive.Of(name, nil), Place{Root: i.folder, Name: name}
	if info, err := place.Lstat(); err == nil && info.Mode().IsRegular() {
		file.Size, file.Open = info.Size(), func() (io.ReadCloser, error) { return place.Open() }
	}
	return !file.HoldsCredentials()
}

// Versions reports whether a change to a place goes through the workspace, and so can be undone.
func (i *Instance) Versions(place Place) bool {
	return place.InFolder && i.mayHold(place.Name)
}

// TakeIn is [Instance.Sync] before a change to a file that it versions, whose history then has what was there.
func (i *Instance) TakeIn(ctx context.Context, place Place) error {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.scope.wanted = place.Name
	defer func() { i.scope.wanted = "" }()
	if err := i.sync(ctx, ByHand); err != nil {
		return err
	}
	if info, err := place.Lstat(); err == nil && !info.IsDir() && !i.scope.held.names[place.Name] {
		return fault.New(fault.Conflict, "not_versioned", "%s is too large, unreadable or not a plain file, so only a command can change it", place.Name)
	}
	return nil
}
