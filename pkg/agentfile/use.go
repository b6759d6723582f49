package agentfile

import (
	"context"
	"fmt"
	"strings"

	"warren/pkg/fault"
	"warren/pkg/vfs"
)

const (
	// maxListed is how many of a skill's files are named when it is loaded.
	maxListed = 50
	// maxArchived bounds one change.
	maxArchived = 500
	// ArchiveFolder holds the skills that are no longer used.
	ArchiveFolder = SkillsFolder + "/.archive"
)

// Load returns all that a model is told when the skill is used: its instructions, the user's notes on it, and the names of its files.
func (s Skill) Load(ctx context.Context, workspace vfs.Reader, root, arguments string) (string, error) {
	var text strings.Builder
	fmt.Fprintf(&text, "The skill %.*s, whose relative paths start at %s/:\n\n%s\n", MaxName, s.Name, s.Folder(), s.Instructions(root, arguments))
	notes, err := workspace.Stat(ctx, NotesPath(s.Folder()))
	var lessons string
	if err == nil && !notes.Folder {
		lessons, err = notes.Text(ctx, MaxSize)
	}
	switch refusal, refused := fault.As(err); {
	case lessons != "":
		fmt.Fprintf(&text, "\nWhat you have learned about it with this user, from %s:\n\n%s\n", NotesPath(s.Folder()), strings.TrimSpace(lessons))
	case err == nil, fault.Is(err, fault.NotFound):
	case refused && refusal.Kind != fault.Unavailable:
		fmt.Fprintf(&text, "\nYour notes on it can't be read: %s\n", refusal.Message)
	default:
		return "", err
	}
	files, err := s.Files(ctx, workspace, maxListed)
	if len(files) > 0 {
		text.WriteString("\nIts other files:\n")
	}
	for _, file := range files {
		text.WriteString(file.Path + "\n")
	}
	return strings.TrimSpace(text.String()), err
}

// Files returns the first of those beside its SKILL.md.
func (s Skill) Files(ctx context.Context, workspace vfs.Reader, most int) (files []vfs.File, _ error) {
	for file, err := range workspace.Walk(ctx, s.Folder()) {
		if err != nil || len(files) == most {
			return files, err
		}
		if file.Path != s.File.Path {
			files = append(files, file)
		}
	}
	return files, nil
}

// Archive stages a move of the skill's files to [ArchiveFolder].
func (s Skill) Archive(ctx context.Context, workspace vfs.FS) error {
	files, err := s.Files(ctx, workspace, maxArchived)
	if err != nil {
		return err
	}
	if len(files) == maxArchived {
		return fault.New(fault.TooLarge, "too_many_files", "only a skill of fewer than %d files can be archived; move its folder instead", maxArchived)
	}
	for _, file := range append(files, s.File) {
		if err := workspace.Delete(ctx, file.Path, file.Version); err != nil {
			return err
		}
		if err := copyFile(ctx, workspace, file, ArchiveFolder+strings.TrimPrefix(file.Path, SkillsFolder)); err != nil {
			return err
		}
	}
	return nil
}

func copyFile(ctx context.Context, workspace vfs.FS, file vfs.File, to string) error {
	content, err := file.Open(ctx)
	if err != nil {
		return err
	}
	defer content.Close()
	return workspace.WriteMode(ctx, to, vfs.AnyVersion, file.Executable, content)
}
