package learner

import (
	"context"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"warren/pkg/lesson"
	"warren/pkg/memory"
)

//go:embed distil.md
var distilPrompt string

// maxFacts is for one stretch.
const maxFacts = 30

var numberedLine = regexp.MustCompile(`(?m)^[-*\s\[]*(\d{1,4})\]?\s*[:：.]\s*(\S.*)$`)

var whyLine = regexp.MustCompile(`(?m)^\W*WHY\W*?[:：]\s*(\S.*)$`)

// distil saves the facts that the user has stated. One that names no message of theirs is dropped.
func (s *sitting) distil(ctx context.Context, book *memory.Book, read *stretch) (reason string, _ error) {
	if len(read.said) == 0 || !s.may(memoryTool, memory.Path) {
		return "", nil
	}
	known, err := book.Entries(ctx, memory.Path)
	if err != nil {
		return "", err
	}
	known = latest(slices.Concat(known, read.saved), s.room()/2)
	refused, err := s.refused(ctx, lesson.Memory)
	if err != nil {
		return "", err
	}
	answer, err := s.ask(ctx, distilPrompt, "<known>\n"+bulleted(known)+"</known>\n"+refused+read.dialogue.String())
	if err != nil {
		return "", err
	}
	for _, line := range numberedLine.FindAllStringSubmatch(answer, maxFacts) {
		number, _ := strconv.Atoi(line[1])
		fact := memory.Entry{Text: strings.TrimSpace(line[2])}
		sameAs := func(saved memory.Entry) bool { return saved.ID() == fact.ID() }
		if number < 1 || number > len(read.said) || memory.CheckFact(fact.Text) != nil || slices.ContainsFunc(read.saved, sameAs) || s.refusals.Fact(fact) {
			continue
		}
		fact.Source = memory.Source{Date: read.said[number-1].Date(), ConversationID: read.conversationID}
		if _, err := book.Remember(ctx, fact); err != nil {
			return "", err
		}
	}
	if why := whyLine.FindStringSubmatch(answer); why != nil {
		reason = why[1]
	}
	return reason, book.Save(ctx)
}

// latest returns the last of the entries that fit in room bytes.
func latest(entries []memory.Entry, room int) []memory.Entry {
	for i, entry := range slices.Backward(entries) {
		if room -= len(entry.Text); room < 0 {
			return entries[i+1:]
		}
	}
	return entries
}

// numbered counts from 1.
func numbered(entries []memory.Entry) string {
	var text strings.Builder
	for i, entry := range entries {
		fmt.Fprintf(&text, "%d. %s\n", i+1, entry.Text)
	}
	return text.String()
}

func bulleted(entries []memory.Entry) string {
	var text strings.Builder
	for _, entry := range entries {
		text.WriteString("- " + entry.Text + "\n")
	}
	return text.String()
}
