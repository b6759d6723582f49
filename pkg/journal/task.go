package journal

import "warren/pkg/permission"

// TaskStarted gives work to a subagent. Committing it queues a run in the task's own conversation.
type TaskStarted struct {
	CallID   string    `json:"callId"`
	Decision *Decision `json:"decision,omitempty"`
	// Digest is as in [ToolStarted].
	Digest string `json:"digest,omitempty"`
	// TaskID is that conversation, which is made unless the task Continues.
	TaskID    string `json:"taskId"`
	Continues bool   `json:"continues,omitempty"`
	Agent     string `json:"agent"`
	Label     string `json:"label"`
	// Background means that the answer will come as a message, and not as the call's result.
	Background bool `json:"background,omitempty"`

	// These go to the task's conversation alone.
	Message UserMessage `json:"-"`
	Role    Role        `json:"-"`
}

// Role is what makes a conversation a subagent's. Its JSON form is stored.
type Role struct {
	// Prompt takes the place of AGENTS.md, unless it is empty.
	Prompt string `json:"prompt,omitempty"`
	// Skills has the folders of those that are loaded into Prompt, and Seen is as in [ToolResult].
	Skills []string          `json:"skills,omitempty"`
	Seen   map[string]string `json:"seen,omitempty"`
	// Steps is zero if the agent's limit is the only one.
	Steps int `json:"steps,omitempty"`
	// Bounds ends with its own, and has one for each subagent above it. So its length is the depth.
	Bounds []permission.Bound `json:"bounds"`
}

// Report says how a task in the background ended.
type Report struct {
	TaskID string `json:"taskId"`
	Agent  string `json:"agent"`
	Status Status `json:"status"`
}
