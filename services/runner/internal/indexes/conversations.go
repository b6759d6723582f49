package indexes

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"warren/pkg/access"
	"warren/pkg/conversation"
	"warren/pkg/journal"
	"warren/pkg/search"
	"warren/pkg/store"
	"warren/pkg/tool/searchtool"
)

const (
	// maxConversations is how many of a workspace's latest are searched.
	maxConversations = 2000
	// partLength is how many events are indexed together. Only a last part is read twice, unless events are replaced.
	partLength = 200
)

// Conversations is those of one principal with one agent. Only what the two said
// is searched: a tool's result may be from the definition, or from an earlier search.
type Conversations struct {
	cache *Cache
	store *store.Store
	agent access.Agent
}

// ConversationsOf returns those of the workspace that the proof names.
func (c *Cache) ConversationsOf(st *store.Store, agent access.Agent) Conversations {
	return Conversations{cache: c, store: st, agent: agent}
}

// Recent implements [searchtool.Conversations].
func (c Conversations) Recent(ctx context.Context, most int) (recent []searchtool.Conversation, _ error) {
	listed, err := c.list(ctx, most)
	for _, one := range listed {
		recent = append(recent, searchtool.Conversation{ID: one.ID, Title: one.Title, Updated: one.Updated})
	}
	return recent, err
}

func (c Conversations) list(ctx context.Context, most int) ([]conversation.Conversation, error) {
	listed, err := conversation.NewStore(c.store).List(ctx, c.agent, conversation.Cursor{}, most)
	return slices.DeleteFunc(listed, func(one conversation.Conversation) bool { return one.Temporary }), err
}

// part is a stretch of a journal, which is one file to an index, with a line for each event.
type part struct {
	conversationID string
	after, last    int64
	// replacement is the conversation's latest, which may have taken any of the part's events.
	replacement int64
}

func (p part) version() string { return strconv.FormatInt(max(p.last, p.replacement), 10) }

// Search implements [searchtool.Conversations].
func (c Conversations) Search(
	ctx context.Context, query search.Query, limit int, hides func(conversationID string) bool,
) (found []searchtool.Message, partial bool, _ error) {
	aids, err := c.cache.aids(ctx, c.agent, nil)
	if err != nil {
		return nil, false, err
	}
	var meaning search.Meaning
	if aids.Embedder != nil {
		if meaning, err = c.understand(ctx, *aids.Embedder, query, hides); err != nil {
			return nil, false, err
		}
	}
	var parts map[string]part
	var matches []search.Match
	err = c.withIndex(ctx, func(e *entry, indexed map[string]part, more bool) {
		parts, partial = indexed, more || e.index.Partial()
		matches = meaning.Rank(query, limit, func(path string) bool { return hides(parts[path].conversationID) }, e.index)
	})
	if err != nil {
		return nil, false, err
	}
	for _, match := range matches {
		in := parts[match.Path]
		events, err := conversation.ReadAfter(ctx, c.store.Read(), in.conversationID, in.after+int64(match.Line)-1, 1)
		if err != nil {
			return nil, false, err
		}
		// There is none if the conversation has just been deleted.
		for _, event := range events {
			found = append(found, searchtool.Message{
				ConversationID: in.conversationID, At: event.At, FromUser: event.UserMessage != nil && event.UserMessage.Report == nil,
				Text: excerptOf(said(event), query, match.Part), Untrusted: event.Untrusted,
			})
		}
	}
	return found, partial, nil
}

func excerptOf(message string, query search.Query, part int) string {
	for passage := range search.LinePassages(1, message) {
		if passage.Part == part {
			return passage.Text
		}
	}
	return query.Excerpt(message)
}

func (c Conversations) key() string {
	return c.agent.ID() + "/" + c.agent.Principal() + "/conversations"
}

// withIndex lends use an entry that is up to date, with its parts by their paths. more means that older conversations are left out.
func (c Conversations) withIndex(ctx context.Context, use func(e *entry, parts map[string]part, more bool)) error {
	e := c.cache.entry(c.key())
	if err := e.turns.Acquire(ctx, allTurns); err != nil {
		return err
	}
	defer e.turns.Release(allTurns)
	defer c.cache.weigh(c.key(), e)

	listed, err := c.list(ctx, maxConversations+1)
	if err != nil {
		return err
	}
	parts := map[string]part{}
	for _, one := range listed[:min(len(listed), maxConversations)] {
		for after := int64(0); after < one.LastSeq; after += partLength {
			parts[fmt.Sprintf("%s/%d", one.ID, after)] = part{conversationID: one.ID, after: after, last: min(after+partLength, one.LastSeq), replacement: one.LastReplacement}
		}
	}
	if e.index == nil {
		e.index = search.New()
	}
	if err := c.catchUp(ctx, e.index, parts); err != nil {
		return err
	}
	use(e, parts, len(listed) > maxConversations)
	return nil
}

func (c Conversations) catchUp(ctx context.Context, index *search.Index, parts map[string]part) error {
	for _, path := range slices.Collect(index.Paths()) {
		if _, kept := parts[path]; !kept {
			index.Remove(path)
		}
	}
	for path, p := range parts {
		version := p.version()
		if indexed, _ := index.Version(path); indexed == version {
			continue
		}
		events, err := conversation.ReadAfter(ctx, c.store.Read(), p.conversationID, p.after, int(p.last-p.after))
		if err != nil {
			return err
		}
		var text strings.Builder
		for _, event := range events {
			text.WriteString(said(event) + "\n")
		}
		index.Add(path, version, search.Parse(text.String()))
	}
	return nil
}

// said returns a message as one line, or "" for any other event.
func said(event journal.Event) (text string) {
	switch {
	case event.ReplacedBy != 0:
	case event.UserMessage != nil && event.UserMessage.RetryOf == "":
		text = event.UserMessage.Text
	case event.AssistantMessage != nil:
		text = event.AssistantMessage.Message.Text()
	}
	return strings.Join(strings.Fields(text), " ")
}
