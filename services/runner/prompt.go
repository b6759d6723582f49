package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/harness"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/services/runner/internal/toolbox"
)

// maxShownPrompt is for its messages, in bytes.
const maxShownPrompt = 2 << 20

// GetPrompt builds it from the events and the files as the caller is shown them, so it can tell nothing that those don't.
func (s *service) GetPrompt(ctx context.Context, request *warrenv1.GetPromptRequest) (*warrenv1.Prompt, error) {
	proof, err := s.Access.Conversation(ctx, request.GetConversationId(), access.Use)
	if err != nil {
		return nil, err
	}
	agent := proof.Agent()
	history, err := s.conversations.ForPrompt(ctx, proof)
	if err != nil {
		return nil, err
	}
	use := toolbox.Use{Agent: agent}
	if !conversation.Conceals(agent.Level()) {
		if use, err = s.defined(ctx, use); err != nil {
			return nil, err
		}
	}
	tools, _, err := s.Toolbox.Tools(ctx, use)
	if err != nil {
		return nil, err
	}
	run := harness.Run{Files: s.Workspaces.Open(agent), Tools: tools}
	if machine := s.Toolbox.Host; machine.Serves(agent) {
		run.Root = machine.Folder()
	}
	built, err := harness.Prompt(ctx, run, history)
	if failure, ok := errors.AsType[*journal.Failure](err); ok {
		return nil, fault.New(fault.Conflict, failure.Reason, "%s", failure.Message)
	}
	prompt := &warrenv1.Prompt{System: built.System, Concealed: conversation.Conceals(agent.Level())}
	for _, spec := range built.Tools {
		prompt.Tools = append(prompt.Tools, spec.Name)
	}
	room := maxShownPrompt
	for _, message := range slices.Backward(built.Messages) {
		if room -= message.Size(); room < 0 {
			prompt.Omitted++
		} else {
			prompt.Messages = append(prompt.Messages, &warrenv1.PromptMessage{Role: string(message.Role), Text: plainText(message)})
		}
	}
	slices.Reverse(prompt.GetMessages())
	return prompt, err
}

func plainText(message model.Message) string {
	var parts []string
	for _, part := range message.Parts {
		switch {
		case part.Kind == model.PartText:
			parts = append(parts, part.Text)
		case part.Call != nil:
			parts = append(parts, fmt.Sprintf("%s(%s)", part.Call.Tool, part.Call.Arguments))
		case part.Result != nil:
			parts = append(parts, part.Result.Text)
		}
	}
	return strings.Join(parts, "\n\n")
}
