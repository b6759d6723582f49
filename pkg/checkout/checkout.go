// Package checkout keeps a local folder and an agent's draft in step, over the public API.
// It is [projection] between the two. All that it adds is where each file's base comes
// from: a file in the folder or, for a checkout that CI has just made, the server.
package checkout

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"warren/pkg/client"
	"warren/pkg/projection"
	"warren/pkg/vfs"
)

// maxPasses allows for a folder with the most files, and for a few races with other editors.
const maxPasses = projection.MaxFiles/projection.MaxWrites + 10

// Result is what a sync did, also if it then failed.
type Result struct {
	// Sent and Deleted are of the draft, and Received and Removed of the folder.
	Sent, Deleted, Received, Removed []string
	// Conflicts were changed on both sides. Unresolved are the folder's own versions, set aside by this sync or an earlier one.
	Conflicts, Unresolved []string
	// Ignored are the files that stay in the folder because git ignores them.
	Ignored []string
	// Stuck are the files that could not be moved.
	Stuck []projection.Note
	// Revision is the draft's.
	Revision int32
}

// Sync returns nil only if the folder and the draft are then the same.
//
// With ci the folder has no state, and is compared with what the last such sync left in the
// draft. If anyone has changed the draft in a way that the folder lacks, nothing is sent.
func Sync(ctx context.Context, agent Agent, folder string, ci bool) (Result, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return Result{}, err
	}
	defer root.Close()
	s := &syncer{agent: agent, root: root, ci: ci}
	if err := s.loadBases(ctx); err != nil {
		return Result{}, err
	}
	if s.gitIgnored, err = gitIgnored(ctx, root); err != nil {
		return Result{}, err
	}
	if s.private, _, err = readPrivate(root); err != nil {
		return Result{}, err
	}
	// A pass that has sent something is followed by another, for what did not fit and for the settings as the server spells them.
	for range maxPasses {
		again, err := s.pass(ctx)
		if !ci && s.began {
			err = errors.Join(err, writeState(root, agent.ID, state{Revision: s.Revision, Bases: s.bases}))
		}
		if err != nil {
			return s.Result, err
		}
		if !again {
			return s.Result, s.verdict()
		}
	}
	return s.Result, errors.New("the draft or the folder keeps changing; sync again")
}

type syncer struct {
	Result
	agent Agent
	root  *os.Root
	ci    bool
	bases map[string]projection.Content
	// These are as the sync found them, so that nothing which arrives can change them.
	gitIgnored, private map[string]bool
	// began is set once the folder may have been changed.
	began bool
}

func (s *syncer) loadBases(ctx context.Context) error {
	if !s.ci {
		last, err := readState(s.root, s.agent.ID)
		s.bases, s.Revision = last.Bases, last.Revision
		maps.DeleteFunc(s.bases, func(path string, _ projection.Content) bool { return !takesPart(path) })
		return err
	}
	// In the wrong folder, every file would look deleted.
	if !s.has(vfs.InstructionsPath) {
		return fmt.Errorf("%s has no %s, so it is not an agent's folder", s.root.Name(), vfs.InstructionsPath)
	}
	last, err := readDraft(ctx, s.agent, true)
	if err != nil {
		return err
	}
	s.bases = map[string]projection.Content{}
	for path, file := range last.files {
		s.bases[path] = contentOf(file)
	}
	return nil
}

func (s *syncer) has(path string) bool {
	_, err := s.root.Lstat(path)
	return err == nil
}

// pass is one projection in each direction.
type pass struct {
	*projection.Folder
	draft      *draft
	root       *os.Root
	gitIgnored map[string]bool
	private    map[string]bool

	received, unresolved, ignored []string
}

// Plan notes what comes in.
func (p *pass) Plan(ctx context.Context, listing projection.Listing) ([]string, error) {
	wanted, err := p.Folder.Plan(ctx, listing)
	p.received = append(p.received, wanted...)
	return wanted, err
}

func (s *syncer) pass(ctx context.Context) (again bool, err error) {
	p := &pass{root: s.root, gitIgnored: s.gitIgnored, private: s.private}
	if p.draft, err = readDraft(ctx, s.agent, false); err != nil {
		return false, err
	}
	first := !s.began
	if s.ci && !first && p.draft.revision != s.Revision {
		return false, errors.New("someone changed the draft during the sync; run it again")
	}
	if err := p.draft.checkCase(); err != nil {
		return false, err
	}
	s.adjustBases(p.draft)
	withdrawn := slices.DeleteFunc(slices.Sorted(maps.Keys(s.bases)), func(path string) bool { return p.draft.files[path] != nil || !s.has(path) })
	if p.Folder, err = projection.ResumeFolder(s.root.Name(), s.bases, p.scope); err != nil {
		return false, err
	}
	defer p.Close()
	report, err := projection.Collect(ctx, p.draft, p)
	s.began, s.bases, s.Revision = true, p.Bases(), p.draft.revision
	s.note(p, report, withdrawn)
	switch {
	case err != nil:
		return false, err
	case s.ci && first && len(s.Received)+len(s.Removed)+len(s.Conflicts)+len(s.Unresolved) > 0:
		return false, errors.New("the draft has changes that this checkout lacks, so nothing was sent; sync without --ci, and commit the result")
	case len(p.draft.staged) == 0 && (!s.ci || !first):
		return false, nil
	}
	return s.send(ctx, p.draft)
}

func (s *syncer) adjustBases(d *draft) {
	// The server has gone back to a backup. What it lacks was not deleted, and may now be only here.
	if d.revision < s.Revision {
		clear(s.bases)
	}
	for path, file := range d.files {
		if _, known := s.bases[path]; !known && file.GetPlaceholder() && s.has(path) {
			s.bases[path] = contentOf(file)
		}
	}
	s.adjustSettingsBase(d)
}

// note takes as withdrawn the paths that the folder had and the draft has deleted.
func (s *syncer) note(p *pass, report projection.Report, withdrawn []string) {
	s.Received = append(s.Received, p.received...)
	for _, path := range withdrawn {
		if _, edited := p.draft.staged[path]; edited {
			s.Conflicts = append(s.Conflicts, path)
		} else {
			s.Removed = append(s.Removed, path)
		}
	}
	for _, conflict := range report.Conflicted.Notes {
		s.Conflicts = append(s.Conflicts, conflict.Path)
	}
	s.Unresolved = slices.Compact(slices.Sorted(slices.Values(p.unresolved)))
	s.Ignored = slices.Compact(slices.Sorted(slices.Values(p.ignored)))
	s.Stuck = slices.DeleteFunc(slices.Concat(report.LeftBehind.Notes, report.LeftOut.Notes), func(note projection.Note) bool { return note.Reason == projection.Dependencies })
}

func (s *syncer) send(ctx context.Context, d *draft) (again bool, _ error) {
	if err := d.checkCase(); err != nil {
		return false, err
	}
	revision, err := d.commit(ctx, s.ci)
	if client.Reason(err) == "draft_changed" && !s.ci {
		return true, nil
	} else if err != nil {
		return false, err
	}
	s.Revision, s.Sent, s.Deleted = revision, append(s.Sent, d.stagedPaths(false)...), append(s.Deleted, d.stagedPaths(true)...)
	for path, content := range d.staged {
		if s.bases[path] = content; content.Version == "" {
			delete(s.bases, path)
		}
	}
	return len(d.staged) > 0, nil
}

func (r Result) verdict() error {
	switch {
	case len(r.Unresolved) > 0:
		return errors.New("both sides of each conflict are kept; merge your version into the draft's, delete the file with (conflict) in its name, and sync again")
	case len(r.Conflicts) > 0:
		return errors.New("a file that one side had deleted and the other had changed is kept; delete it again if you don't want it, and sync again")
	case len(r.Stuck) > 0:
		return errors.New("some files could not be synced")
	}
	return nil
}
