package harness

import (
	"context"
	"errors"
	"strings"
	"time"

	"warren/pkg/journal"
	"warren/pkg/model"
)

// callModel asks for one answer and commits it. An answer with no calls ends the run.
func (l *loop) callModel(ctx context.Context) error {
	request, hasImages, err := l.request(ctx)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err != nil {
		return err
	}

	var written strings.Builder
	began := time.Now()
	reply, err := l.Model.Generate(ctx, request, func(delta model.Delta) {
		switch delta.Kind {
		case model.DeltaText:
			written.WriteString(delta.Text)
		case model.DeltaReset:
			written.Reset()
		case model.DeltaReasoning, model.DeltaCall:
		}
		l.Preview(delta)
	})
	if err != nil && ctx.Err() != nil {
		return l.interrupt(ctx, written.String(), time.Since(began))
	}
	if err != nil {
		return l.modelFailed(ctx, err, hasImages)
	}

	answer := journal.Body{AssistantMessage: &journal.AssistantMessage{
		Message: reply.Message, ModelID: reply.Profile, Stop: reply.Stop, Usage: reply.Usage, Took: time.Since(began),
	}}
	switch {
	case len(reply.Message.Calls()) > 0:
		return l.commit(ctx, Edit{}, answer)
	case strings.TrimSpace(reply.Message.Text()) != "" || reply.Stop == model.StopRefused:
	case reply.Stop == model.StopLength:
		return l.stop(ctx, &journal.Failure{Reason: "empty_answer", Message: "the model reached its output limit before it began to answer"}, answer)
	case l.steps == 0: // After its tools have run, a model may have nothing to add.
		return l.stop(ctx, &journal.Failure{Reason: "empty_answer", Message: "the model's answer was empty"}, answer)
	}
	return l.commit(ctx, Edit{}, answer, journal.Body{RunEnded: &journal.RunEnded{Status: journal.Completed}})
}

// interrupt stops the run, and keeps the text that its user has already seen.
func (l *loop) interrupt(ctx context.Context, written string, took time.Duration) error {
	if strings.TrimSpace(written) == "" {
		return context.Cause(ctx)
	}
	return l.stop(ctx, context.Cause(ctx), journal.Body{AssistantMessage: &journal.AssistantMessage{
		Message: model.Message{Role: model.Assistant, Parts: []model.Part{model.TextPart(written)}},
		ModelID: l.ModelID, Stop: journal.StopInterrupted, Took: took,
	}})
}

func (l *loop) modelFailed(ctx context.Context, err error, hasImages bool) error {
	failure, ok := errors.AsType[*model.Error](err)
	if !ok {
		return err
	}
	// Images stay in the history, so one that is refused would fail every later message too.
	if hasImages && (failure.Kind == model.ImagesRefused || failure.Kind == model.Overflow) {
		return l.commit(ctx, Edit{}, journal.Body{ImagesSetAside: &journal.ImagesSetAside{ModelID: l.ModelID, Why: failure.Message}})
	}
	if failure.Kind == model.ImagesRefused {
		return &journal.Failure{Reason: "model_" + string(model.Rejected), Message: failure.Message}
	}
	return &journal.Failure{Reason: "model_" + string(failure.Kind), Message: failure.Message}
}
