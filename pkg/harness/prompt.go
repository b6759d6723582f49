package harness

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/vfs"
)

//go:embed system.md
var systemPrompt string

// MaxInstructionsSize is the largest AGENTS.md, which is in every prompt whole.
const MaxInstructionsSize = 256 << 10

// request builds the prompt from the journal and from file versions that the
// journal pins, so each request starts with the whole of the one before.
func (l *loop) request(ctx context.Context, turns turns) (model.Request, error) {
	system, err := l.system(ctx)
	if err == nil {
		err = turns.loadImages(ctx, l.Files)
	}
	return model.Request{System: system, Messages: turns.messages(), Tools: l.Tools.Specs(), CacheKey: l.ConversationID}, err
}

func (l *loop) system(ctx context.Context) (string, error) {
	file, err := l.Files.Defined(ctx, vfs.InstructionsPath, l.context.DefinitionRevision)
	if fault.Is(err, fault.NotFound) {
		return systemPrompt, nil
	}
	if err != nil {
		return "", err
	}
	if file.Size > MaxInstructionsSize {
		return "", &journal.Failure{
			Reason:  "instructions_too_large",
			Message: fmt.Sprintf("%s has %d KiB, and the limit is %d; move reference material into knowledge/", file.Path, file.Size>>10, MaxInstructionsSize>>10),
		}
	}
	content, err := file.Open(ctx)
	if err != nil {
		return "", fmt.Errorf("open the instructions: %w", err)
	}
	defer content.Close()
	text, err := io.ReadAll(vfs.Text(content))
	if err != nil {
		return "", fmt.Errorf("read the instructions: %w", err)
	}
	instructions := strings.ReplaceAll(string(text), "\r\n", "\n")
	for i, line := range strings.Split(instructions, "\n") {
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return "", &journal.Failure{
				Reason:  "instructions_not_text",
				Message: fmt.Sprintf("line %d of %s is not UTF-8 text; save the file as UTF-8", i+1, file.Path),
			}
		}
	}
	return systemPrompt + "\nYour instructions, from " + file.Path + ":\n\n" + strings.TrimSpace(instructions) + "\n", nil
}
