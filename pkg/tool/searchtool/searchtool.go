// Package searchtool holds the tools that find lines in an agent's files and conversations,
// and read around them. Their names and parameters are the ones that existing skills use.
package searchtool

import (
	"context"
	"time"

	"warren/pkg/search"
	"warren/pkg/tool"
)

// maxOutput is in bytes. A result stays in the prompt for the rest of the conversation.
const maxOutput = 32 << 10

// Workspace is what the tools search.
type Workspace struct {
	AgentID       string
	Files         search.Func
	Conversations Conversations
}

// Conversations is those that a workspace has transcripts of.
type Conversations interface {
	// Recent has the one with the latest message first.
	Recent(ctx context.Context, most int) ([]Conversation, error)
	// Search has the best first. partial means that a limit kept some text out.
	Search(ctx context.Context, query search.Query, limit int, hides func(conversationID string) bool) (_ []Message, partial bool, _ error)
}

// Conversation is a line of a list.
type Conversation struct {
	ID, Title string
	Updated   time.Time
}

// Message is the user's or the agent's.
type Message struct {
	ConversationID string
	At             time.Time
	// Untrusted means that its conversation had read untrusted content by then.
	FromUser, Untrusted bool
	Text                string
}

// All returns the tools for a workspace.
func All(w Workspace) tool.Set {
	return tool.Set{memorySearch(w.Files), memoryGet, w.sessionSearch(), w.sessionList(), w.sessionHistory()}
}

// sessions is the folder of the transcripts. Rules on reading those hold for the session tools too.
func (w Workspace) sessions() string {
	return "agents/" + w.AgentID + "/sessions"
}

func (w Workspace) transcript(conversationID string) string {
	return w.sessions() + "/" + conversationID + ".jsonl"
}

func when(t time.Time) string {
	return t.UTC().Format("2006-01-02 15:04 UTC")
}
