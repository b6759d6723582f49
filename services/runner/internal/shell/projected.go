package shell

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"iter"
	"path"
	"slices"
	"strings"

	"warren/pkg/fault"
	"warren/pkg/permission"
	"warren/pkg/projection"
	"warren/pkg/tool"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// projected is what one call shows a sandbox of the workspace, and takes back.
type projected struct {
	files *workspace.CompositeFilesystem
	env   tool.Env
	// concealed means that the user may not read the definition, and impersonal that others share the sandbox.
	concealed, impersonal bool
	// withheld has the paths of this call's changes that are part of a lesson which is not live.
	withheld map[string]bool
	// outage is set when storage has failed, which is no sign that the sandbox has.
	outage error
}

// loaded returns the folders of the skills whose SKILL.md the conversation has read.
func (p *projected) loaded() (folders []string) {
	for file := range p.env.Sight.Earlier {
		if folder, name := path.Split(file); strings.HasPrefix(folder, "skills/") && folder != "skills/" && strings.EqualFold(name, "SKILL.md") {
			folders = append(folders, folder)
		}
	}
	slices.Sort(folders)
	return folders
}

// Stamp also covers all that decides which files are shown.
func (p *projected) Stamp(ctx context.Context) (string, error) {
	stamp, err := p.files.Stamp(ctx)
	choice := sha256.New()
	fmt.Fprintln(choice, p.env.Policy.Hiding())
	if p.concealed {
		fmt.Fprintln(choice, p.loaded())
	}
	if len(p.withheld) > 0 {
		fmt.Fprintln(choice, p.env.OperationID, len(p.withheld))
	}
	return fmt.Sprintf("%d %d %d %.8x", stamp.Definition, stamp.Personal, stamp.Changed, choice.Sum(nil)), p.note(err)
}

func (p *projected) Held(ctx context.Context, stamp, file, version string) (bool, error) {
	if p.withheld[file] {
		return true, nil
	}
	var since workspace.Stamp
	if _, err := fmt.Sscan(stamp, &since.Definition, &since.Personal); err != nil {
		return false, fmt.Errorf("the sandbox gave back a stamp that it was not given: %w", err)
	}
	held, err := p.files.Held(ctx, since, file, version)
	return held, p.note(err)
}

func (p *projected) Files(ctx context.Context) iter.Seq2[vfs.File, error] {
	loaded := p.loaded()
	shown := func(file vfs.File) bool {
		switch {
		case p.env.Policy.Hides(file.Path):
			return false
		case file.Mount != vfs.MountDefinition:
			return !p.impersonal
		case p.concealed:
			supports := func(folder string) bool { return strings.HasPrefix(file.Path, folder) }
			return slices.ContainsFunc(loaded, supports) && !strings.EqualFold(path.Base(file.Path), "SKILL.md")
		}
		return true
	}
	// Knowledge is what is most likely to be too much for the sandbox, so it comes last.
	return func(yield func(vfs.File, error) bool) {
		var knowledge []vfs.File
		for file, err := range p.files.Walk(ctx, "") {
			switch {
			case err == nil && !shown(file):
			case err == nil && strings.HasPrefix(file.Path, "knowledge/") && len(knowledge) <= projection.MaxFiles:
				knowledge = append(knowledge, file)
			case !yield(file, p.note(err)):
				return
			}
		}
		for _, file := range knowledge {
			if !yield(file, nil) {
				return
			}
		}
	}
}

func (p *projected) Write(ctx context.Context, file, base string, executable bool, content io.Reader) error {
	if err := p.permit(ctx, file); err != nil {
		return err
	}
	return p.withhold(ctx, file, p.env.Files.WriteMode(ctx, file, base, executable, content))
}

func (p *projected) Delete(ctx context.Context, file, base string) error {
	if err := p.permit(ctx, file); err != nil {
		return err
	}
	return p.withhold(ctx, file, p.env.Files.Delete(ctx, file, base))
}

// withhold takes the result of staging a change. If the change would not go live it has it taken off
// the sandbox's disk, where other conversations would read it, and would save it as their own.
func (p *projected) withhold(ctx context.Context, file string, staging error) error {
	if staging != nil && !fault.Is(staging, fault.Stale) {
		return p.note(staging)
	}
	clean, _ := p.files.Clean(file) // It has passed once.
	if withheld, err := p.env.Withholds(ctx, clean); err != nil || !withheld {
		return cmp.Or(p.note(err), staging)
	}
	if p.withheld[file] = true; staging != nil {
		return &projection.Withheld{Reason: "not saved, because it would replace a version that commands can't see; change that with edit_file"}
	}
	return &projection.Withheld{}
}

func (p *projected) permit(ctx context.Context, file string) error {
	clean, err := p.files.Clean(file)
	if err != nil {
		return err
	}
	shared, err := p.files.Shared(ctx, clean)
	if err != nil {
		return p.note(err)
	}
	if judged := p.env.Policy.JudgeWriteBack(clean, shared); judged.Behavior != permission.Allow {
		return tool.Mistake("%s", judged.Message)
	}
	return nil
}

func (p *projected) note(err error) error {
	if fault.Is(err, fault.Unavailable) {
		p.outage = err
	}
	return err
}
