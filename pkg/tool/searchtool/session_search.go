package searchtool

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"strings"

	"warren/pkg/search"
	"warren/pkg/tool"
)

//go:embed session_search.md
var sessionSearchDescription string

// maxMessages of the longest excerpts fit in maxOutput.
const maxMessages = 40

type sessionSearchArgs struct {
	Query      string `json:"query"                jsonschema:"words that the message would have"`
	MaxResults int    `json:"maxResults,omitempty" jsonschema:"10 unless given"`
	AgentID    string `json:"agentId,omitempty"    jsonschema:"ignored"`
}

var sessionSearchDeclaration = tool.Declare[sessionSearchArgs]("session_search", tool.Describe(sessionSearchDescription, nil), tool.ReadOnly)

func (w Workspace) sessionSearch() *tool.Tool {
	reach := func(sessionSearchArgs) (tool.Reach, error) { return tool.Reach{Reads: []string{w.sessions()}}, nil }
	return sessionSearchDeclaration.Implement(reach, func(ctx context.Context, env tool.Env, args sessionSearchArgs) (string, error) {
		query, err := search.ParseQuery(args.Query)
		if err != nil {
			return "", err
		}
		limit := min(cmp.Or(max(args.MaxResults, 0), search.DefaultLimit), maxMessages)
		messages, partial, err := w.Conversations.Search(ctx, query, limit, func(id string) bool { return env.Policy.Hides(w.transcript(id)) })
		if err != nil {
			return "", err
		}
		var lines []string
		for _, message := range messages {
			env.Sight.Untrusted = env.Sight.Untrusted || message.Untrusted
			role := "ASSISTANT"
			if message.FromUser {
				role = "USER"
			}
			lines = append(lines, fmt.Sprintf("%s, %s, %s: %s", message.ConversationID, when(message.At), role, message.Text))
		}
		if len(lines) == 0 {
			lines = append(lines, "No message matches. Try other words.")
		}
		if partial {
			lines = append(lines, fmt.Sprintf("[There was too much to search it all. grep_files in %s reads every conversation.]", w.sessions()))
		}
		return strings.Join(lines, "\n"), nil
	})
}
