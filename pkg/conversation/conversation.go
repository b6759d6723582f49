// Package conversation stores conversations and their journals.
package conversation

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"math"
	"strings"
	"time"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/journal"
	"warren/pkg/permission"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// MaxTitleLength is in characters.
const MaxTitleLength = 200

// ErrSubagents refuses what only the conversation that gave a task may do.
var ErrSubagents = fault.New(fault.Conflict, "subagents_conversation", "this is a subagent's conversation, and goes with the one that gave it its task")

// Conversation is one thread between a user and an agent.
type Conversation struct {
	ID      string
	AgentID string
	Title   string
	// ModelID is the model last chosen here. Empty means the agent's.
	ModelID string
	// Mode is the user's own permission mode here, or empty.
	Mode permission.Mode
	// Temporary means that nothing is learned from it.
	Temporary bool
	Pinned    bool
	// ParentID and Subagent are set if it is a subagent's.
	ParentID, Subagent string
	// LastSeq is the number of the journal's last event.
	LastSeq int64
	// LastReplacement is the latest message that took the place of earlier events, or zero.
	LastReplacement int64
	Created         time.Time
	// Updated is when the latest message was sent.
	Updated time.Time
}

// Cursor is a place in a list of conversations. The zero value is its start.
type Cursor struct {
	Updated int64
	ID      string
}

// Cursor is where the list continues after c.
func (c Conversation) Cursor() Cursor {
	return Cursor{Updated: c.Updated.UnixMicro(), ID: c.ID}
}

// Store reads and changes the conversations that a caller has proof for.
type Store struct {
	store *store.Store
}

// NewStore returns the conversations in st.
func NewStore(st *store.Store) *Store {
	return &Store{store: st}
}

// MaxKeyLength is that of an Idempotency-Key, in bytes.
const MaxKeyLength = 255

// Create starts a conversation. Without a title, its first message gives it one.
func (s *Store) Create(ctx context.Context, agent access.Agent, title, mode string, temporary bool) (Conversation, error) {
	return s.CreateOnce(ctx, agent, "", title, mode, temporary)
}

// CreateOnce is Create, except that it returns the workspace's conversation that was started with the same key, unless that is empty.
func (s *Store) CreateOnce(ctx context.Context, agent access.Agent, key, title, mode string, temporary bool) (Conversation, error) {
	title = strings.TrimSpace(title)
	if err := cmp.Or(fault.CheckLine("title", title, 0, MaxTitleLength), checkMode(mode)); err != nil {
		return Conversation{}, err
	}
	if len(key) > MaxKeyLength {
		return Conversation{}, fault.New(fault.Invalid, "invalid_field", "Idempotency-Key may have at most %d bytes", MaxKeyLength)
	}
	if key != "" {
		key = fmt.Sprintf("%x", sha256.Sum256([]byte(key)))
	}
	row, err := s.store.Write().CreateConversation(ctx, db.CreateConversationParams{
		ID: id.New(), AgentID: agent.ID(), UserID: agent.Principal(), Title: title, PermissionMode: mode, Temporary: temporary, IdempotencyKey: key,
	})
	if err == nil && (row.Temporary != temporary || row.PermissionMode != mode) {
		return Conversation{}, fault.New(fault.Conflict, "idempotency_key_reused", "this Idempotency-Key was already used for a different conversation")
	}
	return one(row, err)
}

// Get returns a conversation.
func (s *Store) Get(ctx context.Context, conversation access.Conversation) (Conversation, error) {
	return one(s.store.Read().Conversation(ctx, conversation.ID()))
}

// Update sets the fields that are not nil.
func (s *Store) Update(ctx context.Context, conversation access.Conversation, title, mode *string, pinned *bool) (Conversation, error) {
	if title != nil {
		title = new(strings.TrimSpace(*title))
		if err := fault.CheckLine("title", *title, 1, MaxTitleLength); err != nil {
			return Conversation{}, err
		}
	}
	change := db.UpdateConversationParams{ID: conversation.ID(), Title: store.Optional(title), PermissionMode: store.Optional(mode)}
	if pinned != nil {
		change.Pinned = sql.NullBool{Bool: *pinned, Valid: true}
	}
	if err := checkMode(change.PermissionMode.String); err != nil {
		return Conversation{}, err
	}
	row, err := s.store.Write().UpdateConversation(ctx, change)
	if store.NoRows(err) {
		return Conversation{}, s.whyUntouched(ctx, conversation)
	}
	return one(row, err)
}

// whyUntouched explains a statement that matched no row: the conversation is gone, or is a subagent's.
func (s *Store) whyUntouched(ctx context.Context, conversation access.Conversation) error {
	_, err := s.Get(ctx, conversation)
	return cmp.Or(err, ErrSubagents)
}

func checkMode(mode string) (err error) {
	if mode != "" {
		_, err = permission.ParseMode(mode)
	}
	return err
}

// Delete removes a conversation with its journal, its runs and its subagents' conversations.
// A runner that holds one of them is fenced, as its row is gone.
func (s *Store) Delete(ctx context.Context, conversation access.Conversation) error {
	deleted, err := s.store.Write().DeleteConversation(ctx, conversation.ID())
	if err != nil {
		return fmt.Errorf("delete conversation %s: %w", conversation.ID(), err)
	}
	if deleted == 0 {
		return s.whyUntouched(ctx, conversation)
	}
	return nil
}

// List returns the caller's conversations with an agent, the latest message first.
func (s *Store) List(ctx context.Context, agent access.Agent, after Cursor, most int) ([]Conversation, error) {
	rows, err := s.store.Read().RecentConversations(ctx, page(agent, after, most))
	return store.Convert("conversations", rows, err, fromRow)
}

// ListPinned is like List for those that are pinned.
func (s *Store) ListPinned(ctx context.Context, agent access.Agent, after Cursor, most int) ([]Conversation, error) {
	rows, err := s.store.Read().PinnedConversations(ctx, db.PinnedConversationsParams(page(agent, after, most)))
	return store.Convert("pinned conversations", rows, err, fromRow)
}

func page(agent access.Agent, after Cursor, most int) db.RecentConversationsParams {
	return db.RecentConversationsParams{
		AgentID: agent.ID(), UserID: agent.Principal(), UpdatedAt: cmp.Or(after.Updated, math.MaxInt64), ID: after.ID, Most: int32(most),
	}
}

// After returns the first events after seq, oldest first, as the caller is shown them.
func (s *Store) After(ctx context.Context, conversation access.Conversation, seq int64, most int) ([]journal.Event, error) {
	events, err := ReadAfter(ctx, s.store.Read(), conversation.ID(), seq, most)
	return Shown(conversation.Agent().Level(), events), err
}

// Before is like After for the last events before seq, newest first. Zero is the journal's end.
func (s *Store) Before(ctx context.Context, conversation access.Conversation, seq int64, most int) ([]journal.Event, error) {
	events, err := ReadBefore(ctx, s.store.Read(), conversation.ID(), seq, most)
	return Shown(conversation.Agent().Level(), events), err
}

// History is like Before for the events that stand or, unless replacedBy is zero, for those that one message replaced.
func (s *Store) History(ctx context.Context, conversation access.Conversation, replacedBy, seq int64, most int) ([]journal.Event, error) {
	events, err := readVersion(ctx, s.store.Read(), conversation.ID(), replacedBy, cmp.Or(seq, replacedBy), most)
	return Shown(conversation.Agent().Level(), events), err
}

// Whole returns all the events that stand, as the caller is shown them.
func (s *Store) Whole(ctx context.Context, conversation access.Conversation) ([]journal.Event, error) {
	events, err := ReadAll(ctx, s.store.Read(), conversation.ID())
	return Shown(conversation.Agent().Level(), journal.Standing(events)), err
}

// ForPrompt returns the events that a prompt is built from, as the caller is shown them.
// A subagent's is refused, since its role is not among them.
func (s *Store) ForPrompt(ctx context.Context, conversation access.Conversation) ([]journal.Event, error) {
	if found, err := s.Get(ctx, conversation); err != nil || found.ParentID != "" {
		return nil, cmp.Or(err, ErrSubagents)
	}
	events, err := ReadForRun(ctx, s.store.Read(), conversation.ID())
	return Shown(conversation.Agent().Level(), events), err
}

// Conceals reports whether the agent's definition is kept from someone with this level.
func Conceals(level access.Level) bool {
	return level < access.Fork
}

// Shown changes events into what someone with a level may see of them. What was
// hidden stays so for `fork`, which is to the latest version and not to earlier ones.
func Shown(level access.Level, events []journal.Event) []journal.Event {
	for i, event := range events {
		if Conceals(level) || level < access.Edit && event.Level == access.Use.String() {
			events[i].Body = event.Concealed()
		}
	}
	return events
}

func one(row db.Conversation, err error) (Conversation, error) {
	if store.NoRows(err) {
		return Conversation{}, fault.Missing("conversation")
	}
	if err != nil {
		return Conversation{}, fmt.Errorf("query a conversation: %w", err)
	}
	return fromRow(row), nil
}

func fromRow(row db.Conversation) Conversation {
	return Conversation{
		ID: row.ID, AgentID: row.AgentID, Title: row.Title, ModelID: row.ModelID, Mode: permission.Mode(row.PermissionMode), LastSeq: row.LastSeq,
		Temporary: row.Temporary, Pinned: row.Pinned, LastReplacement: row.LastReplacement, ParentID: row.ParentID.String, Subagent: row.Subagent,
		Created: store.Time(row.CreatedAt), Updated: store.Time(row.UpdatedAt),
	}
}
