package chat

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/services/terminal/internal/screen"
	"warren/services/terminal/internal/talk"
)

// outputLines is how much of the end of a command's output is shown.
const outputLines = 5

var boxes = map[string]string{"pending": "[ ]", "in_progress": "[>]", "completed": "[x]"}

// call is a tool call that has no result yet.
type call struct {
	*warrenv1.ToolCall
	runID  string
	in     *talk.Task
	output string
}

// step is one line of work, by the agent or a subagent.
func step(sign string, style screen.Style, in *talk.Task, text string) screen.Block {
	if in != nil {
		sign += strings.Repeat(" ↳", in.Depth)
	}
	return screen.Block{Margin: screen.Mark(sign, style), Text: fmt.Sprintf("%s%.1000s", nameOf(in), text), Brief: true}
}

func nameOf(task *talk.Task) string {
	if task == nil {
		return ""
	}
	return cmp.Or(task.Subagent, "subagent") + ": "
}

func detail(line string) screen.Block {
	return screen.Block{Margin: screen.Mark("   ", screen.Plain), Style: screen.Faint, Text: fmt.Sprintf("%.1000s", line), Brief: true}
}

func (c *call) title() string {
	if c.GetTool() == "todo_write" || c.GetTool() == "plan_write" {
		return c.GetTool()
	}
	return c.GetTool() + " " + talk.Subject(c.GetArguments())
}

func (c *call) running() []screen.Block {
	return append([]screen.Block{step("○", screen.Faint, c.in, c.title())}, lastLines(c.output)...)
}

func (c *call) done(result *warrenv1.ToolResult) []screen.Block {
	line, more := step("✓", screen.Green, c.in, c.title()), []screen.Block(nil)
	switch {
	case result.GetOutcomeUnknown():
		line, more = step("?", screen.Yellow, c.in, c.title()), append(more, detail("It was interrupted, and may or may not have had its effect."))
	case result.GetDecision().GetReason() == "user" && result.GetDecision().GetBehavior() == "deny":
		line, more = step("✗", screen.Red, c.in, c.title()), append(more, detail("You denied it."))
	case result.GetIsError():
		line, more = step("✗", screen.Red, c.in, c.title()), lastLines(result.GetText())
	case c.GetTool() == "execute":
		more = lastLines(result.GetText())
	case c.GetTool() == "todo_write":
		more = todos(c.GetArguments())
	}
	return append([]screen.Block{line}, more...)
}

func lastLines(text string) (blocks []screen.Block) {
	lines := strings.FieldsFunc(tail(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range lines[max(0, len(lines)-outputLines):] {
		blocks = append(blocks, detail(line))
	}
	return blocks
}

func todos(arguments string) (blocks []screen.Block) {
	var list struct {
		Todos []struct{ Content, Status string }
	}
	_ = json.Unmarshal([]byte(arguments), &list) // The tool has taken them.
	for _, todo := range list.Todos {
		blocks = append(blocks, detail(boxes[todo.Status]+" "+todo.Content))
	}
	return blocks
}
