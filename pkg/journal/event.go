// Package journal defines the events that a conversation is made of. They are
// only ever appended, and a run's whole state is a function of them.
//
// The JSON form of [Body] is stored: fields may be added, but never renamed or
// given another meaning.
package journal

import (
	"strings"
	"time"

	"warren/pkg/model"
)

// Event is one entry of a journal.
type Event struct {
	// Seq counts from 1 without gaps. It and At are zero until the event is stored.
	Seq   int64
	At    time.Time
	RunID string
	// ReplacedBy is the message whose [Replacement] covered this event when it was read, or zero.
	ReplacedBy int64
	Body
}

// Body is what happened. Exactly one of its pointers is set.
type Body struct {
	// Level is "run" or "fork" if a run made it that had no more than that.
	Level string `json:"level,omitempty"`
	// Untrusted means that the conversation has read untrusted content by now, or is about to.
	Untrusted bool `json:"untrusted,omitempty"`

	UserMessage       *UserMessage       `json:"userMessage,omitempty"`
	RunStarted        *RunStarted        `json:"runStarted,omitempty"`
	Context           *Context           `json:"context,omitempty"`
	AssistantMessage  *AssistantMessage  `json:"assistantMessage,omitempty"`
	ToolStarted       *ToolStarted       `json:"toolStarted,omitempty"`
	ApprovalRequested *ApprovalRequested `json:"approvalRequested,omitempty"`
	ApprovalDecided   *ApprovalDecided   `json:"approvalDecided,omitempty"`
	Waiting           *Waiting           `json:"waiting,omitempty"`
	ToolResult        *ToolResult        `json:"toolResult,omitempty"`
	SetAside          *SetAside          `json:"setAside,omitempty"`
	Compacted         *Compacted         `json:"compacted,omitempty"`
	TaskStarted       *TaskStarted       `json:"taskStarted,omitempty"`
	Learned           *Learned           `json:"learned,omitempty"`
	RunEnded          *RunEnded          `json:"runEnded,omitempty"`
}

// Marks reports whether the event leaves its conversation untrusted for good.
func (b Body) Marks() bool {
	return b.Untrusted || b.ToolResult != nil && b.ToolResult.Untrusted
}

// Learned tells the user that a lesson has begun. It is no part of any prompt, and has none of
// the lesson's text. One that was learned between conversations is of no run.
type Learned struct {
	LessonID string `json:"lessonId"`
	Kind     string `json:"kind"`
	Name     string `json:"name,omitempty"`
	State    string `json:"state"`
}

// UserMessage is the first event of every run. It is journalled when it is
// sent, and enters the prompt when its run starts.
type UserMessage struct {
	Text        string       `json:"text"`
	Attachments []Attachment `json:"attachments,omitempty"`
	// Preface is how many bytes at the start of Text a channel put there, such as the sender's name or what they reply to.
	Preface int `json:"preface,omitempty"`
	// Sent is the sender's clock, already worded, so that the prompt does not
	// depend on any runner's time zone database. It is empty in a history from elsewhere.
	Sent string `json:"sent"`
	// Instructions are from the program that the sender uses, and hold until a later message has others.
	Instructions string `json:"instructions,omitempty"`
	// FromChat says that it came through a channel, where the user can't see the workspace.
	FromChat bool `json:"fromChat,omitempty"`
	// RetryOf is the run that first had this message, if this is a later try.
	RetryOf string `json:"retryOf,omitempty"`
	// Replaces is set if it is an edit or a regeneration.
	Replaces *Replacement `json:"replaces,omitempty"`
	// Report is set if no person wrote it, and Text is a subagent's answer.
	Report *Report `json:"report,omitempty"`
	// Scheduled is set if a schedule sent it.
	Scheduled *Scheduled `json:"scheduled,omitempty"`
}

// Scheduled says which time of which schedule a message is for.
type Scheduled struct {
	Name string `json:"name"`
	// Due is worded like [UserMessage.Sent].
	Due string `json:"due"`
}

// Imported reports whether it came in a history from elsewhere, so that no run stands behind it.
func (m *UserMessage) Imported() bool { return m.Sent == "" }

// OwnWords returns as much of the text as its sender wrote.
func (m *UserMessage) OwnWords() string {
	if m.Report != nil {
		return ""
	}
	return m.Text[m.Preface:]
}

// Date returns the day on which it was sent, where it was sent, as YYYY-MM-DD.
func (m *UserMessage) Date() string {
	_, rest, _ := strings.Cut(m.Sent, " ")
	date, _, _ := strings.Cut(rest, " ")
	return date
}

// Clock words a moment for [UserMessage.Sent].
func Clock(now time.Time) string {
	return now.Format("Monday 2006-01-02 15:04 ") + now.Location().String()
}

// Zone returns the sender's time zone, or UTC if this system does not know it.
func (m *UserMessage) Zone() *time.Location {
	zone, err := time.LoadLocation(m.Sent[strings.LastIndexByte(m.Sent, ' ')+1:])
	if err != nil {
		return time.UTC
	}
	return zone
}

// Attachment pins a file of the workspace as it was when a message was sent.
type Attachment struct {
	Path      string `json:"path"`
	Version   string `json:"version"`
	MediaType string `json:"mediaType"`
	Size      int64  `json:"size"`
}

// RunStarted marks that a run has left the queue.
type RunStarted struct {
	// PersonalRevision is how far the prompt knows the personal tree from here on.
	// Learned tells the model what that adds to what it knew.
	PersonalRevision int64  `json:"personalRevision,omitempty"`
	Learned          string `json:"learned,omitempty"`
	// Skill is the one that the message called by name, if any.
	Skill *CalledSkill `json:"skill,omitempty"`
}

// CalledSkill is a skill as it was loaded.
type CalledSkill struct {
	Folder string `json:"folder"`
	Text   string `json:"text"`
	// Seen is as in [ToolResult].
	Seen map[string]string `json:"seen,omitempty"`
}

// Context pins what the start of the prompt is built from, until the next Context.
type Context struct {
	DefinitionRevision int64 `json:"definitionRevision"`
	PersonalRevision   int64 `json:"personalRevision,omitempty"`
}

// Compacted puts a summary in the place of the start of the conversation, in the prompt only.
type Compacted struct {
	// Failure says why there is no summary. Then nothing is replaced.
	Failure string `json:"failure,omitempty"`
	Summary string `json:"summary,omitempty"`
	// KeptFrom is the first event that the summary does not stand for, and ReadFrom the first that a run still needs.
	KeptFrom int64 `json:"keptFrom,omitempty"`
	ReadFrom int64 `json:"readFrom,omitempty"`
	// These carry over what a run would have gathered from the events before ReadFrom.
	Seen     map[string]string `json:"seen,omitempty"`
	Unknown  map[string]bool   `json:"unknown,omitempty"`
	Planning bool              `json:"planning,omitempty"`
	Equipped []string          `json:"equipped,omitempty"`

	ModelID string        `json:"modelId,omitempty"`
	Usage   model.Usage   `json:"usage"`
	Took    time.Duration `json:"took"`
}

// StopInterrupted marks the part of an answer that had arrived when its run was stopped.
const StopInterrupted model.Stop = "interrupted"

// AssistantMessage is the outcome of one model call.
type AssistantMessage struct {
	Message model.Message `json:"message"`
	ModelID string        `json:"modelId"`
	Stop    model.Stop    `json:"stop"`
	Usage   model.Usage   `json:"usage"`
	// Window is how many tokens the model was taken to have room for.
	Window int `json:"window,omitempty"`
	// Took counts towards the run's time limit, which waiting and downtime don't.
	Took time.Duration `json:"took"`
}

// ToolStarted is the intent to run a call that acts outside the workspace. If
// no result follows it, the call may or may not have had its effect.
type ToolStarted struct {
	CallID   string    `json:"callId"`
	Decision *Decision `json:"decision,omitempty"`
	// Digest is equal for calls that ask for the same thing. It is empty if doing that twice does no harm.
	Digest string `json:"digest,omitempty"`
}

// Waiting records that an outage has begun to hold the run up.
type Waiting struct {
	Why string `json:"why"`
}

// ToolResult answers one call of the AssistantMessage before it. Every call
// gets exactly one, in the order of the calls.
type ToolResult struct {
	model.Result
	// Unknown means that nobody can tell whether the call had its effect.
	Unknown bool `json:"unknown,omitempty"`
	// Unserved means that the call failed through no fault of its own, as when no sandbox could be started.
	Unserved bool `json:"unserved,omitempty"`
	// Paths are the files that were changed in the same commit.
	Paths    []string      `json:"paths,omitempty"`
	Took     time.Duration `json:"took"`
	Decision *Decision     `json:"decision,omitempty"`
	// FromDefinition means that the text may tell something of the agent's definition.
	FromDefinition bool `json:"fromDefinition,omitempty"`
	// Untrusted means that the text may come from what an untrusted conversation left behind.
	Untrusted bool `json:"untrusted,omitempty"`
	// Seen has the versions of the definition's files that the call read or wrote, by path.
	Seen map[string]string `json:"seen,omitempty"`
	// Skill is the folder of the one that the call loaded.
	Skill string `json:"skill,omitempty"`
	// Planning is set if the call entered or left plan mode.
	Planning *bool `json:"planning,omitempty"`
	// Equipped is set if the call chose which folded tools the model is shown.
	Equipped *[]string `json:"equipped,omitempty"`
	// Hidden is set by [Body.Concealed].
	Hidden bool `json:"-"`
}

// SetAside records that a model answered only once something was left out of
// its prompt. That stays out for this model; others still see it.
type SetAside struct {
	ModelID string `json:"modelId"`
	// Images stands for all those before this event, of which only the names are left.
	Images bool `json:"images,omitempty"`
	// Messages names earlier messages that were refused, by their first runs.
	Messages []string `json:"messages,omitempty"`
	Why      string   `json:"why"`
}

// RunEnded is the last event of every run.
type RunEnded struct {
	Status  Status   `json:"status"`
	Failure *Failure `json:"failure,omitempty"`
}

// Status is the state of a run.
type Status string

// The states of a run. The last three are final.
const (
	Queued           Status = "queued"
	Running          Status = "running"
	AwaitingApproval Status = "awaiting_approval"
	Parked           Status = "waiting"
	Completed        Status = "completed"
	Failed           Status = "failed"
	Cancelled        Status = "cancelled"
)

// Failure is why a run failed, for its user to read.
type Failure struct {
	// Reason is a stable lower_snake name.
	Reason  string `json:"reason"`
	Message string `json:"message"`
}

func (f *Failure) Error() string { return f.Message }
