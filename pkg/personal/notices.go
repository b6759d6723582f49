package personal

import (
	"context"
	"slices"

	"warren/pkg/projection"
)

const maxNotices = 20

func (i *Instance) tell(ctx context.Context, report projection.Report) {
	for _, note := range report.Conflicted.Notes {
		i.notify(ctx, note.Path+" was changed both in the folder and in Warren. Warren's is in its place, and any of yours is beside it, with (conflict) in its name.")
	}
	for _, note := range report.LeftOut.Notes {
		i.notify(ctx, note.Path+" could not be written to the folder: "+note.Reason)
	}
	for _, note := range slices.Concat(report.Refused.Notes, report.LeftBehind.Notes) {
		if isAgents(note.Path) && note.Reason != projection.Dependencies {
			i.notify(ctx, note.Path+" is left out: "+note.Reason)
		}
	}
}

func (i *Instance) notify(ctx context.Context, notice string) {
	if !slices.Contains(i.notices, notice) {
		i.notices = append(i.notices[max(0, len(i.notices)+1-maxNotices):], notice)
		i.log.WarnContext(ctx, "the folder needs a look", "notice", notice)
	}
}

// Notices returns the latest things that the person should know of, oldest first.
func (i *Instance) Notices() []string {
	i.mu.Lock()
	defer i.mu.Unlock()
	return slices.Clone(i.notices)
}
