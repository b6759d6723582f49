package harness

import (
	"context"
	_ "embed"
	"fmt"
	"strings"
	"text/template"

	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/memory"
	"warren/pkg/model"
	"warren/pkg/vfs"
)

//go:embed system.md
var systemText string

var systemTemplate = template.Must(template.New("system").Parse(systemText))

// maxKnowledgeSize is in bytes, since that file is in every prompt.
const maxKnowledgeSize = 32 << 10

const knowledgePath = "knowledge/KNOWLEDGE.md"

// prefix is the system prompt of one [journal.Context].
type prefix struct {
	of   *journal.Context
	text string
}

// request builds the prompt from the journal and from file versions that the
// journal pins, so each request starts with the whole of the one before.
func (l *loop) request(ctx context.Context, turns turns) (_ model.Request, err error) {
	if l.prefix.of != l.context {
		if l.prefix.text, err = l.system(ctx); err != nil {
			return model.Request{}, err
		}
		l.prefix.of = l.context
	}
	err = turns.loadImages(ctx, l.Files)
	return model.Request{System: l.prefix.text, Messages: turns.messages(), Tools: l.Tools.Shown(l.equipped).Specs(), CacheKey: l.ConversationID}, err
}

// Prompt returns the request that would follow a history, without its images. It uses only the run's Files, Root, Tools and Role.
func Prompt(ctx context.Context, run Run, history []journal.Event) (model.Request, error) {
	l := &loop{Run: run, state: newState("")}
	if l.apply(history); l.context == nil {
		return model.Request{}, nil
	}
	var aside journal.SetAside
	for _, event := range history {
		if event.AssistantMessage != nil {
			aside.ModelID = event.AssistantMessage.ModelID
		}
	}
	system, err := l.system(ctx)
	return model.Request{System: system, Messages: turnsOf(history, aside).messages(), Tools: l.Tools.Shown(l.equipped).Specs()}, err
}

func (l *loop) system(ctx context.Context) (string, error) {
	files := l.Files.At(vfs.Revisions{Definition: l.context.DefinitionRevision, Personal: l.context.PersonalRevision})
	known, err := l.lessonsIn(ctx, files)
	if err != nil {
		return "", err
	}
	parts := struct {
		Instructions, Knowledge, Skills, Subagents, Memory string
		Root, UsersInstructions                            string
		Delegated, HasRole, HasKnowledge                   bool
	}{Skills: catalog(known.skills), Subagents: catalog(known.subagents), Memory: memory.ForPrompt(known.memory), Delegated: l.Role != nil}
	parts.Root, parts.UsersInstructions = l.Root, l.usersInstructions
	if parts.HasRole = l.Role != nil && l.Role.Prompt != ""; parts.HasRole {
		parts.Instructions = l.Role.Prompt
	} else if parts.Instructions, err = instructions(ctx, files); err != nil {
		return "", err
	}
	if parts.Knowledge, parts.HasKnowledge, err = knowledge(ctx, files); err != nil {
		return "", err
	}
	var text strings.Builder
	err = systemTemplate.Execute(&text, parts)
	return text.String(), err
}

// instructions fails the run if they can't be read, since an agent without them is another agent.
func instructions(ctx context.Context, files vfs.Reader) (text string, _ error) {
	file, err := files.Stat(ctx, vfs.InstructionsPath)
	if err == nil {
		text, err = file.Text(ctx, vfs.MaxInstructionsSize)
	}
	switch refusal, _ := fault.As(err); {
	case err == nil, fault.Is(err, fault.NotFound):
		return strings.TrimSpace(text), nil
	case fault.Is(err, fault.TooLarge):
		return "", &journal.Failure{Reason: "instructions_too_large", Message: refusal.Message + "; move reference material into knowledge/"}
	case fault.Is(err, fault.Invalid):
		return "", &journal.Failure{Reason: "instructions_not_text", Message: refusal.Message}
	}
	return "", fmt.Errorf("read the instructions: %w", err)
}

// knowledge names no files, which would make a turn's cost grow with their number.
func knowledge(ctx context.Context, files vfs.Reader) (overview string, exists bool, err error) {
	if _, err = files.Stat(ctx, "knowledge"); err != nil {
		return "", false, ignoreMissing(err)
	}
	file, err := files.Stat(ctx, knowledgePath)
	if err != nil || file.Folder {
		return "", true, ignoreMissing(err)
	}
	overview, err = textOrWhyNot(file.Text(ctx, maxKnowledgeSize))
	return strings.TrimSpace(overview), true, err
}

func ignoreMissing(err error) error {
	if fault.Is(err, fault.NotFound) {
		return nil
	}
	return err
}

// textOrWhyNot keeps one bad file from failing every run, and has the model tell the user.
func textOrWhyNot(text string, err error) (string, error) {
	if isRefusal(err) {
		refusal, _ := fault.As(err)
		return "[It is left out, and the user should be told why: " + refusal.Message + "]", nil
	}
	return text, err
}
