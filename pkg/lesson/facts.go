package lesson

import (
	"context"

	"warren/pkg/memory"
	"warren/pkg/workspace"
)

// Facts is what a lesson does to the entries of memory.
type Facts struct {
	Remembered, Forgotten []memory.Entry
}

// factsOf gives each once, though it is in MEMORY.md and in the file of its day.
func factsOf(ctx context.Context, files *workspace.CompositeFilesystem, a workspace.Amendment) (facts Facts, _ error) {
	rewrites, err := files.Rewrites(ctx, a, func(path string) bool { return kindOf(path) == Memory && path != memory.ProceduresPath })
	listed := map[string]bool{}
	onlyIn := func(text, other string) (entries []memory.Entry) {
		others := map[string]bool{}
		for _, entry := range memory.Entries(other) {
			others[entry.ID()] = true
		}
		for _, entry := range memory.Entries(text) {
			if id := entry.ID(); !others[id] && !listed[id] {
				entries, listed[id] = append(entries, entry), true
			}
		}
		return entries
	}
	for _, rewrite := range rewrites {
		facts.Remembered = append(facts.Remembered, onlyIn(rewrite.After, rewrite.Before)...)
		facts.Forgotten = append(facts.Forgotten, onlyIn(rewrite.Before, rewrite.After)...)
	}
	return facts, err
}
