package check

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"warren/pkg/fault"
	"warren/pkg/vfs"
)

// Delete stages the removal of a check, if it has the version base, and of the files
// in [FilesFolder] that only it takes. One that can't be parsed leaves its files.
func Delete(ctx context.Context, definition vfs.Stage, at, base string) error {
	file, err := stat(ctx, definition, at)
	if err != nil {
		return err
	}
	parsed, err := parseFile(ctx, file)
	if err != nil && !isMalformed(err) {
		return err
	}
	if err := definition.Delete(ctx, file.Path, base); err != nil {
		return err
	}
	taken := slices.DeleteFunc(parsed.Files, func(one File) bool { return one.From == "" })
	for other, err := range definition.Find(ctx, vfs.ChecksFolder, "") {
		if err != nil || len(taken) == 0 {
			return err
		}
		if other.Path != file.Path && isMeant(other.Path) {
			if taken, err = notTakenBy(ctx, other, taken); err != nil {
				return err
			}
		}
	}
	for _, one := range taken {
		if err := definition.Delete(ctx, one.Source(), vfs.AnyVersion); err != nil {
			return err
		}
	}
	return nil
}

// notTakenBy credits a check that has a mistake with every file that it mentions, since it may yet be put right.
func notTakenBy(ctx context.Context, other vfs.File, files []File) ([]File, error) {
	text, err := other.Text(ctx, MaxSize)
	if isMalformed(err) {
		return nil, nil // It may mention any.
	} else if err != nil {
		return nil, err
	}
	parsed, mistake := Parse(text)
	return slices.DeleteFunc(files, func(one File) bool {
		if mistake != nil {
			return strings.Contains(text, path.Base(one.From))
		}
		return slices.ContainsFunc(parsed.Files, func(its File) bool { return its.From == one.From })
	}), nil
}

// isMalformed tells what is wrong with a file from a failure of its storage.
func isMalformed(err error) bool {
	_, unparsed := errors.AsType[*Problem](err)
	refusal, refused := fault.As(err)
	return unparsed || refused && refusal.Kind != fault.Unavailable
}
