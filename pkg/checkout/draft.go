package checkout

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/archive"
	"warren/pkg/projection"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// maxSentSize is what a server takes in one zip, however well or badly it packs. Any one file fits.
const maxSentSize = 120 << 20

// draft is one revision of the definition, as a [projection.Workspace]. It stages every
// change that it is given, and the server then takes all of them or none.
type draft struct {
	agent    Agent
	revision int32
	files    map[string]*warrenv1.DraftFile
	// folders are those that the files are in.
	folders map[string]bool

	written []archive.File
	size    int64
	// staged has each changed path with what it is to hold.
	staged map[string]projection.Content
}

func readDraft(ctx context.Context, agent Agent, checkout bool) (*draft, error) {
	listed, revision, err := agent.list(ctx, checkout)
	d := &draft{agent: agent, revision: revision, files: map[string]*warrenv1.DraftFile{}, folders: map[string]bool{}, staged: map[string]projection.Content{}}
	for _, file := range listed {
		if !takesPart(file.GetPath()) {
			continue
		}
		d.files[file.GetPath()] = file
		for folder := path.Dir(file.GetPath()); !d.folders[folder]; folder = path.Dir(folder) {
			d.folders[folder] = true
		}
	}
	if len(d.files) > projection.MaxFiles {
		return nil, fmt.Errorf("the draft has %d files, and a sync takes at most %d", len(d.files), projection.MaxFiles)
	}
	return d, err
}

// checkCase refuses two files, listed or staged, that are one on a Mac. There the
// second would push the first aside, which would then be deleted from the draft.
func (d *draft) checkCase() error {
	seen := map[string]string{}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(d.files)), d.stagedPaths(false)) {
		if content, staged := d.staged[name]; staged && content.Version == "" {
			continue
		}
		folded := strings.ToLower(name)
		if other := seen[folded]; other != "" && other != name {
			return fmt.Errorf("%s and %s differ only in letter case, so not every folder can hold both; rename one", other, name)
		}
		seen[folded] = name
	}
	return nil
}

func contentOf(file *warrenv1.DraftFile) projection.Content {
	return projection.Content{Version: file.GetVersion(), Size: int64(file.GetSize()), Executable: file.GetExecutable()}
}

func (d *draft) Stamp(context.Context) (string, error) { return strconv.Itoa(int(d.revision)), nil }

// Held is never asked, since no folder is used again after it has made offers.
func (*draft) Held(context.Context, string, string, string) (bool, error) { return false, nil }

func (d *draft) Files(context.Context) iter.Seq2[vfs.File, error] {
	return func(yield func(vfs.File, error) bool) {
		for _, path := range slices.Sorted(maps.Keys(d.files)) {
			file := d.files[path]
			open := func(ctx context.Context) (io.ReadSeekCloser, error) {
				content, err := d.agent.read(ctx, file)
				if err != nil {
					return nil, err
				}
				return archive.Of(path, content).Stored().Open(ctx)
			}
			if !yield(vfs.File{Path: path, Version: file.GetVersion(), Size: int64(file.GetSize()), Executable: file.GetExecutable(), Open: open}, nil) {
				return
			}
		}
	}
}

func (d *draft) Write(_ context.Context, path, _ string, executable bool, r io.Reader) error {
	// A path that the draft spelt otherwise would come back as a second file.
	if path != workspace.SettingsPath {
		if clean, err := workspace.CleanPath(path); err != nil {
			return fmt.Errorf("rename a file: %s", err.Error())
		} else if clean != path {
			return fmt.Errorf("rename %+q to %+q, which is how a workspace spells it", path, clean)
		}
	}
	content, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	if path == workspace.SettingsPath && d.hasAnnotated(content) {
		return nil
	}
	file := archive.Of(path, content)
	if d.size+file.Size > maxSentSize {
		return nil // Its base stays, so the next pass offers it again.
	}
	file.Executable, d.size = executable, d.size+file.Size
	d.written, d.staged[path] = append(d.written, file), projection.Content{Version: versionOf(content), Size: file.Size, Executable: executable}
	return nil
}

func (d *draft) Delete(_ context.Context, path, _ string) error {
	d.staged[path] = projection.Content{}
	return nil
}

// commit sends what is staged, as one revision.
func (d *draft) commit(ctx context.Context, checkout bool) (revision int32, _ error) {
	deleted, err := json.Marshal(d.stagedPaths(true))
	if err != nil {
		return 0, err
	}
	var zip bytes.Buffer
	if err := archive.Write(&zip, append(d.written, archive.Of(workspace.DeletionsPath, deleted))); err != nil {
		return 0, err
	}
	return d.agent.push(ctx, zip.Bytes(), d.revision, checkout)
}

func (d *draft) stagedPaths(deletions bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(d.staged)), func(path string) bool { return (d.staged[path].Version == "") != deletions })
}
