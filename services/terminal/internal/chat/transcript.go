package chat

import (
	"cmp"
	"slices"
	"strings"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/services/terminal/internal/screen"
	"warren/services/terminal/internal/talk"
)

// liveSize is as much of an unfinished line, or of a command's output, as a window can show.
const liveSize = 8 << 10

var userMargin = screen.Mark("›", screen.Cyan)

func note(text string) screen.Block {
	return screen.Block{Margin: screen.Mark("·", screen.Faint), Style: screen.Faint, Text: text}
}

func problem(text string) screen.Block {
	return screen.Block{Margin: screen.Mark("!", screen.Red), Text: text}
}

func attachment(path string) screen.Block {
	return screen.Block{Margin: screen.Mark("+", screen.Cyan), Style: screen.Faint, Text: path, Brief: true}
}

// transcript turns updates into what is printed, and knows what is still under way.
type transcript struct {
	screen *screen.Screen
	answer answer
	// thinking is set while the latest of the preview is reasoning.
	thinking bool
	calls    []*call
	// runs are those that have not ended, oldest first. lastRun is the latest of the agent's own.
	runs    []openRun
	ended   map[string]bool
	lastRun string
	// replaced has the runs that were out of the conversation before any of them was shown.
	replaced map[string]bool
	// inCalls is set while the last thing printed is a call, so that those stand together.
	inCalls bool
}

type openRun struct {
	id string
	in *talk.Task
}

func newTranscript(terminal *screen.Screen) *transcript {
	return &transcript{screen: terminal, ended: map[string]bool{}, replaced: map[string]bool{}}
}

// expect notes a run, whose events may come before or after this.
func (t *transcript) expect(runID string, in *talk.Task) {
	if run := (openRun{runID, in}); !t.ended[runID] && !slices.Contains(t.runs, run) {
		t.runs = append(t.runs, run)
	}
}

// openRuns are those to stop: the agent's own, the queued ones first so that none starts, or else its tasks in the background.
func (t *transcript) openRuns() []string {
	var own, tasks []string
	for _, run := range slices.Backward(t.runs) {
		if run.in == nil {
			own = append(own, run.id)
		} else if run.in.Depth == 1 {
			tasks = append(tasks, run.id)
		}
	}
	if len(own) > 0 {
		return own
	}
	return tasks
}

func (t *transcript) apply(update talk.Update) {
	event, in := update.Event, update.In
	// A run that was on the screen before it was replaced is shown to its end.
	if run := event.GetRunId(); event.GetReplacedBy() != 0 && !slices.Contains(t.runs, openRun{run, in}) {
		t.replaced[run] = true
	}
	if t.replaced[update.Origin()] {
		return
	}
	if update.Preview != nil {
		t.preview(update.Preview, in)
	} else if event.GetRunId() != "" {
		t.expect(event.GetRunId(), in)
	}
	switch kind := event.GetKind().(type) {
	case *warrenv1.Event_UserMessage:
		t.lastRun = event.GetRunId()
		t.message(kind.UserMessage)
	case *warrenv1.Event_AssistantMessage:
		t.answered(kind.AssistantMessage, event.GetRunId(), in)
	case *warrenv1.Event_TaskStarted:
		if task := update.Started; task != nil {
			t.expect(task.RunID, task)
			t.printCall(step("▸", screen.Cyan, task, cmp.Or(kind.TaskStarted.GetLabel(), "started")))
		}
	case *warrenv1.Event_ToolResult:
		if i := t.callIndex(event.GetRunId(), kind.ToolResult.GetCallId()); i >= 0 {
			t.printCall(t.calls[i].done(kind.ToolResult)...)
			t.calls = slices.Delete(t.calls, i, i+1)
		}
	case *warrenv1.Event_Notice:
		t.print(note(nameOf(in) + kind.Notice.GetMessage()))
	case *warrenv1.Event_Learned:
		t.print(note(nameOf(in) + learnedText(kind.Learned)))
	case *warrenv1.Event_Compacted:
		t.print(note(nameOf(in) + "The start of the conversation was summarised to make room."))
	case *warrenv1.Event_RunEnded:
		t.end(event.GetRunId(), kind.RunEnded, in)
	}
}

func (t *transcript) message(message *warrenv1.UserMessage) {
	switch {
	case message.GetReport() != nil:
		t.print(note(cmp.Or(message.GetReport().GetSubagent(), "A subagent") + " reports back from the background."))
	case message.GetRetryOf() != "":
		t.print(note("Trying again."))
	default:
		if message.GetReplacesFrom() != 0 {
			t.print(note("Edited or regenerated: the earlier version, and all after it, is no longer part of the conversation."))
		}
		t.print(screen.Block{Margin: userMargin, Style: screen.Bold, Text: trimEnd(message.GetText())})
		for _, file := range message.GetAttachments() {
			t.screen.Print(attachment(file.GetPath()))
		}
	}
}

func (t *transcript) preview(preview *warrenv1.Preview, in *talk.Task) {
	for _, call := range t.calls {
		if preview.GetRestart() && call.runID == preview.GetRunId() {
			call.output = ""
		}
	}
	for _, delta := range preview.GetDeltas() {
		if i := t.callIndex(preview.GetRunId(), delta.GetToolOutput().GetCallId()); i >= 0 {
			t.calls[i].output = tail(t.calls[i].output + delta.GetToolOutput().GetText())
		}
		t.thinking = in == nil && delta.GetReasoning() != ""
	}
	if in != nil {
		return
	}
	if preview.GetRestart() {
		t.answer.text = ""
	}
	t.answer.text += talk.Text(preview.GetDeltas())
	first := t.answer.printed == ""
	lines, anew := t.answer.advance()
	t.printAnswer(lines, first, anew)
}

func (t *transcript) answered(message *warrenv1.AssistantMessage, runID string, in *talk.Task) {
	for _, part := range message.GetParts() {
		if part.GetToolCall() != nil {
			t.calls = append(t.calls, &call{ToolCall: part.GetToolCall(), runID: runID, in: in})
		}
	}
	if in != nil {
		return
	}
	first := t.answer.printed == ""
	lines, anew := t.answer.finish(talk.Text(message.GetParts()))
	t.printAnswer(lines, first, anew)
	if t.thinking = false; talk.Shortfall(message) != "" {
		t.print(problem(talk.Shortfall(message)))
	}
}

func (t *transcript) printAnswer(lines string, first, anew bool) {
	if anew {
		t.print(note("That answer was broken off. Here is the model's next attempt."))
	}
	switch block := (screen.Block{Margin: screen.Indent, Text: lines}); {
	case lines == "":
	case first || anew || t.inCalls:
		t.print(block)
	default:
		t.screen.Print(block)
	}
}

func learnedText(lesson *warrenv1.Learned) string {
	what := strings.TrimSpace(lesson.GetKind() + " " + lesson.GetName())
	switch lesson.GetState() {
	case "waiting":
		return "Held for your review in the console: " + what + "."
	case "testing":
		return "Being tested: " + what + "."
	}
	return "Learned: " + what + "."
}

func (t *transcript) end(runID string, ended *warrenv1.RunEnded, in *talk.Task) {
	// A queued run that is stopped has no part in the answer under way.
	active := slices.IndexFunc(t.runs, func(run openRun) bool { return run.in == nil })
	if in == nil && active >= 0 && t.runs[active].id == runID {
		t.answer, t.thinking = answer{}, false
	}
	t.ended[runID] = true
	t.runs = slices.DeleteFunc(t.runs, func(run openRun) bool { return run.id == runID })
	t.calls = slices.DeleteFunc(t.calls, func(call *call) bool { return call.runID == runID })
	switch {
	case ended.GetStatus() == "completed":
	case in != nil:
		t.printCall(step("✗", screen.Red, in, cmp.Or(ended.GetFailure().GetMessage(), ended.GetStatus())))
	case ended.GetFailure() != nil:
		t.print(problem(ended.GetFailure().GetMessage()), note("/retry tries again."))
	default:
		t.print(note("Stopped."))
	}
}

func (t *transcript) callIndex(runID, callID string) int {
	return slices.IndexFunc(t.calls, func(call *call) bool { return call.runID == runID && call.GetId() == callID })
}

// print starts a paragraph, and returns how many rows that takes.
func (t *transcript) print(blocks ...screen.Block) int {
	t.inCalls = false
	return t.screen.Print(slices.Insert(blocks, 0, screen.Block{})...)
}

func (t *transcript) printCall(blocks ...screen.Block) {
	if !t.inCalls {
		t.print()
	}
	t.inCalls = true
	t.screen.Print(blocks...)
}

// live is what may still change.
func (t *transcript) live() (blocks []screen.Block) {
	if line := t.answer.unfinished(); line != "" {
		blocks = append(blocks, screen.Block{Margin: screen.Indent, Text: tail(line)})
	}
	if len(blocks) > 0 && t.answer.printed == "" || len(blocks) == 0 && len(t.calls) > 0 && !t.inCalls {
		blocks = slices.Insert(blocks, 0, screen.Block{})
	}
	for _, call := range t.calls {
		blocks = append(blocks, call.running()...)
	}
	return blocks
}

func tail(text string) string {
	return strings.ToValidUTF8(text[max(0, len(text)-liveSize):], "")
}
