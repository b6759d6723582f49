// Package capture makes a check of something that really happened. It saves nothing: other
// people read checks, so an editor looks at all of it first.
//
// What looks like a credential is masked, and whatever the format has no room for is named.
package capture

import (
	"cmp"
	"context"
	"strings"

	"warren/pkg/access"
	"warren/pkg/check"
	"warren/pkg/fault"
	"warren/pkg/feedback"
	"warren/pkg/journal"
	"warren/pkg/store"
	"warren/pkg/workspace"
)

// Captured is a check that is yet to be read and saved.
type Captured struct {
	Check check.Check
	// Copies has, by path, the version of each of its files that is to be copied to its From.
	Copies    map[string]string
	Omissions []Omission
	// Masked says that something in it looked like a credential.
	Masked bool
}

// Omission is something that the run had, and the check lacks.
type Omission struct {
	Kind OmissionKind
	// Subject is the tool or the path, if it is about one.
	Subject string
}

// OmissionKind is what was left out. The names are in the API.
type OmissionKind string

// The kinds.
const (
	// MessageEnd, RubricEnd, EarlierTurns, Answer, File and MoreFiles are past a limit.
	MessageEnd   OmissionKind = "message_end"
	RubricEnd    OmissionKind = "rubric_end"
	EarlierTurns OmissionKind = "earlier_turns"
	Answer       OmissionKind = "answer"
	File         OmissionKind = "file"
	MoreFiles    OmissionKind = "more_files"
	// OtherAnswers are those that one call got before its last, since a recording has one for each.
	OtherAnswers   OmissionKind = "other_answers"
	ErasedFile     OmissionKind = "erased_file"
	CredentialFile OmissionKind = "credential_file"
	// Conversations are the user's others, which the run looked into.
	Conversations OmissionKind = "conversations"
	// Context is all but the message and the answer, which is what an attached exchange lacks.
	Context OmissionKind = "context"
)

// Capturer reads what happened.
type Capturer struct {
	Store      *store.Store
	Workspaces *workspace.Opener
	Feedback   feedback.Store
}

// Run makes a check of the turn that a run is part of, and of its user's feedback on that run.
func (c Capturer) Run(ctx context.Context, run access.Run) (Captured, error) {
	agent, q := run.Conversation().Agent(), c.Store.Read()
	if err := agent.Need(access.Edit); err != nil {
		return Captured{}, err
	}
	row, err := store.Find(ctx, "run", run.ID(), q.Run)
	if err != nil {
		return Captured{}, err
	}
	if journal.Status(row.Status) != journal.Completed || row.ParentRunID != "" {
		return Captured{}, fault.New(fault.Conflict, "no_answer", "a check is made of a run that has completed, and not of a subagent's")
	}
	given, err := c.Feedback.Get(ctx, run)
	if err != nil && !fault.Is(err, fault.NotFound) {
		return Captured{}, err
	}
	seen, err := readScene(ctx, q, run.Conversation().ID(), run.ID())
	if err != nil {
		return Captured{}, err
	}
	files := c.Workspaces.Open(agent)
	expected, err := expectationsOf(ctx, files, seen, given.Opinion)
	if err != nil {
		return Captured{}, err
	}
	// What matters most to a replay takes its room first.
	b := newBuilder(cmp.Or(strings.TrimSpace(seen.message.Text), onlyAttachments), expected)
	b.addRecording(seen.calls)
	b.addEarlier(seen.earlier)
	err = b.addFiles(ctx, files, seen)
	return b.Captured, err
}

// Attached makes a check of an exchange that a user has sent to the editors. It does not name them.
// If it has no words of theirs, as after a task's report, the message is left for the editor to write.
func (c Capturer) Attached(ctx context.Context, agent access.Agent, feedbackID string) (Captured, error) {
	attached, err := c.Feedback.GetAttached(ctx, agent, feedbackID)
	if err != nil {
		return Captured{}, err
	}
	b := newBuilder(attached.Message, rubricOf(attached.Answer, attached.Opinion))
	b.omit(Context, "")
	return b.Captured, nil
}
