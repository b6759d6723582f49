package harness

import (
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"warren/pkg/journal"
	"warren/pkg/permission"
	"warren/pkg/vfs"
)

const (
	// maxResult is the most bytes of a result that enter the prompt. It has room for a page of read_file and its notes.
	maxResult = 40 << 10
	// previewSize is how many stand for a longer one.
	previewSize = 8 << 10
	// maxSpilt is how many such files a workspace keeps, since nobody asked for them and they count against a quota.
	maxSpilt = 50
)

var spiltPath = regexp.MustCompile(`^` + vfs.ResultsFolder + `/[0-9a-f]{16}\.txt$`)

// oversized is never true of a skill's instructions, which are of no use in part.
func oversized(body journal.Body) bool {
	return body.ToolResult != nil && len(body.ToolResult.Text) > maxResult && body.ToolResult.Skill == ""
}

// commit stores a step. A result that is too long for the prompt goes to a file in the same commit.
func (l *loop) commit(ctx context.Context, edit Edit, bodies ...journal.Body) error {
	if slices.ContainsFunc(bodies, oversized) {
		stage := l.Files.Stage()
		spilt := previewed(bodies, func(result *journal.ToolResult) string { return l.spill(ctx, stage, result) })
		err := l.record(ctx, Edit{Tool: l.unanswered[0].Tool, Reason: edit.Reason, Changes: slices.Concat(edit.Changes, stage.Changes())}, spilt)
		if !isRefusal(err) {
			return err
		}
		// A full quota must not cost the record of what the call did.
		bodies = previewed(bodies, func(*journal.ToolResult) string { return "" })
	}
	return l.record(ctx, edit, bodies)
}

func (l *loop) record(ctx context.Context, edit Edit, bodies []journal.Body) error {
	events, err := l.Journal.Commit(ctx, edit, bodies...)
	l.apply(events)
	return err
}

// spill stages a result as a file and returns its path, or nothing if it can't be kept. The name
// follows from the text, so that a call that is repeated has the same result and makes no second file.
func (l *loop) spill(ctx context.Context, stage vfs.Stage, result *journal.ToolResult) string {
	if result.FromDefinition {
		return "" // The user could open the file, and may not be allowed to read the definition.
	}
	path := fmt.Sprintf("%s/%.8x.txt", vfs.ResultsFolder, sha256.Sum256([]byte(result.Text)))
	policy, err := l.Gate.Policy(ctx)
	// Only a rule stands in the way, such as a temporary conversation's. A run that may only read needs its results too.
	if rule := policy.JudgeWriteBack(path, false).Rule; err != nil || rule != nil && rule.Behavior == permission.Deny {
		return ""
	}
	if makeRoom(ctx, stage) != nil || stage.WriteMode(ctx, path, vfs.AnyVersion, false, strings.NewReader(result.Text)) != nil {
		return ""
	}
	return path
}

// makeRoom stages the removal of the oldest results, so that one more can be kept.
func makeRoom(ctx context.Context, stage vfs.Stage) error {
	var kept []vfs.File
	for file, err := range stage.Find(ctx, vfs.ResultsFolder, ".txt") {
		if err != nil {
			return err
		}
		if spiltPath.MatchString(file.Path) {
			kept = append(kept, file)
		}
	}
	slices.SortStableFunc(kept, func(a, b vfs.File) int { return b.Modified.Compare(a.Modified) })
	for _, file := range kept[min(len(kept), maxSpilt-1):] {
		if err := stage.Delete(ctx, file.Path, vfs.AnyVersion); err != nil {
			return err
		}
	}
	return nil
}

// previewed returns a copy in which each oversized result has only its ends, and says where keep has put all of it.
func previewed(bodies []journal.Body, keep func(*journal.ToolResult) (path string)) []journal.Body {
	bodies = slices.Clone(bodies)
	for i, body := range bodies {
		if !oversized(body) {
			continue
		}
		result, rest := *body.ToolResult, "The rest could not be kept, so ask for less at a time."
		if path := keep(&result); path != "" {
			result.Paths, rest = append(slices.Clone(result.Paths), path), "All of it is in "+path+"."
		}
		result.Text = fmt.Sprintf("%s\n[This result has %d KiB, and only its start and its end are shown. %s]", clip(result.Text, previewSize), len(result.Text)>>10, rest)
		bodies[i].ToolResult = &result
	}
	return bodies
}
