package harness

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"slices"
	"strings"
	"time"

	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/permission"
	"warren/pkg/tool"
)

// A step is stale if each of its calls had been made before in the run, with
// the same result. That catches a model that alternates between two calls, and
// spares one that reads a file again after changing it.
const maxStaleSteps = 4

// state is where a run stands: a pure function of the journal.
type state struct {
	runID   string
	history []journal.Event
	context *journal.Context
	// pinnedAt is when context was made, and known is the personal revision that the prompt has been told of since.
	pinnedAt time.Time
	known    int64
	planning bool
	// usersInstructions are the latest that a message came with.
	usersInstructions string
	// equipped names the folded tools that the model has asked for.
	equipped []string
	// filled is the tokens of the last request and its answer, if the prompt has only grown since.
	filled int

	message *journal.UserMessage
	sentAt  time.Time
	// compactionFailed keeps a run from paying for more than one failure.
	compactionFailed bool

	started, ended bool
	steps          int
	spent          time.Duration
	// lastStop is why the latest answer stopped, and unanswered is its calls that have no result yet.
	lastStop   model.Stop
	unanswered []model.Call
	// begun means that the first of those has an intent, and so may have had its effect.
	begun bool
	// approvals has those of the latest answer's calls, by call.
	approvals map[string]*approval
	// tasks has what those calls have delegated, by call.
	tasks map[string]*journal.TaskStarted
	// unknown holds the digests of the calls of any run whose outcome is unknown or out of the model's sight, and asked is the latest calls of any run.
	unknown map[string]bool
	asked   []model.Call
	// seen is what the calls of any run have seen of the definition.
	seen map[string]string

	outcomes   map[[sha256.Size]byte]bool
	progressed bool
	staleSteps int
}

func newState(runID string) state {
	return state{runID: runID, unknown: map[string]bool{}, seen: map[string]string{}, outcomes: map[[sha256.Size]byte]bool{}}
}

func (s *state) apply(events []journal.Event) {
	s.history = append(s.history, events...)
	for _, event := range events {
		if s.applyToConversation(event); event.RunID == s.runID {
			s.applyToRun(event)
		}
	}
}

func (s *state) applyToConversation(event journal.Event) {
	switch {
	case event.UserMessage != nil:
		s.usersInstructions = cmp.Or(event.UserMessage.Instructions, s.usersInstructions)
		if replaced := event.UserMessage.Replaces; replaced != nil {
			maps.Copy(s.unknown, replaced.Done)
		}
	case event.Context != nil:
		s.context, s.pinnedAt, s.known = event.Context, event.At, event.Context.PersonalRevision
	case event.RunStarted != nil:
		if s.known = event.RunStarted.PersonalRevision; event.RunStarted.Skill != nil {
			maps.Copy(s.seen, event.RunStarted.Skill.Seen)
		}
	case event.Compacted != nil && event.Compacted.Failure == "":
		maps.Copy(s.seen, event.Compacted.Seen)
		maps.Copy(s.unknown, event.Compacted.Unknown)
		s.planning, s.equipped, s.filled = event.Compacted.Planning, event.Compacted.Equipped, 0
	case event.AssistantMessage != nil:
		s.asked = event.AssistantMessage.Message.Calls()
		s.filled = event.AssistantMessage.Usage.Input + event.AssistantMessage.Usage.Output
	case event.ToolResult != nil:
		maps.Copy(s.seen, event.ToolResult.Seen)
		if s.noteOutcome(event.ToolResult); event.ToolResult.Planning != nil {
			s.planning = *event.ToolResult.Planning
		}
		if event.ToolResult.Equipped != nil {
			s.equipped = *event.ToolResult.Equipped
		}
	}
}

// noteOutcome keeps a call among the unknown ones until it has been seen to succeed.
func (s *state) noteOutcome(result *journal.ToolResult) {
	for _, call := range s.asked {
		switch {
		case call.ID != result.CallID:
		case result.Unknown:
			s.unknown[digestOf(call)] = true
		case len(s.unknown) > 0 && !result.IsError:
			delete(s.unknown, digestOf(call))
		}
	}
}

func (s *state) applyToRun(event journal.Event) {
	switch {
	case event.UserMessage != nil:
		s.message, s.sentAt = event.UserMessage, event.At
	case event.RunStarted != nil:
		s.started = true
	case event.Compacted != nil:
		s.spent += event.Compacted.Took
		s.compactionFailed = event.Compacted.Failure != ""
	case event.TaskStarted != nil:
		s.tasks[event.TaskStarted.CallID] = event.TaskStarted
	case event.RunEnded != nil:
		s.ended = true
	case event.AssistantMessage != nil:
		s.steps++
		s.spent += event.AssistantMessage.Took
		s.lastStop, s.unanswered, s.progressed = event.AssistantMessage.Stop, s.asked, false
		s.approvals, s.tasks = map[string]*approval{}, map[string]*journal.TaskStarted{}
	case event.ApprovalRequested != nil:
		request := event.ApprovalRequested
		s.approvals[request.CallID] = &approval{
			seq: event.Seq, digest: request.Digest, mayRepeat: request.Asked.Reason == permission.ReasonMayRepeat, versions: maps.Clone(request.Versions),
		}
	case event.ApprovalDecided != nil:
		s.approvals[event.ApprovalDecided.CallID].decided = event.ApprovalDecided
	case event.ToolStarted != nil:
		s.begun = true
	case event.ToolResult != nil:
		s.begun = false
		s.spent += event.ToolResult.Took
		for _, later := range s.approvals {
			maps.DeleteFunc(later.versions, func(path, _ string) bool { return slices.Contains(event.ToolResult.Paths, path) })
		}
		s.answer(event.ToolResult.Text)
	}
}

func (s *state) answer(result string) {
	outcome := outcomeOf(s.unanswered[0], strings.TrimSuffix(result, journal.RepeatWarning))
	s.progressed = s.progressed || !s.outcomes[outcome]
	s.outcomes[outcome] = true
	if s.unanswered = s.unanswered[1:]; len(s.unanswered) > 0 {
		return
	}
	if s.staleSteps++; s.progressed {
		s.staleSteps = 0
	}
}

// goingInCircles reports whether this outcome is a repeat that follows a stale step.
func (s *state) goingInCircles(call model.Call, result string) bool {
	return s.staleSteps > 0 && s.outcomes[outcomeOf(call, result)]
}

func outcomeOf(call model.Call, result string) [sha256.Size]byte {
	return sha256.Sum256([]byte(identityOf(call) + "\x00" + result))
}

// identityOf is equal for calls that ask for the same thing.
func identityOf(call model.Call) string {
	return call.Tool + "\x00" + tool.Canonical(call.Arguments)
}
