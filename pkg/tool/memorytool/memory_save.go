// Package memorytool holds the tools with which an agent remembers and forgets.
package memorytool

import (
	"context"
	_ "embed"
	"fmt"

	"warren/pkg/memory"
	"warren/pkg/tool"
)

//go:embed memory_save.md
var saveDescription string

const maxFacts = 50

type facts struct {
	Content string `json:"content"`
	Reason  string `json:"reason,omitempty" jsonschema:"why, in a few words for the user"`
}

var save = tool.Declare[facts]("memory_save", tool.Describe(saveDescription, nil), tool.Workspace)

// Save returns memory_save, whose entries link to a conversation.
func Save(conversationID string) *tool.Tool {
	return save.Implement(facts.reachIfStorable, func(ctx context.Context, env tool.Env, args facts) (string, error) {
		book, added := memory.Open(tool.Vetted(env.Files, env.Policy)), 0
		for _, fact := range memory.Entries(args.Content) {
			fact.Source = memory.Source{Date: env.Message.Date(), ConversationID: conversationID}
			isNew, err := book.Remember(ctx, fact)
			if err != nil {
				return "", err
			}
			if isNew {
				added++
			}
		}
		if added == 0 {
			return "You knew that already.", nil
		}
		return fmt.Sprintf("Saved %d to %s.", added, memory.Path), book.Save(ctx)
	})
}

func (f facts) reach() (tool.Reach, error) {
	if count := len(memory.Entries(f.Content)); count == 0 || count > maxFacts {
		return tool.Reach{}, tool.Mistake("content needs from 1 to %d facts, each on its own line", maxFacts)
	}
	return tool.Reach{Writes: []string{memory.Path}, Target: memory.Path, Reason: f.Reason}, nil
}

func (f facts) reachIfStorable() (tool.Reach, error) {
	for _, fact := range memory.Entries(f.Content) {
		if err := memory.CheckFact(fact.Text); err != nil {
			return tool.Reach{}, err
		}
	}
	return f.reach()
}
