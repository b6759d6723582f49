package talk

import (
	"encoding/json"
	"strings"

	warrenv1 "warren/pkg/api/warren/v1"
)

// telling are the arguments that say most about a call, the best first.
var telling = []string{"command", "url", "query", "pattern", "path", "label", "task", "message", "skillId", "name", "summary"}

// Subject says what a call is about. Like all that a model writes, it has yet to be made safe to show.
func Subject(arguments string) string {
	var fields map[string]any
	if json.Unmarshal([]byte(arguments), &fields) == nil && len(fields) == 0 {
		return ""
	}
	for _, name := range telling {
		if value, _ := fields[name].(string); value != "" {
			return value
		}
	}
	return arguments
}

// Text is what the model says in these parts, without its reasoning and its calls.
func Text(parts []*warrenv1.Part) string {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(part.GetText())
	}
	return text.String()
}

// Shortfall says why an answer is not whole, or is empty if it is.
func Shortfall(answer *warrenv1.AssistantMessage) string {
	return map[string]string{"length": "The answer was cut off at the model's output limit.", "refused": "The model refused to go on."}[answer.GetStop()]
}
