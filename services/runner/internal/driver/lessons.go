package driver

import (
	"context"
	"slices"

	"warren/pkg/harness"
	"warren/pkg/journal"
	"warren/pkg/lesson"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// pupilsFiles is a run's workspace. Its tools see its own held lessons, and its prompt does not.
type pupilsFiles struct {
	*workspace.CompositeFilesystem
	pupil *lesson.Pupil
}

func (f pupilsFiles) Stage() vfs.Stage { return f.pupil.View().Stage() }

// prepare has a call's changes judged, and returns the events that tell truly what becomes of them.
func (j *claimJournal) prepare(ctx context.Context, edit harness.Edit, bodies []journal.Body) (*lesson.Batch, []journal.Body, error) {
	j.pupil.Untrusted = j.pupil.Untrusted || slices.ContainsFunc(bodies, journal.Body.Marks)
	batch, err := j.pupil.Prepare(ctx, edit.Tool, lesson.Work{Reason: edit.Reason, Changes: edit.Changes})
	if err != nil {
		return nil, nil, err
	}
	bodies = slices.Clone(bodies)
	if result := bodies[0].ToolResult; result != nil {
		bodies[0].ToolResult = batch.Correct(*result)
	}
	return batch, append(bodies, batch.Events()...), batch.Refusal()
}
