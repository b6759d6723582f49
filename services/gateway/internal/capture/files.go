package capture

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"warren/pkg/check"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/permission"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

const (
	// maxInline is the most bytes of a file that is written into the check itself, and maxCopied of one that is copied beside it.
	maxInline, maxCopied = 32 << 10, 10 << 20
	// maxSources is how many paths are looked up.
	maxSources = 1000
)

// addFiles gives the check the attachments, and the personal files that the scene read, as they were when it began.
func (b *builder) addFiles(ctx context.Context, files *workspace.CompositeFilesystem, seen *scene) error {
	if err := b.addAttachments(ctx, files, seen.message.Attachments, true); err != nil {
		return err
	}
	now, err := files.Stamp(ctx)
	if err != nil {
		return err
	}
	then := files.At(vfs.Revisions{Definition: now.Definition, Personal: seen.personalRevision()})
	sources, err := seen.sources(ctx, then)
	if err == nil {
		err = b.addPersonal(ctx, then, sources)
	}
	if err == nil {
		err = b.addPersonal(ctx, files, seen.longAnswers())
	}
	for _, t := range slices.Backward(seen.earlier[len(seen.earlier)-len(b.Check.Earlier):]) {
		if err == nil {
			err = b.addAttachments(ctx, files, t.message.Attachments, false)
		}
	}
	if slices.ContainsFunc(seen.calls, func(c call) bool { return strings.HasPrefix(c.Tool, "session_") }) {
		b.omit(Conversations, "")
	}
	return err
}

// longAnswers returns the files in which recorded answers go on that were too long for a prompt.
func (s *scene) longAnswers() (paths []string) {
	for _, c := range s.calls {
		if check.Recordable(c.Tool) {
			paths = append(paths, c.result.Paths...)
		}
	}
	return paths
}

func (b *builder) addAttachments(ctx context.Context, files *workspace.CompositeFilesystem, attachments []journal.Attachment, attach bool) error {
	for _, attachment := range attachments {
		file, err := files.Version(ctx, attachment.Path, attachment.Version)
		switch {
		case fault.Is(err, fault.NotFound):
			b.omit(ErasedFile, attachment.Path)
			continue
		case err != nil:
			return err
		case !slices.Contains(workspace.Mounts(file.Path), vfs.MountPersonal):
			b.omit(File, file.Path)
			continue
		}
		if err := b.addFile(ctx, file, attach); err != nil {
			return err
		}
	}
	return nil
}

// addPersonal passes over whatever is not a personal file.
func (b *builder) addPersonal(ctx context.Context, files vfs.Reader, paths []string) error {
	tried := map[string]bool{}
	for _, name := range paths {
		if tried[name] {
			continue
		}
		if tried[name] = true; len(tried) > maxSources {
			b.omit(MoreFiles, "")
			break
		}
		file, err := files.Stat(ctx, name)
		switch {
		case fault.Is(err, fault.NotFound), fault.Is(err, fault.Invalid), file.Folder:
			continue
		case file.Mount == vfs.MountTranscripts:
			b.omit(Conversations, "")
		case file.Mount == vfs.MountPersonal:
			err = b.addFile(ctx, file, false)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) addFile(ctx context.Context, file vfs.File, attach bool) error {
	switch {
	case slices.ContainsFunc(b.Check.Files, func(added check.File) bool { return added.Path == file.Path }):
	case len(b.Check.Files) == check.MaxItems:
		b.omit(MoreFiles, "")
	case permission.HoldsCredentials(file.Path):
		b.omit(CredentialFile, file.Path)
	case file.Size > maxCopied:
		b.omit(File, file.Path)
	default:
		return b.addContents(ctx, file, attach)
	}
	return nil
}

// addContents puts short text in the check. Anything else is copied as it is, so it can't be masked.
func (b *builder) addContents(ctx context.Context, file vfs.File, attach bool) error {
	content, err := file.ReadAll(ctx)
	if err != nil {
		return fmt.Errorf("read a file for a check: %w", err)
	}
	text, err := file.Text(ctx, maxCopied)
	isText := err == nil && vfs.BinaryType(content) == ""
	if err != nil && !fault.Is(err, fault.Invalid) {
		return err
	}
	if isText && len(text) <= maxInline {
		if inline := (check.File{Path: file.Path, Text: b.mask(text), Attach: attach}); b.take(check.Check{Files: []check.File{inline}}) {
			b.Check.Files = append(b.Check.Files, inline)
			return nil
		}
	}
	// Its folder is named for its contents, so that it takes the place of no other check's file.
	copied := check.File{Path: file.Path, From: fmt.Sprintf("%.12s/%s", file.Version, path.Base(file.Path)), Attach: attach}
	switch {
	case isText && permission.Redact(text) != text, !isText && permission.HasKey(string(content)):
		b.omit(CredentialFile, file.Path)
	case b.take(check.Check{Files: []check.File{copied}}):
		b.Check.Files, b.Copies[file.Path] = append(b.Check.Files, copied), file.Version
	default:
		b.omit(File, file.Path)
	}
	return nil
}
