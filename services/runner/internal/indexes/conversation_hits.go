package indexes

import (
	"context"
	"slices"
	"strings"

	"warren/pkg/conversation"
	"warren/pkg/search"
	"warren/pkg/store"
)

// roundSize is how many messages are ranked at a time in looking for conversations.
const roundSize = 100

// ConversationHit is a conversation that a person looked for. RunID and Text are empty if only its title matches.
type ConversationHit struct {
	ID, Title, RunID, Text string
}

// Find returns those with every word of a query in their title, the latest first, and then those
// with every word in one message, the best first. It asks no model, since it runs as a person types.
func (c Conversations) Find(ctx context.Context, query search.Query, limit int) (hits []ConversationHit, partial bool, _ error) {
	listed, err := conversation.NewStore(c.store).List(ctx, c.agent, conversation.Cursor{}, maxConversations)
	if err != nil {
		return nil, false, err
	}
	said, partial, err := c.bestOfEach(ctx, query, limit)
	if err != nil {
		return nil, false, err
	}
	words := strings.Fields(store.Fold(query.Text))
	for _, one := range listed {
		hit, title := ConversationHit{ID: one.ID, Title: one.Title}, store.Fold(one.Title)
		at := slices.IndexFunc(said, func(other ConversationHit) bool { return other.ID == one.ID })
		if at >= 0 {
			said[at].Title = one.Title
			hit = said[at]
		}
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(title, word) }) {
			continue
		}
		if hits = append(hits, hit); at >= 0 {
			said = slices.Delete(said, at, at+1)
		}
	}
	hits = append(hits, said...)
	return hits[:min(len(hits), limit)], partial, nil
}

// bestOfEach ranks again without the conversations that it has found, so that a long one crowds out no other.
func (c Conversations) bestOfEach(ctx context.Context, query search.Query, limit int) (hits []ConversationHit, partial bool, _ error) {
	found := map[string]bool{}
	for more := true; more && len(hits) < limit; {
		var parts map[string]part
		var matches []search.Match
		err := c.withIndex(ctx, func(e *entry, indexed map[string]part, older bool) {
			parts, partial = indexed, older || e.index.Partial()
			matches = search.Rank(query, roundSize, func(path string) bool { return found[parts[path].conversationID] }, e.index)
		})
		if err != nil {
			return nil, false, err
		}
		before := len(hits)
		for _, match := range matches {
			in := parts[match.Path]
			if found[in.conversationID] {
				continue
			}
			events, err := conversation.ReadAfter(ctx, c.store.Read(), in.conversationID, in.after+int64(match.Line)-1, 1)
			if err != nil {
				return nil, false, err
			}
			// There is none if the conversation has just been deleted.
			if len(events) > 0 && query.AllIn(said(events[0])) {
				found[in.conversationID] = true
				hits = append(hits, ConversationHit{ID: in.conversationID, RunID: events[0].RunID, Text: query.Excerpt(said(events[0]))})
			}
		}
		more = len(matches) == roundSize && len(hits) > before
	}
	return hits, partial, nil
}
