package journal

import (
	"fmt"
	"io"
	"strings"

	"warren/pkg/markup"
)

// WriteMarkdown writes what was said, for a person to read. Of a tool call it has only the name and the files that changed.
// A viewer loads nothing for it, since the address of a model's image could carry the conversation away.
func WriteMarkdown(w io.Writer, title string, events []Event) error {
	// A message that waits is journalled in the midst of another run's events.
	var runs []string
	said, done := map[string]string{}, map[string][]string{}
	for _, event := range events {
		switch run := event.RunID; {
		case event.UserMessage != nil:
			runs, said[run] = append(runs, run), messageSection(event)
		case event.AssistantMessage != nil:
			if text := strings.TrimSpace(event.AssistantMessage.Message.Text()); text != "" {
				done[run] = append(done[run], markup.Passage(text))
			}
			for _, call := range event.AssistantMessage.Message.Calls() {
				done[run] = append(done[run], "> Called "+code(call.Tool))
			}
		case event.ToolResult != nil:
			for _, path := range event.ToolResult.Paths {
				done[run] = append(done[run], "> Changed "+code(path))
			}
		case event.RunEnded != nil && event.RunEnded.Status != Completed:
			done[run] = append(done[run], fmt.Sprintf("> This run ended as %s.", event.RunEnded.Status))
		}
	}
	var text strings.Builder
	text.WriteString(markup.Passage("# "+title) + "\n")
	for _, run := range runs {
		if text.WriteString(said[run]); len(done[run]) > 0 {
			text.WriteString("\n## Agent\n\n" + strings.Join(done[run], "\n\n") + "\n")
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func messageSection(event Event) string {
	message, sender := event.UserMessage, "User"
	if message.RetryOf != "" {
		return ""
	}
	if message.Report != nil {
		sender = "Subagent " + code(message.Report.Agent)
	}
	var section strings.Builder
	fmt.Fprintf(&section, "\n## %s, %s\n\n%s\n", sender, event.At.In(message.Zone()).Format("2006-01-02 15:04 MST"), markup.Passage(strings.TrimSpace(message.Text)))
	for _, attachment := range message.Attachments {
		fmt.Fprintf(&section, "\n> Attached %s\n", code(attachment.Path))
	}
	return section.String()
}

// code keeps a name from being read as markup.
func code(name string) string {
	return "`" + strings.NewReplacer("`", "'", "\n", " ", "\r", " ").Replace(name) + "`"
}
