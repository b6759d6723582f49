package learner

import (
	"context"
	_ "embed"
	"regexp"
	"strconv"

	"warren/pkg/lesson"
	"warren/pkg/memory"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
)

//go:embed consolidate.md
var consolidatePrompt string

var replacement = regexp.MustCompile(`(?m)^[-*\s]*(\d{1,5})\s*(?:->|→|=>)\s*(\d{1,5})\b`)

// consolidate drops the entries that later ones replace, and keeps MEMORY.md within its bound.
// The model only points at entries, so it can neither reword a fact nor invent one.
func (s *sitting) consolidate(ctx context.Context) error {
	work, err := s.prepare(ctx, lesson.Memory, func(files vfs.FS) (string, error) { return "", s.tidy(ctx, memory.Open(files)) })
	if err != nil {
		return err
	}
	return s.commit(ctx, lesson.Consolidation, func(tx *db.Queries) error { return s.setUntidy(ctx, tx, false) }, work)
}

func (s *sitting) tidy(ctx context.Context, book *memory.Book) error {
	if !s.may(memoryTool, memory.Path) {
		return nil
	}
	entries, err := book.Entries(ctx, memory.Path)
	if err != nil {
		return err
	}
	var answer string
	if entries = latest(entries, s.room()); len(entries) > 1 {
		if answer, err = s.ask(ctx, consolidatePrompt, numbered(entries)); passOver(err) != nil {
			return err
		}
	}
	dropped := replaced(entries, answer)
	for _, entry := range entries {
		if s.refusals.Forgetting(entry) {
			delete(dropped, entry.ID())
		}
	}
	for entryID := range dropped {
		if _, err := book.Correct(ctx, entryID, ""); err != nil {
			return err
		}
	}
	if err := book.Trim(ctx, memory.Path); err != nil {
		return err
	}
	return book.Save(ctx)
}

// replaced returns the ids of the entries to drop. An answer that would drop over half of them is not believed.
func replaced(entries []memory.Entry, answer string) map[string]bool {
	ids := map[string]bool{}
	for _, line := range replacement.FindAllStringSubmatch(answer, -1) {
		old, _ := strconv.Atoi(line[1])
		later, _ := strconv.Atoi(line[2])
		if 1 <= old && old < later && later <= len(entries) && mayReplace(entries[later-1], entries[old-1]) {
			ids[entries[old-1].ID()] = true
		}
	}
	if len(ids) > (len(entries)+1)/2 {
		return nil
	}
	return ids
}

// mayReplace spares what a person wrote, which has no date, and what was said on a later day, wherever
// each stands in the file. Two entries with one id would go together.
func mayReplace(later, old memory.Entry) bool {
	return old.Date != "" && (later.Date == "" || later.Date >= old.Date) && later.ID() != old.ID()
}
