package capture

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"warren/pkg/check"
	"warren/pkg/fault"
	"warren/pkg/feedback"
	"warren/pkg/memory"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

const (
	// maxDeeds is how many calls and files are expected. More would only make the check brittle.
	maxDeeds = 10
	// maxRubric is in characters, and has room for the longest correction.
	maxRubric = 4500

	likeAnswer     = "The answer agrees in substance with this one, whatever its wording: "
	likeCorrection = "The answer is in line with this correction of an earlier one: "
)

var (
	// telling are the tools inside Warren whose use is part of a good answer, and not just one way to it.
	telling = []string{"agent_spawn", "load_skill_through_path", "memory_save"}
	// date is the part of a file's name that another day would change.
	date = regexp.MustCompile(`\d{4}-\d\d-\d\d`)
)

// expectationsOf expects nothing that a bad answer did.
func expectationsOf(ctx context.Context, files vfs.Reader, seen *scene, opinion feedback.Opinion) (expected []check.Expectation, _ error) {
	rubric := rubricOf(seen.answer(), opinion)
	if opinion.Rating == feedback.Down {
		return rubric, nil
	}
	for _, c := range seen.calls {
		deed, err := deedOf(ctx, files, c)
		if err != nil {
			return nil, err
		}
		known := slices.ContainsFunc(expected, func(e check.Expectation) bool { return e.Kind == deed.Kind && e.Value == deed.Value })
		if deed.Kind != "" && !known && len(expected) < maxDeeds {
			expected = append(expected, deed)
		}
	}
	return append(expected, rubric...), nil
}

// deedOf returns the zero expectation for a call that need not be made again. Arguments are left open, since a model words them anew.
func deedOf(ctx context.Context, files vfs.Reader, c call) (none check.Expectation, _ error) {
	switch {
	case c.result.IsError:
		return none, nil
	case check.Recordable(c.Tool), slices.Contains(telling, c.Tool):
		return check.Expectation{Kind: check.Calls, Value: c.Tool}, nil
	case c.Tool != "write_file" && c.Tool != "edit_file", len(c.result.Paths) == 0, !isWorkingFile(c.result.Paths[0]):
		return none, nil
	}
	file, err := files.Stat(ctx, c.result.Paths[0])
	if fault.Is(err, fault.NotFound) {
		return none, nil
	}
	return check.Expectation{Kind: check.Writes, Value: date.ReplaceAllString(file.Path, "*")}, err
}

// isWorkingFile is false of the definition and of memory, which an attempt does not change as an editor's run does.
func isWorkingFile(path string) bool {
	return !slices.Contains(workspace.Mounts(path), vfs.MountDefinition) && path != memory.Path && !strings.HasPrefix(path, "memory/")
}

// rubricOf leaves the rubric empty after a thumbs-down with no correction: only the editor knows what was wrong.
func rubricOf(answer string, opinion feedback.Opinion) []check.Expectation {
	rubric := check.Expectation{Kind: check.Rubric}
	switch {
	case opinion.Rating == feedback.Down && opinion.Correction != "":
		rubric.Value = likeCorrection + opinion.Correction
	case opinion.Rating != feedback.Down && answer != "":
		rubric.Value = likeAnswer + answer
	}
	return []check.Expectation{rubric}
}
