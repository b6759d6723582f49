package check

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"warren/pkg/fault"
	"warren/pkg/vfs"
)

// FilesFolder has the files that checks take by name. Nothing in it is a check.
const FilesFolder = vfs.ChecksFolder + "/files"

// Stored is a file that is meant to be a check.
type Stored struct {
	Path, Version string
	// Problem says why it can't be run. Unless that is empty, Check is zero.
	Problem string
	Check
	// Sources has the versions of the files that it takes from [FilesFolder], in order.
	Sources []string
}

// Name is a check's path without its folder and its ending.
func Name(file string) string {
	return strings.TrimSuffix(strings.TrimPrefix(file, vfs.ChecksFolder+"/"), path.Ext(file))
}

// Source is the path of the file that From names.
func (f File) Source() string { return FilesFolder + "/" + f.From }

// isMeant is true of files with any ending, so that refunds.yaml.txt is reported and not passed over.
func isMeant(file string) bool {
	base := strings.ToLower(path.Base(file))
	return strings.HasPrefix(file, vfs.ChecksFolder+"/") && !strings.HasPrefix(file, FilesFolder+"/") &&
		!strings.HasPrefix(base, ".") && base != "readme.md"
}

// ValidPath refuses a clean path that no check can have.
func ValidPath(file string) error {
	if !isMeant(file) || !slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(path.Ext(file))) {
		return fault.New(fault.Invalid, "invalid_path", "a check is a .yaml file in %s/, and the files that it uses go in %s/", vfs.ChecksFolder, FilesFolder)
	}
	return nil
}

// List returns a definition's checks by path. Those beyond [MaxChecks] are one more, with that as its problem.
func List(ctx context.Context, definition vfs.Reader) (checks []Stored, _ error) {
	for file, err := range definition.Find(ctx, vfs.ChecksFolder, "") {
		switch {
		case err != nil:
			return nil, err
		case !isMeant(file.Path):
			continue
		case len(checks) == MaxChecks:
			problem := fmt.Sprintf("an agent may have at most %d checks, so this and any after it are not run", MaxChecks)
			return append(checks, Stored{Path: file.Path, Version: file.Version, Problem: problem}), nil
		}
		stored, err := read(ctx, definition, file)
		if err != nil {
			return nil, err
		}
		checks = append(checks, stored)
	}
	return checks, nil
}

// Any reports whether a definition has a check, even one with a problem. It reads no blob.
func Any(ctx context.Context, definition vfs.Reader) (bool, error) {
	for file, err := range definition.Find(ctx, vfs.ChecksFolder, "") {
		if err != nil || isMeant(file.Path) {
			return err == nil, err
		}
	}
	return false, nil
}

// NeedRoom refuses a clean path at which a check would be one too many. It reads no blob.
func NeedRoom(ctx context.Context, definition vfs.Reader, path string) error {
	others := 0
	for file, err := range definition.Find(ctx, vfs.ChecksFolder, "") {
		if err != nil || file.Path == path {
			return err
		}
		if isMeant(file.Path) {
			others++
		}
	}
	if others >= MaxChecks {
		return fault.New(fault.Conflict, "too_many_checks", "an agent may have at most %d checks; delete one first", MaxChecks)
	}
	return nil
}

// Load returns one of a definition's checks.
func Load(ctx context.Context, definition vfs.Reader, path string) (Stored, error) {
	file, err := stat(ctx, definition, path)
	if err != nil {
		return Stored{}, err
	}
	return read(ctx, definition, file)
}

func stat(ctx context.Context, definition vfs.Reader, path string) (vfs.File, error) {
	file, err := definition.Stat(ctx, path)
	if err == nil && (file.Folder || !isMeant(file.Path)) {
		return vfs.File{}, fault.Missing("check")
	}
	return file, err
}

// read fails only if storage does.
func read(ctx context.Context, definition vfs.Reader, file vfs.File) (Stored, error) {
	stored := Stored{Path: file.Path, Version: file.Version}
	parsed, err := parseFile(ctx, file)
	if err == nil {
		stored.Sources, err = sourcesOf(ctx, definition, parsed)
	}
	if problem, ok := errors.AsType[*Problem](err); ok {
		stored.Problem = problem.Error()
	} else if refusal, ok := fault.As(err); ok && refusal.Kind != fault.Unavailable {
		stored.Problem = refusal.Message
	} else if err != nil {
		return Stored{}, fmt.Errorf("read a check: %w", err)
	} else {
		stored.Check = parsed
	}
	return stored, nil
}

func parseFile(ctx context.Context, file vfs.File) (Check, error) {
	if err := ValidPath(file.Path); err != nil {
		return Check{}, err
	}
	text, err := file.Text(ctx, MaxSize)
	if err != nil {
		return Check{}, err
	}
	return Parse(text)
}

func sourcesOf(ctx context.Context, definition vfs.Reader, c Check) (versions []string, _ error) {
	for _, file := range c.Files {
		if file.From == "" {
			continue
		}
		source, err := definition.Stat(ctx, file.Source())
		if err != nil {
			return nil, err
		}
		if source.Folder {
			return nil, &Problem{Message: source.Path + " is a folder, not a file"}
		}
		versions = append(versions, source.Version)
	}
	return versions, nil
}
