package api

import (
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/bus"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/policy"
	"warren/pkg/run"
)

// eventMessage is the one renderer from the journal to the API. What it does
// not copy, such as a provider's signatures, no client sees.
func eventMessage(event journal.Event) *warrenv1.Event {
	message := &warrenv1.Event{Seq: int32(event.Seq), RunId: event.RunID, CreatedAt: timestamp(event.At), ReplacedBy: int32(event.ReplacedBy)}
	switch {
	case event.UserMessage != nil:
		sent := event.UserMessage
		message.Kind = &warrenv1.Event_UserMessage{UserMessage: &warrenv1.UserMessage{
			Text: sent.Text, Attachments: convert(sent.Attachments, attachmentMessage), RetryOf: sent.RetryOf, Report: reportMessage(sent.Report),
			Imported: sent.Imported(),
		}}
		if sent.Replaces != nil {
			message.GetUserMessage().ReplacesFrom = int32(sent.Replaces.From)
		}
	case event.RunStarted != nil:
		message.Kind = &warrenv1.Event_RunStarted{RunStarted: &warrenv1.RunStarted{}}
	case event.Context != nil:
		message.Kind = &warrenv1.Event_Context{Context: &warrenv1.Context{DefinitionRevision: int32(event.Context.DefinitionRevision)}}
	case event.AssistantMessage != nil:
		answer := event.AssistantMessage
		message.Kind = &warrenv1.Event_AssistantMessage{AssistantMessage: &warrenv1.AssistantMessage{
			Parts: partMessages(answer.Message.Parts), ModelId: answer.ModelID, Stop: string(answer.Stop), Usage: usageMessage(answer.Usage), ContextWindow: int32(answer.Window),
		}}
	case event.ToolResult != nil:
		result := event.ToolResult
		message.Kind = &warrenv1.Event_ToolResult{ToolResult: &warrenv1.ToolResult{
			CallId: result.CallID, Text: result.Text, IsError: result.IsError, Paths: result.Paths, OutcomeUnknown: result.Unknown, Hidden: result.Hidden,
			Decision: policy.DecisionMessage(result.Decision),
		}}
	case event.ToolStarted != nil:
		message.Kind = &warrenv1.Event_ToolStarted{ToolStarted: &warrenv1.ToolStarted{
			CallId: event.ToolStarted.CallID, Decision: policy.DecisionMessage(event.ToolStarted.Decision),
		}}
	case event.ApprovalRequested != nil:
		message.Kind = &warrenv1.Event_ApprovalRequested{ApprovalRequested: approvalMessage(run.Approval{ApprovalRequested: event.ApprovalRequested, RunID: event.RunID})}
	case event.ApprovalDecided != nil:
		decided := event.ApprovalDecided
		message.Kind = &warrenv1.Event_ApprovalDecided{ApprovalDecided: &warrenv1.ApprovalDecided{
			ApprovalId: decided.ID, CallId: decided.CallID, Decision: string(decided.Answer), Reason: decided.Reason,
		}}
	case event.TaskStarted != nil:
		task := event.TaskStarted
		message.Kind = &warrenv1.Event_TaskStarted{TaskStarted: &warrenv1.TaskStarted{
			CallId: task.CallID, TaskId: task.TaskID, Subagent: task.Agent, Label: task.Label, Decision: policy.DecisionMessage(task.Decision),
		}}
	case event.Compacted != nil && event.Compacted.Failure != "":
		message.Kind = &warrenv1.Event_Notice{Notice: &warrenv1.Notice{Reason: "compaction_failed", Message: event.Compacted.Failure}}
	case event.Compacted != nil:
		message.Kind = &warrenv1.Event_Compacted{Compacted: &warrenv1.Compacted{Summary: event.Compacted.Summary, KeptFrom: int32(event.Compacted.KeptFrom)}}
	case event.Waiting != nil:
		message.Kind = &warrenv1.Event_Notice{Notice: &warrenv1.Notice{Reason: "waiting", Message: event.Waiting.Why}}
	case event.SetAside != nil && len(event.SetAside.Messages) > 0:
		message.Kind = &warrenv1.Event_Notice{Notice: &warrenv1.Notice{Reason: "messages_set_aside", Message: event.SetAside.Why}}
	case event.SetAside != nil:
		message.Kind = &warrenv1.Event_Notice{Notice: &warrenv1.Notice{Reason: "images_set_aside", Message: event.SetAside.Why}}
	case event.Learned != nil:
		learned := event.Learned
		message.Kind = &warrenv1.Event_Learned{Learned: &warrenv1.Learned{LessonId: learned.LessonID, Kind: learned.Kind, Name: learned.Name, State: learned.State}}
	case event.RunEnded != nil:
		message.Kind = &warrenv1.Event_RunEnded{RunEnded: &warrenv1.RunEnded{
			Status: string(event.RunEnded.Status), Failure: failureMessage(event.RunEnded.Failure),
		}}
	}
	return message
}

func partMessages(parts []model.Part) []*warrenv1.Part {
	var messages []*warrenv1.Part
	for _, part := range parts {
		switch {
		case part.Kind == model.PartCall:
			messages = append(messages, callPart(part.Call.ID, part.Call.Tool, part.Call.Arguments))
		case part.Text == "":
		case part.Kind == model.PartText:
			messages = append(messages, &warrenv1.Part{Kind: &warrenv1.Part_Text{Text: part.Text}})
		case part.Kind == model.PartReasoning:
			messages = append(messages, &warrenv1.Part{Kind: &warrenv1.Part_Reasoning{Reasoning: part.Text}})
		}
	}
	return messages
}

func previewMessage(preview *bus.Preview) *warrenv1.Preview {
	return &warrenv1.Preview{RunId: preview.RunID, Restart: preview.Index == 0, Deltas: convert(preview.Deltas, deltaMessage)}
}

func deltaMessage(delta model.Delta) *warrenv1.Part {
	switch delta.Kind {
	case model.DeltaCall:
		return callPart(delta.CallID, delta.Tool, delta.Text)
	case model.DeltaOutput:
		return &warrenv1.Part{Kind: &warrenv1.Part_ToolOutput{ToolOutput: &warrenv1.ToolOutput{CallId: delta.CallID, Text: delta.Text}}}
	case model.DeltaReasoning:
		return &warrenv1.Part{Kind: &warrenv1.Part_Reasoning{Reasoning: delta.Text}}
	default:
		return &warrenv1.Part{Kind: &warrenv1.Part_Text{Text: delta.Text}}
	}
}

func callPart(id, tool, arguments string) *warrenv1.Part {
	return &warrenv1.Part{Kind: &warrenv1.Part_ToolCall{ToolCall: &warrenv1.ToolCall{Id: id, Tool: tool, Arguments: arguments}}}
}

func attachmentMessage(attachment journal.Attachment) *warrenv1.Attachment {
	return &warrenv1.Attachment{Path: attachment.Path, Version: attachment.Version, MediaType: attachment.MediaType, Size: int32(attachment.Size)}
}

func reportMessage(report *journal.Report) *warrenv1.Report {
	if report == nil {
		return nil
	}
	return &warrenv1.Report{TaskId: report.TaskID, Subagent: report.Agent, Status: string(report.Status)}
}

func usageMessage(usage model.Usage) *warrenv1.Usage {
	return &warrenv1.Usage{
		InputTokens: int32(usage.Input), OutputTokens: int32(usage.Output),
		CacheReadTokens: int32(usage.CacheRead), CacheWriteTokens: int32(usage.CacheWrite),
	}
}

func failureMessage(failure *journal.Failure) *warrenv1.Failure {
	if failure == nil {
		return nil
	}
	return &warrenv1.Failure{Reason: failure.Reason, Message: failure.Message}
}
